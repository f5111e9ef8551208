/* Which roots are assembled, in what order, and what each is read as. */
#include "base/file_name.h"
#include "base/os.h"
#include "games/games.h"
#include "games/gem/gem.h"

typedef void root_reader(struct gem *gem, struct root *root);

static root_reader *const readers[OTHER + 1] = {
    [ITEM] = gem_read_item,        [SIDE] = gem_read_side,       [BREED] = gem_read_breed,
    [VEHICLE] = gem_read_vehicle,  [ROSTER] = gem_read_roster,   [MAP_INFO] = gem_read_map_info,
    [MISSION] = gem_read_settings, [SCRIPT] = gem_read_settings, [OTHER] = gem_read_settings};

/* Start positions are written in the mission itself, so finding them takes no assembly. */
static void read_start_positions(struct gem *gem, struct sdl_file *file) {
    struct root root;
    if (gem_assemble(gem, NULL, file, false, &root))
        gem_read_mission(gem, &root);
    gem_free_root(gem, &root);
}

static void read_root(struct gem *gem, struct root *root, enum role role) {
    if (root->document->nodes.count > 1)
        readers[role](gem, root);
    else if (root->document->damaged)
        gem_rule_on_root(
            gem, root,
            VERDICT(IGNORED, "file-damaged", "this file cannot be read; its diagnostics say why"));
    else
        gem_rule_on_root(
            gem, root,
            VERDICT(IGNORED, "no-blocks", "this file has no blocks, once it is assembled"));
}

static void load_root(struct gem *gem, const struct game_file *game_file, enum role role) {
    struct loader *loader = gem->loader;
    struct sdl_file *file = gem_files_read(&gem->files, game_file);
    if (!file || loader_has_failed(loader))
        return;
    bool is_script = role == MISSION || role == SCRIPT;
    if (role == MISSION)
        read_start_positions(gem, file);
    if (is_script && !loader->options.assemble_all) {
        loader_record(loader, game_file, file->bytes, NULL);
        return;
    }
    /* A script may expand to a huge tree, which the small gaps left so far are of no use to. */
    if (is_script)
        os_trim_heap();
    struct root root;
    if (gem_assemble(gem, &gem->files.library, file, !gem_is_bulk(file->path), &root) &&
        loader_check(loader, document_assign_steps(root.document))) {
        loader_record(loader, game_file, file->bytes, root.document);
        read_root(gem, &root, role);
    }
    gem_free_root(gem, &root);
}

static void load_roots(struct gem *gem) {
    struct loader *loader = gem->loader;
    const struct game_file *files = loader->install->files.items;
    size_t count = loader->install->files.count;
    bool *is_root = loader_allocate(loader, count);
    enum role *roles = loader_allocate(loader, count * sizeof *roles);
    if (!is_root || !roles)
        return;
    gem_find_roots(gem, is_root);
    for (size_t i = 0; i < count; i++) {
        struct slice path = files[i].path;
        if (slice_starts_with(path, "profiles/") && gem_is_sdl(path)) {
            loader_withhold(loader, &files[i]);
            is_root[i] = false;
        }
        roles[i] = is_root[i] ? gem_role_of(path) : OTHER;
        if (slice_starts_with(path, "entity/") && slice_ends_with(path, ".def"))
            name_map_add(&gem->entity_names, file_stem(path), gem);
    }

    /* Backwards through the listing is the order of mounting. */
    for (enum role role = ITEM; role <= OTHER; role++) {
        for (size_t i = count; i-- > 0;)
            if (is_root[i] && roles[i] == role)
                load_root(gem, &files[i], role);
        if (role == ITEM)
            gem_emit_items(gem);
    }
    for (size_t i = 0; i < count; i++) {
        const struct sdl_file *fragment = gem_files_used(&gem->files, &files[i]);
        if (fragment && !loader_has_recorded(loader, &files[i]))
            loader_record(loader, &files[i], fragment->bytes, NULL);
    }
}

static void load(struct loader *loader) {
    struct gem gem = {.loader = loader};
    struct error error = {0};
    if (loader_check(loader, gem_files_open(&gem.files, loader->install, loader->options.modes,
                                            loader->options.mode_count, &error))) {
        gem.files.library.encoding = loader->options.encoding;
        load_roots(&gem);
        gem_check_modes(&gem.files, &loader->diagnostics);
        gem_rule_on_unloaded(&gem);
    }
    gem_emit_maps(&gem);
    gem_emit_macros(&gem);
    sdl_library_diagnose(&gem.files.library, &loader->install->storage.decoder,
                         &loader->diagnostics);

    struct name_map *maps[] = {
        &gem.items_by_name_tag, &gem.items_by_tag, &gem.item_by_query, &gem.breeds,
        &gem.vehicles,          &gem.sides,        &gem.roster_names,  &gem.macro_by_name,
        &gem.map_by_folder,     &gem.entity_names, &gem.item_by_path,  &gem.rosters_by_file,
        &gem.known_paths};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        loader_free_map(loader, maps[i]);
    loader_check(loader, !gem.scratch.out_of_memory && !gem.path.out_of_memory);
    buffer_free(&gem.path);
    buffer_free(&gem.scratch);
    memory_free((void *)gem.items.items);
    memory_free((void *)gem.macros.items);
    memory_free((void *)gem.maps.items);
    gem_files_close(&gem.files);
}

static const struct format *format_of(const struct install *install, struct slice path) {
    (void)install;
    return gem_is_sdl(path) ? &sdl_format : NULL;
}

static bool is_roster(struct slice path) {
    return slice_starts_with(path, ROSTER_FOLDER);
}

static const char *why_unread(struct loader *loader, const struct game_file *file) {
    (void)file;
    return loader->options.assemble_all ? "a fragment that nothing includes in these modes"
                                        : "a fragment that nothing includes in these modes, unless "
                                          "a mission or script does; see --all";
}

const struct game_rules gem_rules = {
    .games = "gem",
    .reads_all_text = true,
    .default_mode = SDL_DEFAULT_MODE,
    .dictionaries = "gem",
    .common_dictionary = "common",
    .engines = gem_engines,
    .format = &sdl_format,
    .choose_engines = gem_choose_engines,
    .field_types = gem_field_types,
    .format_of = format_of,
    .is_case_sensitive = is_roster,
    .load = load,
    .why_unread = why_unread,
};
