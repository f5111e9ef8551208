/* Where players begin on a map. */
#ifndef RTSQL_MODEL_START_POSITIONS_H
#define RTSQL_MODEL_START_POSITIONS_H

#include "model/loader.h"
#include "model/rows.h"

/* Adds the row, and the property start/SCHEMA/SLOT by which versions are compared. */
void add_start_position(struct entity *map, struct slice file, struct start_position_row start);

/* Warns of a map that the lobby offers to more players than `seats`, the most that any of its
 * multiplayer schemas has places for. `players` is the lobby's free text, such as "2, 4" or "2-8".
 */
void check_seats(struct loader *loader, const struct entity *map, struct slice players,
                 size_t seats);

#endif
