/* What infantry, vehicles, aircraft and buildings come to once every layer is read. */
#include "formats/number.h"
#include "games/ts/ts.h"

struct ts_prerequisite_row {
    struct value position, choice, prerequisite, building, file, line;
};

/* The countries that a list names, as a mask. */
static uint32_t countries_of(const struct ts *ts, const struct entity *unit, const char *key) {
    uint32_t mask = 0;
    for (struct slice rest = ts_known_text(unit, key), id; ts_next_item(&rest, &id);) {
        const struct ts_type *country = ts_follow(ts, COUNTRY, value_text(id));
        mask |= country && country->position < OWNER_BITS ? UINT32_C(1) << country->position : 0;
    }
    return mask;
}

static struct value side_of(const struct ts *ts, size_t country) {
    return entity_value(&ts->registries[COUNTRY].types.items[country]->entity, "Side");
}

/* `side_bits` has, for each country, the bit that stands for its side. */
static void settle_unit(struct ts *ts, struct ts_type *type, const uint32_t *side_bits,
                        size_t country_count) {
    const struct entity *unit = &type->entity;
    uint32_t required = countries_of(ts, unit, "RequiredHouses");
    uint32_t owners = !ts->campaign && entity_number(unit, "DoubleOwned") != 0
                          ? (uint32_t)((UINT64_C(1) << country_count) - 1)
                          : countries_of(ts, unit, "Owner");
    owners &= ~countries_of(ts, unit, "ForbiddenHouses") & (required ? required : UINT32_MAX);
    for (size_t i = 0; i < country_count; i++)
        type->sides |= owners >> i & 1 ? side_bits[i] : 0;
    double level = entity_number(unit, "TechLevel");
    type->is_buildable = owners && level != -1 &&
                         level <= entity_number(&ts->globals[MULTIPLAYER_DEFAULTS], "TechLevel") &&
                         entity_number(unit, "BuildLimit") != 0;
}

void ts_settle_owners(struct ts *ts) {
    size_t count = ts->registries[COUNTRY].types.count;
    count = count < OWNER_BITS ? count : OWNER_BITS;
    uint32_t side_bits[OWNER_BITS] = {0};
    for (size_t i = 0; i < count; i++) {
        const struct ts_type *side = ts_follow(ts, SIDE, side_of(ts, i));
        for (size_t first = 0; side && !side_bits[i]; first++)
            if (ts_follow(ts, SIDE, side_of(ts, first)) == side)
                side_bits[i] = UINT32_C(1) << first;
    }
    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++)
        for (size_t i = 0; i < ts->registries[kind].types.count; i++)
            settle_unit(ts, ts->registries[kind].types.items[i], side_bits, count);
}

/* Adds a row for each side that owns the unit, and gives the side if there is just one. */
static struct value add_sides(struct ts *ts, struct ts_type *type) {
    struct value side = NULL_VALUE;
    for (size_t i = 0; i < OWNER_BITS; i++) {
        if (type->sides >> i & 1) {
            side = side_of(ts, i);
            ENTITY_ROW(&type->entity, unit_side, side);
        }
    }
    return __builtin_popcount(type->sides) == 1 ? side : NULL_VALUE;
}

static void add_prerequisites(struct ts *ts, struct ts_type *type) {
    struct entity *unit = &type->entity;
    struct property list = entity_get(unit, "Prerequisite");
    int64_t position = 0;
    for (struct slice rest = list.value.text, item; ts_next_item(&rest, &item); position++) {
        struct slice providers = ts_providers(ts, item);
        int64_t choice = 0;
        if (providers.size == 0 && type->is_buildable && !ts->layering.is_partial)
            WARN(ts->loader, "unit-unbuildable", list.place,
                 "no building meets the prerequisite %.*s, so nothing can build %.*s", BRIEF(item),
                 WHOLE(unit->id));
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

/* The stock game has such buildings, which vehicles deploy into or maps place. */
static void check_owner(struct ts *ts, const struct ts_type *type) {
    const double highest_level = 10;
    const struct entity *unit = &type->entity;
    double level = entity_number(unit, "TechLevel");
    if (!type->is_buildable && !ts->layering.is_partial && entity_number(unit, "Cost") > 0 &&
        level >= 0 && level <= highest_level && entity_text(unit, "Owner").size == 0)
        diagnose(&ts->loader->diagnostics,
                 type->kind == BUILDING ? SEVERITY_NOTE : SEVERITY_WARNING, "unit-unbuildable",
                 unit->place, "nothing can build %.*s: it has a TechLevel and a Cost, but no Owner",
                 WHOLE(unit->id));
}

/* These keys are kept as text. The game may create the type on first mention, if it has a section.
 */
static void doubt_uncreated_types(struct ts *ts, struct entity *building) {
    static const char *const keys[] = {"FreeUnit", "PowersUpBuilding", "SuperWeapon",
                                       "SuperWeapon2"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct slice name = entity_text(building, keys[i]);
        const struct ts_reader *reader = name_map_get(&ts->readers, name);
        if (reader && slice_is(reader->kind->name, "section"))
            entity_link(building, slice_of(keys[i]), name, UNKNOWABLE);
    }
}

void ts_finish_unit(struct ts *ts, struct ts_type *type) {
    struct entity *unit = &type->entity;
    entity_default(unit, "Image", value_text(type->id));
    if (type->kind == BUILDING && type->has_section) {
        ts_read_foundation(ts, type);
        doubt_uncreated_types(ts, unit);
    }
    if (kind_field(unit->kind, SLICE("build_time")))
        entity_derive(unit, "build_time", value_integer(build_frames(ts, unit)),
                      inputs_add_keys(&unit->arena, entity_own_keys(unit, "Cost"), SLICE("global"),
                                      ts->globals[GENERAL].id, "BuildSpeed GameSpeedBias"));
    ts_arm_unit(ts, unit);
    add_prerequisites(ts, type);
    check_owner(ts, type);

    struct value side = add_sides(ts, type);
    struct value kind = value_string(ts_kind_name(type->kind));
    entity_derive(
        unit, "buildable", value_integer(type->is_buildable),
        inputs_add(
            &unit->arena,
            entity_own_keys(
                unit, "TechLevel BuildLimit Owner DoubleOwned RequiredHouses ForbiddenHouses"),
            SLICE("global"), ts->globals[MULTIPLAYER_DEFAULTS].id, SLICE("TechLevel")));

    ENTITY_INSTALL_ROW(unit, unit_listing, value_text(unit->id), value_string(""));
    ENTITY_ROW(unit, unit, .name = entity_value(unit, "Name"), .kind = kind, .side = side,
               .default_roster = value_integer(1), .hit_points = entity_value(unit, "Strength"),
               .armor = entity_value(unit, "Armor"), .cost = entity_value(unit, "Cost"),
               .build_time = ts_known_value(unit, "build_time"),
               .speed = entity_value(unit, "Speed"), .sight = entity_value(unit, "Sight"),
               .dps = entity_value(unit, "dps"), .range = entity_value(unit, "range"),
               .buildable = value_integer(type->is_buildable), .target_class = kind,
               .damage_name = entity_value(unit, "Armor"),
               .is_immune = entity_value(unit, "Immune"));
}
