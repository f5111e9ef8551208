/* Multiplayer maps. Each is a folder, and each mission in it is one of its schemas. */
#include "base/file_name.h"
#include "games/gem/gem.h"
#include "model/start_positions.h"

struct gem_map {
    struct entity entity;
    struct settings settings;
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

/* The map's own figure beats that of any one mode. */
void gem_read_map_info(struct gem *gem, const struct root *root) {
    struct gem_map *map = map_of(gem, root->path);
    bool is_main = slice_is(file_name(root->path), "map.info");
    if (!map || (!is_main && map->settings.list.count))
        return;
    if (is_main)
        map->entity.place = place_at(root->path, 1);
    FOR_EACH_BLOCK (outer, document_root(root->document))
        FOR_EACH_BLOCK (block, outer)
            gem_read_field(gem, root, block, map->entity.kind, NO_SLICE, &map->settings);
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
        gem_apply_settings(&map->entity, &map->settings);
        ENTITY_ROW(&map->entity, map, .name = value_text(map->entity.id),
                   .players = value_text(entity_get(&map->entity, "maxPlayers").written));
        loader_emit(gem->loader, &map->entity);
        settings_free(gem, &map->settings);
    }
}
