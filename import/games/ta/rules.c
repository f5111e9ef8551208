/* The order in which Total Annihilation's data is read. Whatever a unit names is known before the
 * unit is read, so the order of files never decides whether a name resolves. */
#include "games/games.h"
#include "games/ta/ta.h"
#include "sources/ta_folders.h"

static void release(struct ta *ta) {
    struct name_map *maps[] = {&ta->weapon_by_name,         &ta->unit_by_name,
                               &ta->movement_class_by_name, &ta->sound_class_names,
                               &ta->feature_by_name,        &ta->side_names};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        loader_free_map(ta->loader, maps[i]);
    memory_free(ta->weapons.items);
    memory_free(ta->units.items);
    memory_free(ta->movement_classes.items);
    memory_free(ta->sound_classes.items);
    memory_free(ta->commanders.items);
    loader_check(ta->loader, !ta->usual_meteors.arena.out_of_memory);
    entity_free(&ta->usual_meteors);
}

static void close_files(struct ta *ta, enum ta_role role) {
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, role, file));)
        loader_close(ta->loader, file);
}

static void load(struct loader *loader) {
    struct ta ta = {.loader = loader, .kingdoms = strcmp(loader->install->game, "tak") == 0};
    ta_check_loose_files(&ta);
    ta_doubt_if_archives_are_unread(&ta);
    ta_load_features(&ta);
    ta_load_sounds(&ta);
    ta_load_movement_classes(&ta);
    ta_load_weapons(&ta);
    ta_discover_units(&ta);

    const struct document *sidedata = ta_open_required(&ta, "sidedata.tdf");
    ta_load_sides(&ta, sidedata);
    ta_read_units(&ta);
    ta_load_menus(&ta, sidedata);
    ta_find_buildable(&ta);

    ta_emit_weapons(&ta);
    ta_emit_units(&ta);
    ta_emit_movement_classes(&ta);
    /* The largest files are still to come. */
    close_files(&ta, ROLE_UNIT);
    close_files(&ta, ROLE_MENU);
    ta_load_settings(&ta);
    ta_load_maps(&ta);
    ta_rule_on_the_rest(&ta);
    release(&ta);
}

static const struct format *format_of(const struct install *install, struct slice path) {
    (void)install;
    return ta_is_text_file(path) ? &tdf_format : NULL;
}

static const struct engine engines[] = {{"retail", "ta tak", false}, {"patched", "ta", false}, {0}};

const struct game_rules ta_rules = {
    .games = "ta tak",
    .modes = "",
    .dictionaries = "ta",
    .common_dictionary = "retail",
    .engines = engines,
    .format = &tdf_format,
    .choose_engines = ta_choose_engines,
    .field_types = ta_field_types,
    .format_of = format_of,
    .load = load,
    .why_unread = ta_why_unread,
};
