/* What a derived or inherited value depends on, so that a change in it can be traced to its cause.
 */
#ifndef RTSQL_MODEL_INPUTS_H
#define RTSQL_MODEL_INPUTS_H

#include "base/arena.h"

#include <stdint.h>

/* The ID that stands for the entity that has the value. An ID that starts with a slash is in the
 * same roster as that entity. Both let many entities share one list. */
#define SAME_ENTITY SLICE("")

/* The key that stands for whether the other entity is loaded at all. A key that ends in a slash is
 * completed by the last step of the dependent one: Verses/ is Verses/heavy for dps/heavy. */
#define EXISTENCE SLICE("")

/* The key that stands for the dependent one itself, as when it is inherited. */
#define SAME_KEY SLICE("*")

/* A list that never changes, and so can be the tail of others. NULL is the empty list. */
struct inputs {
    struct slice kind, id, key; /* borrowed */
    const struct inputs *rest;
    uint64_t hash; /* of the whole list */
};

/* The list with one more input. When memory runs out it is just `rest`, and the arena says so. */
const struct inputs *inputs_add(struct arena *arena, const struct inputs *rest, struct slice kind,
                                struct slice id, struct slice key);

/* The same for several space-separated keys. */
const struct inputs *inputs_add_keys(struct arena *arena, const struct inputs *rest,
                                     struct slice kind, struct slice id, const char *keys);

#endif
