/* Recognising Tiberian Sun, Red Alert 2 and Yuri's Revenge, and where they look for files. */
#include "base/file_name.h"
#include "sources/layout.h"
#include "sources/peek.h"
#include "sources/ts_archives.h"
#include "sources/ts_files.h"

#define USUAL_SEARCH_FOLDERS "INI,MIX,Maps"

static enum evidence recognise(struct container *container, const struct member *member,
                               struct slice *root) {
    struct slice path = member->path;
    if (!ts_is_text_file(path) && !ts_is_archive(path))
        return NO_EVIDENCE;
    bool is_grouped_map = ts_is_map(path) && slice_is(container->name, "Maps");
    *root = is_grouped_map ? NO_SLICE : file_folder(path);
    for (struct slice folder = file_folder(path); folder.size; folder = file_folder(folder))
        if (slice_is_one_of(file_name(folder), "INI MIX Maps"))
            *root = file_folder(folder);
    /* Any folder may have a desktop.ini. */
    bool is_other_ini = slice_ends_with(path, ".ini") && !ts_is_standard_name(file_name(path));
    return is_other_ini ? FAINT_EVIDENCE : STRONG_EVIDENCE;
}

/* Empty for a member outside the game's folder. */
static struct slice path_in_game(const struct source *source, const struct member *member) {
    if (!file_is_below(member->path, source->root))
        return SLICE("");
    return slice_after(member->path, source->root.size ? source->root.size + 1 : 0);
}

static const struct member *find_settings(const struct source *source) {
    struct slice places = SLICE(TS_SETTINGS " INI/" TS_SETTINGS " MIX/" TS_SETTINGS);
    const struct container *container = source->container;
    for (struct slice place; slice_next_word(&places, &place);)
        for (size_t i = 0; i < container->members.count; i++)
            if (slice_equal_nocase(path_in_game(source, &container->members.items[i]), place))
                return &container->members.items[i];
    return NULL;
}

static void read_search_folders(struct install *install) {
    struct game_file settings = {0};
    for (size_t i = install->sources.count; !settings.member && i-- > 0;)
        settings = (struct game_file){.container = install->sources.items[i].container,
                                      .member = find_settings(&install->sources.items[i])};
    struct peek peek;
    const struct node *root =
        peek_open(&peek, install, settings.member ? &settings : NULL, &ini_format);
    const struct node *paths = document_find(&peek.document, root, NODE_SECTION, SLICE("Paths"));
    const struct node *list = document_find(&peek.document, paths, NODE_KEY, SLICE("SearchPaths"));

    struct slice rest = list ? list->value : SLICE(USUAL_SEARCH_FOLDERS);
    for (struct slice folder; slice_split(&rest, ',', &folder);) {
        folder = file_with_slashes(&install->storage.arena, slice_trim(folder));
        folder.size -= slice_ends_with(folder, "/");
        if (folder.size && !VECTOR_PUSH(install->search_folders, folder))
            install->storage.arena.out_of_memory = true;
    }
    peek_close(&peek);
}

/* A loose file beats any archived one, and the game's own folder beats the search folders. */
static uint64_t precedence_of(const struct install *install, struct slice path) {
    struct slice folder = file_folder(path);
    size_t count = install->search_folders.count;
    for (size_t i = 0; folder.size && i < count; i++)
        if (slice_equal_nocase(folder, install->search_folders.items[i]))
            return count - i;
    return count + 1;
}

static bool is_rules_name(struct slice name) {
    return slice_is_one_of(name, "rules.ini rulesmd.ini");
}

/* A lone map goes in Maps/, and so do those of a source that is that folder itself. */
static void place_maps(struct install *install, size_t first_file) {
    const struct source *source = install->files.items[first_file].source;
    if (!source->is_lone_file && !(slice_is(source->name, "Maps") && source->root.size == 0))
        return;
    for (size_t i = first_file; i < install->files.count; i++) {
        struct slice *path = &install->files.items[i].path;
        if (ts_is_map(*path) && !file_is_below(*path, SLICE("Maps")))
            *path = arena_join_path(&install->storage.arena, SLICE("Maps"), *path);
    }
}

/* A lone INI is a layer of its own, unless its name gives it a place. */
static void place_layers(struct install *install, size_t first_file) {
    struct game_file *files = install->files.items;
    const struct source *source = files[first_file].source;
    bool is_flat = true;
    for (size_t i = first_file; i < install->files.count && !source->is_lone_file; i++)
        is_flat &= !ts_is_standard_name(file_name(files[i].path)) && !ts_is_map(files[i].path) &&
                   !ts_is_archive(files[i].path);

    size_t position = (size_t)(source - install->sources.items);
    struct arena *arena = &install->storage.arena;
    for (struct game_file *file = &files[first_file];
         is_flat && file < files + install->files.count; file++) {
        bool is_ini = slice_ends_with(file->path, ".ini") && !slice_find(file->path, '/') &&
                      (source->is_lone_file || !ts_is_settings_name(file->path));
        file->is_layer = is_ini && (!ts_is_standard_name(file->path) || source->is_scenario ||
                                    (position > 0 && is_rules_name(file->path)));
        /* A layer adds to its namesake, and must not hide it. */
        bool has_namesake = ts_is_standard_name(file->path);
        for (size_t i = 0; i < position; i++)
            has_namesake |= slice_equal_nocase(install->sources.items[i].name, file->path);
        if (file->is_layer && has_namesake)
            file->path = arena_format(arena, "layer%zu/%.*s", position, WHOLE(file->path));
    }
}

/* By names alone, as the order of the archives depends on it. Only maps count out of the game's
 * sight: an editor or a backup may keep another game's files there. */
static const char *game_by_names(const struct install *install) {
    const char *game = "ts";
    for (size_t i = 0; i < install->sources.count; i++) {
        const struct source *source = &install->sources.items[i];
        for (size_t j = 0; j < source->container->members.count; j++) {
            struct slice path = path_in_game(source, &source->container->members.items[j]);
            if (!ts_is_searched(install, path) &&
                !slice_is_one_of(file_extension(path), "yrm yro mmx"))
                continue;
            struct slice name = file_name(path);
            bool is_md_archive = slice_ends_with(name, "md.mix") ||
                                 (slice_starts_with(name, "expandmd") && ts_is_archive(name));
            if (is_md_archive || slice_is(name, "rulesmd.ini") ||
                slice_is_one_of(file_extension(name), "yrm yro"))
                return "yr";
            if (slice_is(name, "ra2.mix") || slice_ends_with(name, ".mmx"))
                game = "ra2";
        }
    }
    return game;
}

static bool mount(struct install *install, struct error *error) {
    if (install->folders.count)
        return FAIL(
            error, "--folder is for Total Annihilation; this game's folders are set in OPENTS.INI");
    read_search_folders(install);
    const char *game = install->game ? install->game : game_by_names(install);
    for (size_t i = install->sources.count; i-- > 0;) {
        size_t first_file = install->files.count;
        mount_loose_files(install, &install->sources.items[i]);
        if (first_file == install->files.count)
            continue;
        place_maps(install, first_file);
        place_layers(install, first_file);
        for (size_t j = first_file; j < install->files.count; j++)
            install->files.items[j].precedence =
                precedence_of(install, install->files.items[j].path);
        ts_mount_archives(install, first_file, game);
    }
    return true;
}

/* Red Alert 2 shares its file names with Tiberian Sun, but lists [Countries]. */
static const char *game_by_content(struct install *install) {
    if (install_find(install, SLICE("rulesmd.ini")))
        return "yr";
    const struct game_file *rules = install_find(install, SLICE("rules.ini"));
    for (size_t i = install->files.count; !rules && i-- > 0;)
        rules = install->files.items[i].is_layer ? &install->files.items[i] : NULL;
    return file_has_section(install, rules, &ini_format, "Countries") ? "ra2" : "ts";
}

static void finish(struct install *install) {
    ts_name_members(install);
    if (!install->game)
        install->game = strcmp(game_by_names(install), "ts") != 0 ? game_by_names(install)
                                                                  : game_by_content(install);
}

const struct layout ts_layout = {
    .games = "ts ra2 yr",
    .looked_for =
        "Tiberian Sun or Red Alert 2 files (rules.ini, rulesmd.ini, .mix, .map, .mpr, .yrm)",
    .recognise = recognise,
    .mount = mount,
    .file_key = ts_file_key,
    .find = ts_find_file,
    .finish = finish,
};
