/* Tiberian Sun and Red Alert 2: the state that layers of rules build up. rules.c has the order of
 * the layers, and passes.c the order within one. */
#ifndef RTSQL_GAMES_TS_TS_H
#define RTSQL_GAMES_TS_TS_H

#include "games/ts/dialect.h"
#include "games/ts/layer.h"
#include "model/rows.h"

enum { FRAMES_PER_SECOND = 15, OWNER_BITS = 32, START_WAYPOINTS = 8 };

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
    struct entity entity; /* empty once it is emitted */
    enum ts_kind kind;
    struct slice id;   /* as the engine stores it, which is how its section must be spelled */
    struct slice name; /* the entity's ID, which ends in "#2" for a second type of one name */
    size_t position;
    size_t turn; /* of the layer that created it */
    enum ts_origin origin;
    struct place created_at;
    bool has_section;
    double *factors;    /* of a warhead, by armour, once all layers are read */
    struct slice image; /* of a building: its section in the art file */
    uint32_t sides;     /* of a unit: for each side that owns it, that side's first country */
    bool is_buildable;
};

struct ts_registry {
    const char *section; /* NULL if this game lists no such types */
    const struct kind *fields;
    VECTOR(struct ts_type *) types;
    struct name_map by_id, by_entity_id;
};

/* The fixed sections that the passes read in their turn. globals.c has the others. */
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
    struct slice name, verses_key, dps_key;
    size_t position;
    struct entry definition;     /* of one that Ares adds: a percentage, or another armour */
    const struct ts_armor *base; /* that armour */
    struct property fallback;    /* the factor of a warhead that gives none */
};

/* One of the entities that have the keys of a section. */
struct ts_reader {
    const struct kind *kind;
    struct slice id;
    struct ts_reader *next;
};

struct ts {
    struct loader *loader;
    const struct dialect *dialect;
    bool campaign, firestorm;
    const struct document *settings; /* OPENTS.INI, or NULL */

    struct layering layering;
    VECTOR(struct layer *) layers; /* applied or not, in no order */
    size_t turn;                   /* that of the layer in hand */
    struct layer *expansion;       /* Firestorm's, even while it is off */
    struct layer art;

    struct ts_registry registries[KIND_COUNT];
    size_t types_asked_for; /* of all kinds, even past the limit */
    struct entity globals[GLOBAL_COUNT], includes;
    VECTOR(struct entity *) other_globals; /* those that some layer has */
    struct name_map other_global_by_id;
    VECTOR(struct ts_armor *) armors;
    size_t rated_armors; /* how many of them have figures */
    struct name_map armor_by_name;
    struct name_map country_by_name; /* by their Name= */

    struct name_map readers;                   /* by heading, once all layers are read */
    struct name_map map_ids, listed_map_ids;   /* by path, and by the name in a list of maps */
    struct name_map respellings, key_suffixes; /* of keys that differ only in case */
    size_t held_rulings;
    struct entries entries; /* of the section in hand */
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
                             entry->value, entry->donor ? INHERITED : FROM_FILE,
                             entry->place, entry->donor ? &entry->donor->as_donor : NULL};
}

/* For a key that only some of the games read: in the others it is mere text, and gives NULL. */
static inline struct value ts_known_value(const struct entity *entity, const char *key) {
    return kind_field(entity->kind, slice_of(key)) ? entity_value(entity, key) : NULL_VALUE;
}

static inline struct slice ts_known_text(const struct entity *entity, const char *key) {
    return kind_field(entity->kind, slice_of(key)) ? entity_text(entity, key) : SLICE("");
}

/* For a message that names a file before what is at fault; see struct diagnostic. */
static inline const char *ts_file_of(const struct ts *ts, struct place place) {
    return arena_copy(&ts->loader->arena, place.file).data;
}

/* ---- rulings.c: what becomes of each line ---- */

/* Sets a property from a line, over what an earlier layer gave. */
void ts_set(struct entity *entity, const struct field *field, struct property property);

/* Puts the engine's value in place of what is written, if anything is. */
void ts_force(struct entity *entity, struct property property, struct verdict on_written);

/* Rules on a line, under the name of each property that it would set. */
void ts_rule(struct ts *ts, struct entity *entity, const struct entry *entry,
             struct verdict verdict);

/* The same for a section's heading and all its lines, apart from the entity, which need not load.
 */
void ts_rule_apart(struct ts *ts, const struct ts_reader *reader, const struct document *document,
                   const struct node *section, struct verdict verdict);

/* loader_emit, once the rulings say who wins in the end. */
void ts_emit(struct ts *ts, struct entity *entity);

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
void ts_emit_type(struct ts *ts, struct ts_type *type);
void ts_close_registries(struct ts *ts);

/* ---- values.c ---- */

extern const char *const ts_field_types[];

/* Applies the entries in hand to an entity, and rules on those that it does not take. `type` is
 * NULL for what is no type. */
void ts_read_fields(struct ts *ts, struct entity *entity, struct ts_type *type);

/* A line "+=ID" goes by just that, as its own key has its line number, which says nothing. */
struct slice ts_key_of(struct arena *arena, const struct entry *entry);

/* Takes a section, which may be NULL, in hand as that entity's. */
void ts_take_section(struct ts *ts, struct layer *layer, struct section *section,
                     const struct entity *entity);

/* ---- lists.c: each gives the list as the engine keeps it, with IDs as they were first spelled
 * ----
 */

struct slice ts_read_references(struct ts *ts, const struct entry *entry, enum ts_kind kind);
struct slice ts_read_countries(struct ts *ts, const struct entry *entry);
struct slice ts_read_owners(struct ts *ts, const struct entry *entry);
struct slice ts_read_buildings(struct ts *ts, const struct entry *entry, bool allow_groups);

/* Links the property of such a list to all that the entry names, also what the game drops. */
void ts_link_countries(struct ts *ts, struct entity *entity, const struct entry *entry);
void ts_link_buildings(struct ts *ts, struct entity *entity, const struct entry *entry,
                       bool allow_groups);

/* The buildings that meet a prerequisite: those of a group, or else just itself. */
struct slice ts_providers(struct ts *ts, struct slice prerequisite);

/* ---- globals.c ---- */

#define ADDED_ARMORS "ArmorTypes"
#define ADDED_GROUPS "GenericPrerequisites"

/* The headings of those that are not in enum ts_global, with commas between them. */
extern const char ts_other_globals[];

void ts_open_globals(struct ts *ts);
void ts_read_global(struct ts *ts, struct layer *layer, enum ts_global global);

/* Takes the section of one of the others in hand, and gives its entity. NULL if it is absent. */
struct entity *ts_take_other_global(struct ts *ts, struct layer *layer, struct slice name);

/* Reads those that no pass has. */
void ts_read_other_globals(struct ts *ts, struct layer *layer);

/* How the game spells the fixed section that has this name in any case; else absent. */
struct slice ts_global_heading(struct slice name);
void ts_emit_globals(struct ts *ts);

/* ---- passes.c ---- */

void ts_apply_layer(struct ts *ts, struct layer *layer);

/* Reads each type's section, if the layer has it. */
void ts_read_types(struct ts *ts, struct layer *layer, enum ts_kind kind);

/* For a key that a section in hand does not leave as it was. */
void ts_reset_if_absent(struct ts *ts, struct entity *entity, const char *key, struct value value,
                        struct place section);

/* The same whatever is in hand, and without a warning. True if a written value changes. */
bool ts_reset(struct entity *entity, struct slice key, struct value value, struct place section);

/* ---- readers.c: which entities a heading stands for ---- */

void ts_index_readers(struct ts *ts);
void ts_add_reader(struct ts *ts, struct slice heading, const struct kind *kind, struct slice id);

/* The kind that the entries in hand seem to define, going by their keys, or NULL. */
const struct kind *ts_guess_kind(struct ts *ts);

/* The registry of this exact heading, or NULL. */
const struct ts_registry *ts_registry_called(const struct ts *ts, struct slice heading);

/* Fills `own` with the IDs that a document lists, each to its kind. */
void ts_find_listed(struct ts *ts, const struct document *document, struct name_map *own);

/* ---- verses.c ---- */

void ts_open_armors(struct ts *ts);
void ts_read_added_armors(struct ts *ts, struct layer *layer);
void ts_read_verses(struct ts *ts, struct ts_type *type, struct place section);

/* The armour of a warhead's key such as Versus.heavy, or NULL. */
const struct ts_armor *ts_armor_of_key(const struct ts *ts, const struct entity *entity,
                                       struct slice key);

/* ts_rule for a line that gives factors. False if it is no such line. */
bool ts_rule_verses(struct ts *ts, struct entity *entity, const struct entry *entry,
                    struct verdict verdict);

/* Once all layers are read: gives each warhead its `factors`. */
void ts_settle_factors(struct ts *ts);

/* Sets the properties of those that are not written. */
void ts_finish_verses(struct ts *ts, struct ts_type *warhead);

/* ---- weapons.c ---- */

/* All that a weapon's figures are made of. */
struct shot {
    double damage, burst, reload;
    const double *factors; /* NULL without a warhead */
    double least, most;    /* that a hit deals */
};

struct shot ts_shot_of(const struct ts *ts, const struct ts_type *type);

/* Both are NULL unless the weapon has a reload time. */
struct value shot_dps(const struct shot *shot);
struct value shot_dps_against(const struct shot *shot, size_t armor);

const char *ts_weapon_role(const struct ts *ts, const struct ts_type *weapon);

/* Why a unit's dps does not count the weapon, or absent if it does. */
struct slice ts_why_uncounted(const struct ts *ts, struct arena *arena,
                              const struct ts_type *weapon);

/* Adds the line of an entity's `working` that has the weapon's dps. */
void ts_add_working(const struct ts *ts, struct entity *entity, size_t position, struct slice slot,
                    const struct ts_type *weapon, struct slice remark);

/* As `working` shows a figure. */
struct slice ts_rounded(struct arena *arena, struct value figure);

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

/* Each makes the figures and rows of one type. */
void ts_finish_weapon(struct ts *ts, struct ts_type *type);
void ts_finish_warhead(struct ts *ts, struct ts_type *type);
void ts_finish_projectile(struct ts_type *type);

/* ---- map_sections.c ---- */

/* Gives a map the properties of its sections. */
void ts_read_map_sections(struct ts *ts, struct entity *map, const struct document *document);

/* The waypoints that are not the map's start positions, which it must have by now. */
void ts_summarise_waypoints(struct entity *map, const struct document *document);

/* Rules on the lines of a copy that does not load. */
void ts_rule_map_sections(struct ts *ts, struct entity *map, const struct document *document,
                          struct verdict verdict);

/* Reads one section of a file that is no layer, with `prefix` and a slash before each key. */
void ts_read_prefixed(struct ts *ts, struct entity *entity, const struct document *document,
                      const struct node *section, struct slice prefix);

/* Whether a map's section is a long list of what it places or scripts. */
bool ts_is_summarised(struct slice heading);

/* ---- unapplied.c: lines that would be rules, in files that are not applied ---- */

void ts_rule_unapplied(struct ts *ts, const struct document *document, struct verdict verdict);

/* The last step: all such files but the maps that load. */
void ts_rule_other_files(struct ts *ts);

/* ---- The rest, by file ---- */

/* unread.c: emits the sections that no rule of ours reads, or says why the game does not either. */
void ts_settle_unread_sections(struct ts *ts);

void ts_read_art(struct ts *ts); /* art.c */
void ts_read_foundation(struct ts *ts, struct ts_type *building);
void ts_rule_art(struct ts *ts, const struct document *document, struct verdict verdict);

void ts_read_sides(struct ts *ts, struct layer *layer); /* sides.c */
void ts_read_country_side(struct ts *ts, struct ts_type *country, const struct entry *entry);
void ts_finish_side(struct ts_type *type);

void ts_load_theaters(struct ts *ts, struct layer *rules, struct layer *expansion); /* theaters.c */

void ts_settle_owners(struct ts *ts); /* units.c */
void ts_finish_unit(struct ts *ts, struct ts_type *type);

void ts_arm_unit(struct ts *ts, struct entity *unit); /* armament.c */

void ts_emit_build_tree(struct ts *ts); /* tech_tree.c */

void ts_load_maps(struct ts *ts); /* maps.c */
bool ts_is_playable_map(const struct game_file *file);
void ts_rule_unloaded_map(struct ts *ts, const struct document *document, struct verdict verdict);
void ts_rule_unloaded_list(struct ts *ts, const struct document *document, struct verdict verdict);

void ts_withhold_settings(const struct ts *ts); /* settings_files.c */
void ts_emit_settings(struct ts *ts);

const char *ts_choose_engines(struct install *install, const char **evidence); /* evidence.c */

#endif
