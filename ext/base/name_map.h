/* A hash table from names to pointers. Starts zeroed, and then ignores letter case. */
#ifndef RTSQL_BASE_NAME_MAP_H
#define RTSQL_BASE_NAME_MAP_H

#include "base/slice.h"

struct name_map {
    struct name_map_entry *entries;
    size_t count, capacity;
    bool exact;         /* compare bytes; set it before the first insertion */
    bool out_of_memory; /* sticky */
};

/* NULL if the name is absent. */
void *name_map_get(const struct name_map *map, struct slice name);

/* Both borrow `name`, and `value` is never NULL. name_map_put replaces an earlier value;
 * name_map_add keeps it and returns it, and returns NULL for a new name. */
void name_map_put(struct name_map *map, struct slice name, const void *value);
void *name_map_add(struct name_map *map, struct slice name, const void *value);

void name_map_free(struct name_map *map);

#endif
