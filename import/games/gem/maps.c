/* Multiplayer maps. Each is a folder, and each mission in it is one of its schemas. */
#include "base/file_name.h"
#include "games/gem/reading.h"
#include "model/start_positions.h"

struct gem_map {
    struct entity entity;
    VECTOR(struct root) infos; /* which it borrows from */
    struct property mode_players;
    size_t seats;
};

struct spawn {
    struct slice team, name;
    struct value x, z;
    uint32_t line;
};

static struct gem_map *map_of(struct gem *gem, struct slice path) {
    struct slice folder = file_folder(path);
    struct gem_map *map = name_map_get(&gem->map_by_folder, folder);
    if (map)
        return map;
    map = loader_allocate(gem->loader, sizeof *map);
    if (!map || !loader_check(gem->loader, VECTOR_PUSH(gem->maps, map)))
        return NULL;
    map->entity = (struct entity){.kind = dictionary_kind(gem->loader->dictionary, "map"),
                                  .id = file_name(folder),
                                  .place = place_at(path, 1)};
    name_map_put(&gem->map_by_folder, folder, map);
    return map;
}

/* The keys of a mode's own file start with that file's name. */
struct slice gem_map_prefix(struct arena *arena, struct slice path) {
    return slice_is(file_name(path), "map.info")
               ? NO_SLICE
               : arena_format(arena, "%.*s/", WHOLE(file_name(path)));
}

void gem_read_map_info(struct gem *gem, struct root *root) {
    struct gem_map *map = map_of(gem, root->path);
    if (!map || !loader_check(gem->loader, VECTOR_PUSH(map->infos, *root)))
        return;
    struct entity *entity = &map->entity;
    struct reading reading = {.gem = gem,
                              .root = root,
                              .entity = entity,
                              .prefix = gem_map_prefix(&entity->arena, root->path)};
    gem_read_root(&reading);
    gem_end_reading(&reading);
    if (!reading.prefix.size)
        entity->place = place_at(root->path, 1);
    else if (!map->mode_players.written.data)
        map->mode_players = entity_get(
            entity, arena_format(&entity->arena, "%smaxPlayers", reading.prefix.data).data);
    *root = (struct root){0};
}

static const struct node *last_block(const struct node *parent, const char *name) {
    const struct node *found = NULL;
    FOR_EACH_BLOCK (block, parent)
        found = slice_is(block->name, name) ? block : found;
    return found;
}

/* Entities have all sorts of names, so a spawn point is known by its visor. */
static bool read_spawn(const struct node *entity, struct spawn *spawn) {
    FOR_EACH_BLOCK (extender, entity) {
        if (!slice_is(extender->name, "extender") ||
            !slice_is(sdl_first_value(last_block(extender, "visor")), "SpawnPoint"))
            continue;
        struct sdl_values position = sdl_values_of(last_block(entity, "position"));
        struct slice x;
        struct slice z;
        bool is_placed = sdl_next_value(&position, &x) && sdl_next_value(&position, &z);
        *spawn = (struct spawn){sdl_first_value(last_block(extender, "team")),
                                sdl_first_value(last_block(extender, "name")),
                                is_placed ? sdl_read_number(x) : NULL_VALUE,
                                is_placed ? sdl_read_number(z) : NULL_VALUE, entity->line};
        return true;
    }
    return false;
}

/* The Editor saves entities in no fixed order, so slots go by team and name. */
static int compare_spawns(const void *left, const void *right) {
    const struct spawn *a = left;
    const struct spawn *b = right;
    int order = slice_compare_nocase(a->team, b->team);
    order = order ? order : (a->name.size > b->name.size) - (a->name.size < b->name.size);
    order = order ? order : slice_compare_nocase(a->name, b->name);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

void gem_read_mission(struct gem *gem, const struct root *root) {
    struct gem_map *map = map_of(gem, root->path);
    if (!map)
        return;
    VECTOR(struct spawn) spawns = {0};
    struct spawn spawn;
    FOR_EACH_BLOCK (mission, document_root(root->document))
        FOR_EACH_BLOCK (entity, mission)
            if (slice_is(entity->name, "entity") && read_spawn(entity, &spawn))
                loader_check(gem->loader, VECTOR_PUSH(spawns, spawn));
    VECTOR_SORT(spawns, compare_spawns);
    map->seats = spawns.count > map->seats ? spawns.count : map->seats;

    struct value schema = value_text(file_stem(root->path));
    ENTITY_ROW(&map->entity, map_schema, .schema = schema, .type = value_string("multiplayer"),
               .start_count = value_integer((int64_t)spawns.count), .file = value_text(root->path),
               .line = value_integer(1));
    for (size_t i = 0; i < spawns.count; i++) {
        spawn = spawns.items[i];
        add_start_position(&map->entity, root->path,
                           (struct start_position_row){
                               .schema = schema,
                               .slot = value_integer((int64_t)i),
                               .x = spawn.x,
                               .z = spawn.z,
                               .team = spawn.team.size ? value_text(spawn.team) : NULL_VALUE,
                               .line = value_integer(spawn.line)});
    }
    memory_free(spawns.items);
}

void gem_emit_maps(struct gem *gem) {
    for (size_t i = 0; i < gem->maps.count; i++) {
        struct gem_map *map = gem->maps.items[i];
        struct entity *entity = &map->entity;
        /* The map's own figure beats that of any one mode. */
        map->mode_players.key = SLICE("maxPlayers");
        if (map->mode_players.written.data && !entity_has(entity, "maxPlayers"))
            entity_set(entity, map->mode_players);
        struct slice players = entity_get(entity, "maxPlayers").written;
        ENTITY_ROW(entity, map, .name = value_text(entity->id), .players = value_text(players));
        loader_name(gem->loader, entity);
        check_seats(gem->loader, entity, players, map->seats);
        loader_emit(gem->loader, entity);
        for (size_t j = 0; j < map->infos.count; j++)
            gem_free_root(gem, &map->infos.items[j]);
        memory_free(map->infos.items);
    }
}
