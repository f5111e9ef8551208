/* How early each unit can be had: from the vehicle that a player starts with, through what deploys,
 * factories and prerequisites. */
#include "games/ts/ts.h"
#include "model/build_tree.h"

struct tech_tree {
    struct ts *ts;
    struct build_tree tree;
    VECTOR(const struct ts_type *) units;
    struct name_map pooled;         /* the prerequisites whose buildings are in a pool by now */
    uint32_t factories[KIND_COUNT]; /* for each kind, the sides that have one */
    struct slice factory_pools[KIND_COUNT][OWNER_BITS];
    bool has_yard;
};

/* KIND_COUNT for what is no factory. */
static enum ts_kind product_of(const struct ts_type *type) {
    static const char *const products[KIND_COUNT] = {[BUILDING] = "BuildingType",
                                                     [VEHICLE] = "UnitType",
                                                     [AIRCRAFT] = "AircraftType",
                                                     [INFANTRY] = "InfantryType"};
    struct slice product =
        type && type->kind == BUILDING ? entity_text(&type->entity, "Factory") : NO_SLICE;
    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++)
        if (slice_is(product, products[kind]))
            return kind;
    return KIND_COUNT;
}

static const struct ts_type *deployed_form(const struct ts *ts, const struct ts_type *type) {
    return type ? ts_follow(ts, BUILDING, entity_value(&type->entity, "DeploysInto")) : NULL;
}

/* The search starts from the first of these three that has any. */
static void add_starts(struct tech_tree *tech) {
    struct ts *ts = tech->ts;
    struct build_tree *tree = &tech->tree;
    for (struct slice rest = entity_text(&ts->globals[GENERAL], "BaseUnit"), id;
         ts_next_item(&rest, &id);)
        if (deployed_form(ts, ts_follow(ts, VEHICLE, value_text(id))))
            build_tree_start(tree, id);
    for (size_t i = tree->reached.count ? tech->units.count : 0; i < tech->units.count; i++) {
        const struct ts_type *unit = tech->units.items[i];
        if (unit->is_buildable && product_of(deployed_form(ts, unit)) == BUILDING)
            build_tree_start(tree, unit->name);
    }
    for (size_t i = tree->reached.count ? tech->units.count : 0; i < tech->units.count; i++) {
        const struct ts_type *unit = tech->units.items[i];
        if (unit->is_buildable && entity_text(&unit->entity, "Prerequisite").size == 0)
            build_tree_start(tree, unit->name);
    }
}

/* The factories of one kind and side. No prerequisite has a comma in its name. */
static struct slice factory_pool(struct tech_tree *tech, enum ts_kind kind, size_t side) {
    struct slice *name = &tech->factory_pools[kind][side];
    if (!name->data)
        *name = arena_format(&tech->ts->loader->arena, "%s,%zu", ts_kind_name(kind), side);
    return *name;
}

static void add_factory(struct tech_tree *tech, const struct ts_type *building) {
    enum ts_kind product = product_of(building);
    if (product == KIND_COUNT)
        return;
    tech->has_yard |= product == BUILDING;
    tech->factories[product] |= building->sides;
    for (size_t side = 0; side < OWNER_BITS; side++)
        if (building->sides >> side & 1)
            build_tree_add_to_pool(&tech->tree, factory_pool(tech, product, side), building->name);
}

static void add_providers(struct tech_tree *tech, struct slice pool, struct slice buildings) {
    if (!name_map_add(&tech->pooled, pool, tech))
        for (struct slice building; ts_next_item(&buildings, &building);)
            build_tree_add_to_pool(&tech->tree, pool, building);
    build_tree_add_pool_as_provider(&tech->tree, pool);
}

static void add_building_of(struct tech_tree *tech, const struct ts_type *unit) {
    struct build_tree *tree = &tech->tree;
    struct slice overrides = ts_known_text(&unit->entity, "PrerequisiteOverride");
    struct slice overrides_pool =
        overrides.size ? arena_format(&tech->ts->loader->arena, "%.*s,", WHOLE(unit->name))
                       : NO_SLICE;
    build_tree_add_way(tree, unit->name);
    for (struct slice rest = entity_text(&unit->entity, "Prerequisite"), item;
         ts_next_item(&rest, &item);) {
        build_tree_add_need(tree);
        add_providers(tech, item, ts_providers(tech->ts, item));
        if (overrides.size)
            add_providers(tech, overrides_pool, overrides);
    }
    /* Where the rules have a construction yard, a unit needs a factory even if none suits it. */
    uint32_t sides = unit->sides & tech->factories[unit->kind];
    if (sides || tech->has_yard)
        build_tree_add_need(tree);
    for (size_t side = 0; side < OWNER_BITS; side++)
        if (sides >> side & 1)
            build_tree_add_pool_as_provider(tree, factory_pool(tech, unit->kind, side));
}

void ts_emit_build_tree(struct ts *ts) {
    struct tech_tree tech = {.ts = ts, .tree.loader = ts->loader};
    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++)
        for (size_t i = 0; i < ts->registries[kind].types.count; i++)
            loader_check(ts->loader, VECTOR_PUSH(tech.units, ts->registries[kind].types.items[i]));
    for (size_t i = 0; i < tech.units.count; i++)
        add_factory(&tech, tech.units.items[i]);
    add_starts(&tech);
    for (size_t i = 0; i < tech.units.count; i++) {
        const struct ts_type *unit = tech.units.items[i];
        const struct ts_type *building = deployed_form(ts, unit);
        if (building) {
            build_tree_add_way(&tech.tree, building->name);
            build_tree_add_need(&tech.tree);
            build_tree_add_provider(&tech.tree, unit->name);
        }
        if (unit->is_buildable)
            add_building_of(&tech, unit);
    }
    build_tree_emit(&tech.tree);
    loader_free_map(ts->loader, &tech.pooled);
    memory_free((void *)tech.units.items);
}
