/* Maps: their settings, start positions, and what they change in the rules. */
#include "base/file_name.h"
#include "formats/ini.h"
#include "games/ts/ts.h"
#include "model/start_positions.h"
#include "sources/ts_files.h"

enum { START_WAYPOINTS = 8, WAYPOINT_ROW = 1000 };

struct ts_map_override_row {
    struct value line, kind, section, key, value;
};

/* What a map list says about one map. */
struct listing {
    struct slice description, fewest_players, most_players;
};

struct maps {
    struct ts *ts;
    struct name_map listings; /* by path without extension, or by bare stem */
    struct name_map stems; /* to the first map of each, or to the loader where there are several */
};

static const struct node *top_section(const struct document *document, const char *name) {
    return document_find(document, document_root(document), NODE_SECTION, slice_of(name));
}

static struct slice text_of(const struct document *document, const struct node *section,
                            const char *name) {
    const struct node *key = document_find(document, section, NODE_KEY, slice_of(name));
    return key ? key->value : NO_SLICE;
}

static void read_list(struct maps *maps, const struct document *document) {
    struct loader *loader = maps->ts->loader;
    FOR_EACH_KEY (key, top_section(document, "MultiMaps")) {
        const struct node *section =
            document_find(document, document_root(document), NODE_SECTION, key->value);
        struct listing *listing = loader_allocate(loader, sizeof *listing);
        if (!listing)
            return;
        *listing = (struct listing){text_of(document, section, "Description"),
                                    text_of(document, section, "MinPlayers"),
                                    text_of(document, section, "MaxPlayers")};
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

static void read_settings(struct ts *ts, struct entity *map, const struct document *document,
                          const char *name) {
    ts->entries.count = 0;
    FOR_EACH_KEY (key, top_section(document, name)) {
        struct entry entry = {arena_join_path(&map->arena, slice_of(name), key->name), key->value,
                              document_place(document, key), false};
        loader_check(ts->loader, VECTOR_PUSH(ts->entries, entry));
    }
    ts_read_fields(ts, map, NULL);
}

static void add_start_positions(struct ts *ts, struct entity *map,
                                const struct document *document) {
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
        add_start_position(map, map->place.file,
                           (struct start_position_row){.schema = schema,
                                                       .slot = value_integer(slot),
                                                       .x = value_integer(cell % WAYPOINT_ROW),
                                                       .z = value_integer(cell / WAYPOINT_ROW),
                                                       .line = value_integer(key->line)});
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
             "this multiplayer map places none of the waypoints 0 to 7, where players start");
}

/* The sections of the types that only this map lists. */
static void find_own_types(struct ts *ts, const struct document *document, struct name_map *own) {
    for (enum ts_kind kind = 0; kind < THEATER; kind++) {
        const struct ts_registry *registry = &ts->registries[kind];
        FOR_EACH_KEY (key, registry->section && kind != SIDE && kind != COUNTRY
                               ? top_section(document, registry->section)
                               : NULL)
            name_map_add(own, key->value, registry->fields->name.data);
    }
}

static void add_overrides(struct ts *ts, struct entity *map, const struct document *document) {
    struct name_map own = {.exact = true};
    find_own_types(ts, document, &own);
    FOR_EACH_SECTION (section, document_root(document)) {
        const char *kind = ts_section_kind(ts, section->name);
        kind = kind ? kind : name_map_get(&own, section->name);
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

static struct value players_text(struct entity *map, struct listing listing) {
    if (!listing.most_players.data || !listing.fewest_players.data ||
        slice_equal(listing.fewest_players, listing.most_players))
        return value_text(listing.most_players);
    return value_text(arena_format(&map->arena, "%.*s-%.*s", WHOLE(listing.fewest_players),
                                   WHOLE(listing.most_players)));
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
    read_settings(ts, &map, document, "Basic");
    read_settings(ts, &map, document, "Map");

    const struct listing *listed = find_listing(maps, file);
    struct listing listing = listed ? *listed : (struct listing){0};
    if (!listing.most_players.data) {
        listing.fewest_players = text_of(document, basic, "MinPlayer");
        listing.most_players = text_of(document, basic, "MaxPlayer");
    }
    ENTITY_ROW(
        &map, map,
        .name = entity_has(&map, "Basic/Name") ? entity_value(&map, "Basic/Name") : value_text(id),
        .description = value_text(listing.description), .players = players_text(&map, listing));
    if (listed || entity_number(&map, "Basic/MultiplayerOnly") != 0)
        add_start_positions(ts, &map, document);
    add_overrides(ts, &map, document);
    loader_emit(ts->loader, &map);
}

static bool is_playable_map(const struct game_file *file) {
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
        if (is_playable_map(file) && name_map_add(&maps.stems, file_stem(file->path), file))
            name_map_put(&maps.stems, file_stem(file->path), loader);
        bool is_list =
            ts_is_map_list(file->path) && install_find(install, file_name(file->path)) == file;
        const struct document *list = is_list ? loader_open(loader, file) : NULL;
        if (list)
            read_list(&maps, list);
    }
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        const struct document *document = is_playable_map(file) ? loader_open(loader, file) : NULL;
        if (document)
            load_map(&maps, file, document);
        if (document && !is_scenario(install, file))
            loader_close(loader, file);
    }
    loader_free_map(loader, &maps.listings);
    loader_free_map(loader, &maps.stems);
}
