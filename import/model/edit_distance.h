#ifndef RTSQL_MODEL_EDIT_DISTANCE_H
#define RTSQL_MODEL_EDIT_DISTANCE_H

#include "base/slice.h"

enum { LONGEST_COMPARED = 255 };

/* How many letters must be added, dropped, changed or swapped with a neighbour, whatever their
 * case. Neither text may be longer than LONGEST_COMPARED. */
int edit_distance(struct slice a, struct slice b);

#endif
