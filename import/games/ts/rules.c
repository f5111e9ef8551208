/* Which files are layers of the rules, and in what order they apply. */
#include "base/file_name.h"
#include "formats/ini.h"
#include "games/games.h"
#include "games/ts/ts.h"
#include "sources/ts_files.h"

static const struct node *find_key(const struct document *document, const char *section,
                                   const char *key) {
    const struct node *root = document ? document_root(document) : NULL;
    return document_find(document, document_find(document, root, NODE_SECTION, slice_of(section)),
                         NODE_KEY, slice_of(key));
}

static const struct game_file *find_standard(struct ts *ts, const struct standard_file *standard) {
    const struct node *renamed =
        standard->setting ? find_key(ts->settings, "Files", standard->setting) : NULL;
    struct slice name =
        renamed ? file_with_slashes(&ts->loader->arena, renamed->value) : slice_of(standard->name);
    const struct game_file *file = ts_find_file(ts->loader->install, name);
    return file && ts_is_text_file(file->path) ? file : NULL;
}

static bool applies(const struct ts *ts, const struct standard_file *standard) {
    return (ts->firestorm || !(standard->conditions & WITH_FIRESTORM)) &&
           (!ts->campaign || !(standard->conditions & OUTSIDE_CAMPAIGNS));
}

/* Layers last until the end, as only then is it known what reads their sections. */
static struct layer *new_layer(struct ts *ts, const struct game_file *file) {
    struct layer *layer = loader_allocate(ts->loader, sizeof *layer);
    if (!layer || !loader_check(ts->loader, VECTOR_PUSH(ts->layers, layer)))
        return NULL;
    layer->layering = &ts->layering;
    layer_add_file(layer, file);
    return layer;
}

static void apply_file(struct ts *ts, const struct game_file *file) {
    struct layer *layer = file ? new_layer(ts, file) : NULL;
    if (layer)
        ts_apply_layer(ts, layer);
}

static const struct standard_file *expansion_of(const struct dialect *dialect) {
    const struct standard_file *standard = dialect->layers;
    while (standard->name && standard->conditions != WITH_FIRESTORM)
        standard++;
    return standard->name ? standard : NULL;
}

/* The player chooses in multiplayer, and the map in a campaign. */
static bool wants_firestorm(struct ts *ts) {
    const struct install *install = ts->loader->install;
    if (load_options_have_mode(&ts->loader->options, "no-firestorm"))
        return false;
    for (size_t i = 0; ts->campaign && i < install->scenarios.count; i++) {
        if (!ts_is_map(install->scenarios.items[i]->path))
            continue;
        const struct node *add_on = find_key(loader_open(ts->loader, install->scenarios.items[i]),
                                             "Basic", "RequiredAddOn");
        return add_on && value_as_real(ini_read_integer(add_on->value)) == 1;
    }
    return true;
}

/* The lone INI file after `previous`, which starts as NULL, in the order of the sources. */
static const struct game_file *next_lone_layer(const struct install *install,
                                               const struct game_file *previous) {
    const struct game_file *next = NULL;
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        bool comes_later = !previous || file->source > previous->source ||
                           (file->source == previous->source && file > previous);
        if (file->is_layer && !file->hidden_by && !file->source->is_scenario && comes_later &&
            (!next || file->source < next->source))
            next = file;
    }
    return next;
}

static void apply_scenario(struct ts *ts, const struct game_file *file) {
    struct loader *loader = ts->loader;
    if (!ts_is_text_file(file->path)) {
        REPORT_ERROR(loader, "unreadable-file", place_at(file->path, 0),
                     "a scenario must be a map or an INI file");
        return;
    }
    apply_file(ts, file);
    if (ts->campaign && ts_is_map(file->path)) {
        struct slice name = arena_format(&loader->arena, "%.*s.ini", WHOLE(file_stem(file->path)));
        const struct game_file *beside = install_find(
            loader->install, arena_join_path(&loader->arena, file_folder(file->path), name));
        apply_file(ts, beside ? beside : ts_find_file(loader->install, name));
    }
}

static void apply_layers(struct ts *ts) {
    const struct install *install = ts->loader->install;
    const struct standard_file *layers = ts->dialect->layers;
    const struct game_file *main_file = find_standard(ts, &layers[0]);
    const struct game_file *lone = next_lone_layer(install, NULL);
    if (!main_file && lone) {
        main_file = lone;
        lone = next_lone_layer(install, lone);
    }

    /* Firestorm is installed if its file is there, and its theaters count even while it is off. */
    const struct standard_file *expansion = expansion_of(ts->dialect);
    const struct game_file *expansion_file = expansion ? find_standard(ts, expansion) : NULL;
    ts->expansion = new_layer(ts, expansion_file);
    ts->firestorm = expansion_file && wants_firestorm(ts);
    struct layer *main_layer = new_layer(ts, main_file);
    if (!main_layer || !ts->expansion)
        return;
    if (main_layer->files.count)
        ts_load_theaters(ts, main_layer, ts->expansion);
    else
        ts->layering.is_partial = true;
    if (!main_file)
        WARN(ts->loader, "missing-file", NOWHERE,
             "the game cannot start without %s; for a mod, give the base game as the first source",
             layers[0].name);

    ts_apply_layer(ts, main_layer);
    for (const struct standard_file *standard = &layers[1]; standard->name; standard++) {
        if (applies(ts, standard) && standard == expansion)
            ts_apply_layer(ts, ts->expansion);
        else if (applies(ts, standard))
            apply_file(ts, find_standard(ts, standard));
    }
    for (; lone; lone = next_lone_layer(install, lone))
        apply_file(ts, lone);
    for (size_t i = 0; i < install->scenarios.count; i++)
        apply_scenario(ts, install->scenarios.items[i]);
}

static void emit_types(struct ts *ts, enum ts_kind kind) {
    const struct ts_registry *registry = &ts->registries[kind];
    for (size_t i = 0; i < registry->types.count; i++) {
        struct ts_type *type = registry->types.items[i];
        if (ts_is_unit(kind))
            ts_finish_unit(ts, type);
        else if (kind == WEAPON)
            ts_finish_weapon(ts, type);
        else if (kind == WARHEAD)
            ts_finish_warhead(ts, type);
        else if (kind == PROJECTILE)
            ts_finish_projectile(type);
        else if (kind == SIDE)
            ts_finish_side(type);
        ts_emit_type(ts, type);
    }
}

/* A type has a figure for each armour, so each is finished only just before it is emitted, which
 * frees it. Units look at weapons and countries, and weapons at warheads and projectiles. */
static void emit(struct ts *ts) {
    for (const struct standard_file *standard = ts->dialect->art; standard->name; standard++)
        if (applies(ts, standard))
            layer_add_file(&ts->art, find_standard(ts, standard));
    ts_index_readers(ts);
    ts_settle_unread_sections(ts);
    ts_read_art(ts);
    ts_settle_factors(ts);
    ts_settle_owners(ts);
    ts_emit_build_tree(ts);

    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++)
        emit_types(ts, kind);
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++)
        if (!ts_is_unit(kind))
            emit_types(ts, kind);
    ts_load_maps(ts);
    ts_emit_settings(ts);
    ts_withhold_settings(ts);
    ts_emit_globals(ts);
    ts_rule_other_files(ts);
    for (enum ts_kind kind = 0; ts->layering.is_partial && kind < KIND_COUNT; kind++)
        links_doubt(ts->loader, ts->registries[kind].fields->name.data);
}

static void close_all(struct ts *ts) {
    struct name_map *maps[] = {&ts->other_global_by_id,
                               &ts->armor_by_name,
                               &ts->country_by_name,
                               &ts->readers,
                               &ts->map_ids,
                               &ts->listed_map_ids,
                               &ts->respellings,
                               &ts->key_suffixes};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        loader_free_map(ts->loader, maps[i]);
    for (size_t i = 0; i < ts->layers.count; i++)
        layer_free(ts->layers.items[i]);
    layer_free(&ts->art);
    ts_close_registries(ts);
    memory_free((void *)ts->layers.items);
    memory_free((void *)ts->other_globals.items);
    memory_free((void *)ts->armors.items);
    memory_free(ts->entries.items);
    memory_free(ts->entries.beaten.items);
}

static void load(struct loader *loader) {
    const struct dialect *dialect = ts_dialect(loader->install->game);
    struct ts ts = {.loader = loader,
                    .dialect = dialect,
                    .campaign = load_options_have_mode(&loader->options, "campaign"),
                    .layering = {.loader = loader,
                                 .has_extensions = dialect->has_extensions,
                                 .includes = &ts.includes},
                    .art.layering = &ts.layering,
                    .other_global_by_id.exact = true,
                    .readers.exact = true,
                    .respellings.exact = true};
    /* Its own search folders need not include the one that it is in. */
    static const char *const settings[] = {TS_SETTINGS, "INI/" TS_SETTINGS, "MIX/" TS_SETTINGS};
    for (size_t i = 0; !ts.settings && i < COUNT_OF(settings); i++) {
        const struct game_file *file = install_find(loader->install, slice_of(settings[i]));
        ts.settings = file && !game_file_is_archived(file) ? loader_open(loader, file) : NULL;
    }
    ts_open_registries(&ts);
    ts_open_globals(&ts);
    ts_open_armors(&ts);
    apply_layers(&ts);
    emit(&ts);
    close_all(&ts);
}

static const struct format *format_of(const struct install *install, struct slice path) {
    if (!ts_is_text_file(path))
        return NULL;
    return ts_dialect(install->game)->has_extensions ? &ini_ares_format : &ini_game_format;
}

static const char *why_unread(struct loader *loader, const struct game_file *file) {
    struct slice name = file_name(file->path);
    if (ts_is_map(name))
        return "maps are read from the game's folder and from Maps/";
    if (ts_is_standard_name(name) && install_find(loader->install, name) != file) {
        WARN(loader, "file-not-read", place_at(file->path, 0),
             "the game does not search this folder");
        return "the game does not search this folder";
    }
    if (slice_starts_with(name, "rule"))
        return "other rules, which the game does not use here";
    return "not a layer of the rules in these modes; --scenario applies it";
}

static const struct engine engines[] = {{"opents", "ts", false},        {"vinifera", "ts", false},
                                        {"retail", "ts ra2 yr", false}, {"ares", "ra2 yr", true},
                                        {"phobos", "ra2 yr", true},     {0}};

const struct game_rules ts_rules = {
    .games = "ts ra2 yr",
    .modes = "campaign no-firestorm",
    .takes_scenarios = true,
    .no_names = "none <none>",
    .dictionaries = "ts",
    .common_dictionary = "retail",
    .engines = engines,
    .format = &ini_format,
    .choose_engines = ts_choose_engines,
    .field_types = ts_field_types,
    .format_of = format_of,
    .load = load,
    .why_unread = why_unread,
};
