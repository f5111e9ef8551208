#include "model/build_tree.h"

#include "model/rows.h"

/* A unit, or a pool of them. */
struct buildable {
    struct slice id;
    struct supply *supplies;
    const struct buildable *builder;
    bool is_reached;
};

struct way {
    struct buildable *unit;
    size_t unmet_needs;
};

struct need {
    struct way *way;
    bool is_met;
};

/* A need that a unit meets, or else a pool that it is in. */
struct supply {
    struct need *need;
    struct buildable *pool;
    struct supply *next;
};

static struct buildable *find(struct build_tree *tree, struct name_map *among, struct slice id) {
    struct buildable *unit = name_map_get(among, id);
    if (!unit && (unit = loader_allocate(tree->loader, sizeof *unit))) {
        unit->id = id;
        name_map_put(among, id, unit);
    }
    return unit;
}

static struct buildable *find_unit(struct build_tree *tree, struct slice id) {
    return find(tree, &tree->units, id);
}

static void reach(struct build_tree *tree, struct buildable *unit,
                  const struct buildable *builder) {
    if (!unit || unit->is_reached)
        return;
    unit->is_reached = true;
    unit->builder = builder;
    loader_check(tree->loader, VECTOR_PUSH(tree->reached, unit));
}

void build_tree_start(struct build_tree *tree, struct slice unit) {
    reach(tree, find_unit(tree, unit), NULL);
}

void build_tree_add_way(struct build_tree *tree, struct slice unit) {
    tree->way = loader_allocate(tree->loader, sizeof *tree->way);
    if (tree->way)
        tree->way->unit = find_unit(tree, unit);
}

void build_tree_add_need(struct build_tree *tree) {
    tree->need = tree->way ? loader_allocate(tree->loader, sizeof *tree->need) : NULL;
    if (tree->need) {
        tree->need->way = tree->way;
        tree->way->unmet_needs++;
    }
}

static void add_supply(struct build_tree *tree, struct buildable *provider, struct need *need,
                       struct buildable *pool) {
    struct supply *supply = loader_allocate(tree->loader, sizeof *supply);
    if (!provider || !supply || (!need && !pool))
        return;
    *supply = (struct supply){need, pool, provider->supplies};
    provider->supplies = supply;
}

void build_tree_add_provider(struct build_tree *tree, struct slice unit) {
    add_supply(tree, find_unit(tree, unit), tree->need, NULL);
}

void build_tree_add_to_pool(struct build_tree *tree, struct slice pool, struct slice unit) {
    add_supply(tree, find_unit(tree, unit), NULL, find(tree, &tree->pools, pool));
}

void build_tree_add_pool_as_provider(struct build_tree *tree, struct slice pool) {
    add_supply(tree, find(tree, &tree->pools, pool), tree->need, NULL);
}

static int compare_ids(const void *a, const void *b) {
    return slice_compare_nocase((*(struct buildable *const *)a)->id,
                                (*(struct buildable *const *)b)->id);
}

static void meet(struct build_tree *tree, struct need *need, const struct buildable *provider) {
    if (!need->is_met && --need->way->unmet_needs == 0)
        reach(tree, need->way->unit, provider);
    need->is_met = true;
}

static void meet_needs(struct build_tree *tree, const struct buildable *provider) {
    for (const struct supply *supply = provider->supplies; supply; supply = supply->next) {
        if (!supply->pool)
            meet(tree, supply->need, provider);
        /* The first of a pool meets all that the pool does, and leaves nothing for the rest. */
        for (struct buildable *pool = supply->pool; pool && pool->supplies;
             pool->supplies = pool->supplies->next)
            meet(tree, pool->supplies->need, provider);
    }
}

void build_tree_emit(struct build_tree *tree) {
    int64_t depth = 0;
    for (size_t next = 0; next < tree->reached.count; depth++) {
        size_t end = tree->reached.count;
        memory_sort((void *)&tree->reached.items[next], end - next, sizeof(struct buildable *),
                    compare_ids);
        for (; next < end; next++) {
            const struct buildable *unit = tree->reached.items[next];
            LOADER_ROW(tree->loader, build_step, value_text(unit->id), value_integer(depth),
                       unit->builder ? value_text(unit->builder->id) : NULL_VALUE);
            meet_needs(tree, unit);
        }
    }
    loader_free_map(tree->loader, &tree->units);
    loader_free_map(tree->loader, &tree->pools);
    memory_free((void *)tree->reached.items);
}
