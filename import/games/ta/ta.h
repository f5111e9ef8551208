/* Total Annihilation and Kingdoms: what the parts of the rules share. rules.c has their order. */
#ifndef RTSQL_GAMES_TA_TA_H
#define RTSQL_GAMES_TA_TA_H

#include "model/loader.h"
#include "model/rows.h"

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

struct ta_unit {
    struct entity entity;
    const struct document *document;
    const struct node *section;
    const struct game_file *file; /* the one that it was discovered in */
    VECTOR(struct ta_unit *) menu;
    const struct inputs *buildable_inputs;
    bool has_statistics, buildable;
};

struct ta {
    struct loader *loader;
    bool kingdoms;

    VECTOR(struct ta_weapon *) weapons; /* by slot */
    VECTOR(struct ta_unit *) units;     /* in listing order */
    VECTOR(struct entity *) movement_classes;
    VECTOR(struct slice) sound_classes;
    VECTOR(struct ta_unit *) commanders;

    struct name_map weapon_by_name, unit_by_name, movement_class_by_name, feature_by_name;
    /* These give a NUL-terminated name, as its definition spells it. */
    struct name_map sound_class_names, side_names;
};

/* ---- files.c ---- */

enum ta_role {
    ROLE_UNIT,
    ROLE_WEAPONS,
    ROLE_FEATURES,
    ROLE_MENU,
    ROLE_SOUND_CLASSES,
    ROLE_MAP,
    ROLE_OTHER, /* read, but only by name or not for balance */
};

/* The next winning file of a role after `previous`, which starts as NULL, in listing order. */
const struct game_file *ta_next_file(const struct ta *ta, enum ta_role role,
                                     const struct game_file *previous);

/* The winning copy of a file in a standard folder, under the folder's name in this install. */
const struct game_file *ta_find_file(struct ta *ta, const char *folder, struct slice name);

/* Opens a file in gamedata/ that the game cannot start without. */
const struct document *ta_open_required(struct ta *ta, const char *name);

const char *ta_why_unread(struct loader *loader, const struct game_file *file);
void ta_check_loose_files(struct ta *ta);

/* ---- values.c ---- */

extern const char *const ta_field_types[];

/* Sets each field of the entity that the section gives. */
void ta_read_fields(struct ta *ta, struct entity *entity, const struct document *document,
                    const struct node *section);

/* Sets one field from a key, which may be NULL. */
void ta_read_field(struct ta *ta, struct entity *entity, const char *field,
                   const struct document *document, const struct node *key);

/* Makes a field's text the entity's ID. False if it is empty. */
bool ta_take_id(struct ta *ta, struct entity *entity, const char *field);

/* Reads a key that is not a field. These too report what the game misreads. */
int64_t ta_read_integer(struct ta *ta, const struct document *document, const struct node *key,
                        unsigned bits, bool is_signed);
double ta_read_real(struct ta *ta, const struct document *document, const struct node *key);

/* An entity of a kind, defined by a section. */
struct entity ta_entity(struct ta *ta, const char *kind, struct slice id,
                        const struct document *document, const struct node *section);

/* ---- lookup.c ---- */

/* Each accepts a NULL document or parent. ta_section warns of later sections of the same name. */
const struct node *ta_section(struct ta *ta, const struct document *document,
                              const struct node *parent, struct slice name);
const struct node *ta_top_section(struct ta *ta, const struct document *document, const char *name);
const struct node *ta_key(const struct document *document, const struct node *section,
                          const char *name);

/* The child named, say, "canbuild7". */
const struct node *ta_numbered(const struct document *document, const struct node *parent,
                               enum node_kind kind, const char *prefix, size_t number);

/* Whether a probe of `prefix` with the numbers from `first` up to `end` finds this node. */
bool ta_probe_finds(const struct node *node, const char *prefix, size_t first, size_t end);

/* ---- One file for each kind of entity ---- */

void ta_load_weapons(struct ta *ta);
struct ta_weapon *ta_add_weapon(struct ta *ta, struct slice id, const struct document *document,
                                const struct node *section, int slot);
double ta_weapon_dps(const struct ta_weapon *weapon, double damage);
bool ta_weapon_counts_for_dps(const struct ta_weapon *weapon);
void ta_emit_weapons(struct ta *ta);

void ta_load_movement_classes(struct ta *ta);
void ta_apply_movement(struct ta *ta, struct entity *unit);
void ta_emit_movement_classes(struct ta *ta);

void ta_load_sounds(struct ta *ta);
void ta_apply_sound_class(struct ta *ta, struct entity *unit);

void ta_load_features(struct ta *ta);
void ta_apply_corpse(struct ta *ta, struct entity *unit);

void ta_discover_units(struct ta *ta);
void ta_read_units(struct ta *ta);
void ta_arm_unit(struct ta *ta, struct ta_unit *unit);
void ta_emit_units(struct ta *ta);

void ta_load_sides(struct ta *ta, const struct document *sidedata);
void ta_load_menus(struct ta *ta, const struct document *sidedata);
void ta_load_maps(struct ta *ta);

#endif
