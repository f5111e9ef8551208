#include "formats/name_index.h"

#include "base/hash.h"
#include "base/name_map.h"

enum { SMALL_SECTION = 24 };

/* The slot that holds the node of this name, or else the free slot for it. On the way it passes any
 * sibling whose name differs only in case, and then sets `*has_respelling`. */
static inline uint32_t *find_slot(const struct document *document, uint32_t parent, unsigned kind,
                                  struct slice name, bool *has_respelling) {
    bool has_passed_one = false;
    for (size_t i = hash_name(name, true, parent);; i++) {
        uint32_t *slot = &document->index[i & (document->index_size - 1)];
        if (*slot == 0)
            return slot;
        const struct node *node = &document->nodes.items[*slot];
        if (node->parent != parent || node->kind != kind || !slice_equal_nocase(node->name, name))
            continue;
        if (document->format->folds_case || slice_equal(node->name, name))
            return slot;
        /* The other spellings go by their exact hashes, or a great many would form one chain. */
        if (!has_passed_one)
            i = hash_name(name, false, parent);
        *has_respelling = has_passed_one = true;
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
 * `seen_in` holds the last section, counted from 1, that had a name of each signature. */
static inline bool needs_index(const struct node *child, const struct node *parent,
                               uint32_t *seen_in) {
    if (child->span > 1 || parent->span > SMALL_SECTION)
        return true;
    uint32_t *seen = &seen_in[name_signature(child->name)];
    bool is_repeat = *seen == child->parent + 1;
    *seen = child->parent + 1;
    return is_repeat;
}

/* Path columns ignore case in SQL, so even where the engine does not, `Cost` and `cost` must not
 * get one path. A capitalised spelling, the likelier to be right, keeps the bare name. */
static bool number_respellings(struct document *document, const struct node *section) {
    struct spellings {
        struct node *bare;
        uint32_t count;
    };
    struct name_map groups = {0};
    FOR_EACH_CHILD (child, section) {
        struct node *node = &document->nodes.items[child - document->nodes.items];
        struct spellings *group = name_map_get(&groups, node->name);
        if (!group && (group = arena_allocate(&document->arena, sizeof *group)))
            name_map_put(&groups, node->name, group);
        if (!group)
            break;
        node->repeat = ++group->count;
        if (node->live &&
            (!group->bare || (node->name.size && node->name.data[0] < group->bare->name.data[0])))
            group->bare = node;
    }
    FOR_EACH_CHILD (child, section) {
        struct spellings *group = name_map_get(&groups, child->name);
        if (group && group->bare)
            group->bare->repeat = 0;
    }
    bool ok = !groups.out_of_memory;
    name_map_free(&groups);
    return ok;
}

static bool index_children(struct document *document, const struct node *section) {
    struct node *nodes = document->nodes.items;
    bool has_namesakes = false;
    bool has_respelling = false;
    FOR_EACH_CHILD (child, section) {
        uint32_t *slot =
            find_slot(document, child->parent, child->kind, child->name, &has_respelling);
        has_namesakes |= *slot != 0;
        if (*slot)
            add_namesake(document, slot, (uint32_t)(child - nodes));
        else
            *slot = (uint32_t)(child - nodes);
    }
    if (has_respelling)
        return number_respellings(document, section);
    FOR_EACH_CHILD (child, has_namesakes ? section : NULL)
        if (child->repeat)
            nodes[*find_slot(document, child->parent, child->kind, child->name, &has_respelling)]
                .repeat = 0;
    return true;
}

bool name_index_build(struct document *document) {
    struct node *nodes = document->nodes.items;
    struct node *end = nodes + document->nodes.count;
    uint32_t seen_in[NAME_SIGNATURES] = {0};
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
    for (size_t i = 0; ok && i < sections.count; i++)
        ok = index_children(document, sections.items[i]);
    memory_free((void *)sections.items);
    return ok;
}

const struct node *document_find(const struct document *document, const struct node *parent,
                                 enum node_kind kind, struct slice name) {
    if (parent && parent->indexed) {
        const struct node *nodes = document->nodes.items;
        bool unused;
        uint32_t found = *find_slot(document, (uint32_t)(parent - nodes), kind, name, &unused);
        return found ? &nodes[found] : NULL;
    }
    FOR_EACH_CHILD (child, parent)
        if (child->kind == kind && format_names_match(document->format, child->name, name))
            return child;
    return NULL;
}
