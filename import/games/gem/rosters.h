/* A roster while it is being read: rosters.c finds its entries, and units.c adds each one up. */
#ifndef RTSQL_GAMES_GEM_ROSTERS_H
#define RTSQL_GAMES_GEM_ROSTERS_H

#include "games/gem/gem.h"

/* One of the blocks that have an entry's ID. They merge. */
struct entry_block {
    const struct node *node;
    bool is_outside; /* of {units} */
    struct entry_block *next;
};

struct entry {
    struct slice id;
    struct slice entity_id; /* "roster/unit", made unique; absent unless it loads */
    struct entry_block *first, *last;
    const struct node *heading; /* the first of its blocks that counts; NULL if none does */

    /* What other entries need to know of it. */
    struct value cost, cp;
    bool is_breed, is_removed;
};

struct roster {
    struct gem *gem;
    const struct root *root;
    struct slice name;
    VECTOR(struct entry *) entries;
    struct name_map by_id;
    struct arena arena;
    bool is_fragment;
};

/* Takes the unit with all that is written for it. */
void gem_emit_unit(struct roster *roster, const struct entry *entry, struct entity *unit);

#endif
