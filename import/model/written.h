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

/* Makes a text property of each live key in and below the section that the entity lacks so far,
 * and rules on the overwritten ones. */
void entity_keep_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix);

/* Gives one verdict on a section's heading, and on every key in and below it. */
void entity_rule_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix, struct verdict verdict);

/* One property for a section that is a long list, such as the trees on a map: how many entries it
 * has, and a hash of what they say. So an edit there reaches a diff without a row for each line. */
void entity_summarise_section(struct entity *entity, const struct document *document,
                              const struct node *section, struct slice key);

#endif
