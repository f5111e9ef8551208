/* A game's dictionary: the keys that its engines read, by kind of entity. It is read from the files
 * in dictionaries/, whose columns docs/dictionaries.md explains. */
#ifndef RTSQL_MODEL_DICTIONARY_H
#define RTSQL_MODEL_DICTIONARY_H

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name_map.h"
#include "base/value.h"

/* Those words of the column `traits` that C acts on. */
enum field_trait {
    FIELD_LIST = 1 << 0,  /* its items are separated by commas */
    FIELD_WORDS = 1 << 1, /* or by white space */
    FIELD_SET = 1 << 2,   /* their order and repeats mean nothing */
    FIELD_EXACT = 1 << 3, /* letter case matters */
    FIELD_NAMED = 1 << 4, /* what it refers to is the open part of its key, and not its value */
};

/* One row. Its texts are NUL-terminated, or absent where the cell is empty. */
struct field {
    int64_t id; /* the same in every import by these rules; rises with the order of the rows */
    struct slice engine, file, kinds, key, type_name, unit, target, trait_names, better, topic,
        label, description, if_missing;
    struct value default_value;
    int type;       /* an index into the game's list of type names */
    unsigned width; /* the number that ends the type's name, or 0 */
    unsigned traits;
    size_t head, tail; /* of a pattern: how many bytes come before and after its open part */
    bool is_pattern;
    bool is_active; /* false for a key of an engine that is not in use */
};

struct field_list {
    const struct field **items;
    size_t count, capacity;
};

struct kind {
    struct slice name;        /* of its entities, such as "unit" */
    struct slice class;       /* the narrower kind whose fields it has too, such as "infantry" */
    const struct field *row;  /* the one without a key, which describes the kind; may be NULL */
    struct field_list fields; /* the active ones that are no patterns, in the order of the rows */
    struct field_list patterns, inactive;
    struct name_map by_key;
};

/* Starts as {.game = ..., .type_names = ..., .next_id = ...}. Running out of memory sets the
 * arena's flag. */
struct dictionary {
    const char *game;
    const char *const *type_names; /* ends in NULL */
    int64_t next_id;

    struct field_list rows;
    VECTOR(struct kind *) kinds;
    struct name_map kind_by_name, keys_in_use;
    struct kind stand_in; /* for when memory has run out */
    struct arena arena;
};

/* Adds the rows of one engine's file that are for this game. A row replaces an earlier one of the
 * same kind and key. `engine` is NULL for what all of a game's engines have. */
bool dictionary_read(struct dictionary *dictionary, const char *engine, struct slice text,
                     bool is_active, struct error *error);

/* A kind that the dictionary lacks is added, with no fields. */
const struct kind *dictionary_kind(struct dictionary *dictionary, const char *name);

/* A kind that goes by the name of `general`, and has its fields and then those of `class`, which
 * may replace some. Each call makes another. */
const struct kind *dictionary_combine(struct dictionary *dictionary, const char *general,
                                      const char *class);

#define FILE_TARGET "file:"

/* What a field refers to: a kind, a class such as "building", or "file". Else absent. */
static inline struct slice field_target_class(const struct field *field) {
    return slice_starts_with(field->target, FILE_TARGET) ? SLICE("file") : field->target;
}

/* The same with a class as the kind of its entities: "unit" for "building". */
struct slice dictionary_target_kind(const struct dictionary *dictionary, const struct field *field);

void dictionary_free(struct dictionary *dictionary);

/* Ignores case. NULL for a key that the engines in use are not known to read. */
const struct field *kind_field(const struct kind *kind, struct slice key);

/* The same among the keys of the other engines. */
const struct field *kind_inactive_field(const struct kind *kind, struct slice key);

/* For a key that matches a pattern: what stands for the pattern's open part. */
static inline struct slice field_open_part(const struct field *field, struct slice key) {
    return slice_after(slice_head(key, key.size - field->tail), field->head);
}

#endif
