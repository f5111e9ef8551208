/* One layer, in the engine's fixed order of passes. The order of sections in the file means
 * nothing, but a type that is created after the pass for its kind misses its section in this layer.
 */
#include "games/ts/ts.h"

enum { WALL_COST = 250, WALL_GUARD_RANGE = 5, MOST_TYPES_ADDED_BY_A_PASS = 10000 };

static const enum ts_kind reading_order[] = {
    COUNTRY, SUPERWEAPON, BUILDING, AIRCRAFT, VEHICLE,  INFANTRY,        WEAPON,         PROJECTILE,
    WARHEAD, TERRAIN,     SMUDGE,   OVERLAY,  PARTICLE, PARTICLE_SYSTEM, VOXEL_ANIMATION};

bool ts_reset(struct entity *entity, struct slice key, struct value value, struct place section) {
    struct property earlier = entity_get(entity, key.data);
    bool differs = value_as_real(earlier.value) != value_as_real(value);
    bool is_written = earlier.provenance == FROM_FILE || earlier.provenance == INHERITED;
    if (differs || is_written)
        ts_force(entity,
                 (struct property){.key = key,
                                   .value = value,
                                   .written = differs ? NO_SLICE : earlier.written,
                                   .place = differs ? section : earlier.place},
                 VERDICT(OVERRIDDEN, "key-reset",
                         "a later layer has the section without this key, which resets it"));
    return differs && is_written;
}

void ts_reset_if_absent(struct ts *ts, struct entity *entity, const char *key, struct value value,
                        struct place section) {
    struct place earlier = entity_get(entity, key).place;
    if (!entries_find(&ts->entries, key) && ts_reset(entity, slice_of(key), value, section))
        WARN(ts->loader, "key-reset", section,
             "[%.*s] lacks %.*s here, so the game resets it to %g and forgets %.*s:%u",
             WHOLE(entity->id), WHOLE(slice_of(key)), value_as_real(value), WHOLE(earlier.file),
             earlier.line);
}

/* Keeps the record of what was written. */
static void set_by_engine(struct entity *entity, const char *key, struct value value,
                          const char *why) {
    struct property property = entity_get(entity, key);
    property.value = value;
    ts_force(entity, property, VERDICT(OVERRIDDEN, "engine-sets", why));
}

static void fix_value(struct ts *ts, struct entity *unit, const char *key, int64_t value) {
    struct property written = entity_get(unit, key);
    if (written.provenance == FROM_FILE && value_as_real(written.value) != (double)value)
        NOTE(ts->loader, "value-fixed", written.place,
             "the game's code sets %s of %.*s to %d, whatever is written", key, WHOLE(unit->id),
             (int)value);
    set_by_engine(unit, key, value_integer(value),
                  "the game's code sets this value, whatever is written");
}

static void settle_unit(struct ts *ts, struct ts_type *type) {
    static const char *const cleared[] = {"Primary", "Secondary", "ElitePrimary", "EliteSecondary",
                                          "Weapon1", "Weapon2",   "EliteWeapon1", "EliteWeapon2"};
    struct entity *unit = &type->entity;
    if (type->kind == VEHICLE && entity_value(unit, "SpeedType").type == VALUE_NULL)
        entity_set(unit,
                   (struct property){.key = SLICE("SpeedType"),
                                     .value = value_string(
                                         entity_number(unit, "Crusher") != 0 ? "Track" : "Wheel"),
                                     .provenance = BY_DEFAULT,
                                     .inputs = entity_own_keys(unit, "Crusher")});
    for (size_t i = 0; i < COUNT_OF(cleared) && entity_number(unit, "ClearAllWeapons") != 0; i++)
        if (entity_has(unit, cleared[i]))
            set_by_engine(unit, cleared[i], NULL_VALUE, "ClearAllWeapons empties this slot");

    if (!ts->dialect->has_fixed_values)
        return;
    if (slice_equal(type->id, SLICE("GAWALL")) || slice_equal(type->id, SLICE("NAWALL")) ||
        slice_equal(type->id, SLICE("GAFSDF"))) {
        fix_value(ts, unit, "Cost", WALL_COST);
        fix_value(ts, unit, "GuardRange", WALL_GUARD_RANGE);
    }
    if (slice_is(type->id, "E2"))
        fix_value(ts, unit, "Explodes", 1);
}

static void read_type(struct ts *ts, struct layer *layer, struct ts_type *type,
                      struct section *section) {
    struct entity *entity = &type->entity;
    if (!type->has_section)
        entity->place = section->place;
    type->has_section = true;
    ts_take_section(ts, layer, section, entity);
    ts_read_fields(ts, entity, type);

    if (ts_is_unit(type->kind))
        settle_unit(ts, type);
    else if (type->kind == WARHEAD)
        ts_read_verses(ts, type, section->place);
    else if (type->kind == PROJECTILE)
        ts_reset_if_absent(ts, entity, "Splits", entity_value(entity, "Airburst"), section->place);
    else if (type->kind == WEAPON && entity_number(entity, "Burst") < 1)
        set_by_engine(entity, "Burst", value_integer(1),
                      "the game's code raises a Burst below 1 to 1");
}

/* Of several countries with one name, the first is found. */
static void index_country_names(struct ts *ts) {
    const struct ts_registry *countries = &ts->registries[COUNTRY];
    loader_free_map(ts->loader, &ts->country_by_name);
    ts->country_by_name = (struct name_map){0};
    for (size_t i = 0; i < countries->types.count; i++)
        name_map_add(&ts->country_by_name, entity_text(&countries->types.items[i]->entity, "Name"),
                     countries->types.items[i]);
}

void ts_read_types(struct ts *ts, struct layer *layer, enum ts_kind kind) {
    /* The list may grow on the way, and the newcomers are read too. A section that names its own
     * over-long ID would make new types for ever, so the growth has a limit. */
    const struct ts_registry *registry = &ts->registries[kind];
    size_t limit = registry->types.count + MOST_TYPES_ADDED_BY_A_PASS;
    for (size_t i = 0; i < registry->types.count; i++) {
        struct ts_type *type = registry->types.items[i];
        struct section *section = layer_section(layer, type->id);
        if (registry->types.count > limit) {
            REPORT_ERROR(ts->loader, "limit-exceeded", registry->types.items[limit]->created_at,
                         "reading one kind of type has created over %d more, and may never end; "
                         "the rest are not read",
                         MOST_TYPES_ADDED_BY_A_PASS);
            return;
        }
        if (section)
            read_type(ts, layer, type, section);
    }
    if (kind == COUNTRY)
        index_country_names(ts);
}

void ts_apply_layer(struct ts *ts, struct layer *layer) {
    layer->turn = ++ts->turn;
    if (ts->dialect->has_extensions)
        ts_read_added_armors(ts, layer);
    for (enum ts_kind kind = COUNTRY; kind <= PARTICLE_SYSTEM; kind++) {
        if (kind == SIDE)
            ts_read_sides(ts, layer);
        else
            ts_read_registry(ts, layer, kind);
    }
    ts_read_other_globals(ts, layer);

    for (enum ts_global global = MULTIPLAYER_DEFAULTS; global <= GENERAL; global++)
        ts_read_global(ts, layer, global);
    for (size_t i = 0; i < COUNT_OF(reading_order); i++)
        ts_read_types(ts, layer, reading_order[i]);
    for (enum ts_global global = EASY; global <= SPECIAL_WEAPONS; global++)
        ts_read_global(ts, layer, global);
    if (layer_section(layer, ts->globals[SPECIAL_WEAPONS].id))
        ts_read_types(ts, layer, WARHEAD);

    ts_read_registry(ts, layer, TIBERIUM);
    ts_read_types(ts, layer, TIBERIUM);
}
