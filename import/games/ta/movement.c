/* Movement classes, and the footprint and terrain limits that units take from them. */
#include "games/ta/ta.h"

enum { CLASS_SLOTS = 32 };

struct ta_movement_class_row {
    struct value number, footprint_x, footprint_z, max_slope, max_water_slope, min_water_depth,
        max_water_depth;
};

static const char *const class_keys[] = {"FootprintX",    "FootprintZ",   "MaxWaterDepth",
                                         "MinWaterDepth", "MaxSlope",     "MaxWaterSlope",
                                         "BadSlope",      "BadWaterSlope"};

static void default_to_half(struct entity *entity, const char *key, const char *maximum) {
    entity_default_from(entity, key, value_integer(entity_value(entity, maximum).integer / 2),
                        maximum);
}

static void cap(struct entity *entity, const char *key, const char *maximum) {
    if (entity_number(entity, key) <= entity_number(entity, maximum))
        return;
    ta_overrule(entity, key, entity_value(entity, maximum),
                VERDICT_OF(&entity->arena, OVERRIDDEN, "engine-sets",
                           "the game's code caps this value at %s", maximum));
    entity_depends(entity, key, entity_own_keys(entity, maximum));
}

/* The order matters: the halves are taken before the caps. */
static void settle_slopes(struct entity *entity) {
    default_to_half(entity, "BadSlope", "MaxSlope");
    default_to_half(entity, "BadWaterSlope", "MaxWaterSlope");
    cap(entity, "MaxSlope", "MaxWaterSlope");
    cap(entity, "BadSlope", "MaxSlope");
    cap(entity, "BadWaterSlope", "MaxWaterSlope");
}

void ta_rule_movement_class(struct ta *ta, const struct document *document,
                            const struct node *section, struct verdict verdict) {
    ta_rule_section(ta, "movement_class", ta_text(document, section, "Name", section->name),
                    document, section, verdict);
}

static void load_class(struct ta *ta, const struct document *document, const struct node *section,
                       int number) {
    struct entity *class = loader_allocate(ta->loader, sizeof *class);
    if (!class || !loader_check(ta->loader, VECTOR_PUSH(ta->movement_classes, class)))
        return;
    *class = ta_entity(ta, "movement_class", section->name, document, section);
    ta_read_section(ta, class, document, section, SLICE(""));
    settle_slopes(class);
    ENTITY_ROW(class, ta_movement_class, .number = value_integer(number),
               .footprint_x = entity_value(class, "FootprintX"),
               .footprint_z = entity_value(class, "FootprintZ"),
               .max_slope = entity_value(class, "MaxSlope"),
               .max_water_slope = entity_value(class, "MaxWaterSlope"),
               .min_water_depth = entity_value(class, "MinWaterDepth"),
               .max_water_depth = entity_value(class, "MaxWaterDepth"));

    if (!ta_take_id(ta, class, "Name"))
        return;
    const struct entity *lower = name_map_add(&ta->movement_class_by_name, class->id, class);
    if (lower)
        ta_rule_movement_class(ta, document, section,
                               DISMISS(ta, "class-name-repeated", class->place,
                                       "the class on line %u has a lower number and is also called "
                                       "%.*s, so units get that "
                                       "one",
                                       lower->place.line, BRIEF(class->id)));
}

void ta_load_movement_classes(struct ta *ta) {
    const struct document *document = ta_open_required(ta, "moveinfo.tdf");
    if (!document) {
        ta_doubt(ta, "movement_class");
        return;
    }
    const struct node *root = document_root(document);
    for (int number = 0; number < CLASS_SLOTS; number++) {
        const struct node *section =
            ta_numbered(document, root, NODE_SECTION, "CLASS", (size_t)number);
        if (section)
            load_class(ta, document, section, number);
    }
    FOR_EACH_SECTION (section, root)
        if (!ta_probe_finds(section, "CLASS", 0, CLASS_SLOTS))
            ta_rule_movement_class(
                ta, document, section,
                DISMISS(
                    ta, "class-not-read", document_place(document, section),
                    "the game reads one section each of [CLASS0] to [CLASS31], and not this [%.*s]",
                    BRIEF(section->name)));
}

static void inherit(struct ta *ta, struct entity *unit, const struct entity *class) {
    bool reported = false;
    const struct inputs *donor = inputs_add(&unit->arena, entity_own_keys(unit, "MovementClass"),
                                            class->kind->name, class->id, SAME_KEY);
    struct verdict on_own =
        VERDICT_OF(&unit->arena, OVERRIDDEN, "class-overrides",
                   "the movement class %.*s wins over the unit's own value", BRIEF(class->id));
    for (size_t i = 0; i < COUNT_OF(class_keys); i++) {
        struct property own = entity_get(unit, class_keys[i]);
        struct property inherited = entity_get(class, class_keys[i]);
        if (!reported && own.provenance == FROM_FILE &&
            own.value.integer != inherited.value.integer) {
            NOTE(ta->loader, "class-overrides", own.place, "class %.*s makes %s %d, not %d",
                 BRIEF(class->id), class_keys[i], (int)inherited.value.integer,
                 (int)own.value.integer);
            reported = true;
        }
        /* A line that the game caps did not win, for the class or for its units. */
        if (inherited.provenance == FROM_ENGINE)
            inherited.written = NO_SLICE;
        inherited.provenance = INHERITED;
        inherited.inputs = donor;
        inherited.place = inherited.place.line ? inherited.place : class->place;
        entity_replace(unit, inherited, on_own);
    }
}

void ta_apply_movement(struct ta *ta, struct entity *unit) {
    struct slice name = entity_text(unit, "MovementClass");
    const struct entity *class = name_map_get(&ta->movement_class_by_name, name);
    if (class) {
        entity_override(unit, "MovementClass", value_text(class->id), FROM_FILE);
        inherit(ta, unit, class);
        return;
    }
    if (name.size) {
        ta_overrule(unit, "MovementClass", value_string(""),
                    VERDICT(OVERRIDDEN, "unknown-movement-class",
                            "no movement class has this name, so the unit has none"));
        entity_depends(unit, "MovementClass",
                       inputs_add(&unit->arena, NULL, SLICE("movement_class"), name, EXISTENCE));
        /* A class without a Name has its heading for an ID, but the game never finds it by that. */
        for (size_t i = 0; i < ta->movement_classes.count; i++)
            if (slice_equal_nocase(name, ta->movement_classes.items[i]->id))
                entity_link(unit, SLICE("MovementClass"), name, MISSING);
    }
    settle_slopes(unit);
}

void ta_emit_movement_classes(struct ta *ta) {
    for (size_t i = 0; i < ta->movement_classes.count; i++)
        loader_emit(ta->loader, ta->movement_classes.items[i]);
}
