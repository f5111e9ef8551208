/* A unit, weapon, map or anything else that an engine loads: its effective values, and its rows in
 * the game views. It borrows all text until it is handed to the loader. */
#ifndef RTSQL_MODEL_ENTITY_H
#define RTSQL_MODEL_ENTITY_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "model/dictionary.h"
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

/* What became of a line. */
enum outcome {
    WON,        /* it counts, as one of several that add up to the value */
    OVERRIDDEN, /* the game reads it, and then takes something else */
    IGNORED,    /* the game never takes it */
};

struct verdict {
    enum outcome outcome;
    const char *reason; /* a code; docs/explain.md lists them all */
    struct slice why;   /* the same for people; it must outlive the entity */
    size_t copy;        /* for a file that is not loaded, 1 + its place in the install's list */
};

#define VERDICT(outcome, reason, why) ((struct verdict){outcome, reason, slice_of(why), 0})

/* A line other than the one that a property comes from. Without a key it is a section's heading. */
struct ruling {
    struct slice key, written;
    struct place place;
    struct verdict verdict;
};

enum resolution {
    MISSING,
    FOUND,
    BY_NAME,    /* whether anything has that name, once all is loaded */
    UNKNOWABLE, /* what could define it is not there to be read */
};

struct link {
    struct slice target;
    enum resolution resolution;
    struct link *earlier;
};

/* A property, with what the entity knows of it. */
struct held_property {
    struct property property;
    const struct field *field; /* NULL if the dictionary lacks the key */
    struct link *links;        /* the latest that the rules gave */
    uint32_t hash;             /* of the key */
};

/* Starts as {.kind = ..., .id = ..., .place = ...}. Running out of memory sets the arena's flag. */
struct entity {
    const struct kind *kind;
    struct slice id;
    struct place place;
    bool has_twins; /* others, under other IDs, may be the same in all else */
    bool is_named;  /* its ID is known to be unique */
    VECTOR(struct held_property) properties; /* in the order in which they were first set */
    uint32_t *index;                         /* their positions + 1 by hash, once there are many */
    size_t index_size;
    VECTOR(struct ruling) rulings;
    struct buffer rows, install_rows; /* packed: a table's name, then a blob of columns */
    struct arena arena;               /* for text that the game's rules make up */
};

/* Sets a property, in place of any whose key is the same but for letter case. The key need not be
 * in the dictionary; if it is, it takes the spelling there. */
void entity_set(struct entity *entity, struct property property);

/* The same where the field is at hand. Unless it is a pattern, the property needs no key. */
void entity_set_field(struct entity *entity, const struct field *field, struct property property);

/* Sets a property, and rules on the line of the one that it replaces, if that was written. */
void entity_replace(struct entity *entity, struct property property, struct verdict on_earlier);

/* Records what became of a line that tried to set a key. */
void entity_rule(struct entity *entity, struct slice key, struct slice written, struct place place,
                 struct verdict verdict);

/* Says what a property that is set refers to, where the dictionary's plain reading of its value
 * would be wrong. Call it for each target; setting the property again forgets them. */
void entity_link(struct entity *entity, struct slice key, struct slice target,
                 enum resolution resolution);

/* NULL if the key was never set. It lasts until the next one is. */
const struct held_property *entity_find(const struct entity *entity, struct slice key);

/* Changes a value, and keeps the record of what was written and where. With FROM_ENGINE that line
 * counts as overridden by the game's code, unless it has a ruling of its own. */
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
