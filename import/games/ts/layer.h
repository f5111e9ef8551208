/* One layer of rules: a file, or several merged as text, seen as sections of entries. */
#ifndef RTSQL_GAMES_TS_LAYER_H
#define RTSQL_GAMES_TS_LAYER_H

#include "model/loader.h"

struct entry {
    struct slice key, value;
    struct place place;
    bool inherited; /* from another section, under Ares or Phobos */
};

struct entries {
    struct entry *items;
    size_t count, capacity;
};

struct section {
    struct slice name;
    struct place place;
    struct section_part *newest;
    bool is_read;
};

/* Starts as {.loader = ..., .has_extensions = ...}. */
struct layer {
    struct loader *loader;
    bool has_extensions; /* the includes and inheritance of Ares and Phobos */
    VECTOR(struct section *) sections;
    struct name_map by_name, files;
    bool has_phobos_inheritance;
    unsigned visit; /* marks the parts seen by one call of layer_entries */
};

/* Merges a file, and those that it includes, over what the layer has. False if it does not load. */
bool layer_add_file(struct layer *layer, const struct game_file *file);

/* Case-sensitive. NULL if there is none. */
struct section *layer_section(const struct layer *layer, struct slice name);

/* Replaces `out` with the entries of a section, which may be NULL, and marks it as read. They are
 * in the engine's order, and each key comes once. */
void layer_entries(struct layer *layer, struct section *section, struct entries *out);

void layer_free(struct layer *layer);

/* NULL if there is none. */
const struct entry *entries_find(const struct entries *entries, const char *key);

#endif
