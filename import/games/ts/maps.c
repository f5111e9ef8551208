/* Maps: their settings, start positions, and what they change in the rules. */
#include "base/file_name.h"
#include "formats/ini.h"
#include "games/ts/ts.h"
#include "model/start_positions.h"
#include "model/written.h"
#include "sources/ts_files.h"

#define MAP_LIST "MultiMaps"

enum { WAYPOINT_ROW = 1000 };

struct ts_map_override_row {
    struct value line, kind, section, key, value;
};

/* One line of a list of maps. */
struct listing {
    const struct document *document;
    const struct node *section; /* may be NULL */
    struct slice name;
};

struct maps {
    struct ts *ts;
    VECTOR(const struct document *) lists;
    struct name_map listings; /* by path without extension, or by bare stem */
    struct name_map stems; /* to the first map of each, or to the loader where there are several */
};

static struct slice text_of(const struct document *document, const struct node *section,
                            const char *name) {
    const struct node *key = document_find(document, section, NODE_KEY, slice_of(name));
    return key ? key->value : NO_SLICE;
}

static void read_list(struct maps *maps, const struct document *document) {
    struct loader *loader = maps->ts->loader;
    loader_check(loader, VECTOR_PUSH(maps->lists, document));
    FOR_EACH_KEY (key, top_section(document, MAP_LIST)) {
        const struct node *section =
            document_find(document, document_root(document), NODE_SECTION, key->value);
        struct listing *listing = loader_allocate(loader, sizeof *listing);
        if (!listing)
            return;
        *listing = (struct listing){document, section, key->value};
        name_map_add(&maps->listings, file_with_slashes(&loader->arena, key->value), listing);
    }
}

static struct slice without_extension(struct slice path) {
    return slice_head(path, path.size - file_extension(path).size - 1);
}

/* A bare name in a list stands for the map that the game finds by that name. */
static const struct listing *find_listing(const struct maps *maps, const struct game_file *file) {
    const struct listing *by_path = name_map_get(&maps->listings, without_extension(file->path));
    const struct game_file *by_name =
        install_find(maps->ts->loader->install, file_name(file->path));
    return by_path || (by_name && by_name != file)
               ? by_path
               : name_map_get(&maps->listings, file_stem(file->path));
}

static void add_start(struct entity *map, const struct document *document, int slot,
                      const struct node *key, int64_t cell) {
    add_start_position(map, map->place.file,
                       (struct start_position_row){.schema = value_integer(0),
                                                   .slot = value_integer(slot),
                                                   .x = value_integer(cell % WAYPOINT_ROW),
                                                   .z = value_integer(cell / WAYPOINT_ROW),
                                                   .line = value_integer(key->line)});
    struct property start = entity_get(map, arena_format(&map->arena, "start/0/%d", slot).data);
    start.written = key->value;
    start.place = document_place(document, key);
    entity_set(map, start);
}

static void add_start_positions(struct ts *ts, struct entity *map, const struct document *document,
                                struct slice players) {
    const struct node *waypoints = top_section(document, "Waypoints");
    struct value schema = value_integer(0);
    int64_t count = 0;
    for (int slot = 0; slot < START_WAYPOINTS; slot++) {
        char digit = (char)('0' + slot);
        const struct node *key =
            document_find(document, waypoints, NODE_KEY, (struct slice){&digit, 1});
        int64_t cell = key ? (int64_t)value_as_real(ini_read_integer(key->value)) : 0;
        if (cell <= 0)
            continue;
        add_start(map, document, slot, key, cell);
        ENTITY_ROW(map, schema_choice, value_integer(++count), schema);
    }
    struct place place = waypoints ? document_place(document, waypoints) : map->place;
    ENTITY_ROW(map, map_schema, .schema = schema, .type = value_string("multiplayer"),
               .start_count = value_integer(count), DEFINED_AT(place));

    struct slice base = text_of(document, top_section(document, "INISystem"), "BasedOn");
    if (count == 0 && base.data)
        NOTE(ts->loader, "map-based-on", place,
             "this map has no start positions of its own; the launcher takes them from %.*s",
             BRIEF(base));
    else if (count == 0)
        WARN(ts->loader, "map-unplayable", place,
             "the multiplayer map %.*s places none of the waypoints 0 to 7, where players start",
             BRIEF(map->id));
    check_seats(ts->loader, map, players, (size_t)count);
}

/* The kind of entity, or "registry", that a section of a map changes; else NULL. */
static const char *overridden_kind(const struct ts *ts, const struct name_map *own,
                                   struct slice heading) {
    const struct ts_reader *reader = name_map_get(&ts->readers, heading);
    const struct kind *listed = name_map_get(own, heading);
    if (reader && !slice_is_one_of(reader->kind->name, "section theater"))
        return ts_is_summarised(heading) ? NULL : reader->kind->name.data;
    const struct ts_registry *registry = ts_registry_called(ts, heading);
    if (registry && registry != &ts->registries[THEATER])
        return "registry";
    return listed ? listed->name.data : NULL;
}

static void add_overrides(struct ts *ts, struct entity *map, const struct document *document) {
    struct name_map own = {.exact = true};
    ts_find_listed(ts, document, &own);
    FOR_EACH_SECTION (section, document_root(document)) {
        const char *kind = overridden_kind(ts, &own, section->name);
        /* A country's section in a map also holds the state of its house, which is no rule. */
        bool is_country = kind && strcmp(kind, "country") == 0;
        FOR_EACH_KEY (key, kind ? section : NULL)
            if (!is_country || kind_field(ts->registries[COUNTRY].fields, key->name))
                ENTITY_ROW(map, ts_map_override, .line = value_integer(key->line),
                           .kind = value_string(kind), .section = value_text(section->name),
                           .key = value_text(key->name), .value = value_text(key->value));
    }
    loader_free_map(ts->loader, &own);
}

static struct slice players_text(struct entity *map, const struct document *document,
                                 const struct listing *listing) {
    struct slice fewest = text_of(listing->document, listing->section, "MinPlayers");
    struct slice most = text_of(listing->document, listing->section, "MaxPlayers");
    if (!most.data) {
        fewest = text_of(document, top_section(document, "Basic"), "MinPlayer");
        most = text_of(document, top_section(document, "Basic"), "MaxPlayer");
    }
    if (!most.data || !fewest.data || slice_equal(fewest, most))
        return most;
    return arena_format(&map->arena, "%.*s-%.*s", WHOLE(fewest), WHOLE(most));
}

static void load_map(struct maps *maps, const struct game_file *file,
                     const struct document *document) {
    struct ts *ts = maps->ts;
    const struct node *basic = top_section(document, "Basic");
    struct slice id = file_stem(file->path);
    if (name_map_get(&maps->stems, id) != file)
        id = slice_after(without_extension(file->path),
                         slice_starts_with(file->path, "Maps/") ? strlen("Maps/") : 0);
    struct entity map = {.kind = dictionary_kind(ts->loader->dictionary, "map"),
                         .id = id,
                         .place = place_at(file->path, basic ? basic->line : 1)};
    loader_name(ts->loader, &map);
    const char *name = arena_copy(&ts->loader->arena, map.id).data;
    name_map_put(&ts->map_ids, file->path, name);
    ts_read_map_sections(ts, &map, document);

    const struct listing *listed = find_listing(maps, file);
    struct listing listing = listed ? *listed : (struct listing){.document = document};
    if (listed) {
        name_map_add(&ts->listed_map_ids, listing.name, name);
        ts_read_prefixed(ts, &map, listing.document, listing.section, SLICE(MAP_LIST));
    }
    struct slice players = players_text(&map, document, &listing);
    ENTITY_ROW(&map, map,
               .name = entity_has(&map, "Basic/Name") ? entity_value(&map, "Basic/Name")
                                                      : value_text(id),
               .description = value_text(text_of(listing.document, listing.section, "Description")),
               .players = value_text(players));
    if (listed || entity_number(&map, "Basic/MultiplayerOnly") != 0)
        add_start_positions(ts, &map, document, players);
    ts_summarise_waypoints(&map, document);
    add_overrides(ts, &map, document);
    ts_emit(ts, &map);
}

/* What a list has besides its loaded maps: game modes, and the lines of maps that are not here. */
static void emit_list(const struct maps *maps, const struct document *document) {
    struct ts *ts = maps->ts;
    struct entity list = {.kind = dictionary_kind(ts->loader->dictionary, "section"),
                          .id = file_name(document->file),
                          .place = place_at(document->file, 1)};
    loader_name(ts->loader, &list);
    FOR_EACH_SECTION (section, document_root(document)) {
        struct slice path = file_with_slashes(&list.arena, section->name);
        const struct listing *listing = name_map_get(&maps->listings, path);
        if (listing && listing->section == section &&
            name_map_get(&ts->listed_map_ids, section->name))
            continue;
        if (slice_equal(path, SLICE(MAP_LIST)) && !entity_find(&list, path))
            entity_summarise_section(&list, document, section, path);
        else /* a second heading for one map must not take the place of the first */
            ts_read_prefixed(ts, &list, document, section,
                             listing && listing->section == section ? path : section->name);
    }
    ts_emit(ts, &list);
}

bool ts_is_playable_map(const struct game_file *file) {
    return !file->hidden_by && ts_is_map(file->path) &&
           (!slice_find(file->path, '/') || slice_starts_with(file->path, "Maps/"));
}

static bool is_scenario(const struct install *install, const struct game_file *file) {
    for (size_t i = 0; i < install->scenarios.count; i++)
        if (install->scenarios.items[i] == file)
            return true;
    return false;
}

void ts_load_maps(struct ts *ts) {
    struct loader *loader = ts->loader;
    struct install *install = loader->install;
    struct maps maps = {.ts = ts};
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (ts_is_playable_map(file) && name_map_add(&maps.stems, file_stem(file->path), file))
            name_map_put(&maps.stems, file_stem(file->path), loader);
        bool is_list =
            ts_is_map_list(file->path) && install_find(install, file_name(file->path)) == file;
        const struct document *list = is_list ? loader_open(loader, file) : NULL;
        if (list)
            read_list(&maps, list);
    }
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        const struct document *document =
            ts_is_playable_map(file) ? loader_open(loader, file) : NULL;
        if (document)
            load_map(&maps, file, document);
        if (!document || is_scenario(install, file))
            continue;
        ts_rule_unapplied(ts, document,
                          VERDICT(IGNORED, "map-only",
                                  "a map changes the rules only while it is played; --scenario "
                                  "applies it"));
        loader_close(loader, file);
    }
    for (size_t i = 0; i < maps.lists.count; i++)
        emit_list(&maps, maps.lists.items[i]);
    memory_free((void *)maps.lists.items);
    loader_free_map(loader, &maps.listings);
    loader_free_map(loader, &maps.stems);
}

void ts_rule_unloaded_map(struct ts *ts, const struct document *document, struct verdict verdict) {
    const struct game_file *winner = install_find(ts->loader->install, document->file);
    const char *id = winner ? name_map_get(&ts->map_ids, winner->path) : NULL;
    struct entity map = {.kind = dictionary_kind(ts->loader->dictionary, "map"),
                         .id = id ? slice_of(id) : file_stem(document->file)};
    entity_rule(&map, NO_SLICE, NO_SLICE, place_at(document->file, 1), verdict);
    ts_rule_map_sections(ts, &map, document, verdict);
    loader_emit_rulings(ts->loader, &map);
}

void ts_rule_unloaded_list(struct ts *ts, const struct document *document, struct verdict verdict) {
    FOR_EACH_SECTION (section, document_root(document)) {
        struct entity map = {.kind = dictionary_kind(ts->loader->dictionary, "map"),
                             .id = slice_of(name_map_get(&ts->listed_map_ids, section->name))};
        if (map.id.data)
            entity_rule_section(&map, document, section, SLICE(MAP_LIST "/"), verdict);
        loader_emit_rulings(ts->loader, &map);
    }
}
