/* What infantry, vehicles, aircraft and buildings come to once every layer is read. */
#include "formats/number.h"
#include "games/ts/ts.h"
#include "model/firepower.h"

struct ts_prerequisite_row {
    struct value position, choice, prerequisite, building, file, line;
};

struct armament {
    const struct ts_type *counted[64];
    size_t count;
    struct firepower firepower;
    struct dps_inputs inputs;
};

/* A unit fires one weapon at a time, so its best counts and not their sum. */
static void mount(struct ts *ts, struct entity *unit, struct slice slot,
                  const struct ts_type *weapon, struct armament *armament) {
    struct arena *arena = &unit->arena;
    struct firepower *firepower = &armament->firepower;
    const struct inputs **lists[] = {&armament->inputs.nominal, &armament->inputs.by_armor,
                                     &firepower->range_inputs};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = inputs_add(arena, *lists[i], unit->kind->name, SAME_ENTITY, slot);
    if (!weapon)
        return;
    bool counts = ts_weapon_counts_for_dps(ts, weapon);
    firepower_add(firepower, counts ? entity_value(&weapon->entity, "dps") : NULL_VALUE,
                  entity_value(&weapon->entity, "Range"), false);
    if (counts)
        armament->counted[armament->count++] = weapon;
    ts_add_dps_inputs(ts, arena, weapon, weapon->entity.id, &armament->inputs);
    armament->inputs.nominal = ts_add_role_inputs(ts, arena, weapon, armament->inputs.nominal);
    armament->inputs.by_armor = ts_add_role_inputs(ts, arena, weapon, armament->inputs.by_armor);
    firepower->range_inputs = inputs_add(arena, firepower->range_inputs, SLICE("weapon"),
                                         weapon->entity.id, SLICE("Range"));
}

static void record_armament(struct ts *ts, struct entity *unit, struct armament *armament) {
    armament->firepower.dps_inputs = armament->inputs.nominal;
    firepower_record(&armament->firepower, unit);
    for (size_t armor = 0; armament->count && armor < ts->armors.count; armor++) {
        struct firepower against = {0};
        for (size_t i = 0; i < armament->count; i++)
            firepower_add(&against, ts_weapon_dps_against(ts, armament->counted[i], armor),
                          NULL_VALUE, false);
        ts_set_dps_against(ts, unit, armor, against.dps, armament->inputs.by_armor);
    }
}

static void add_weapons(struct ts *ts, struct entity *unit) {
    struct armament armament = {0};
    bool has_turrets = entity_number(unit, "TurretCount") > 0;
    for (size_t i = 0; i < unit->kind->fields.count; i++) {
        const struct field *field = unit->kind->fields.items[i];
        /* Taking the second weapon away is a cause too. */
        if (!entity_find(unit, field->key) && !slice_equal(field->key, SLICE("Secondary")))
            continue;
        bool is_slot = slice_is(field->type_name, "slot");
        bool is_turret = slice_starts_with(field->type_name, "turret");
        bool is_mounted = is_turret
                              ? has_turrets && field->width <= entity_number(unit, "WeaponCount")
                              : is_slot && !has_turrets;
        if (!is_mounted && !slice_is(field->type_name, "weapon"))
            continue;
        bool is_elite = slice_starts_with(field->key, "Elite");
        struct property name = entity_get(unit, field->key.data);
        const struct ts_type *weapon = ts_follow(ts, WEAPON, name.value);
        if (weapon)
            ENTITY_ROW(unit, unit_weapon, .slot = value_text(field->key), .weapon = name.value,
                       .written = value_text(name.written), DEFINED_AT(name.place));
        if (is_mounted && !is_elite)
            mount(ts, unit, field->key, weapon, &armament);
    }
    record_armament(ts, unit, &armament);
}

static bool names(const struct entity *unit, const char *key, const struct ts_type *country) {
    for (struct slice rest = entity_text(unit, key), id; ts_next_item(&rest, &id);)
        if (slice_equal(id, country->entity.id))
            return true;
    return false;
}

/* Adds a row for each side that owns the unit. Sets `*only_side` if there is just one. */
static bool add_sides(struct ts *ts, struct entity *unit, struct value *only_side) {
    const size_t owner_bits = 32;
    const struct ts_registry *countries = &ts->registries[COUNTRY];
    bool owned_by_all = !ts->campaign && entity_number(unit, "DoubleOwned") != 0;
    bool is_restricted = entity_text(unit, "RequiredHouses").size > 0;
    bool has_owner = false;
    struct name_map sides = {0};
    for (size_t i = 0; i < countries->types.count && i < owner_bits; i++) {
        const struct ts_type *country = countries->types.items[i];
        if (!(owned_by_all || names(unit, "Owner", country)) ||
            names(unit, "ForbiddenHouses", country) ||
            (is_restricted && !names(unit, "RequiredHouses", country)))
            continue;
        has_owner = true;
        struct value side = entity_value(&country->entity, "Side");
        if (side.type == VALUE_NULL || name_map_add(&sides, side.text, country))
            continue;
        ENTITY_ROW(unit, unit_side, side);
        *only_side = sides.count == 1 ? side : NULL_VALUE;
    }
    loader_free_map(ts->loader, &sides);
    return has_owner;
}

static void add_prerequisites(struct ts *ts, struct entity *unit) {
    struct property list = entity_get(unit, "Prerequisite");
    int64_t position = 0;
    for (struct slice rest = list.value.text, item; ts_next_item(&rest, &item); position++) {
        struct slice providers = ts_providers(ts, item);
        int64_t choice = 0;
        /* A group with no buildings still gets its row: nothing can meet it. */
        for (struct slice building; slice_split(&providers, ',', &building);)
            ENTITY_ROW(unit, ts_prerequisite, .position = value_integer(position),
                       .choice = value_integer(choice++), .prerequisite = value_text(item),
                       .building = building.size ? value_text(building) : NULL_VALUE,
                       DEFINED_AT(list.place));
    }
}

/* A build goes in 54 steps, each of a whole number of frames. */
static int64_t build_frames(const struct ts *ts, const struct entity *unit) {
    const int64_t steps = 54;
    const int64_t longest_step = 255;
    const struct entity *general = &ts->globals[GENERAL];
    double frames = entity_number(unit, "Cost") * (float)entity_number(general, "BuildSpeed") * 0.9;
    frames =
        (double)number_keep_bits(frames, 32, true) * (float)entity_number(general, "GameSpeedBias");
    int64_t step = number_keep_bits(frames, 32, true) / steps;
    step = step < longest_step ? step : longest_step;
    return steps * (step > 1 ? step : 1);
}

static void read_art(struct ts *ts, struct layer *art, struct entity *building) {
    layer_entries(art, layer_section(art, entity_text(building, "Image")), &ts->entries);
    const struct entry *foundation = entries_find(&ts->entries, "Foundation");
    if (foundation)
        entity_set(building, entry_property(foundation, value_text(foundation->value)));
}

static void finish_unit(struct ts *ts, struct layer *art, struct ts_type *type) {
    struct entity *unit = &type->entity;
    entity_default(unit, "Image", value_text(type->id));
    if (type->kind == BUILDING && type->has_section)
        read_art(ts, art, unit);
    if (kind_field(unit->kind, SLICE("build_time")))
        entity_derive(unit, "build_time", value_integer(build_frames(ts, unit)),
                      inputs_add_keys(&unit->arena, entity_own_keys(unit, "Cost"), SLICE("global"),
                                      ts->globals[GENERAL].id, "BuildSpeed GameSpeedBias"));
    add_weapons(ts, unit);
    add_prerequisites(ts, unit);

    struct value side = NULL_VALUE;
    double level = entity_number(unit, "TechLevel");
    bool buildable = add_sides(ts, unit, &side) && level != -1 &&
                     level <= entity_number(&ts->globals[MULTIPLAYER_DEFAULTS], "TechLevel") &&
                     entity_number(unit, "BuildLimit") != 0;
    entity_derive(
        unit, "buildable", value_integer(buildable),
        inputs_add(
            &unit->arena,
            entity_own_keys(
                unit, "TechLevel BuildLimit Owner DoubleOwned RequiredHouses ForbiddenHouses"),
            SLICE("global"), ts->globals[MULTIPLAYER_DEFAULTS].id, SLICE("TechLevel")));

    ENTITY_INSTALL_ROW(unit, unit_listing, value_text(unit->id), value_string(""));
    ENTITY_ROW(unit, unit, .name = entity_value(unit, "Name"),
               .kind = value_string(ts_kind_name(type->kind)), .side = side,
               .default_roster = value_integer(1), .hit_points = entity_value(unit, "Strength"),
               .armor = entity_value(unit, "Armor"), .cost = entity_value(unit, "Cost"),
               .build_time = entity_value(unit, "build_time"), .speed = entity_value(unit, "Speed"),
               .sight = entity_value(unit, "Sight"), .dps = entity_value(unit, "dps"),
               .range = entity_value(unit, "range"), .buildable = value_integer(buildable));
}

void ts_finish_units(struct ts *ts, struct layer *art) {
    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++) {
        for (size_t i = 0; i < ts->registries[kind].types.count; i++)
            finish_unit(ts, art, ts->registries[kind].types.items[i]);
        ts_emit_types(ts, kind);
    }
}
