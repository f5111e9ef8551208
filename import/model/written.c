#include "model/written.h"

#include "base/hash.h"
#include "base/limits.h"
#include "formats/path.h"

enum { LONGEST_PREFIX = 256 };

#define OTHER_KEYS SLICE("(other keys)")

/* The order of a section's children does not count, just as that of properties does not. */
/* NOLINTNEXTLINE(misc-no-recursion): the parsers limit the depth */
static uint64_t hash_node(const struct node *node) {
    if (!node->live)
        return 0;
    uint64_t children = 0;
    FOR_EACH_CHILD (child, node)
        children += hash_node(child);
    return hash_name(node->value, false, hash_name(node->name, true, children));
}

static bool is_full(const struct entity *entity) {
    return entity->properties.count + entity->rulings.count >= MAX_ENTITY_LINES;
}

static void add_to_other_keys(struct entity *entity, const struct document *document,
                              const struct node *node) {
    const struct held_property *held = entity_find(entity, OTHER_KEYS);
    struct property others = {.key = OTHER_KEYS, .place = place_at(document->file, node->line)};
    if (held)
        others = held->property;
    others.value = value_integer(others.value.integer + (int64_t)(hash_node(node) >> 32));
    entity_set_field(entity, NULL, others);
}

static struct slice joined(struct entity *entity, const struct document *document,
                           const struct node *node, struct slice prefix, const char *ending) {
    struct buffer path = {0};
    buffer_add_slice(&path, prefix.size > LONGEST_PREFIX
                                ? slice_first_characters(prefix, LONGEST_PREFIX)
                                : prefix);
    /* An overwritten key goes by the name of the one that won. */
    if (node->live)
        path_add_step(&path, document, node);
    else
        path_add_name(&path, node->name);
    buffer_add_slice(&path, slice_of(ending));
    struct slice copy = arena_copy(&entity->arena, buffer_slice(&path));
    entity->arena.out_of_memory |= path.out_of_memory;
    buffer_free(&path);
    return copy;
}

struct slice entity_path_of(struct entity *entity, const struct document *document,
                            const struct node *node, struct slice prefix) {
    if (prefix.size == 0 && node->kind == NODE_KEY && path_step_is_plain(node))
        return node->name;
    return joined(entity, document, node, prefix, node->kind == NODE_KEY ? "" : "/");
}

bool key_walk_next(struct key_walk *walk) {
    if (!walk->section)
        return false;
    const struct node *nodes = document_root(walk->document);
    if (!walk->node)
        walk->node = walk->innermost = walk->section;
    bool ok = true;
    while (ok && ++walk->node < node_after(walk->section)) {
        for (; walk->innermost != &nodes[walk->node->parent]; walk->prefixes.count--)
            walk->innermost = &nodes[walk->innermost->parent];
        size_t depth = walk->prefixes.count;
        struct slice prefix = depth ? walk->prefixes.items[depth - 1] : walk->prefix;
        if (prefix.size > LONGEST_PREFIX || (prefix.size && is_full(walk->entity))) {
            add_to_other_keys(walk->entity, walk->document, walk->node);
            walk->node = node_after(walk->node) - 1;
            continue;
        }
        walk->path = entity_path_of(walk->entity, walk->document, walk->node, prefix);
        if (walk->node->kind == NODE_KEY)
            return true;
        ok = VECTOR_PUSH(walk->prefixes, walk->path);
        walk->innermost = walk->node;
    }
    walk->entity->arena.out_of_memory |= !ok;
    memory_free(walk->prefixes.items);
    return false;
}

void entity_keep_key(struct entity *entity, const struct document *document, const struct node *key,
                     struct slice path) {
    if (key->live && entity_find(entity, path))
        return;
    if (is_full(entity))
        add_to_other_keys(entity, document, key);
    else if (key->live)
        entity_set(entity, written_property(document, key, path));
    else
        entity_rule(entity, path, key->value, document_place(document, key), SET_AGAIN);
}

void entity_rule_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix, struct verdict verdict) {
    if (!section)
        return;
    entity_rule(entity, NO_SLICE, NO_SLICE, place_at(document->file, section->line), verdict);
    for (struct key_walk walk = KEY_WALK(entity, document, section, prefix); key_walk_next(&walk);)
        if (!is_full(entity))
            entity_rule(entity, walk.path, walk.node->value, document_place(document, walk.node),
                        verdict);
}

void entity_set_summary(struct entity *entity, struct slice key, struct place place, size_t entries,
                        uint64_t hash) {
    struct slice summary = arena_format(&entity->arena, "%zu %s, hash %08x", entries,
                                        entries == 1 ? "entry" : "entries", (unsigned)(hash >> 32));
    entity_set(entity, (struct property){.key = key, .value = value_text(summary), .place = place});
}

void entity_summarise_section(struct entity *entity, const struct document *document,
                              const struct node *section, struct slice key) {
    if (!section)
        return;
    size_t entries = 0;
    uint64_t hash = 0;
    FOR_EACH_CHILD (child, section) {
        entries += child->live;
        hash += hash_node(child);
    }
    entity_set_summary(entity, key, place_at(document->file, section->line), entries, hash);
}
