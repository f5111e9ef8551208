/* Features: trees, rocks and wrecks. Unlike weapons, the first of a name wins. */
#include "games/ta/ta.h"

struct ta_feature_row {
    struct value description, metal, energy, hit_points, footprint_x, footprint_z, height, blocking,
        reclaimable;
};

struct feature {
    struct slice name;
    struct place place;
};

static void load_feature(struct ta *ta, const struct document *document,
                         const struct node *section) {
    struct feature *known = loader_allocate(ta->loader, sizeof *known);
    if (!known)
        return;
    *known = (struct feature){arena_copy(&ta->loader->arena, section->name),
                              document_place(document, section)};
    const struct feature *first = name_map_add(&ta->feature_by_name, known->name, known);
    if (first) {
        ta_rule_section(
            ta, "feature", known->name, document, section,
            DISMISS(ta, "feature-repeated", known->place,
                    "the game finds the %.*s at %.*s:%u first, and never reads this one",
                    BRIEF(first->name), WHOLE(first->place.file), first->place.line));
        return;
    }

    struct entity feature = ta_entity(ta, "feature", known->name, document, section);
    ta_read_section(ta, &feature, document, section, SLICE(""));
    ENTITY_ROW(&feature, ta_feature, .description = entity_value(&feature, "description"),
               .metal = entity_value(&feature, "metal"), .energy = entity_value(&feature, "energy"),
               .hit_points = entity_value(&feature, "damage"),
               .footprint_x = entity_value(&feature, "footprintx"),
               .footprint_z = entity_value(&feature, "footprintz"),
               .height = entity_value(&feature, "height"),
               .blocking = entity_value(&feature, "blocking"),
               .reclaimable = entity_value(&feature, "reclaimable"));
    loader_emit(ta->loader, &feature);
}

void ta_load_features(struct ta *ta) {
    /* Every whole game has some. */
    if (!ta_next_file(ta, ROLE_FEATURES, NULL))
        ta_doubt(ta, "feature");
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_FEATURES, file));) {
        const struct document *document = ta_open(ta, file);
        FOR_EACH_SECTION (section, document ? document_root(document) : NULL)
            load_feature(ta, document, section);
        loader_close(ta->loader, file);
    }
}

void ta_apply_corpse(struct ta *ta, struct entity *unit) {
    struct slice name = entity_text(unit, "Corpse");
    const struct feature *feature = name.size ? name_map_get(&ta->feature_by_name, name) : NULL;
    if (feature)
        entity_override(unit, "Corpse", value_text(feature->name), FROM_FILE);
}
