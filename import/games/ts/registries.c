/* The lists of types, and how a name becomes a type. */
#include "games/ts/ts.h"

enum { ID_CHARACTERS = 24, MOST_TIBERIUMS = 4 };

/* Each takes a few kilobytes until the last layer is read, however little is written for it. */
enum { MOST_TYPES = 75000 };

static const struct {
    const char *name;
    const char *section;
} kinds[KIND_COUNT] = {
    [COUNTRY] = {"country", "Houses"},
    [SIDE] = {"side", "Sides"},
    [OVERLAY] = {"overlay", "OverlayTypes"},
    [WEAPON] = {"weapon", "Weapons"},
    [SUPERWEAPON] = {"superweapon", "SuperWeaponTypes"},
    [WARHEAD] = {"warhead", "Warheads"},
    [SMUDGE] = {"smudge", "SmudgeTypes"},
    [TERRAIN] = {"terrain", "TerrainTypes"},
    [BUILDING] = {"building", "BuildingTypes"},
    [VEHICLE] = {"vehicle", "VehicleTypes"},
    [AIRCRAFT] = {"aircraft", "AircraftTypes"},
    [INFANTRY] = {"infantry", "InfantryTypes"},
    [ANIMATION] = {"animation", "Animations"},
    [VOXEL_ANIMATION] = {"voxel_animation", "VoxelAnims"},
    [PARTICLE] = {"particle", "Particles"},
    [PARTICLE_SYSTEM] = {"particle_system", "ParticleSystems"},
    [PROJECTILE] = {"projectile", "Projectiles"},
    [TIBERIUM] = {"tiberium", "Tiberiums"},
    [THEATER] = {"theater", "Theaters"},
};

const char *ts_kind_name(enum ts_kind kind) {
    return kinds[kind].name;
}

void ts_open_registries(struct ts *ts) {
    struct dictionary *dictionary = ts->loader->dictionary;
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++) {
        ts->registries[kind].section = kinds[kind].section;
        ts->registries[kind].fields = ts_is_unit(kind)
                                          ? dictionary_combine(dictionary, "unit", kinds[kind].name)
                                          : dictionary_kind(dictionary, kinds[kind].name);
    }
    ts->registries[COUNTRY].section = ts->dialect->country_registry;
    ts->registries[WEAPON].section = ts->dialect->weapon_registry;
    ts->registries[THEATER].section = ts->dialect->theater_registry;
    ts->registries[PROJECTILE].section = NULL;
}

struct ts_type *ts_find(const struct ts *ts, enum ts_kind kind, struct slice id) {
    return name_map_get(&ts->registries[kind].by_id, id);
}

struct ts_type *ts_follow(const struct ts *ts, enum ts_kind kind, struct value reference) {
    if (reference.type != VALUE_TEXT)
        return NULL;
    struct ts_type *renamed = name_map_get(&ts->registries[kind].by_entity_id, reference.text);
    return renamed ? renamed : ts_find(ts, kind, reference.text);
}

static struct ts_type *create(struct ts *ts, enum ts_kind kind, struct slice id,
                              enum ts_origin origin, struct place place) {
    if (ts->types_asked_for++ == MOST_TYPES)
        REPORT_ERROR(ts->loader, "limit-exceeded", place,
                     "there are more than %d types; %.*s and the rest are not created", MOST_TYPES,
                     BRIEF(id));
    if (ts->types_asked_for > MOST_TYPES)
        return NULL;
    struct ts_registry *registry = &ts->registries[kind];
    struct ts_type *type = loader_allocate(ts->loader, sizeof *type);
    if (!type || !loader_check(ts->loader, VECTOR_PUSH(registry->types, type)))
        return NULL;
    type->kind = kind;
    type->position = registry->types.count - 1;
    type->turn = ts->turn;
    type->origin = origin;
    type->entity.kind = registry->fields;
    type->entity.id = type->id = slice_first_characters(id, ID_CHARACTERS);
    type->entity.place = type->created_at = place;
    if (kind_field(registry->fields, SLICE("Name")))
        entity_default(&type->entity, "Name", value_text(type->id));
    loader_name(ts->loader, &type->entity);
    type->name = type->entity.id;
    if (type->name.size != type->id.size)
        name_map_put(&registry->by_entity_id, type->name, type);

    bool is_second = name_map_add(&registry->by_id, type->id, type) != NULL;
    if (type->id.size < id.size)
        WARN(ts->loader, "id-cut", place, "the game cuts %.*s to %d characters%s and reads [%.*s]",
             BRIEF(id), ID_CHARACTERS,
             is_second ? ", so it misses the type that it has, makes another," : "",
             WHOLE(type->id));
    return type;
}

struct ts_type *ts_obtain(struct ts *ts, enum ts_kind kind, struct slice id, enum ts_origin origin,
                          struct place place) {
    if (ts_is_none(id))
        return NULL;
    struct ts_type *type = ts_find(ts, kind, id);
    return type ? type : create(ts, kind, id, origin, place);
}

/* A line of a registry bears on the position of the type that it names. */
static void reject_entry(struct ts *ts, enum ts_kind kind, const struct entry *entry,
                         struct verdict verdict) {
    struct ts_type *known = ts_find(ts, kind, entry->value);
    struct entity absent = {.kind = ts->registries[kind].fields, .id = entry->value};
    if (!known)
        entity_rule(&absent, NO_SLICE, NO_SLICE, entry->place, verdict);
    entity_rule(known ? &known->entity : &absent, SLICE("position"), entry->value, entry->place,
                verdict);
    loader_emit_rulings(ts->loader, &absent);
}

static void register_entry(struct ts *ts, enum ts_kind kind, const struct entry *entry) {
    struct ts_type *known = ts_find(ts, kind, entry->value);
    bool is_same_file = known && known->created_at.file.data == entry->place.file.data;
    if (is_same_file && known->created_at.line == entry->place.line)
        return;
    if (is_same_file && known->origin == LISTED)
        NOTE(ts->loader, "id-repeated", entry->place,
             "%.*s is registered already, on line %u, and keeps that place", BRIEF(entry->value),
             known->created_at.line);
    if (known) {
        known->origin = LISTED;
        reject_entry(
            ts, kind, entry,
            VERDICT(IGNORED, "id-repeated", "the type exists already, and keeps its place"));
    } else if (kind == TIBERIUM && ts->registries[kind].types.count == MOST_TIBERIUMS &&
               !ts_is_none(entry->value)) {
        WARN(ts->loader, "too-many-tiberiums", entry->place,
             "the game has room for four kinds of Tiberium, and skips %.*s", BRIEF(entry->value));
        reject_entry(
            ts, kind, entry,
            VERDICT(IGNORED, "too-many-tiberiums", "the game has room for four kinds of Tiberium"));
    } else {
        ts_obtain(ts, kind, entry->value, LISTED, entry->place);
    }
}

void ts_read_registry(struct ts *ts, struct layer *layer, enum ts_kind kind) {
    struct slice name = slice_of(ts->registries[kind].section);
    struct section *section = name.data ? layer_section(layer, name) : NULL;
    layer_claim(layer, section, SLICE("registry"), name);
    layer_entries(layer, section, &ts->entries);
    for (size_t i = 0; i < ts->entries.count; i++)
        register_entry(ts, kind, &ts->entries.items[i]);
    for (size_t i = 0; i < ts->entries.beaten.count; i++) {
        const struct beaten_entry *beaten = &ts->entries.beaten.items[i];
        if (!ts_is_none(beaten->entry.value))
            reject_entry(ts, kind, &beaten->entry, beaten->verdict);
    }
}

/* The other kinds often need no section, or have theirs in the art file. */
static bool needs_section(enum ts_kind kind) {
    return ts_is_unit(kind) || kind == WEAPON || kind == WARHEAD || kind == PROJECTILE ||
           kind == SUPERWEAPON;
}

void ts_emit_type(struct ts *ts, struct ts_type *type) {
    static const char *const origins[] = {
        [LISTED] = "listed", [REFERENCED] = "referenced", [BUILT_IN] = "default"};
    enum ts_kind kind = type->kind;
    const char *section = kind == COUNTRY ? ts->registries[kind].section : kinds[kind].section;
    struct value position = value_integer((int64_t)type->position);
    if (!type->has_section && needs_section(kind))
        WARN(ts->loader, "type-without-section", type->created_at,
             "this creates the %s %.*s, but the game reads no [%.*s] for it, so it has only the "
             "built-in defaults",
             kinds[kind].name, WHOLE(type->id), WHOLE(type->id));
    entity_derive(&type->entity, "position", position, NULL);
    ENTITY_INSTALL_ROW(&type->entity, registration, .registry = value_string(section),
                       .position = position, .id = value_text(type->id),
                       .origin = value_string(origins[type->origin]), DEFINED_AT(type->created_at));
    ts_emit(ts, &type->entity);
}

void ts_close_registries(struct ts *ts) {
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++) {
        memory_free((void *)ts->registries[kind].types.items);
        loader_free_map(ts->loader, &ts->registries[kind].by_id);
        loader_free_map(ts->loader, &ts->registries[kind].by_entity_id);
    }
}
