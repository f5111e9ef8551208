/* Total Annihilation and Kingdoms: what the parts of the rules share. rules.c has their order. */
#ifndef RTSQL_GAMES_TA_TA_H
#define RTSQL_GAMES_TA_TA_H

#include "model/loader.h"
#include "model/rows.h"
#include "model/written.h"

enum { TICKS_PER_SECOND = 30 };

/* What a weapon's dps is worked out from, and what decides whether it counts for its unit. */
#define DPS_KEYS "DAMAGE/default burst reloadtime dropped"
#define ROLE_KEYS "interceptor paralyzer stockpile commandfire"

struct ta_weapon {
    struct entity entity;
    const struct document *document;
    const struct node *section;
    int slot; /* -1 in Kingdoms, which has no table */
    bool is_fired, is_death_blast;
};

struct ta_menu_entry {
    struct ta_unit *product;
    struct value menu, button; /* NULL unless it comes from download/ */
    struct place place;
};

struct ta_unit {
    struct entity entity;
    const struct document *document;
    const struct node *section;
    const struct game_file *file; /* the one that it was discovered in */
    VECTOR(struct ta_menu_entry) menu;
    const struct inputs *buildable_inputs;
    struct verdict on_statistics; /* why it has none */
    bool has_statistics, buildable;
};

struct ta {
    struct loader *loader;
    bool kingdoms;
    bool may_lack_units; /* something that could define one cannot be read */

    VECTOR(struct ta_weapon *) weapons; /* by slot */
    VECTOR(struct ta_unit *) units;     /* in listing order */
    VECTOR(struct entity *) movement_classes;
    VECTOR(struct slice) sound_classes;
    VECTOR(struct ta_unit *) commanders;
    struct entity usual_meteors; /* it has no kind if meteor.tdf gives none */

    struct name_map weapon_by_name, unit_by_name, movement_class_by_name, feature_by_name;
    /* These give a NUL-terminated name, as its definition spells it. */
    struct name_map sound_class_names, side_names;
};

/* ---- files.c ---- */

/* The files in gamedata/ that the game reads, and that define nothing that has a name. */
#define SETTINGS_FILES "meteor translate los help category version"

enum ta_role {
    ROLE_UNIT,
    ROLE_WEAPONS,
    ROLE_FEATURES,
    ROLE_MENU,
    ROLE_SOUND_CLASSES,
    ROLE_MAP,
    ROLE_SIDES,
    ROLE_MOVEMENT_CLASSES,
    ROLE_SOUNDS,
    ROLE_SETTINGS,
    ROLE_CAMPAIGN,
    ROLE_NONE,
};

/* What the winning copy of a path is read as. */
enum ta_role ta_role_of(const struct ta *ta, struct slice path);

/* The next winning file of a role after `previous`, which starts as NULL, in listing order. */
const struct game_file *ta_next_file(const struct ta *ta, enum ta_role role,
                                     const struct game_file *previous);

/* The winning copy of a file in a standard folder, under the folder's name in this install. */
const struct game_file *ta_find_file(struct ta *ta, const char *folder, struct slice name);

/* NULL if the file is NULL or gives the game nothing; then its lines have their rulings. */
const struct document *ta_open(struct ta *ta, const struct game_file *file);

/* Opens a file in gamedata/ that the game cannot start without. */
const struct document *ta_open_required(struct ta *ta, const char *name);

/* Says that the install may lack some entities of a kind, so that no name of one is missing. */
void ta_doubt(struct ta *ta, const char *kind);
void ta_doubt_if_archives_are_unread(struct ta *ta);

const char *ta_why_unread(struct loader *loader, const struct game_file *file);
void ta_check_loose_files(struct ta *ta);

/* ---- engines.c ---- */

const char *ta_choose_engines(struct install *install, const char **evidence);

/* ---- values.c ---- */

extern const char *const ta_field_types[];

/* Makes a key the property `path`, typed if it is a field, or else records why it is none. */
void ta_read_key(struct ta *ta, struct entity *entity, const struct document *document,
                 const struct node *key, struct slice path);

/* The same for every key in and below a section. */
void ta_read_section(struct ta *ta, struct entity *entity, const struct document *document,
                     const struct node *section, struct slice prefix);

/* The same for a key, or for all of a section, whose parent has the path `prefix`. */
void ta_read_child(struct ta *ta, struct entity *entity, const struct document *document,
                   const struct node *child, struct slice prefix);

/* Makes a field's text the entity's ID. False if it is empty. */
bool ta_take_id(struct ta *ta, struct entity *entity, const char *field);

/* Reads a key that is not a field. These too report what the game misreads. */
int64_t ta_read_integer(struct ta *ta, const struct document *document, const struct node *key,
                        unsigned bits, bool is_signed);
double ta_read_real(struct ta *ta, const struct document *document, const struct node *key);

/* An entity of a kind, defined by a section. */
struct entity ta_entity(struct ta *ta, const char *kind, struct slice id,
                        const struct document *document, const struct node *section);

/* ---- rulings.c ---- */

#define SECTION_REPEATED                                                                           \
    VERDICT(IGNORED, "section-repeated", "only the first section of a name is read")

/* Reports a finding, and gives the verdict that says the same of the lines that it costs. */
struct verdict ta_report(struct ta *ta, enum severity severity, enum outcome outcome,
                         const char *code, struct place place, const char *format, ...)
    PRINTF_LIKE(6);

#define DISMISS(ta, ...) ta_report(ta, SEVERITY_WARNING, IGNORED, __VA_ARGS__)

/* A verdict with a sentence that is made up for it. */
#define VERDICT_OF(arena, outcome, reason, ...)                                                    \
    ((struct verdict){outcome, reason, arena_format(arena, __VA_ARGS__), 0})

/* For a section that would have defined the entity of this kind and ID. */
void ta_rule_section(struct ta *ta, const char *kind, struct slice id,
                     const struct document *document, const struct node *section,
                     struct verdict verdict);

/* The same for a whole file, of which no line is at hand. */
void ta_rule_file(struct ta *ta, const char *kind, struct slice id, struct slice file,
                  struct verdict verdict);

/* For a key, or for all keys of a section, whose parent has the path `prefix`. */
void ta_rule_child(struct entity *entity, const struct document *document, const struct node *child,
                   struct slice prefix, struct verdict verdict);

/* For a section that has the name of an earlier one: its keys go by the paths of that one's. */
void ta_rule_repeat(struct entity *entity, const struct document *document,
                    const struct node *section, struct slice prefix);

/* The game puts its own value in place of whatever is written. */
void ta_overrule(struct entity *entity, const char *key, struct value value,
                 struct verdict verdict);

#define ENGINE_SETS(why) VERDICT(OVERRIDDEN, "engine-sets", why)

/* ---- unloaded.c ---- */

/* Gives one verdict on all that a file would have defined. */
void ta_rule_document(struct ta *ta, const struct document *document, struct verdict verdict);

/* The last step: does that for each file that is hidden or unused. */
void ta_rule_on_the_rest(struct ta *ta);

/* ---- lookup.c ---- */

/* Each accepts a NULL document or parent. ta_section warns of later sections of the same name. */
const struct node *ta_section(struct ta *ta, const struct document *document,
                              const struct node *parent, struct slice name);
const struct node *ta_top_section(struct ta *ta, const struct document *document, const char *name);
const struct node *ta_key(const struct document *document, const struct node *section,
                          const char *name);

/* A key's text, or `absent` if it is absent or empty. */
struct slice ta_text(const struct document *document, const struct node *section, const char *name,
                     struct slice absent);

/* The child named, say, "canbuild7". */
const struct node *ta_numbered(const struct document *document, const struct node *parent,
                               enum node_kind kind, const char *prefix, size_t number);

/* Whether a probe of `prefix` with the numbers from `first` up to `end` finds this node. */
bool ta_probe_finds(const struct node *node, const char *prefix, size_t first, size_t end);

/* ---- One file for each kind of entity. Each ta_rule_ function is a part of ta_rule_document. ----
 */

void ta_load_weapons(struct ta *ta);
struct ta_weapon *ta_add_weapon(struct ta *ta, struct slice id, const struct document *document,
                                const struct node *section, int slot);
double ta_weapon_dps(const struct ta_weapon *weapon, double damage);
const char *ta_weapon_role_when_fired(const struct ta_weapon *weapon);
bool ta_weapon_counts_for_dps(const struct ta_weapon *weapon);
/* The row of `working` with a weapon's formula, made in `arena`. `weapon` may be NULL. */
struct working_row ta_weapon_working(const struct ta_weapon *weapon, struct arena *arena);
struct slice ta_dps_text(struct arena *arena, double dps);
void ta_emit_weapons(struct ta *ta);

void ta_load_movement_classes(struct ta *ta);
void ta_apply_movement(struct ta *ta, struct entity *unit);
void ta_emit_movement_classes(struct ta *ta);
void ta_rule_movement_class(struct ta *ta, const struct document *document,
                            const struct node *section, struct verdict verdict);

void ta_load_sounds(struct ta *ta);
void ta_apply_sound_class(struct ta *ta, struct entity *unit);

void ta_load_features(struct ta *ta);
void ta_apply_corpse(struct ta *ta, struct entity *unit);

void ta_discover_units(struct ta *ta);
void ta_rule_unit(struct ta *ta, const struct document *document, struct verdict verdict);
/* The property that a key of [UNITINFO] sets. */
struct slice ta_unit_property(struct slice path);
void ta_read_units(struct ta *ta);
/* For the name of a section beside [UNITINFO]: the slot that it fills in Kingdoms, or NULL. */
const char *ta_embedded_slot(const struct ta *ta, struct slice name);
void ta_arm_unit(struct ta *ta, struct ta_unit *unit);
void ta_emit_units(struct ta *ta);

void ta_load_sides(struct ta *ta, const struct document *sidedata);
void ta_rule_sides(struct ta *ta, const struct document *sidedata, struct verdict verdict);

void ta_load_menus(struct ta *ta, const struct document *sidedata);
void ta_rule_build_lists(struct ta *ta, const struct document *sidedata, const struct node *lists,
                         struct verdict verdict);
void ta_rule_menu_file(struct ta *ta, const struct document *document, struct verdict verdict);

/* Follows the menus from the commanders. */
void ta_find_buildable(struct ta *ta);

void ta_load_maps(struct ta *ta);
void ta_rule_map(struct ta *ta, const struct document *document, struct verdict verdict);

void ta_load_settings(struct ta *ta);
void ta_rule_settings(struct ta *ta, const struct document *document, struct verdict verdict);

#endif
