/* The ways in which these rules record that a line lost. */
#include "games/ta/ta.h"

struct verdict ta_report(struct ta *ta, enum severity severity, enum outcome outcome,
                         const char *code, struct place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic found =
        diagnostic_make(&ta->loader->arena, severity, code, place, format, arguments);
    va_end(arguments);
    diagnostics_add(&ta->loader->diagnostics, found);
    return (struct verdict){outcome, code, found.message, 0};
}

void ta_rule_section(struct ta *ta, const char *kind, struct slice id,
                     const struct document *document, const struct node *section,
                     struct verdict verdict) {
    struct entity lost = ta_entity(ta, kind, id, document, section);
    entity_rule_section(&lost, document, section, SLICE(""), verdict);
    loader_emit_rulings(ta->loader, &lost);
}

void ta_rule_file(struct ta *ta, const char *kind, struct slice id, struct slice file,
                  struct verdict verdict) {
    struct entity lost = {.kind = dictionary_kind(ta->loader->dictionary, kind), .id = id};
    entity_rule(&lost, NO_SLICE, NO_SLICE, place_at(file, 0), verdict);
    loader_emit_rulings(ta->loader, &lost);
}

static void rule_keys(struct key_walk walk, struct verdict verdict) {
    while (key_walk_next(&walk))
        entity_rule(walk.entity, walk.path, walk.node->value,
                    document_place(walk.document, walk.node), verdict);
}

void ta_rule_child(struct entity *entity, const struct document *document, const struct node *child,
                   struct slice prefix, struct verdict verdict) {
    struct slice path = entity_path_of(entity, document, child, prefix);
    if (child->kind == NODE_KEY)
        entity_rule(entity, path, child->value, document_place(document, child), verdict);
    else
        rule_keys((struct key_walk)KEY_WALK(entity, document, child, path), verdict);
}

void ta_rule_repeat(struct entity *entity, const struct document *document,
                    const struct node *section, struct slice prefix) {
    const struct node *parent = &document_root(document)[section->parent];
    const struct node *first = document_find(document, parent, NODE_SECTION, section->name);
    struct slice path = entity_path_of(entity, document, first, prefix);
    rule_keys((struct key_walk)KEY_WALK(entity, document, section, path), SECTION_REPEATED);
}

void ta_overrule(struct entity *entity, const char *key, struct value value,
                 struct verdict verdict) {
    struct property own = entity_get(entity, key);
    if (own.provenance == FROM_FILE)
        entity_rule(entity, own.key, own.written, own.place, verdict);
    entity_override(entity, key, value, FROM_ENGINE);
}
