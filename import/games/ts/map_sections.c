/* A map's sections as its properties. Each key is one, under its heading, but a long list of what
 * the map places or scripts is one property as a whole. */
#include "base/hash.h"
#include "games/ts/ts.h"
#include "model/written.h"

#define WAYPOINTS "Waypoints"

/* Each line of these names a section, which counts as part of the list. */
#define LISTS_OF_SECTIONS "TaskForces,ScriptTypes,TeamTypes"

bool ts_is_summarised(struct slice heading) {
    return is_one_of_headings(
        heading, LISTS_OF_SECTIONS
        "," WAYPOINTS ",Structures,Units,Infantry,Aircraft,Terrain,Smudge,Tubes,CellTags,Tags,"
        "Triggers,Events,Actions,AITriggerTypes,AITriggerTypesEnable,VariableNames,IsoMapPack5,"
        "OverlayPack,OverlayDataPack,PreviewPack,Digest");
}

/* Fills `members` with the headings of the teams, task forces and scripts. */
static void find_members(const struct document *document, struct name_map *members) {
    for (struct slice rest = SLICE(LISTS_OF_SECTIONS), name; slice_split(&rest, ',', &name);)
        FOR_EACH_KEY (key, document_find(document, document_root(document), NODE_SECTION, name))
            name_map_add(members, key->value, key);
}

static uint64_t hash_line(const struct node *key, uint64_t hash) {
    return hash_name(key->value, false, hash_name(key->name, false, hash));
}

static void summarise_with_members(struct entity *map, const struct document *document,
                                   const struct node *list, const struct name_map *members) {
    size_t count = 0;
    uint64_t hash = 0;
    FOR_EACH_KEY (line, list) {
        count++;
        hash = hash_line(line, hash);
        /* One that is listed again is counted where it comes first. */
        if (name_map_get(members, line->value) == line)
            FOR_EACH_KEY (
                key, document_find(document, document_root(document), NODE_SECTION, line->value))
                hash = hash_line(key, hash);
    }
    entity_set_summary(map, list->name, place_at(document->file, list->line), count, hash);
}

void ts_summarise_waypoints(struct entity *map, const struct document *document) {
    const struct node *waypoints = top_section(document, WAYPOINTS);
    size_t count = 0;
    uint64_t sum = 0;
    FOR_EACH_KEY (key, waypoints) {
        if (key->name.size == 1 &&
            entity_find(map, arena_join_path(&map->arena, SLICE("start/0"), key->name)))
            continue;
        count++;
        sum += hash_line(key, 0);
    }
    if (count)
        entity_set_summary(map, waypoints->name, place_at(document->file, waypoints->line), count,
                           sum);
}

void ts_read_prefixed(struct ts *ts, struct entity *entity, const struct document *document,
                      const struct node *section, struct slice prefix) {
    struct entries *entries = &ts->entries;
    entries_read(ts->loader, document, section, entries);
    for (size_t i = 0; i < entries->count + entries->beaten.count; i++) {
        struct entry *entry = i < entries->count ? &entries->items[i]
                                                 : &entries->beaten.items[i - entries->count].entry;
        entry->key = arena_join_path(&entity->arena, prefix, ts_key_of(&entity->arena, entry));
    }
    ts_read_fields(ts, entity, NULL);
}

void ts_read_map_sections(struct ts *ts, struct entity *map, const struct document *document) {
    struct name_map members = {.exact = true};
    find_members(document, &members);
    FOR_EACH_SECTION (section, document_root(document)) {
        if (is_one_of_headings(section->name, LISTS_OF_SECTIONS))
            summarise_with_members(map, document, section, &members);
        else if (!ts_is_summarised(section->name) && !name_map_get(&members, section->name))
            ts_read_prefixed(ts, map, document, section, section->name);
        else if (ts_is_summarised(section->name) && !slice_is(section->name, WAYPOINTS))
            entity_summarise_section(map, document, section, section->name);
    }
    loader_free_map(ts->loader, &members);
}

void ts_rule_map_sections(struct ts *ts, struct entity *map, const struct document *document,
                          struct verdict verdict) {
    struct name_map members = {.exact = true};
    find_members(document, &members);
    FOR_EACH_SECTION (section, document_root(document))
        if (!ts_is_summarised(section->name) && !name_map_get(&members, section->name))
            FOR_EACH_CHILD (key, section)
                entity_rule(map, arena_join_path(&map->arena, section->name, key->name), key->value,
                            document_place(document, key), verdict);
    loader_free_map(ts->loader, &members);
}
