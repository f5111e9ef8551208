#include "formats/name_index.h"

#include "base/hash.h"

enum { SMALL_SECTION = 24, SIGNATURES = 1024 };

/* The slot that holds the node of this name, or else the free slot for it. */
static inline uint32_t *find_slot(const struct document *document, uint32_t parent, unsigned kind,
                                  struct slice name) {
    const struct format *format = document->format;
    for (size_t i = hash_name(name, format->folds_case, parent);; i++) {
        uint32_t *slot = &document->index[i & (document->index_size - 1)];
        if (*slot == 0)
            return slot;
        const struct node *node = &document->nodes.items[*slot];
        if (node->parent == parent && node->kind == kind &&
            format_names_match(format, node->name, name))
            return slot;
    }
}

static void overwrite(struct document *document, struct node *earlier, const struct node *later) {
    earlier->live = false;
    struct place place = document_place(document, earlier);
    if (slice_equal(earlier->value, later->value))
        diagnose(&document->diagnostics, SEVERITY_NOTE, "key-repeated", place,
                 "%.*s is set again on line %u, to the same value", BRIEF(earlier->name),
                 later->line);
    else
        diagnose(&document->diagnostics, SEVERITY_WARNING, "key-overwritten", place,
                 "%.*s is set again on line %u, so the game uses '%.*s' and not '%.*s'",
                 BRIEF(earlier->name), later->line, BRIEF(later->value), BRIEF(earlier->value));
}

/* Until the index is complete, the indexed node's `repeat` counts its namesakes so far. */
static void add_namesake(struct document *document, uint32_t *slot, uint32_t position) {
    struct node *indexed = &document->nodes.items[*slot];
    struct node *node = &document->nodes.items[position];
    if (indexed->repeat == 0)
        indexed->repeat = 1;
    node->repeat = indexed->repeat + 1U;
    if (node->kind == NODE_SECTION) {
        indexed->repeat = node->repeat;
    } else {
        overwrite(document, indexed, node);
        *slot = position;
    }
}

/* Most sections are a few keys with different names, and searching those beats hashing them.
 * Names that differ in length or in their first or last letter are surely different. `seen_in`
 * holds the last section, counted from 1, that had a name of each such signature. */
static inline bool needs_index(const struct node *child, const struct node *parent,
                               uint32_t *seen_in) {
    if (child->span > 1 || parent->span > SMALL_SECTION || child->name.size == 0)
        return true;
    struct slice name = child->name;
    size_t ends = (name.data[0] & 31U) * 32 + (name.data[name.size - 1] & 31U);
    uint32_t *seen = &seen_in[(ends + name.size * 67) % SIGNATURES];
    bool is_repeat = *seen == child->parent + 1;
    *seen = child->parent + 1;
    return is_repeat;
}

/* Whether any of the children share a name. */
static bool index_children(struct document *document, const struct node *section) {
    bool has_namesakes = false;
    FOR_EACH_CHILD (child, section) {
        uint32_t position = (uint32_t)(child - document->nodes.items);
        uint32_t *slot = find_slot(document, child->parent, child->kind, child->name);
        has_namesakes |= *slot != 0;
        if (*slot)
            add_namesake(document, slot, position);
        else
            *slot = position;
    }
    return has_namesakes;
}

bool name_index_build(struct document *document) {
    struct node *nodes = document->nodes.items;
    struct node *end = nodes + document->nodes.count;
    uint32_t seen_in[SIGNATURES] = {0};
    size_t most_children = 0;
    VECTOR(const struct node *) sections = {0};
    bool ok = true;
    for (const struct node *node = nodes + 1; ok && node < end; node++) {
        struct node *parent = &nodes[node->parent];
        if (!parent->indexed && needs_index(node, parent, seen_in)) {
            parent->indexed = true;
            ok = VECTOR_PUSH(sections, parent);
            most_children += (size_t)(node - parent); /* its earlier children, all keys */
        }
        most_children += parent->indexed;
    }

    document->index_size = 1;
    while (document->index_size < most_children * 3)
        document->index_size *= 2;
    document->index = memory_zeroed(document->index_size, sizeof *document->index);
    ok = ok && document->index;
    bool has_namesakes = false;
    for (size_t i = 0; ok && i < sections.count; i++)
        has_namesakes |= index_children(document, sections.items[i]);
    for (size_t i = 0; ok && has_namesakes && i < document->index_size; i++)
        nodes[document->index[i]].repeat = 0;
    memory_free((void *)sections.items);
    return ok;
}

const struct node *document_find(const struct document *document, const struct node *parent,
                                 enum node_kind kind, struct slice name) {
    if (parent && parent->indexed) {
        const struct node *nodes = document->nodes.items;
        uint32_t found = *find_slot(document, (uint32_t)(parent - nodes), kind, name);
        return found ? &nodes[found] : NULL;
    }
    FOR_EACH_CHILD (child, parent)
        if (child->kind == kind && format_names_match(document->format, child->name, name))
            return child;
    return NULL;
}
