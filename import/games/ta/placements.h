/* What a map's schema puts on the ground. */
#ifndef RTSQL_GAMES_TA_PLACEMENTS_H
#define RTSQL_GAMES_TA_PLACEMENTS_H

#include "games/ta/ta.h"

struct ta_schema {
    struct entity *map, *entity;
    const struct document *document;
    const struct node *section;
    size_t number;
};

struct start_count {
    size_t entries; /* as the game counts them, repeated slots included */
    size_t slots;
};

/* Whether a child of a schema is its [specials], [features] or [units]. */
bool ta_is_placement_list(const struct node *node);

/* Reads those lists, into the map's rows and the properties of both entities. */
struct start_count ta_read_placements(struct ta *ta, struct ta_schema schema);

/* For one that the game does not read. A list has one ruling, and not one for each line. */
void ta_rule_placement_list(struct entity *schema, const struct document *document,
                            const struct node *list, struct verdict verdict);

#endif
