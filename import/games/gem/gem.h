/* Gem RTS: what the parts of the rules share. rules.c has their order. */
#ifndef RTSQL_GAMES_GEM_GEM_H
#define RTSQL_GAMES_GEM_GEM_H

#include "assemble/sdl.h"
#include "formats/sdl_values.h"
#include "model/loader.h"
#include "model/rows.h"
#include "sources/gem_files.h"

#define VEHICLE_SPEED "chassis/locomotion/maxSpeed"
#define ROSTER_FOLDER "set/multiplayer/units/"

/* In the order of reading: soldiers and vehicles need the items, and rosters need all of them. */
enum role { ITEM, SIDE, BREED, VEHICLE, ROSTER, MAP_INFO, MISSION, SCRIPT, OTHER };

/* A root file, assembled. A reader may keep it, and leave a zeroed one in its place. */
struct root {
    struct slice path;
    struct sdl_file *file;
    struct document *document;
    struct sdl_origin *origins; /* one for each node */
    bool is_incomplete;
};

/* How many blocks of each key a definition has had, where they make a list. */
struct tally {
    struct name_map counts;
    const struct tally *inherited;
};

struct gem_item {
    struct slice path, id, type;
    struct slice name_tags, all_tags; /* between spaces */
    const struct kind *kind;          /* known only once `from` is followed */
    struct value range;
    const char *range_key;
    bool is_incomplete, is_weapon;

    /* Needed only until it and its copies are emitted. */
    struct root root;
    struct entity entity;
    struct tally tally;
    struct slice from; /* the query; absent if it copies nothing */
    struct gem_item *base;
    struct gem_item *waiting; /* the item that is resolved, or emitted, next */
    size_t links;             /* how many bases it inherits through */
    enum { UNRESOLVED, RESOLVING, RESOLVED } state;
    bool is_base, is_cut; /* off from its own base */
};

/* A weapon that a soldier or vehicle carries. */
struct mount {
    struct slice slot, query;
    const struct gem_item *weapon;
    struct place place;
};

/* A breed or an entity: what rosters deliver. */
struct carrier {
    struct slice id;
    struct mount *mounts;
    size_t mount_count;
    struct value speed;
    bool is_incomplete;
};

struct unit_sides {
    struct value only;  /* NULL unless there is just one */
    bool is_in_no_army; /* and the install does have armies */
};

struct gem {
    struct loader *loader;
    struct gem_files files;
    struct buffer scratch;
    struct buffer path;          /* of the block that is being read */
    struct name_map known_paths; /* see blocks.c */

    VECTOR(struct gem_item *) items;
    struct name_map items_by_name_tag, items_by_tag, item_by_query, item_by_path;
    size_t kept_bytes;                /* of the items' documents */
    bool lacks_bases;                 /* some item's, so the install is a mod without its game */
    struct name_map breeds, vehicles; /* to carriers */
    struct name_map entity_names;     /* of vehicles and all others */
    struct name_map sides;            /* to their names */
    struct name_map roster_names;
    struct name_map rosters_by_file; /* those that have entries from it */
    VECTOR(struct macro *) macros;
    struct name_map macro_by_name;
    /* The latest answer of gem_macros_of: neighbouring values mostly come from one call. */
    const struct sdl_expansion *latest_expansion;
    const struct inputs *latest_macros;
    VECTOR(struct gem_map *) maps;
    struct name_map map_by_folder;
};

static inline struct slice gem_keep(struct gem *gem, struct slice text) {
    return text.data ? arena_copy(&gem->loader->arena, text) : text;
}

/* Loops over the enabled children of `parent`, which may be NULL. */
#define FOR_EACH_BLOCK(child, parent)                                                              \
    FOR_EACH_CHILD (child, parent)                                                                 \
        if ((child)->live)

static inline void gem_rule_on_heading(struct entity *entity, struct place place,
                                       struct verdict verdict) {
    entity_rule(entity, NO_SLICE, NO_SLICE, place_at(place.file, place.line), verdict);
}

/* ---- roots.c ---- */

/* Sets a flag for each of the install's files that is SDL and that nothing includes. */
void gem_find_roots(struct gem *gem, bool *is_root);
bool gem_is_fragment_name(struct slice path);
enum role gem_role_of(struct slice path);

static inline bool gem_is_script(struct slice path) {
    enum role role = gem_role_of(path);
    return role == MISSION || role == SCRIPT;
}

/* With `library` NULL, includes are not followed. Call gem_free_root either way. */
bool gem_assemble(struct gem *gem, struct sdl_library *library, struct sdl_file *file,
                  bool wants_origins, struct root *root);
void gem_free_root(struct gem *gem, struct root *root);

/* ---- engines.c ---- */

extern const struct engine gem_engines[];
const char *gem_choose_engines(struct install *install, const char **evidence);

/* ---- lines.c; reading.h has the rest ---- */

extern const char *const gem_field_types[];

/* Where a block is written or, if a macro made it, the outermost call in that file. */
struct place gem_place(const struct root *root, const struct node *block);

/* ---- unloaded.c ---- */

/* Gives one verdict on all that a file would have defined. */
void gem_rule_on_root(struct gem *gem, const struct root *root, struct verdict verdict);

/* Records the files that are not loaded, with rulings on their lines. */
void gem_rule_on_unloaded(struct gem *gem);

/* ---- macros.c ---- */

const struct inputs *gem_macros_of(struct gem *gem, const struct sdl_expansion *expansion);
void gem_emit_macros(struct gem *gem);

/* ---- tags.c ---- */

void gem_index_tags(struct gem *gem, struct name_map *index, struct slice tags,
                    struct gem_item *item);

/* The item other than `excluded` that has every word of the query: the one with the fewest tags,
 * and then the first by path. `*is_clear` is false if several fit, none of them exactly. */
struct gem_item *gem_query_tags(const struct gem *gem, const struct name_map *index,
                                struct slice query, const struct gem_item *excluded,
                                bool *is_clear);

/* The tags that are left after `written` is applied to `earlier`. */
struct slice gem_merge_tags(struct gem *gem, struct arena *arena, struct slice earlier,
                            struct slice written);
bool gem_clears_tags(struct slice written);

/* The same words in name order, each once, so that equal sets of tags have one spelling. They last
 * until `scratch` is used again. */
struct slice gem_sort_tags(struct gem *gem, struct slice tags);

/* What an inventory or a mount means by a query, or NULL. */
const struct gem_item *gem_find_item(struct gem *gem, struct slice query);

/* ---- One file for each kind of entity ---- */

struct reading;

void gem_read_item(struct gem *gem, struct root *root); /* items.c */
void gem_emit_items(struct gem *gem);
struct entity gem_item_stand_in(struct gem *gem, const struct root *root, struct slice path);

void gem_read_breed(struct gem *gem, struct root *root); /* carriers.c */
struct slice gem_breed_id(struct slice path);
void gem_read_vehicle(struct gem *gem, struct root *root);

void gem_read_side(struct gem *gem, struct root *root); /* sides.c */
struct unit_sides gem_add_sides(struct gem *gem, struct entity *unit, struct slice id);

void gem_read_roster(struct gem *gem, struct root *root); /* rosters.c */
void gem_rule_on_roster(struct gem *gem, const struct root *root, struct slice path,
                        struct verdict verdict);

void gem_read_map_info(struct gem *gem, struct root *root); /* maps.c */
struct slice gem_map_prefix(struct arena *arena, struct slice path);
void gem_read_mission(struct gem *gem, const struct root *root);
void gem_emit_maps(struct gem *gem);

void gem_read_settings(struct gem *gem, struct root *root); /* settings.c */
bool gem_is_bulk(struct slice path);                        /* so that it is only summarised */
void gem_read_settings_blocks(struct reading *reading);

#endif
