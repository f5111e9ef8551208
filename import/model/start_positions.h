/* Where players begin on a map. */
#ifndef RTSQL_MODEL_START_POSITIONS_H
#define RTSQL_MODEL_START_POSITIONS_H

#include "model/entity.h"
#include "model/rows.h"

/* Adds the row, and the property start/SCHEMA/SLOT by which versions are compared. */
void add_start_position(struct entity *map, struct slice file, struct start_position_row start);

#endif
