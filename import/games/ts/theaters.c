/* Theaters, which the game reads once at start-up, apart from the layers. */
#include "games/ts/ts.h"

struct ts_theater_row {
    struct value position, root, suffix, mm_suffix, arctic, ice;
};

static const struct original {
    const char *id, *root, *suffix, *mm_suffix;
    bool is_snow;
} originals[] = {
    {"TEMPERATE", "TEMPERAT", "TEM", "MMT", false},
    {"SNOW", "SNOW", "SNO", "MMS", true},
};

static void start_from_original(struct ts_type *theater) {
    struct entity *entity = &theater->entity;
    for (const struct original *original = originals; original < originals + COUNT_OF(originals);
         original++) {
        if (!slice_is(theater->id, original->id))
            continue;
        entity_override(entity, "Root", value_string(original->root), BY_DEFAULT);
        entity_override(entity, "Suffix", value_string(original->suffix), BY_DEFAULT);
        entity_override(entity, "MMSuffix", value_string(original->mm_suffix), BY_DEFAULT);
        entity_override(entity, "IsArctic", value_integer(original->is_snow), BY_DEFAULT);
        entity_override(entity, "IsIceGrowthEnabled", value_integer(original->is_snow), BY_DEFAULT);
    }
}

static void read_file(struct ts *ts, struct layer *layer) {
    const struct ts_registry *registry = &ts->registries[THEATER];
    size_t known = registry->types.count;
    ts_read_registry(ts, layer, THEATER);
    for (; known < registry->types.count; known++)
        start_from_original(registry->types.items[known]);
    ts_read_types(ts, layer, THEATER);
}

void ts_load_theaters(struct ts *ts, struct layer *rules, struct layer *expansion) {
    const struct ts_registry *registry = &ts->registries[THEATER];
    read_file(ts, rules);
    read_file(ts, expansion);

    struct slice built_in = registry->types.count ? NO_SLICE : slice_of(ts->dialect->theaters);
    for (struct slice id; slice_next_word(&built_in, &id);) {
        struct ts_type *theater = ts_obtain(ts, THEATER, id, BUILT_IN, NOWHERE);
        if (theater)
            start_from_original(theater);
    }
    for (size_t i = 0; i < registry->types.count; i++) {
        struct entity *theater = &registry->types.items[i]->entity;
        ENTITY_ROW(theater, ts_theater, .position = value_integer((int64_t)i),
                   .root = entity_value(theater, "Root"), .suffix = entity_value(theater, "Suffix"),
                   .mm_suffix = entity_value(theater, "MMSuffix"),
                   .arctic = entity_value(theater, "IsArctic"),
                   .ice = entity_value(theater, "IsIceGrowthEnabled"));
    }
}
