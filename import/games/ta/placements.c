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

static bool is_start_key(const struct node *node) {
    return node->kind == NODE_KEY && slice_is_one_of(node->name, "specialwhat XPos ZPos");
}

/* The lines of an entry make up one property of the map. Any others are the schema's. */
static void rule_start(struct ta *ta, struct ta_schema schema, struct slice list_path,
                       struct start start, struct verdict verdict) {
    const struct document *document = schema.document;
    struct slice key =
        arena_format(&schema.map->arena, "start/%zu/%lld", schema.number, (long long)start.slot);
    struct slice path = entity_path_of(schema.entity, document, start.section, list_path);
    FOR_EACH_CHILD (child, start.section) {
        if (is_start_key(child))
            entity_rule(schema.map, key, child->value, document_place(document, child),
                        child->live ? verdict : SET_AGAIN);
        else
            ta_read_child(ta, schema.entity, document, child, path);
    }
}

static void add_start(struct ta *ta, struct ta_schema schema, struct start start) {
    const struct document *document = schema.document;
    add_start_position(
        schema.map, document->file,
        (struct start_position_row){
            .schema = value_integer((int64_t)schema.number),
            .slot = value_integer(start.slot),
            .x = value_integer(coordinate(ta, document, start.section, "XPos", 16, 0)),
            .z = value_integer(coordinate(ta, document, start.section, "ZPos", 16, 0)),
            .line = value_integer(start.section->line)});
}

static struct start_count read_specials(struct ta *ta, struct ta_schema schema) {
    const struct document *document = schema.document;
    const struct node *specials = ta_section(ta, document, schema.section, SLICE("specials"));
    struct slice path = SLICE("specials/");
    VECTOR(struct start) starts = {0};
    int64_t unnumbered = 0;
    FOR_EACH_CHILD (special, specials) {
        struct slice what = special->kind == NODE_SECTION
                                ? ta_text(document, special, "specialwhat", SLICE(""))
                                : SLICE("");
        if (slice_starts_with(what, START_PREFIX)) {
            struct start start = {slot_of(what, &unnumbered), special};
            loader_check(ta->loader, VECTOR_PUSH(starts, start));
        } else {
            ta_read_child(ta, schema.entity, document, special, path);
        }
    }

    VECTOR_SORT(starts, compare_starts);
    struct start_count count = {starts.count, 0};
    for (size_t i = 0; i < starts.count; i++) {
        struct start start = starts.items[i];
        struct verdict verdict = VERDICT(WON, "adds", "it is part of a start position");
        if (i > 0 && start.slot == starts.items[i - 1].slot) {
            verdict = DISMISS(
                ta, "start-repeated", document_place(document, start.section),
                "an earlier entry of %.*s is also the start of player %lld, so the game counts "
                "this one but never uses it",
                BRIEF(schema.map->id), (long long)start.slot + 1);
        } else {
            add_start(ta, schema, start);
            count.slots++;
        }
        rule_start(ta, schema, path, start, verdict);
    }
    /* They decide which schema is picked, and no start position shows them. */
    if (count.entries > count.slots)
        entity_derive(schema.entity, "repeated_starts",
                      value_integer((int64_t)(count.entries - count.slots)), NULL);
    memory_free(starts.items);
    return count;
}

/* How often each name is placed. Starts as {.schema = ..., .list = ...}. */
struct tally {
    struct entity *schema;
    const char *list;
    struct name_map by_name;
    VECTOR(struct placed_name *) names;
};

struct placed_name {
    const struct node *first;
    int64_t count;
};

static void count_name(struct tally *tally, const struct node *key) {
    struct placed_name *name = name_map_get(&tally->by_name, key->value);
    if (!name && (name = arena_allocate(&tally->schema->arena, sizeof *name))) {
        name->first = key;
        name_map_put(&tally->by_name, key->value, name);
        tally->schema->arena.out_of_memory |= !VECTOR_PUSH(tally->names, name);
    }
    if (name)
        name->count++;
}

/* Each becomes a property such as features/ROCK1, which links to what it names. */
static void record_tally(struct ta *ta, struct tally *tally, struct slice file) {
    for (size_t i = 0; i < tally->names.count; i++) {
        const struct placed_name *name = tally->names.items[i];
        entity_set(tally->schema, (struct property){.key = arena_join_path(&tally->schema->arena,
                                                                           slice_of(tally->list),
                                                                           name->first->value),
                                                    .value = value_integer(name->count),
                                                    .place = place_at(file, name->first->line)});
    }
    loader_free_map(ta->loader, &tally->by_name);
    memory_free((void *)tally->names.items);
}

static void read_features(struct ta *ta, struct ta_schema schema) {
    const struct document *document = schema.document;
    const struct node *features = ta_section(ta, document, schema.section, SLICE("features"));
    entity_summarise_section(schema.entity, document, features, SLICE("features"));
    struct tally tally = {.schema = schema.entity, .list = "features"};
    int64_t position = 0;
    FOR_EACH_SECTION (entry, features) {
        const struct node *name = ta_key(document, entry, "Featurename");
        int64_t x = coordinate(ta, document, entry, "XPos", 32, -1);
        int64_t z = coordinate(ta, document, entry, "ZPos", 32, -1);
        if (!name || name->value.size == 0 || x < 0 || z < 0) {
            WARN(ta->loader, "feature-not-placed", document_place(document, entry),
                 "in %.*s the game ignores [%.*s]: it needs a Featurename, and an XPos and ZPos of "
                 "0 or more",
                 BRIEF(schema.map->id), BRIEF(entry->name));
            continue;
        }
        count_name(&tally, name);
        ENTITY_ROW(schema.map, ta_placed_feature, .schema = value_integer((int64_t)schema.number),
                   .position = value_integer(position++), .feature = value_text(name->value),
                   .x = value_integer(x), .z = value_integer(z),
                   .line = value_integer(entry->line));
    }
    record_tally(ta, &tally, document->file);
}

/* A game that is patched to read unitsE/ looks for [unitsE] here too. */
static bool is_unit_list(const struct node *node) {
    return node->kind == NODE_SECTION && slice_starts_with(node->name, "units");
}

static void read_units(struct ta *ta, struct ta_schema schema) {
    const struct document *document = schema.document;
    struct tally tally = {.schema = schema.entity, .list = "units"};
    FOR_EACH_SECTION (list, schema.section) {
        if (!is_unit_list(list) || list->repeat)
            continue;
        entity_summarise_section(schema.entity, document, list, list->name);
        FOR_EACH_SECTION (entry, list) {
            const struct node *name = ta_key(document, entry, "Unitname");
            if (name && name->value.size)
                count_name(&tally, name);
        }
    }
    record_tally(ta, &tally, document->file);
}

bool ta_is_placement_list(const struct node *node) {
    return is_unit_list(node) ||
           (node->kind == NODE_SECTION && slice_is_one_of(node->name, "specials features"));
}

void ta_rule_placement_list(struct entity *schema, const struct document *document,
                            const struct node *list, struct verdict verdict) {
    entity_rule(schema, list->name, NO_SLICE, document_place(document, list), verdict);
}

struct start_count ta_read_placements(struct ta *ta, struct ta_schema schema) {
    FOR_EACH_SECTION (list, schema.section)
        if (list->repeat && ta_is_placement_list(list))
            ta_rule_placement_list(schema.entity, schema.document, list, SECTION_REPEATED);
    read_features(ta, schema);
    read_units(ta, schema);
    return read_specials(ta, schema);
}
