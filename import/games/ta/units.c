/* A unit's effective values. */
#include "formats/tdf.h"
#include "games/ta/ta.h"

enum { USUAL_CLOAK_DISTANCE = 80, MOST_HIT_POINTS = 32767, MOST_YARD_CELLS = 16384 };

#define READ_AT_DISCOVERY "UnitName Name Description Side Objectname BuildCostMetal BuildCostEnergy"
#define YARD_CODES ".CGOYcfowy"

struct ta_category_row {
    struct value category;
};

/* The game never reads the file a second time, so not even the defaults are applied. */
static void read_without_statistics(struct ta *ta, struct ta_unit *unit) {
    const struct kind *kind = unit->entity.kind;
    for (size_t i = 0; i < kind->fields.count; i++) {
        const struct field *field = kind->fields.items[i];
        const char *key = field->key.data;
        if (slice_is_one_of(field->key, READ_AT_DISCOVERY))
            ta_read_field(ta, &unit->entity, key, unit->document,
                          ta_key(unit->document, unit->section, key));
        else if (!slice_is(field->type_name, "derived"))
            entity_override(&unit->entity, key,
                            field->default_value.type == VALUE_TEXT ? value_string("")
                                                                    : value_integer(0),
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
             "the footprint has %zu cells, so the game drops the other %zu codes", cells,
             written - cells);
    entity_override(unit, "YardMap", value_string(codes), cells ? FROM_FILE : FROM_ENGINE);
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
             "the game splits Category at white space only, so a comma is part of a name");
    if (slice_contains(list.value.text, "\xC2\xA0"))
        WARN(
            ta->loader, "category-space", list.place,
            "the game splits Category at plain spaces only, so a no-break space is part of a name");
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
    ta_read_fields(ta, entity, unit->document, unit->section);
    entity_default_from(entity, "CloakCostMoving", entity_value(entity, "CloakCost"), "CloakCost");
    struct value move_rate = value_number(2 * entity_number(entity, "MaxVelocity"));
    entity_default_from(entity, "MoveRate1", move_rate, "MaxVelocity");
    entity_default_from(entity, "MoveRate2", move_rate, "MaxVelocity");
    if (entity_number(entity, "CloakCost") > 0 && entity_number(entity, "MinCloakDistance") == 0)
        entity_override(entity, "MinCloakDistance", value_integer(USUAL_CLOAK_DISTANCE),
                        FROM_ENGINE);

    ta_apply_movement(ta, entity);
    ta_apply_sound_class(ta, entity);
    ta_apply_corpse(ta, entity);
    expand_yard_map(ta, entity);
    ta_arm_unit(ta, unit);

    if (ta->kingdoms)
        return;
    if (entity_number(entity, "MaxDamage") > MOST_HIT_POINTS)
        WARN(ta->loader, "hit-points-overflow", entity_get(entity, "MaxDamage").place,
             "the game tracks health in 16 bits, so it goes wrong above %d", MOST_HIT_POINTS);
    double power = entity_number(entity, "WorkerTime");
    if (entity_number(entity, "Builder") != 0 && power > 0 && power < TICKS_PER_SECOND)
        WARN(ta->loader, "builder-too-weak", entity_get(entity, "WorkerTime").place,
             "the game divides WorkerTime by 30 and drops the rest, so this unit builds nothing");
}

void ta_read_units(struct ta *ta) {
    for (size_t i = 0; i < ta->units.count; i++) {
        struct ta_unit *unit = ta->units.items[i];
        struct entity *entity = &unit->entity;
        if (unit->has_statistics)
            read_statistics(ta, unit);
        else
            read_without_statistics(ta, unit);
        ta_read_field(ta, entity, "Name", unit->document,
                      ta_key(unit->document, unit->section, "EnglishName"));
        ta_read_field(ta, entity, "Description", unit->document,
                      ta_key(unit->document, unit->section, "EnglishDescription"));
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

static struct value side_of(struct ta *ta, const struct entity *unit) {
    struct property side = entity_get(unit, "Side");
    struct slice written = side.value.text;
    if (written.size == 0)
        return NULL_VALUE;
    const char *name = name_map_get(&ta->side_names, written);
    if (!name && ta->side_names.count)
        NOTE(ta->loader, "unknown-side", side.place, "no side is called %.*s", BRIEF(written));
    else if (name && !ta->kingdoms && !slice_equal(written, slice_of(name)))
        WARN(ta->loader, "side-case", side.place,
             "the computer player compares Side exactly, so to it %.*s is not %s", BRIEF(written),
             name);
    return name ? value_string(name) : side.value;
}

static struct value text_or_null(const struct entity *unit, const char *key) {
    return entity_text(unit, key).size ? entity_value(unit, key) : NULL_VALUE;
}

static void emit_unit(struct ta *ta, struct ta_unit *unit) {
    struct entity *entity = &unit->entity;
    struct value side = side_of(ta, entity);
    struct value buildable = ta->commanders.count ? value_integer(unit->buildable) : NULL_VALUE;
    if (ta->commanders.count)
        entity_derive(entity, "buildable", buildable, unit->buildable_inputs);

    ENTITY_INSTALL_ROW(entity, unit_listing, value_text(entity->id), value_string(""));
    ENTITY_ROW(entity, unit, .name = entity_value(entity, "Name"),
               .kind = value_string(kind_of(entity)), .side = side,
               .default_roster = value_integer(1), .hit_points = entity_value(entity, "MaxDamage"),
               .armor = text_or_null(entity, "DamageCategory"),
               .cost = entity_value(entity, ta->kingdoms ? "BuildCost" : "BuildCostMetal"),
               .cost_energy = entity_value(entity, "BuildCostEnergy"),
               .build_time = entity_value(entity, "BuildTime"),
               .speed = value_real(tdf_real(entity_get(entity, "MaxVelocity").written)),
               .sight = entity_value(entity, "SightDistance"), .dps = entity_value(entity, "dps"),
               .range = entity_value(entity, "range"), .buildable = buildable);
    if (side.type != VALUE_NULL)
        ENTITY_ROW(entity, unit_side, side);
    loader_emit(ta->loader, entity);
    memory_free(unit->menu.items);
}

void ta_emit_units(struct ta *ta) {
    for (size_t i = 0; i < ta->units.count; i++)
        emit_unit(ta, ta->units.items[i]);
}
