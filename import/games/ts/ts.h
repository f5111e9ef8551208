/* Tiberian Sun and Red Alert 2: the state that layers of rules build up. rules.c has the order of
 * the layers, and passes.c the order within one. */
#ifndef RTSQL_GAMES_TS_TS_H
#define RTSQL_GAMES_TS_TS_H

#include "games/ts/dialect.h"
#include "games/ts/layer.h"
#include "model/rows.h"

enum { FRAMES_PER_SECOND = 15 };

/* In the order in which a layer's registries are read, as far as PARTICLE_SYSTEM. */
enum ts_kind {
    COUNTRY,
    SIDE,
    OVERLAY,
    WEAPON,
    SUPERWEAPON,
    WARHEAD,
    SMUDGE,
    TERRAIN,
    BUILDING,
    VEHICLE,
    AIRCRAFT,
    INFANTRY,
    ANIMATION,
    VOXEL_ANIMATION,
    PARTICLE,
    PARTICLE_SYSTEM,
    PROJECTILE,
    TIBERIUM,
    THEATER,
    KIND_COUNT,
};

enum ts_origin { LISTED, REFERENCED, BUILT_IN };

struct ts_type {
    struct entity entity; /* its ID is unique, and ends in "#2" for a second type of one name */
    enum ts_kind kind;
    struct slice id; /* as the engine stores it, which is how its section must be spelled */
    size_t position;
    enum ts_origin origin;
    struct place created_at;
    bool has_section;
    struct property *verses; /* of a warhead, by armour; see verses.c */
    size_t verses_count;
};

struct ts_registry {
    const char *section; /* NULL if this game lists no such types */
    const struct kind *fields;
    VECTOR(struct ts_type *) types;
    struct name_map by_id, by_entity_id;
};

/* The sections that belong to no type. */
enum ts_global {
    MULTIPLAYER_DEFAULTS,
    AI,
    GENERAL,
    EASY,
    NORMAL,
    DIFFICULT,
    COMBAT_DAMAGE,
    SPECIAL_WEAPONS,
    GLOBAL_COUNT
};

struct ts_armor {
    struct slice name;
    size_t position;
    struct entry definition; /* of one that Ares adds: a percentage, or another armour */
};

struct ts {
    struct loader *loader;
    const struct dialect *dialect;
    bool campaign, firestorm;
    const struct document *settings; /* OPENTS.INI, or NULL */

    struct ts_registry registries[KIND_COUNT];
    size_t types_asked_for; /* of all kinds, even past the limit */
    struct entity globals[GLOBAL_COUNT];
    VECTOR(struct ts_armor *) armors;
    struct name_map armor_by_name;
    struct name_map country_by_name; /* by their Name= */
    struct name_map added_groups;    /* of prerequisites, to the entry that lists the buildings */
    struct entries entries;          /* of the section in hand */
};

/* The next non-empty item of a list, untrimmed. */
static inline bool ts_next_item(struct slice *rest, struct slice *item) {
    while (slice_split(rest, ',', item))
        if (item->size)
            return true;
    return false;
}

static inline bool ts_is_none(struct slice id) {
    return slice_is(id, "none") || slice_is(id, "<none>");
}

static inline bool ts_is_unit(enum ts_kind kind) {
    return kind >= BUILDING && kind <= INFANTRY;
}

static inline struct property entry_property(const struct entry *entry, struct value value) {
    return (struct property){entry->key,   value,
                             entry->value, entry->inherited ? INHERITED : FROM_FILE,
                             entry->place, NULL};
}

/* ---- registries.c ---- */

void ts_open_registries(struct ts *ts);
const char *ts_kind_name(enum ts_kind kind);

/* The first type of this ID, in any case. */
struct ts_type *ts_find(const struct ts *ts, enum ts_kind kind, struct slice id);

/* The type that a property names, or NULL. */
struct ts_type *ts_follow(const struct ts *ts, enum ts_kind kind, struct value reference);

/* Finds or creates a type. NULL for "none", and once there are too many. */
struct ts_type *ts_obtain(struct ts *ts, enum ts_kind kind, struct slice id, enum ts_origin origin,
                          struct place place);

void ts_read_registry(struct ts *ts, struct layer *layer, enum ts_kind kind);
void ts_emit_types(struct ts *ts, enum ts_kind kind);
void ts_close_registries(struct ts *ts);

/* ---- values.c ---- */

extern const char *const ts_field_types[];

/* Applies the entries in hand to an entity. `type` is NULL for a global section or a map. */
void ts_read_fields(struct ts *ts, struct entity *entity, struct ts_type *type);

/* ---- lists.c: each gives the list as the engine keeps it, with IDs as they were first spelled
 * ---- */

struct slice ts_read_references(struct ts *ts, const struct entry *entry, enum ts_kind kind);
struct slice ts_read_countries(struct ts *ts, const struct entry *entry);
struct slice ts_read_owners(struct ts *ts, const struct entry *entry);
struct slice ts_read_buildings(struct ts *ts, const struct entry *entry, bool allow_groups);
void ts_read_added_groups(struct ts *ts, struct layer *layer);

/* The buildings that meet a prerequisite: those of a group, or else just itself. */
struct slice ts_providers(struct ts *ts, struct slice prerequisite);

/* ---- passes.c ---- */

void ts_open_globals(struct ts *ts);
void ts_apply_layer(struct ts *ts, struct layer *layer);

/* Reads each type's section, if the layer has it. */
void ts_read_types(struct ts *ts, struct layer *layer, enum ts_kind kind);

/* The kind of entity, or "registry", that a section of this exact name sets up; else NULL. */
const char *ts_section_kind(const struct ts *ts, struct slice name);

/* ---- The rest, by file ---- */

void ts_report_unread_sections(struct ts *ts, struct layer *layer); /* unread.c */

void ts_read_sides(struct ts *ts, struct layer *layer); /* sides.c */
void ts_read_country_side(struct ts *ts, struct ts_type *country, const struct entry *entry);
void ts_finish_sides(struct ts *ts);

void ts_open_armors(struct ts *ts); /* verses.c */
void ts_read_added_armors(struct ts *ts, struct layer *layer);
void ts_read_verses(struct ts *ts, struct ts_type *warhead, struct place section);
void ts_finish_verses(struct ts *ts, struct ts_type *warhead);

void ts_load_theaters(struct ts *ts, struct layer *rules, struct layer *expansion); /* theaters.c */

void ts_finish_weapons(struct ts *ts); /* weapons.c */
bool ts_weapon_counts_for_dps(const struct ts *ts, const struct ts_type *weapon);
struct value ts_weapon_dps_against(const struct ts *ts, const struct ts_type *type, size_t armor);

/* What `dps` depends on, and what each `dps/ARMOR` does. */
struct dps_inputs {
    const struct inputs *nominal, *by_armor;
};

/* `id` is how the entity that has the figures refers to the weapon. */
void ts_add_dps_inputs(const struct ts *ts, struct arena *arena, const struct ts_type *weapon,
                       struct slice id, struct dps_inputs *inputs);
/* The keys that decide whether a unit's dps counts the weapon. */
const struct inputs *ts_add_role_inputs(const struct ts *ts, struct arena *arena,
                                        const struct ts_type *type, const struct inputs *inputs);
void ts_set_dps_against(const struct ts *ts, struct entity *entity, size_t armor, struct value dps,
                        const struct inputs *inputs);

void ts_finish_units(struct ts *ts, struct layer *art); /* units.c */

void ts_load_maps(struct ts *ts); /* maps.c */

void ts_withhold_settings(const struct ts *ts); /* settings_files.c */

#endif
