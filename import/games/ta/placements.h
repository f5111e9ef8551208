/* What a map's schema puts on the ground. */
#ifndef RTSQL_GAMES_TA_PLACEMENTS_H
#define RTSQL_GAMES_TA_PLACEMENTS_H

#include "games/ta/ta.h"

struct ta_schema {
    const struct document *document;
    const struct node *section;
    size_t number;
};

/* Adds the map's rows. Returns how many entries the game counts, repeated slots included. */
size_t ta_add_start_positions(struct ta *ta, struct entity *map, struct ta_schema schema);

void ta_add_placed_features(struct ta *ta, struct entity *map, struct ta_schema schema);

#endif
