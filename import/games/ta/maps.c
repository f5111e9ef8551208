/* Maps: their settings, their schemas, and which schema the game picks. */
#include "base/file_name.h"
#include "games/ta/placements.h"
#include "model/start_positions.h"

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
    struct entity entity;
    VECTOR(struct candidate) schemas;
    size_t seats; /* the most that any multiplayer schema has */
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
             "the game cannot start %.*s: no schema is Easy, Medium or Hard, or Network 1 to 4 "
             "with a start position",
             BRIEF(map->entity.id));
}

static void settle_meteors(const struct entity *usual, struct entity *schema) {
    bool complete = true;
    for (size_t i = 1; i < COUNT_OF(meteor_keys); i++)
        complete &= entity_number(schema, meteor_keys[i]) != 0;
    if (complete || !usual->kind || entity_text(schema, "MeteorWeapon").size == 0)
        return;
    const struct inputs *donor =
        inputs_add(&schema->arena, NULL, usual->kind->name, usual->id, SAME_KEY);
    for (size_t i = 0; i < COUNT_OF(meteor_keys); i++) {
        struct property property = entity_get(usual, meteor_keys[i]);
        property.provenance = INHERITED;
        property.inputs = donor;
        entity_replace(
            schema, property,
            VERDICT(OVERRIDDEN, "usual-meteors",
                    "one of the meteor numbers is 0, so meteor.tdf gives all five keys"));
    }
}

static void settle_profile(const struct ta *ta, struct entity *schema) {
    struct slice profile = entity_text(schema, "aiprofile");
    if (profile.size == 0)
        ta_overrule(schema, "aiprofile", value_string("default"),
                    ENGINE_SETS("the game's code sets this value where it is empty"));
    /* A game that is patched to read other folders may have renamed ai/ too. */
    else if (ta->loader->install->folders.count)
        entity_link(schema, SLICE("aiprofile"), file_stem(profile), UNKNOWABLE);
}

static void load_schema(struct map *map, const struct document *document,
                        const struct node *section) {
    struct ta *ta = map->ta;
    size_t number = map->schemas.count;
    struct slice id = arena_format(&map->entity.arena, "%.*s/%zu", WHOLE(map->entity.id), number);
    struct entity schema = ta_entity(ta, "schema", id, document, section);
    FOR_EACH_CHILD (child, section)
        if (!ta_is_placement_list(child))
            ta_read_child(ta, &schema, document, child, SLICE(""));
    settle_profile(ta, &schema);
    settle_meteors(&ta->usual_meteors, &schema);
    struct start_count starts = ta_read_placements(
        ta, (struct ta_schema){&map->entity, &schema, document, section, number});

    struct slice type = entity_text(&schema, "Type");
    if (slice_starts_with(type, "Network") && starts.slots > map->seats)
        map->seats = starts.slots;
    struct candidate candidate = {EASY, starts.entries};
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
             "the game never picks %.*s, a Network schema that has no start position", BRIEF(id));

    loader_check(ta->loader, VECTOR_PUSH(map->schemas, candidate));
    ENTITY_ROW(&map->entity, map_schema, .schema = value_integer((int64_t)number),
               .type = value_text(type), .start_count = value_integer((int64_t)candidate.starts),
               DEFINED_AT(schema.place));
    loader_emit(ta->loader, &schema);
}

static bool is_schema(const struct ta *ta, const struct node *node) {
    return node->kind == NODE_SECTION && (slice_starts_with(node->name, "Schema") ||
                                          (ta->kingdoms && slice_is(node->name, "Map Data")));
}

/* It goes by the number in its heading. */
static void rule_schema(struct ta *ta, const struct document *document, const struct node *section,
                        struct verdict verdict) {
    struct entity lost = ta_entity(ta, "schema", NO_SLICE, document, section);
    struct slice number = slice_starts_with(section->name, "Schema")
                              ? slice_trim(slice_after(section->name, strlen("Schema")))
                              : SLICE("0");
    lost.id = arena_join_path(&lost.arena, file_stem(document->file), number);
    entity_rule(&lost, NO_SLICE, NO_SLICE, lost.place, verdict);
    FOR_EACH_CHILD (child, section) {
        if (ta_is_placement_list(child))
            ta_rule_placement_list(&lost, document, child, verdict);
        else
            ta_rule_child(&lost, document, child, SLICE(""), verdict);
    }
    loader_emit_rulings(ta->loader, &lost);
}

static void load_schemas(struct map *map, const struct document *document,
                         const struct node *header) {
    struct ta *ta = map->ta;
    const struct node *section =
        ta->kingdoms ? ta_section(ta, document, header, SLICE("Map Data")) : NULL;
    if (section) {
        load_schema(map, document, section);
        FOR_EACH_SECTION (other, header)
            if (other != section && is_schema(ta, other))
                rule_schema(ta, document, other,
                            VERDICT(IGNORED, "schema-not-read",
                                    "the first [Map Data] is the only schema that is read"));
        return;
    }
    size_t count = 0;
    for (; (section = ta_numbered(document, header, NODE_SECTION, "Schema ", count)); count++)
        load_schema(map, document, section);
    FOR_EACH_SECTION (other, header)
        if (is_schema(ta, other) && !ta_probe_finds(other, "Schema ", 0, count))
            rule_schema(ta, document, other,
                        DISMISS(ta, "schema-not-read", document_place(document, other),
                                "in %.*s the game does not read this [%.*s]: it takes the first "
                                "section of each exact name "
                                "from [Schema 0] on, and stops at the missing [Schema %zu]",
                                BRIEF(map->entity.id), BRIEF(other->name), count));
}

static void rule_header(struct ta *ta, const struct document *document, const struct node *header,
                        struct verdict verdict) {
    struct entity lost = ta_entity(ta, "map", file_stem(document->file), document, header);
    entity_rule(&lost, NO_SLICE, NO_SLICE, lost.place, verdict);
    FOR_EACH_CHILD (child, header) {
        if (is_schema(ta, child))
            rule_schema(ta, document, child, verdict);
        else
            ta_rule_child(&lost, document, child, SLICE(""), verdict);
    }
    loader_emit_rulings(ta->loader, &lost);
}

void ta_rule_map(struct ta *ta, const struct document *document, struct verdict verdict) {
    const struct node *header =
        document_find(document, document_root(document), NODE_SECTION, SLICE("GlobalHeader"));
    if (header)
        rule_header(ta, document, header, verdict);
    else
        ta_rule_file(ta, "map", file_stem(document->file), document->file, verdict);
}

static void replace_negative(struct entity *map, const char *key, double usual) {
    if (entity_number(map, key) < 0)
        ta_overrule(map, key, value_number(usual),
                    ENGINE_SETS("the game's code sets this value where it is negative"));
}

static void load_map(struct ta *ta, const struct document *document) {
    struct slice id = file_stem(document->file);
    const struct node *header = ta_top_section(ta, document, "GlobalHeader");
    if (!header) {
        ta_rule_map(ta, document,
                    DISMISS(ta, "missing-map-header", place_at(document->file, 1),
                            "%.*s has no [GlobalHeader], so the game does not list this map",
                            BRIEF(id)));
        return;
    }
    FOR_EACH_SECTION (other, document_root(document))
        if (other != header && slice_is(other->name, "GlobalHeader"))
            rule_header(ta, document, other, SECTION_REPEATED);
    struct map map = {.ta = ta, .entity = ta_entity(ta, "map", id, document, header)};
    struct entity *entity = &map.entity;
    FOR_EACH_CHILD (child, header)
        if (!is_schema(ta, child))
            ta_read_child(ta, entity, document, child, SLICE(""));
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
    check_seats(ta->loader, entity, players, map.seats);
    loader_emit(ta->loader, entity);
    memory_free(map.schemas.items);
}

void ta_load_maps(struct ta *ta) {
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MAP, file));) {
        const struct document *document = ta_open(ta, file);
        if (document)
            load_map(ta, document);
        loader_close(ta->loader, file);
    }
}
