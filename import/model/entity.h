/* A unit, weapon, map or anything else that an engine loads: its effective values, and its rows in
 * the game views. It borrows all text until it is handed to the loader. */
#ifndef RTSQL_MODEL_ENTITY_H
#define RTSQL_MODEL_ENTITY_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "model/fields.h"
#include "model/inputs.h"

enum provenance {
    FROM_FILE,
    INHERITED,   /* from another entity, such as a movement class */
    BY_DEFAULT,  /* the key is absent */
    FROM_ENGINE, /* worked out or forced by the game's code */
};

struct property {
    struct slice key;
    struct value value;
    struct slice written; /* the text in the file, if any */
    enum provenance provenance;
    struct place place;
    const struct inputs *inputs;
};

/* Starts as {.kind = ..., .id = ..., .place = ...}. Running out of memory sets the arena's flag. */
struct entity {
    const struct kind *kind;
    struct slice id;
    struct place place;
    bool has_twins;                   /* others, under other IDs, may be the same in all else */
    bool is_named;                    /* its ID is known to be unique */
    unsigned char slots[MOST_FIELDS]; /* for each field, 1 + its index in `known`, or 0 */
    VECTOR(struct property) known;    /* those in the dictionary */
    VECTOR(struct property) others;   /* those that the files name, such as DAMAGE/ARMCOM */
    struct buffer rows, install_rows; /* packed: a table's name, then a blob of columns */
    struct arena arena;               /* for text that the game's rules make up */
};

/* Replaces any earlier value of the field. */
void entity_set_field(struct entity *entity, const struct field *field, struct property property);

/* The same by name. A key outside the dictionary must be set only once. */
void entity_set(struct entity *entity, struct property property);

/* Changes a field's value, and keeps the record of what was written and where. */
void entity_override(struct entity *entity, const char *key, struct value value,
                     enum provenance provenance);

/* The field's value or default; NULL if this game does not have the field. */
struct property entity_get(const struct entity *entity, const char *key);

static inline bool entity_has(const struct entity *entity, const char *key) {
    return entity_get(entity, key).provenance != BY_DEFAULT;
}

/* For a default that is worked out from other values. */
static inline void entity_default(struct entity *entity, const char *key, struct value value) {
    if (!entity_has(entity, key))
        entity_override(entity, key, value, BY_DEFAULT);
}

static inline struct value entity_value(const struct entity *entity, const char *key) {
    return entity_get(entity, key).value;
}

static inline double entity_number(const struct entity *entity, const char *key) {
    return value_as_real(entity_value(entity, key));
}

static inline struct slice entity_text(const struct entity *entity, const char *key) {
    struct value value = entity_value(entity, key);
    return value.type == VALUE_TEXT ? value.text : SLICE("");
}

/* Sets a value that the engine works out from others. */
static inline void entity_derive(struct entity *entity, const char *key, struct value value,
                                 const struct inputs *inputs) {
    entity_set(entity, (struct property){.key = slice_of(key),
                                         .value = value,
                                         .provenance = FROM_ENGINE,
                                         .inputs = inputs});
}

/* Records what a field's present value depends on. */
void entity_depends(struct entity *entity, const char *key, const struct inputs *inputs);

/* A list of the entity's own keys, which are space-separated. */
static inline const struct inputs *entity_own_keys(struct entity *entity, const char *keys) {
    return inputs_add_keys(&entity->arena, NULL, entity->kind->name, SAME_ENTITY, keys);
}

/* For a default that is worked out from one other key. */
static inline void entity_default_from(struct entity *entity, const char *key, struct value value,
                                       const char *origin) {
    if (!entity_has(entity, key))
        entity_set(entity, (struct property){.key = slice_of(key),
                                             .value = value,
                                             .provenance = BY_DEFAULT,
                                             .inputs = entity_own_keys(entity, origin)});
}

/* Adds a row to table `name`, given the members of `struct name_row`: all of type struct value, in
 * the order of the table's columns. Those left out are NULL. */
#define ENTITY_ROW(entity, name, ...) ENTITY_PACK_ROW(&(entity)->rows, name, __VA_ARGS__)

/* The same for the tables that belong to one install, and so are not shared between versions. */
#define ENTITY_INSTALL_ROW(entity, name, ...)                                                      \
    ENTITY_PACK_ROW(&(entity)->install_rows, name, __VA_ARGS__)

#define ENTITY_PACK_ROW(out, name, ...)                                                            \
    entity_pack_row(out, SLICE(#name), &(struct name##_row){__VA_ARGS__}, sizeof(struct name##_row))

void entity_pack_row(struct buffer *out, struct slice table, const void *row, size_t size);

static inline struct value line_value(struct place place) {
    return place.line ? value_integer(place.line) : NULL_VALUE;
}

/* The two members of a row that say where it was defined. */
#define DEFINED_AT(place) .file = value_text((place).file), .line = line_value(place)

void entity_free(struct entity *entity);

#endif
