#include "games/ta/placements.h"

#include "formats/tdf.h"
#include "model/start_positions.h"

#define START_PREFIX "StartPos"

struct ta_placed_feature_row {
    struct value schema, position, feature, x, z, line;
};

struct start {
    int64_t slot;
    const struct node *section;
};

static int64_t coordinate(struct ta *ta, const struct document *document,
                          const struct node *section, const char *name, unsigned bits,
                          int64_t absent) {
    const struct node *key = ta_key(document, section, name);
    return key ? ta_read_integer(ta, document, key, bits, true) : absent;
}

/* StartPos1 and StartPos0 are both slot 0. Entries without a number have a count of their own. */
static int64_t slot_of(struct slice what, int64_t *unnumbered) {
    struct slice rest = slice_after(what, strlen(START_PREFIX));
    int64_t number = rest.size && is_digit(rest.data[0]) ? tdf_integer(rest) : ++*unnumbered;
    return number > 0 ? number - 1 : 0;
}

static int compare_starts(const void *left, const void *right) {
    const struct start *a = left;
    const struct start *b = right;
    if (a->slot != b->slot)
        return a->slot < b->slot ? -1 : 1;
    return (a->section > b->section) - (a->section < b->section);
}

size_t ta_add_start_positions(struct ta *ta, struct entity *map, struct ta_schema schema) {
    const struct document *document = schema.document;
    const struct node *specials = ta_section(ta, document, schema.section, SLICE("specials"));
    VECTOR(struct start) starts = {0};
    int64_t unnumbered = 0;
    FOR_EACH_SECTION (special, specials) {
        const struct node *what = ta_key(document, special, "specialwhat");
        if (!what || !slice_starts_with(what->value, START_PREFIX))
            continue;
        struct start start = {slot_of(what->value, &unnumbered), special};
        loader_check(ta->loader, VECTOR_PUSH(starts, start));
    }

    VECTOR_SORT(starts, compare_starts);
    for (size_t i = 0; i < starts.count; i++) {
        struct start start = starts.items[i];
        if (i > 0 && start.slot == starts.items[i - 1].slot) {
            WARN(ta->loader, "start-repeated", document_place(document, start.section),
                 "an earlier entry is also the start of player %lld, so the game counts this one "
                 "but "
                 "never uses it",
                 (long long)start.slot + 1);
            continue;
        }
        add_start_position(
            map, map->place.file,
            (struct start_position_row){
                .schema = value_integer((int64_t)schema.number),
                .slot = value_integer(start.slot),
                .x = value_integer(coordinate(ta, document, start.section, "XPos", 16, 0)),
                .z = value_integer(coordinate(ta, document, start.section, "ZPos", 16, 0)),
                .line = value_integer(start.section->line)});
    }
    memory_free(starts.items);
    return starts.count;
}

void ta_add_placed_features(struct ta *ta, struct entity *map, struct ta_schema schema) {
    const struct document *document = schema.document;
    const struct node *features = ta_section(ta, document, schema.section, SLICE("features"));
    int64_t position = 0;
    FOR_EACH_SECTION (entry, features) {
        const struct node *name = ta_key(document, entry, "Featurename");
        int64_t x = coordinate(ta, document, entry, "XPos", 32, -1);
        int64_t z = coordinate(ta, document, entry, "ZPos", 32, -1);
        if (!name || name->value.size == 0 || x < 0 || z < 0) {
            WARN(ta->loader, "feature-not-placed", document_place(document, entry),
                 "the game ignores [%.*s]: it needs a Featurename, and an XPos and ZPos of 0 or "
                 "more",
                 BRIEF(entry->name));
            continue;
        }
        ENTITY_ROW(map, ta_placed_feature, .schema = value_integer((int64_t)schema.number),
                   .position = value_integer(position++), .feature = value_text(name->value),
                   .x = value_integer(x), .z = value_integer(z),
                   .line = value_integer(entry->line));
    }
}
