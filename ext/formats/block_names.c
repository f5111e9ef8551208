#include "formats/block_names.h"

#include "base/hash.h"
#include "formats/name_index.h"
#include "formats/sdl_values.h"

struct group {
    struct node *last; /* the last enabled one, or else the last */
    uint32_t count;
    bool has_identities; /* several have this name, and a section among them has a value */
};

/* A child that may have a namesake. */
struct suspect {
    struct node *node;
    struct group *group;
};

/* The first child with some signature, in the latest section that had one. */
struct sighting {
    uint32_t section; /* its index plus one, so that a zeroed entry belongs to none */
    uint32_t child;   /* 0 once it is listed as a suspect */
};

struct table {
    VECTOR(struct group) groups;
    VECTOR(struct suspect) suspects;
    struct sighting *sightings; /* by signature */
};

static inline bool are_alike(const struct node *a, const struct node *b) {
    return slice_equal_nocase(a->name, b->name) &&
           (!b->by_identity || slice_equal_nocase(sdl_first_value(a), sdl_first_value(b)));
}

static struct group *find_group(struct table *table, const struct node *node) {
    uint64_t seed = node->by_identity ? hash_name(sdl_first_value(node), true, 0) : 0;
    for (uint64_t hash = hash_name(node->name, true, seed);; hash++) {
        struct group *group = &table->groups.items[hash & (table->groups.count - 1)];
        if (!group->last || are_alike(group->last, node))
            return group;
    }
}

static bool number_suspects(struct table *table) {
    for (table->groups.count = 4; table->groups.count < 2 * table->suspects.count;)
        table->groups.count *= 2;
    if (!VECTOR_RESERVE(table->groups, table->groups.count))
        return false;
    memset(table->groups.items, 0, table->groups.count * sizeof *table->groups.items);

    struct suspect *end = table->suspects.items + table->suspects.count;
    struct group *group = NULL;
    for (struct suspect *suspect = table->suspects.items; suspect < end; suspect++) {
        struct node *node = suspect->node;
        /* Namesakes mostly come in runs. */
        if (!group || !are_alike(group->last, node))
            group = find_group(table, node);
        suspect->group = group;
        if (!group->last || node->live || !group->last->live)
            group->last = node;
        node->repeat = ++group->count;
    }
    for (struct suspect *suspect = table->suspects.items; suspect < end; suspect++)
        if (suspect->group->last == suspect->node)
            suspect->node->repeat = 0;
    return true;
}

/* Numbers the suspects by name, then once more those that go by identity. */
static bool name_suspects(struct table *table) {
    if (!number_suspects(table))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < table->suspects.count; i++) {
        struct suspect suspect = table->suspects.items[i];
        suspect.group->has_identities |= suspect.node->kind == NODE_SECTION &&
                                         suspect.node->value.size && suspect.group->count > 1;
    }
    for (size_t i = 0; i < table->suspects.count; i++) {
        struct suspect suspect = table->suspects.items[i];
        if (suspect.group->has_identities) {
            suspect.node->by_identity = true;
            table->suspects.items[kept++].node = suspect.node;
        }
    }
    table->suspects.count = kept;
    return kept == 0 || number_suspects(table);
}

/* Lists the children that share a signature, keeping the order among those that do. */
static bool find_suspects(struct table *table, struct node *nodes, uint32_t section) {
    table->suspects.count = 0;
    uint32_t end = section + nodes[section].span;
    for (uint32_t child = section + 1; child < end;) {
        struct sighting *first = &table->sightings[name_signature(nodes[child].name)];
        if (first->section != section + 1) {
            *first = (struct sighting){section + 1, child};
        } else {
            if (!VECTOR_RESERVE(table->suspects, table->suspects.count + 2))
                return false;
            if (first->child)
                table->suspects.items[table->suspects.count++].node = &nodes[first->child];
            first->child = 0;
            table->suspects.items[table->suspects.count++].node = &nodes[child];
        }
        child += nodes[child].span;
    }
    return true;
}

bool block_names_assign(struct document *document) {
    struct sighting sightings[NAME_SIGNATURES] = {0};
    struct table table = {.sightings = sightings};
    struct node *nodes = document->nodes.items;
    bool ok = true;
    for (uint32_t i = 0; ok && i < document->nodes.count; i++)
        if (nodes[i].span > 2)
            ok = find_suspects(&table, nodes, i) &&
                 (table.suspects.count == 0 || name_suspects(&table));
    /* So that another try starts afresh. */
    for (uint32_t i = 0; !ok && i < document->nodes.count; i++)
        nodes[i].by_identity = false;
    memory_free(table.groups.items);
    memory_free(table.suspects.items);
    return ok;
}
