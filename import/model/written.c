#include "model/written.h"

#include "base/hash.h"
#include "formats/path.h"

/* Goes through the keys below a section in their order, without recursion. Starts with the first
 * four members set. */
struct walk {
    struct entity *entity;
    const struct document *document;
    const struct node *section;
    struct slice prefix;

    const struct node *node;
    VECTOR(struct slice) prefixes; /* of the sections around the node */
    const struct node *innermost;
    struct buffer step;
};

static struct slice path_of(struct walk *walk, struct slice prefix, const char *ending) {
    /* An overwritten key goes by the name of the one that won. */
    walk->step.size = 0;
    buffer_add_slice(&walk->step, prefix);
    if (walk->node->live)
        path_add_step(&walk->step, walk->document, walk->node);
    else
        path_add_name(&walk->step, walk->node->name);
    buffer_add_slice(&walk->step, slice_of(ending));
    struct slice path = buffer_slice(&walk->step);
    return slice_equal(path, walk->node->name) ? walk->node->name
                                               : arena_copy(&walk->entity->arena, path);
}

/* False, having cleaned up, after the last. */
static bool next_key(struct walk *walk, struct slice *path) {
    const struct node *nodes = document_root(walk->document);
    if (!walk->node)
        walk->node = walk->innermost = walk->section;
    bool ok = true;
    while (ok && ++walk->node < node_after(walk->section)) {
        for (; walk->innermost != &nodes[walk->node->parent]; walk->prefixes.count--)
            walk->innermost = &nodes[walk->innermost->parent];
        size_t depth = walk->prefixes.count;
        struct slice prefix = depth ? walk->prefixes.items[depth - 1] : walk->prefix;
        if (walk->node->kind == NODE_KEY) {
            *path = path_of(walk, prefix, "");
            return true;
        }
        ok = VECTOR_PUSH(walk->prefixes, path_of(walk, prefix, "/"));
        walk->innermost = walk->node;
    }
    walk->entity->arena.out_of_memory |= !ok || walk->step.out_of_memory;
    memory_free(walk->prefixes.items);
    buffer_free(&walk->step);
    return false;
}

#define WALK(entity_, document_, section_, prefix_)                                                \
    { .entity = (entity_), .document = (document_), .section = (section_), .prefix = (prefix_) }

void entity_keep_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix) {
    struct walk walk = WALK(entity, document, section, prefix);
    for (struct slice path; section && next_key(&walk, &path);) {
        if (!walk.node->live)
            entity_rule(entity, path, walk.node->value, document_place(document, walk.node),
                        SET_AGAIN);
        else if (!entity_find(entity, path))
            entity_set(entity, written_property(document, walk.node, path));
    }
}

void entity_rule_section(struct entity *entity, const struct document *document,
                         const struct node *section, struct slice prefix, struct verdict verdict) {
    if (!section)
        return;
    entity_rule(entity, NO_SLICE, NO_SLICE, place_at(document->file, section->line), verdict);
    struct walk walk = WALK(entity, document, section, prefix);
    for (struct slice path; next_key(&walk, &path);)
        entity_rule(entity, path, walk.node->value, document_place(document, walk.node), verdict);
}

void entity_summarise_section(struct entity *entity, const struct document *document,
                              const struct node *section, struct slice key) {
    size_t entries = 0;
    uint64_t hash = 0;
    FOR_EACH_CHILD (child, section)
        entries += child->live;
    for (const struct node *node = node_first_child(section); node != node_after(section); node++)
        if (node->live)
            hash = hash_name(node->value, false, hash_name(node->name, true, hash));
    if (section)
        entity_set(entity, (struct property){
                               .key = key,
                               .value = value_text(arena_format(
                                   &entity->arena, "%zu %s, hash %08x", entries,
                                   entries == 1 ? "entry" : "entries", (unsigned)(hash >> 32))),
                               .place = place_at(document->file, section->line)});
}
