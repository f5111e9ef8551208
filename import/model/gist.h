/* What counts as the same value when two installs are compared. */
#ifndef RTSQL_MODEL_GIST_H
#define RTSQL_MODEL_GIST_H

#include "formats/format.h"
#include "model/entity.h"

/* What is compared in place of the value, or NULL if the value itself is, letter case aside. It is
 * a hash for a set and for exact text, and a number for an unknown key that has nothing else. */
struct value gist_of(const struct held_property *held, const struct format *format,
                     struct arena *arena);

#endif
