#include "formats/block_names.h"

#include "base/hash.h"
#include "formats/name_index.h"
#include "formats/sdl_values.h"

struct group {
    struct node *last; /* the last enabled one, or else the last */
    uint32_t count;
};

struct table {
    VECTOR(struct group) groups;
    VECTOR(struct group *) of_child;
};

static struct group *find_group(struct table *table, const struct node *node) {
    struct slice identity = node->by_identity ? sdl_first_value(node) : NO_SLICE;
    uint64_t hash =
        hash_name(node->name, true, node->by_identity ? hash_name(identity, true, 0) : 0);
    for (;; hash++) {
        struct group *group = &table->groups.items[hash & (table->groups.count - 1)];
        if (!group->last ||
            (slice_equal_nocase(group->last->name, node->name) &&
             (!node->by_identity || slice_equal_nocase(sdl_first_value(group->last), identity))))
            return group;
    }
}

/* Numbers all the children, or else only those that go by identity. */
static void number_children(struct table *table, struct node *section, bool by_identity) {
    memset(table->groups.items, 0, table->groups.count * sizeof *table->groups.items);
    size_t i = 0;
    for (struct node *child = section + 1; child < section + section->span; child += child->span) {
        if (by_identity && !child->by_identity)
            continue;
        struct group *group = table->of_child.items[i++] = find_group(table, child);
        child->repeat = ++group->count;
        if (!group->last || child->live || !group->last->live)
            group->last = child;
    }
    while (i > 0)
        table->of_child.items[--i]->last->repeat = 0;
}

static bool name_children(struct table *table, struct node *section) {
    size_t children = 0;
    FOR_EACH_CHILD (child, section)
        children++;
    for (table->groups.count = 4; table->groups.count < 2 * children;)
        table->groups.count *= 2;
    if (!VECTOR_RESERVE(table->groups, table->groups.count) ||
        !VECTOR_RESERVE(table->of_child, children))
        return false;

    number_children(table, section, false);
    bool any_by_identity = false;
    size_t i = 0;
    for (struct node *child = section + 1; child < section + section->span; child += child->span) {
        child->by_identity = table->of_child.items[i++]->count > 1 && child->kind == NODE_SECTION &&
                             child->value.size;
        any_by_identity |= child->by_identity;
    }
    if (any_by_identity)
        number_children(table, section, true);
    return true;
}

static bool may_have_namesakes(const struct node *section, uint32_t number, uint32_t *seen_in) {
    FOR_EACH_CHILD (child, section) {
        uint32_t *seen = &seen_in[name_signature(child->name)];
        if (*seen == number)
            return true;
        *seen = number;
    }
    return false;
}

bool block_names_assign(struct document *document) {
    struct table table = {0};
    uint32_t seen_in[NAME_SIGNATURES] = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < document->nodes.count; i++) {
        struct node *node = &document->nodes.items[i];
        if (node->span > 2 && may_have_namesakes(node, i + 1, seen_in))
            ok = name_children(&table, node);
    }
    memory_free(table.groups.items);
    memory_free((void *)table.of_child.items);
    return ok;
}
