/* A game's field dictionary: the keys that its engine reads, by kind of entity. */
#ifndef RTSQL_MODEL_FIELDS_H
#define RTSQL_MODEL_FIELDS_H

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name_map.h"
#include "base/value.h"

enum { MOST_FIELDS = 255, MOST_KINDS = 64 };

struct field {
    struct slice key, type_name, unit, description;
    struct value default_value;
    int type;       /* an index into the game's list of type names */
    unsigned width; /* the number that ends the type's name, or 0 */
};

struct kind {
    struct slice name;
    VECTOR(struct field) fields;       /* in the order of the dictionary */
    unsigned char sorted[MOST_FIELDS]; /* their indexes, by key */

    struct name_map by_key;
};

/* Starts zeroed. */
struct dictionary {
    struct kind kinds[MOST_KINDS];
    size_t count;
    struct arena arena;
};

/* Copies the field's text. */
bool dictionary_add(struct dictionary *dictionary, struct slice kind, struct field field,
                    struct error *error);

/* After the last field. `type_names` ends in NULL. */
bool dictionary_finish(struct dictionary *dictionary, const char *const *type_names,
                       struct error *error);

/* A kind that the dictionary lacks is added, with no fields. */
const struct kind *dictionary_kind(struct dictionary *dictionary, const char *name);

/* A kind that goes by the name of `general`, and has its fields and then those of `special`, which
 * may replace some. After dictionary_finish. Running out of memory sets the arena's flag. */
const struct kind *dictionary_combine(struct dictionary *dictionary, const char *general,
                                      const char *special);

void dictionary_free(struct dictionary *dictionary);

/* Ignores case. NULL for a key that the engine does not read. */
static inline const struct field *kind_field(const struct kind *kind, struct slice key) {
    return name_map_get(&kind->by_key, key);
}

#endif
