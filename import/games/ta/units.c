/* A unit's effective values. */
#include "formats/tdf.h"
#include "games/ta/ta.h"

enum { USUAL_CLOAK_DISTANCE = 80, MOST_HIT_POINTS = 32767, MOST_YARD_CELLS = 16384 };

#define READ_AT_DISCOVERY                                                                          \
    "UnitName Name Description Side Objectname BuildCostMetal BuildCostEnergy Version Copyright"
#define YARD_CODES ".CGOYcfowy"

struct ta_category_row {
    struct value category;
};

struct slice ta_unit_property(struct slice path) {
    return slice_is(path, "EnglishName") || slice_is(path, "EnglishDescription")
               ? slice_after(path, strlen("English"))
               : path;
}

static bool yields_to_english(const struct ta_unit *unit, struct slice path) {
    return (slice_is(path, "Name") && ta_key(unit->document, unit->section, "EnglishName")) ||
           (slice_is(path, "Description") &&
            ta_key(unit->document, unit->section, "EnglishDescription"));
}

static void read_keys(struct ta *ta, struct ta_unit *unit) {
    struct entity *entity = &unit->entity;
    struct key_walk walk = KEY_WALK(entity, unit->document, unit->section, SLICE(""));
    while (key_walk_next(&walk)) {
        const struct node *key = walk.node;
        struct slice path = ta_unit_property(walk.path);
        if (!unit->has_statistics && !slice_is_one_of(path, READ_AT_DISCOVERY))
            entity_rule(entity, path, key->value, document_place(unit->document, key),
                        unit->on_statistics);
        else if (yields_to_english(unit, walk.path))
            entity_rule(entity, path, key->value, document_place(unit->document, key),
                        VERDICT_OF(&entity->arena, IGNORED, "english-first",
                                   "the game reads English%.*s in its place", WHOLE(path)));
        else
            ta_read_key(ta, entity, unit->document, key, path);
    }
}

/* Kingdoms has its weapons beside [UNITINFO]. The game reads nothing else there. */
static void rule_on_rest_of_file(struct ta *ta, struct ta_unit *unit) {
    FOR_EACH_CHILD (child, document_root(unit->document)) {
        bool is_section = child->kind == NODE_SECTION;
        if (child == unit->section || (is_section && ta_embedded_slot(ta, child->name)))
            continue;
        if (is_section && slice_is(child->name, "UNITINFO"))
            entity_rule_section(&unit->entity, unit->document, child, SLICE(""), SECTION_REPEATED);
        else
            ta_rule_child(&unit->entity, unit->document, child, SLICE(""),
                          VERDICT(IGNORED, "outside-unitinfo",
                                  "this is outside [UNITINFO], where the game does not look"));
    }
}

/* The game never reads the file a second time, so not even the defaults are applied. */
static void clear_statistics(struct entity *unit) {
    const struct kind *kind = unit->kind;
    for (size_t i = 0; i < kind->fields.count; i++) {
        const struct field *field = kind->fields.items[i];
        bool is_text = slice_starts_with(field->type_name, "text");
        if (!slice_is_one_of(field->key, READ_AT_DISCOVERY) &&
            !slice_is(field->type_name, "derived"))
            entity_override(unit, field->key.data, is_text ? value_string("") : value_integer(0),
                            FROM_ENGINE);
    }
}

/* One code for each cell: other bytes are skipped, and the last code fills what is left. */
static void expand_yard_map(struct ta *ta, struct entity *unit) {
    struct property yard = entity_get(unit, "YardMap");
    double width = entity_number(unit, "FootprintX");
    double area = width > 0 ? width * entity_number(unit, "FootprintZ") : 0;
    if (yard.provenance != FROM_FILE || area > MOST_YARD_CELLS)
        return;
    size_t cells = area > 0 && entity_number(unit, "BMcode") == 0 ? (size_t)area : 0;
    char *codes = arena_allocate(&unit->arena, cells + 1);
    if (!codes)
        return;

    size_t written = 0;
    for (size_t i = 0; i < yard.value.text.size; i++)
        if (strchr(YARD_CODES, yard.value.text.data[i]) && written++ < cells)
            codes[written - 1] = yard.value.text.data[i];
    for (size_t i = written; written > 0 && i < cells; i++)
        codes[i] = codes[i - 1];
    if (cells && written > cells)
        NOTE(ta->loader, "yard-map-cut", yard.place,
             "the footprint of %.*s has %zu cells, so the game drops the other %zu codes",
             BRIEF(unit->id), cells, written - cells);
    if (cells)
        entity_override(unit, "YardMap", value_string(codes), FROM_FILE);
    else
        ta_overrule(unit, "YardMap", value_string(""),
                    ENGINE_SETS("only a building with a footprint has a yard map"));
}

/* How far apart the names are written makes no difference to the game. */
static void close_up_categories(struct entity *unit, struct slice list) {
    char *names = list.size ? arena_allocate(&unit->arena, list.size + 1) : NULL;
    size_t size = 0;
    for (struct slice word; names && slice_next_word(&list, &word); size += word.size) {
        if (size)
            names[size++] = ' ';
        memcpy(names + size, word.data, word.size);
    }
    if (names)
        entity_override(unit, "Category", value_text((struct slice){names, size}), FROM_FILE);
}

static void add_categories(struct ta *ta, struct entity *unit) {
    struct property list = entity_get(unit, "Category");
    if (slice_find(list.value.text, ','))
        WARN(ta->loader, "category-comma", list.place,
             "the game splits the Category of %.*s at white space only, so a comma is part of a "
             "name",
             BRIEF(unit->id));
    if (slice_contains(list.value.text, "\xC2\xA0"))
        WARN(ta->loader, "category-space", list.place,
             "the game splits the Category of %.*s at plain spaces only, so a no-break space is "
             "part of a name",
             BRIEF(unit->id));
    struct name_map seen = {0};
    struct slice rest = list.value.text;
    struct slice word = SLICE("ALL");
    do {
        if (!name_map_add(&seen, word, unit))
            ENTITY_ROW(unit, ta_category, value_text(word));
    } while (slice_next_word(&rest, &word));
    loader_free_map(ta->loader, &seen);
    close_up_categories(unit, list.value.text);
}

static void read_statistics(struct ta *ta, struct ta_unit *unit) {
    struct entity *entity = &unit->entity;
    entity_default_from(entity, "CloakCostMoving", entity_value(entity, "CloakCost"), "CloakCost");
    struct value move_rate = value_number(2 * entity_number(entity, "MaxVelocity"));
    entity_default_from(entity, "MoveRate1", move_rate, "MaxVelocity");
    entity_default_from(entity, "MoveRate2", move_rate, "MaxVelocity");
    if (entity_number(entity, "CloakCost") > 0 && entity_number(entity, "MinCloakDistance") == 0)
        ta_overrule(
            entity, "MinCloakDistance", value_integer(USUAL_CLOAK_DISTANCE),
            ENGINE_SETS("the game's code sets this value where it is 0 and the unit can cloak"));

    ta_apply_movement(ta, entity);
    ta_apply_sound_class(ta, entity);
    ta_apply_corpse(ta, entity);
    expand_yard_map(ta, entity);
    ta_arm_unit(ta, unit);

    if (ta->kingdoms)
        return;
    if (entity_number(entity, "MaxDamage") > MOST_HIT_POINTS)
        WARN(ta->loader, "hit-points-overflow", entity_get(entity, "MaxDamage").place,
             "the game tracks health in 16 bits, so that of %.*s goes wrong above %d",
             BRIEF(entity->id), MOST_HIT_POINTS);
    double power = entity_number(entity, "WorkerTime");
    if (entity_number(entity, "Builder") != 0 && power > 0 && power < TICKS_PER_SECOND)
        WARN(ta->loader, "builder-too-weak", entity_get(entity, "WorkerTime").place,
             "the game divides WorkerTime by 30 and drops the rest, so %.*s builds nothing",
             BRIEF(entity->id));
}

void ta_read_units(struct ta *ta) {
    for (size_t i = 0; i < ta->units.count; i++) {
        struct ta_unit *unit = ta->units.items[i];
        struct entity *entity = &unit->entity;
        read_keys(ta, unit);
        rule_on_rest_of_file(ta, unit);
        if (unit->has_statistics)
            read_statistics(ta, unit);
        else
            clear_statistics(entity);
        entity_default(entity, "Objectname", value_text(entity->id));
        add_categories(ta, entity);
    }
}

static const char *kind_of(const struct entity *unit) {
    if (entity_number(unit, "BMcode") == 0)
        return "building";
    if (entity_number(unit, "CanFly") != 0)
        return "aircraft";
    if (entity_number(unit, "CanHover") != 0)
        return "hovercraft";
    return entity_number(unit, "MinWaterDepth") > 0 ? "ship" : "ground";
}

static struct value side_of(struct ta *ta, struct entity *unit) {
    struct property side = entity_get(unit, "Side");
    struct slice written = side.value.text;
    if (written.size == 0)
        return NULL_VALUE;
    const char *name = name_map_get(&ta->side_names, written);
    /* In Kingdoms it may be the side's prefix. */
    if (name && ta->kingdoms)
        entity_link(unit, side.key, slice_of(name), FOUND);
    else if (name && !slice_equal(written, slice_of(name)))
        WARN(ta->loader, "side-case", side.place,
             "the computer player compares Side exactly, so to it %.*s is not %s", BRIEF(written),
             name);
    return name ? value_string(name) : side.value;
}

/* NULL where the key is only the other game's, even if it is written. */
static struct value known_value(const struct entity *unit, const char *key) {
    return kind_field(unit->kind, slice_of(key)) ? entity_value(unit, key) : NULL_VALUE;
}

static void emit_unit(struct ta *ta, struct ta_unit *unit) {
    struct entity *entity = &unit->entity;
    struct value side = side_of(ta, entity);
    struct value buildable = ta->commanders.count ? value_integer(unit->buildable) : NULL_VALUE;
    if (ta->commanders.count)
        entity_derive(entity, "buildable", buildable, unit->buildable_inputs);

    const char *kind = kind_of(entity);
    struct value armor = known_value(entity, "DamageCategory");
    armor = armor.text.size ? armor : NULL_VALUE;
    ENTITY_INSTALL_ROW(entity, unit_listing, value_text(entity->id), value_string(""));
    ENTITY_ROW(entity, unit, .name = entity_value(entity, "Name"), .kind = value_string(kind),
               .side = side, .default_roster = value_integer(1),
               .hit_points = entity_value(entity, "MaxDamage"), .armor = armor,
               .cost = entity_value(entity, ta->kingdoms ? "BuildCost" : "BuildCostMetal"),
               .cost_energy = known_value(entity, "BuildCostEnergy"),
               .build_time = entity_value(entity, "BuildTime"),
               .speed = value_real(tdf_real(entity_get(entity, "MaxVelocity").written)),
               .sight = entity_value(entity, "SightDistance"), .dps = entity_value(entity, "dps"),
               .range = entity_value(entity, "range"), .buildable = buildable,
               .target_class = value_string(strcmp(kind, "aircraft") == 0 ? "air" : "ground"),
               .damage_name = ta->kingdoms ? armor : value_text(entity->id),
               .is_immune = value_integer(0));
    if (side.type != VALUE_NULL)
        ENTITY_ROW(entity, unit_side, side);
    loader_emit(ta->loader, entity);
    memory_free(unit->menu.items);
}

void ta_emit_units(struct ta *ta) {
    for (size_t i = 0; i < ta->units.count; i++)
        emit_unit(ta, ta->units.items[i]);
}
