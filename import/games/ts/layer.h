/* One layer of rules: a file, or several merged as text, seen as sections of entries. */
#ifndef RTSQL_GAMES_TS_LAYER_H
#define RTSQL_GAMES_TS_LAYER_H

#include "model/loader.h"

#define ARES_INCLUDE "#include"
#define PHOBOS_INCLUDE "$Include"
#define PHOBOS_INHERITS "$Inherits"

struct entry {
    struct slice key, value;
    struct place place;
    const struct section *donor; /* that it is inherited from, under Ares or Phobos; or NULL */
};

/* A line that another of the same key and layer beats. */
struct beaten_entry {
    struct entry entry;
    struct verdict verdict;
};

/* What a section comes to. The entries are in the engine's order, and each key comes once. */
struct entries {
    struct entry *items;
    size_t count, capacity;
    VECTOR(struct beaten_entry) beaten;
};

/* What one file says about a section. */
struct section_part {
    const struct document *document;
    const struct node *node;
    struct section_part *older;
    struct section_part *parent; /* under Ares, the parent section as it stood at this heading */
    unsigned visit;
    bool is_inherited; /* in that visit */
};

struct section {
    struct slice name;
    struct place place;
    struct section_part *newest;
    struct inputs as_donor; /* names the entity that has its keys */
    bool is_read, is_parent;
};

/* What all the layers of an install have in common. */
struct layering {
    struct loader *loader;
    bool has_extensions;     /* the includes and inheritance of Ares and Phobos */
    bool is_partial;         /* the game has rules that are not here, or that are not followed */
    struct entity *includes; /* has a property for each line that includes a file */
    size_t inherited_lines;
};

/* Starts as {.layering = ...}. */
struct layer {
    struct layering *layering;
    VECTOR(struct section *) sections;
    struct name_map by_name, files;
    size_t turn; /* in which it is applied, from 1; 0 if it is not */
    bool has_phobos_inheritance;
    unsigned visit; /* marks the parts seen by one call of layer_entries */
};

/* Merges a file, and those that it includes, over what the layer has. False if it does not load.
 * In includes.c. */
bool layer_add_file(struct layer *layer, const struct game_file *file);

/* The same for one document alone. */
void layer_add_document(struct layer *layer, const struct document *document);

/* Case-sensitive. NULL if there is none. */
struct section *layer_section(const struct layer *layer, struct slice name);

/* Marks a section, which may be NULL, as read for an entity. The first that does stands for it as
 * a parent. */
void layer_claim(struct layer *layer, struct section *section, struct slice kind, struct slice id);

/* Replaces `out` with the entries of a section, which may be NULL. */
void layer_entries(struct layer *layer, struct section *section, struct entries *out);

void layer_free(struct layer *layer);

static inline struct entry entry_of(const struct document *document, const struct node *key) {
    return (struct entry){key->name, key->value, document_place(document, key), NULL};
}

/* Replaces `out` with the entries of a section of a file that is in no layer. */
void entries_read(struct loader *loader, const struct document *document,
                  const struct node *section, struct entries *out);

/* NULL if there is none. */
const struct entry *entries_find(const struct entries *entries, const char *key);

/* Names may hold spaces, and letter case counts, so a list of headings has commas. */
bool is_one_of_headings(struct slice name, const char *headings);

static inline const struct node *top_section(const struct document *document, const char *name) {
    return document_find(document, document_root(document), NODE_SECTION, slice_of(name));
}

#endif
