/* Gem RTS: what the parts of the rules share. rules.c has their order. */
#ifndef RTSQL_GAMES_GEM_GEM_H
#define RTSQL_GAMES_GEM_GEM_H

#include "assemble/sdl.h"
#include "formats/sdl_values.h"
#include "model/loader.h"
#include "model/rows.h"
#include "sources/gem_files.h"

#define VEHICLE_SPEED "chassis/locomotion/maxSpeed"

/* A root file, assembled. It lasts only while it is being read. */
struct root {
    struct slice path;
    const struct document *document;
    const struct sdl_origin *origins; /* one for each node */
    bool is_incomplete;
};

/* A value that outlives its file. Its place is where it, or the call that made it, is written. */
struct setting {
    struct property property;

    bool is_dropped;
};

/* The latest setting of each key. Starts zeroed. */
struct settings {
    VECTOR(struct setting) list;
    struct name_map positions; /* only once the list is long */
    bool is_full;              /* one has been refused, and reported */
};

struct gem_item {
    struct entity entity; /* its kind is known only once `from` is followed */
    struct slice path, type;
    struct slice name_tags, all_tags; /* between spaces */
    struct slice written_tags;        /* its {tag} lists, between semicolons */
    struct setting from;
    struct gem_item *base;
    struct gem_item *waiting; /* the copy that is resolved next */
    size_t links;             /* how many bases it inherits through */
    struct settings own, effective;

    enum { UNRESOLVED, RESOLVING, RESOLVED } state;
    bool is_incomplete, is_weapon, replaces_effects;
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

    VECTOR(struct gem_item *) items;
    struct name_map items_by_name_tag, items_by_tag, item_by_query;
    struct name_map breeds, vehicles; /* to carriers */
    struct name_map entity_names;     /* of vehicles and all others */
    struct name_map sides;            /* to their names */
    struct name_map roster_names;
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

/* ---- roots.c ---- */

/* Sets a flag for each of the install's files that is SDL and that nothing includes. */
void gem_find_roots(struct gem *gem, bool *is_root);

/* ---- settings.c ---- */

extern const char *const gem_field_types[];

struct place gem_place(const struct root *root, const struct node *block);

/* A block's values under a key, as a number if `as_number`. */
struct setting gem_setting(struct gem *gem, const struct root *root, const struct node *block,
                           struct slice key, bool as_number);

/* NULL if there is none. */
const struct setting *settings_find(const struct settings *settings, struct slice key);
struct value settings_value(const struct settings *settings, const char *key);
void settings_put(struct gem *gem, struct settings *settings, struct setting setting);
void settings_free(struct gem *gem, struct settings *settings);

/* Reads one block if `prefix` and its name make a field of the kind. False if they do not. */
bool gem_read_field(struct gem *gem, const struct root *root, const struct node *block,
                    const struct kind *kind, struct slice prefix, struct settings *settings);

/* The tags that are left after `written` is applied to `earlier`. */
struct slice gem_merge_tags(struct gem *gem, struct slice earlier, struct slice written);

/* Whether they are few enough to be merged; if not, that is reported. */
bool gem_tags_fit(struct gem *gem, struct slice earlier, struct slice written, struct place place);

/* Makes the settings the entity's properties. */
void gem_apply_settings(struct entity *entity, const struct settings *settings);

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

/* The same words in name order, each once, so that equal sets of tags have one spelling. */
struct slice gem_sort_tags(struct gem *gem, struct slice tags);

/* What an inventory or a mount means by a query, or NULL. */
const struct gem_item *gem_find_item(struct gem *gem, struct slice query);

/* ---- One file for each kind of entity ---- */

void gem_read_item(struct gem *gem, const struct root *root); /* items.c */
void gem_resolve_items(struct gem *gem);
const char *gem_range_key(const struct gem_item *weapon);
void gem_emit_items(struct gem *gem);

void gem_read_breed(struct gem *gem, const struct root *root); /* carriers.c */
void gem_read_vehicle(struct gem *gem, const struct root *root);

void gem_read_side(struct gem *gem, const struct root *root); /* sides.c */
struct unit_sides gem_add_sides(struct gem *gem, struct entity *unit, struct slice id);

void gem_read_roster(struct gem *gem, const struct root *root); /* rosters.c */

void gem_read_map_info(struct gem *gem, const struct root *root); /* maps.c */
void gem_read_mission(struct gem *gem, const struct root *root);
void gem_emit_maps(struct gem *gem);

#endif
