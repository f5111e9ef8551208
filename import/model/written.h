/* Whole sections of a document, as properties or as lines that lost. A key is named by its path
 * from the section, after `prefix`, which is empty or ends in a slash. */
#ifndef RTSQL_MODEL_WRITTEN_H
#define RTSQL_MODEL_WRITTEN_H

#include "formats/document.h"
#include "model/entity.h"

#define SET_AGAIN                                                                                  \
    VERDICT(OVERRIDDEN, "set-again",                                                               \
            "overwritten: the key is set again further down, and the last one wins")

#define WORKED_OUT                                                                                 \
    VERDICT(IGNORED, "worked-out", "this value is worked out, and no key of its name is read")

/* A key as plain text. */
static inline struct property written_property(const struct document *document,
                                               const struct node *node, struct slice key) {
    return (struct property){key,       value_text(node->value),        node->value,
                             FROM_FILE, document_place(document, node), NULL};
}

/* The path of a key or section, given that of its parent; a section's ends in a slash. It lasts as
 * long as the entity and the document. */
struct slice entity_path_of(struct entity *entity, const struct document *document,
                            const struct node *node, struct slice prefix);

/* Goes through the keys in and below a section, in their order. Starts as KEY_WALK(...). */
struct key_walk {
    struct entity *entity;
    const struct document *document;
    const struct node *section; /* may be NULL */
    struct slice prefix;

    const struct node *node; /* the key in hand, and its path */
    struct slice path;

    VECTOR(struct slice) prefixes; /* of the sections around it */
    const struct node *innermost;
};

#define KEY_WALK(entity_, document_, section_, prefix_)                                            \
    { .entity = (entity_), .document = (document_), .section = (section_), .prefix = (prefix_) }

/* False, having cleaned up, after the last key; so do not stop early. To bound memory, keys with
 * absurdly long paths, and those beyond an absurd number, are passed over. They all go into one
 * property, a hash called "(other keys)", so that an edit to them is still a change. */
bool key_walk_next(struct key_walk *walk);

/* Makes a text property of a live key that the entity lacks so far, or rules on an overwritten one.
 * It has the same bound. */
void entity_keep_key(struct entity *entity, const struct document *document, const struct node *key,
                     struct slice path);

/* Gives one verdict on a section's heading, and on every key in and below it. */
void entity_rule_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix, struct verdict verdict);

/* One property for a section that is a long list, such as the trees on a map: how many entries it
 * has, and a hash of what they say, in whatever order. So an edit there reaches a diff without a
 * row for each line. */
void entity_summarise_section(struct entity *entity, const struct document *document,
                              const struct node *section, struct slice key);

/* The same property, for a list that the caller has counted and hashed. */
void entity_set_summary(struct entity *entity, struct slice key, struct place place, size_t entries,
                        uint64_t hash);

#endif
