#include "base/name_map.h"

#include "base/hash.h"
#include "base/memory.h"

struct name_map_entry {
    struct slice name;
    uint64_t hash;
    void *value; /* NULL in a free entry */
};

static struct name_map_entry *probe(const struct name_map *map, struct slice name, uint64_t hash) {
    for (size_t i = hash;; i++) {
        struct name_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value)
            return entry;
        if (entry->hash == hash &&
            (map->exact ? slice_equal(entry->name, name) : slice_equal_nocase(entry->name, name)))
            return entry;
    }
}

static bool grow(struct name_map *map) {
    struct name_map grown = *map;
    grown.capacity = map->capacity ? map->capacity * 2 : 32;
    grown.entries = memory_zeroed(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *probe(&grown, map->entries[i].name, map->entries[i].hash) = map->entries[i];
    memory_free(map->entries);
    *map = grown;
    return true;
}

static void *insert(struct name_map *map, struct slice name, const void *value, bool replace) {
    if (map->count >= map->capacity / 4 * 3 && !grow(map)) {
        map->out_of_memory = true;
        return NULL;
    }
    uint64_t hash = hash_name(name, !map->exact, 0);
    struct name_map_entry *entry = probe(map, name, hash);
    void *earlier = entry->value;
    if (!earlier || replace)
        *entry = (struct name_map_entry){name, hash, (void *)value};
    map->count += earlier == NULL;
    return earlier;
}

void *name_map_get(const struct name_map *map, struct slice name) {
    return map->count ? probe(map, name, hash_name(name, !map->exact, 0))->value : NULL;
}

void name_map_put(struct name_map *map, struct slice name, const void *value) {
    insert(map, name, value, true);
}

void *name_map_add(struct name_map *map, struct slice name, const void *value) {
    return insert(map, name, value, false);
}

void name_map_free(struct name_map *map) {
    memory_free(map->entries);
    *map = (struct name_map){.exact = map->exact};
}
