/* Which roots are assembled, and what each is read as. Location decides meaning. */
#include "base/file_name.h"
#include "games/games.h"
#include "games/gem/gem.h"

/* In the order of reading: soldiers and vehicles need the items, and rosters need all of them. */
enum role { ITEM, SIDE, BREED, VEHICLE, ROSTER, MAP_INFO, MISSION, SCRIPT, OTHER };

typedef void root_reader(struct gem *gem, const struct root *root);

static root_reader *const readers[OTHER + 1] = {
    [ITEM] = gem_read_item,       [SIDE] = gem_read_side,     [BREED] = gem_read_breed,
    [VEHICLE] = gem_read_vehicle, [ROSTER] = gem_read_roster, [MAP_INFO] = gem_read_map_info};

static enum role role_of(struct slice path) {
    static const struct {
        const char *prefix, *suffix;
        enum role role;
    } places[] = {
        {"set/stuff/", ".fsm", OTHER},
        {"set/stuff/", "", ITEM},
        {"set/multiplayer/armies/", ".set", SIDE},
        {"set/side/", ".set", SIDE},
        {"set/breed/", ".set", BREED},
        {"entity/-vehicle/", ".def", VEHICLE},
        {"set/multiplayer/units/", ".set", ROSTER},
        {"map/multi/", ".info", MAP_INFO},
        {"map/multi/", ".mi", MISSION},
        {"", ".mi", SCRIPT},
        {"set/interaction_", "", SCRIPT},
    };
    size_t i = 0;
    while (i < COUNT_OF(places) &&
           !(slice_starts_with(path, places[i].prefix) && slice_ends_with(path, places[i].suffix)))
        i++;
    enum role role = i < COUNT_OF(places) ? places[i].role : OTHER;
    if ((role == MISSION || role == MAP_INFO) && slice_is(file_folder(path), "map/multi"))
        return role == MISSION ? SCRIPT : OTHER;
    return role;
}

/* With `assembly` NULL, includes are not followed. */
static bool parse(struct gem *gem, const struct sdl_file *file, struct sdl_assembly *assembly,
                  struct document *document) {
    struct loader *loader = gem->loader;
    struct document_source source = {&sdl_format, file->bytes, file->path, loader->options.encoding,
                                     assembly};
    return loader_check(loader,
                        document_read(document, source, &loader->install->storage.decoder) &&
                            document_assign_steps(document));
}

/* Start positions are written in the mission itself, so finding them takes no assembly. */
static void read_start_positions(struct gem *gem, const struct sdl_file *file) {
    struct document document;
    if (parse(gem, file, NULL, &document))
        gem_read_mission(gem, &(struct root){.path = file->path, .document = &document});
    document_free(&document);
}

static void load_root(struct gem *gem, const struct game_file *game_file, enum role role) {
    struct loader *loader = gem->loader;
    struct sdl_file *file = gem_files_read(&gem->files, game_file);
    if (!file || loader_has_failed(loader))
        return;
    if (role == MISSION)
        read_start_positions(gem, file);
    if ((role == MISSION || role == SCRIPT) && !loader->options.assemble_all) {
        loader_record(loader, game_file, file->bytes, NULL);
        return;
    }
    gem->latest_expansion = NULL; /* its memory is about to be used again */
    struct sdl_assembly assembly = {
        .library = &gem->files.library, .root = file, .wants_origins = readers[role] != NULL};
    struct document document;
    if (parse(gem, file, &assembly, &document)) {
        loader_record(loader, game_file, file->bytes, &document);
        /* A file that only defines macros, or that is all comment, is no entity. */
        if (readers[role] && document.nodes.count > 1)
            readers[role](gem, &(struct root){file->path, &document, assembly.origins.items,
                                              assembly.is_incomplete});
    }
    document_free(&document);
    memory_free(assembly.origins.items);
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
        roles[i] = is_root[i] ? role_of(path) : OTHER;
        if (slice_starts_with(path, "entity/") && slice_ends_with(path, ".def"))
            name_map_add(&gem->entity_names, file_stem(path), gem);
    }

    /* Backwards through the listing is the order of mounting. */
    for (enum role role = ITEM; role <= OTHER; role++) {
        for (size_t i = count; i-- > 0;)
            if (is_root[i] && roles[i] == role)
                load_root(gem, &files[i], role);
        if (role == ITEM)
            gem_resolve_items(gem);
        if (role == ROSTER)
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
    }
    gem_emit_maps(&gem);
    gem_emit_macros(&gem);
    sdl_library_diagnose(&gem.files.library, &loader->install->storage.decoder,
                         &loader->diagnostics);

    struct name_map *maps[] = {
        &gem.items_by_name_tag, &gem.items_by_tag, &gem.item_by_query, &gem.breeds,
        &gem.vehicles,          &gem.sides,        &gem.roster_names,  &gem.macro_by_name,
        &gem.map_by_folder,     &gem.entity_names};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        loader_free_map(loader, maps[i]);
    loader_check(loader, !gem.scratch.out_of_memory);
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
    return slice_starts_with(path, "set/multiplayer/units/");
}

static const char *why_unread(struct loader *loader, const struct game_file *file) {
    (void)file;
    return loader->options.assemble_all ? "a fragment that nothing includes in these modes"
                                        : "a fragment that nothing includes in these modes, unless "
                                          "a mission or script does; see --all";
}

static const struct engine engines[] = {
    {"as2", "gem", false}, {"goh", "gem", false}, {"mow2", "gem", false}, {0}};

static const char *choose_engines(struct install *install, const char **evidence) {
    (void)install, (void)evidence;
    return "as2";
}

const struct game_rules gem_rules = {
    .games = "gem",
    .reads_all_text = true,
    .default_mode = SDL_DEFAULT_MODE,
    .dictionaries = "gem",
    .common_dictionary = "common",
    .engines = engines,
    .format = &sdl_format,
    .choose_engines = choose_engines,
    .field_types = gem_field_types,
    .format_of = format_of,
    .is_case_sensitive = is_roster,
    .load = load,
    .why_unread = why_unread,
};
