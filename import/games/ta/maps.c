/* Maps: their settings, their schemas, and which schema the game picks. */
#include "base/file_name.h"
#include "games/ta/placements.h"

enum { MOST_PLAYERS = 10 };

enum schema_type { EASY, MEDIUM, HARD, NETWORK_1, NETWORK_2, NETWORK_3, NETWORK_4, OTHER_TYPE };

static const char *const type_names[] = {"Easy",      "Medium",    "Hard",     "Network 1",
                                         "Network 2", "Network 3", "Network 4"};

static const char *const meteor_keys[] = {"MeteorWeapon", "MeteorRadius", "MeteorDensity",
                                          "MeteorDuration", "MeteorInterval"};

struct candidate {
    enum schema_type type;
    size_t starts;
};

struct map {
    struct ta *ta;
    const struct entity *usual_meteors; /* NULL without meteor.tdf */
    struct entity entity;
    VECTOR(struct candidate) schemas;
};

static void add_choice(struct map *map, struct value choice, const struct candidate *schema) {
    ENTITY_ROW(&map->entity, schema_choice, choice, value_integer(schema - map->schemas.items));
}

/* Going through the types in order: the last exact fit, or else the first with the most. */
static const struct candidate *choose_for_players(const struct map *map, size_t players) {
    const struct candidate *exact = NULL;
    const struct candidate *largest = NULL;
    for (enum schema_type type = NETWORK_1; type <= NETWORK_4; type++) {
        for (size_t i = 0; i < map->schemas.count; i++) {
            const struct candidate *schema = &map->schemas.items[i];
            if (schema->type != type || schema->starts == 0)
                continue;
            exact = schema->starts == players ? schema : exact;
            largest = !largest || schema->starts > largest->starts ? schema : largest;
        }
    }
    return exact ? exact : largest;
}

static const struct candidate *choose_for_difficulty(const struct map *map,
                                                     enum schema_type wanted) {
    static const enum schema_type fallbacks[][3] = {[EASY] = {EASY, MEDIUM, HARD},
                                                    [MEDIUM] = {MEDIUM, EASY, HARD},
                                                    [HARD] = {HARD, MEDIUM, EASY}};
    for (size_t attempt = 0; attempt < COUNT_OF(fallbacks[0]); attempt++)
        for (size_t i = 0; i < map->schemas.count; i++)
            if (map->schemas.items[i].type == fallbacks[wanted][attempt])
                return &map->schemas.items[i];
    return NULL;
}

static void add_choices(struct map *map) {
    bool playable = false;
    const struct candidate *schema;
    for (size_t players = 1; players <= MOST_PLAYERS && (schema = choose_for_players(map, players));
         players++, playable = true)
        add_choice(map, value_integer((int64_t)players), schema);
    for (enum schema_type type = EASY; type <= HARD && (schema = choose_for_difficulty(map, type));
         type++, playable = true)
        add_choice(map, value_string(type_names[type]), schema);
    if (!playable)
        WARN(map->ta->loader, "map-unplayable", map->entity.place,
             "the game cannot start this map: no schema is Easy, Medium or Hard, or Network 1 to 4 "
             "with a start position");
}

static void settle_meteors(const struct map *map, struct entity *schema) {
    bool complete = true;
    for (size_t i = 1; i < COUNT_OF(meteor_keys); i++)
        complete &= entity_number(schema, meteor_keys[i]) != 0;
    if (complete || !map->usual_meteors || entity_text(schema, "MeteorWeapon").size == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(meteor_keys); i++) {
        struct property usual = entity_get(map->usual_meteors, meteor_keys[i]);
        usual.provenance = INHERITED;
        entity_set(schema, usual);
    }
}

static void load_schema(struct map *map, const struct document *document,
                        const struct node *section) {
    struct ta *ta = map->ta;
    struct ta_schema placed = {document, section, map->schemas.count};
    struct slice id =
        arena_format(&map->entity.arena, "%.*s/%zu", WHOLE(map->entity.id), placed.number);
    struct entity schema = ta_entity(ta, "schema", id, document, section);
    ta_read_fields(ta, &schema, document, section);
    if (entity_has(&schema, "aiprofile") && entity_text(&schema, "aiprofile").size == 0)
        entity_override(&schema, "aiprofile", value_string("default"), FROM_ENGINE);
    settle_meteors(map, &schema);

    struct slice type = entity_text(&schema, "Type");
    struct candidate candidate = {EASY, ta_add_start_positions(ta, &map->entity, placed)};
    while (candidate.type < OTHER_TYPE && !slice_is(type, type_names[candidate.type]))
        candidate.type++;
    if (ta->kingdoms && candidate.type == OTHER_TYPE)
        candidate.type = NETWORK_1;
    if (candidate.type == OTHER_TYPE)
        WARN(ta->loader, "schema-type", schema.place,
             "the game never picks a schema of Type '%.*s'; it knows Network 1 to Network 4, Easy, "
             "Medium and Hard",
             BRIEF(type));
    else if (candidate.type >= NETWORK_1 && candidate.starts == 0 && !ta->kingdoms)
        WARN(ta->loader, "schema-without-starts", schema.place,
             "the game never picks a Network schema that has no start position");

    loader_check(ta->loader, VECTOR_PUSH(map->schemas, candidate));
    ta_add_placed_features(ta, &map->entity, placed);
    ENTITY_ROW(&map->entity, map_schema, .schema = value_integer((int64_t)placed.number),
               .type = value_text(type), .start_count = value_integer((int64_t)candidate.starts),
               DEFINED_AT(schema.place));
    loader_emit(ta->loader, &schema);
}

static void load_schemas(struct map *map, const struct document *document,
                         const struct node *header) {
    const struct node *section =
        map->ta->kingdoms ? ta_section(map->ta, document, header, SLICE("Map Data")) : NULL;
    if (section) {
        load_schema(map, document, section);
        return;
    }
    size_t count = 0;
    for (; (section = ta_numbered(document, header, NODE_SECTION, "Schema ", count)); count++)
        load_schema(map, document, section);
    FOR_EACH_SECTION (other, header)
        if (slice_starts_with(other->name, "Schema") && !ta_probe_finds(other, "Schema ", 0, count))
            WARN(
                map->ta->loader, "schema-not-read", document_place(document, other),
                "the game does not read this [%.*s]: it takes the first section of each exact name "
                "from [Schema 0] on, and stops at the missing [Schema %zu]",
                BRIEF(other->name), count);
}

static void replace_negative(struct entity *map, const char *key, double usual) {
    if (entity_number(map, key) < 0)
        entity_override(map, key, value_number(usual), FROM_ENGINE);
}

static void load_map(struct ta *ta, const struct document *document,
                     const struct entity *usual_meteors) {
    const struct node *header = ta_top_section(ta, document, "GlobalHeader");
    if (!header) {
        WARN(ta->loader, "missing-map-header", place_at(document->file, 1),
             "there is no [GlobalHeader], so the game does not list this map");
        return;
    }
    struct map map = {.ta = ta,
                      .usual_meteors = usual_meteors,
                      .entity = ta_entity(ta, "map", file_stem(document->file), document, header)};
    struct entity *entity = &map.entity;
    ta_read_fields(ta, entity, document, header);
    replace_negative(entity, "minwindspeed", 100);
    replace_negative(entity, "maxwindspeed", 2000);
    replace_negative(entity, "gravity", 112);
    replace_negative(entity, "tidalstrength", 0.5);

    struct slice title = entity_text(entity, "missionname");
    struct slice players = entity_text(entity, "numplayers");
    ENTITY_ROW(entity, map, .name = value_text(title.size ? title : entity->id),
               .description = entity_value(entity, "missiondescription"),
               .players = players.size ? value_text(players) : NULL_VALUE);
    load_schemas(&map, document, header);
    add_choices(&map);
    loader_emit(ta->loader, entity);
    memory_free(map.schemas.items);
}

void ta_load_maps(struct ta *ta) {
    const struct document *meteors =
        loader_open(ta->loader, ta_find_file(ta, "gamedata", SLICE("meteor.tdf")));
    const struct node *section = ta_top_section(ta, meteors, "Default");
    struct entity usual_meteors = {.kind = dictionary_kind(ta->loader->dictionary, "schema")};
    ta_read_fields(ta, &usual_meteors, meteors, section);

    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MAP, file));) {
        const struct document *document = loader_open(ta->loader, file);
        if (document)
            load_map(ta, document, section ? &usual_meteors : NULL);
        loader_close(ta->loader, file);
    }
    loader_check(ta->loader, !usual_meteors.arena.out_of_memory);
    entity_free(&usual_meteors);
}
