#include "formats/name_index.h"

#include "base/hash.h"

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

bool name_index_build(struct document *document) {
    document->index_size = 16;
    while (document->index_size < document->nodes.count * 4)
        document->index_size *= 2;
    document->index = memory_zeroed(document->index_size, sizeof *document->index);
    if (!document->index)
        return false;

    bool has_namesakes = false;
    for (uint32_t i = 1; i < document->nodes.count; i++) {
        const struct node *node = &document->nodes.items[i];
        uint32_t *slot = find_slot(document, node->parent, node->kind, node->name);
        if (*slot == 0) {
            *slot = i;
        } else {
            add_namesake(document, slot, i);
            has_namesakes = true;
        }
    }
    for (size_t i = 0; has_namesakes && i < document->index_size; i++)
        document->nodes.items[document->index[i]].repeat = 0;
    return true;
}

const struct node *document_find(const struct document *document, const struct node *parent,
                                 enum node_kind kind, struct slice name) {
    if (!parent)
        return NULL;
    uint32_t found = *find_slot(document, (uint32_t)(parent - document->nodes.items), kind, name);
    return found ? &document->nodes.items[found] : NULL;
}
