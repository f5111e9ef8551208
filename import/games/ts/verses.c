/* Armours, and each warhead's factor against them. */
#include "formats/number.h"
#include "games/ts/ts.h"

#define ARES_VERSUS "Versus."

enum { VERSES_BYTES = 127, MOST_ARMORS = 1000 };

static void add_armor(struct ts *ts, struct slice name, struct entry definition) {
    struct ts_armor *armor = name_map_get(&ts->armor_by_name, name);
    if (armor) {
        armor->definition = armor->definition.key.data ? definition : armor->definition;
    } else if (ts->armors.count == MOST_ARMORS) {
        REPORT_ERROR(ts->loader, "limit-exceeded", definition.place,
                     "more than %d armours; %.*s is not read", MOST_ARMORS, BRIEF(name));
    } else if ((armor = loader_allocate(ts->loader, sizeof *armor))) {
        *armor = (struct ts_armor){name, ts->armors.count, definition};
        if (loader_check(ts->loader, VECTOR_PUSH(ts->armors, armor)))
            name_map_put(&ts->armor_by_name, name, armor);
    }
}

void ts_open_armors(struct ts *ts) {
    for (struct slice rest = slice_of(ts->dialect->armors), name; slice_next_word(&rest, &name);)
        add_armor(ts, name, (struct entry){0});
}

void ts_read_added_armors(struct ts *ts, struct layer *layer) {
    layer_entries(layer, layer_section(layer, SLICE("ArmorTypes")), &ts->entries);
    for (size_t i = 0; i < ts->entries.count; i++)
        add_armor(ts, ts->entries.items[i].key, ts->entries.items[i]);
}

static bool is_built_in(const struct ts_armor *armor) {
    return armor->definition.key.data == NULL;
}

/* Gives the warhead a place for each armour so far. Those that nothing has set have a NULL value.
 */
static bool make_room(struct ts *ts, struct ts_type *warhead) {
    if (warhead->verses_count == ts->armors.count)
        return true;
    struct property *verses = loader_allocate(ts->loader, ts->armors.count * sizeof *verses);
    if (!verses)
        return false;
    for (size_t i = 0; i < warhead->verses_count; i++)
        verses[i] = warhead->verses[i];
    warhead->verses = verses;
    warhead->verses_count = ts->armors.count;
    return true;
}

/* This list has a number rule of its own: a percentage is a whole number. */
static struct property read_factor(struct ts *ts, const struct entry *entry, struct slice item) {
    double real;
    int32_t percent;
    item = slice_trim(item);
    bool is_number = number_scan_real(item, "eE", &real) > 0;
    number_scan_integer(item, &percent);
    bool is_percent = slice_find(item, '%') != NULL;
    double factor = is_percent ? percent / 100.0 : real;
    if (!is_number || (is_percent ? real != percent : real >= 5))
        WARN(ts->loader, "verses-misread", entry->place, "the game reads '%.*s' in %.*s as %g%%",
             BRIEF(item), BRIEF(entry->key), factor * 100);
    struct property property = entry_property(entry, value_number(factor));
    property.written = item;
    return property;
}

static void read_list(struct ts *ts, struct ts_type *warhead, const struct entry *entry) {
    struct slice rest = slice_first_characters(entry->value, VERSES_BYTES);
    struct slice item;
    for (size_t i = 0; i < ts->armors.count && is_built_in(ts->armors.items[i]); i++) {
        if (!ts_next_item(&rest, &item)) {
            WARN(ts->loader, "verses-too-short", entry->place,
                 "Verses has no item for %.*s or later armours: some versions of the game crash, "
                 "and others leave those as they were",
                 WHOLE(ts->armors.items[i]->name));
            return;
        }
        warhead->verses[i] = read_factor(ts, entry, item);
    }
    if (ts_next_item(&rest, &item))
        NOTE(ts->loader, "verses-too-long", entry->place,
             "Verses has more items than there are armours, and the game ignores the rest");
}

static void reset_list(struct ts *ts, struct ts_type *warhead, struct place section) {
    bool reported = false;
    for (size_t i = 0; i < ts->armors.count && is_built_in(ts->armors.items[i]); i++) {
        struct property *earlier = &warhead->verses[i];
        if (earlier->value.type == VALUE_NULL || value_as_real(earlier->value) == 1)
            continue;
        if (!reported)
            WARN(ts->loader, "key-reset", section,
                 "this section lacks Verses, so the game resets it to 100%% and forgets %.*s:%u",
                 WHOLE(earlier->place.file), earlier->place.line);
        reported = true;
        *earlier = (struct property){
            .value = value_integer(1), .provenance = FROM_ENGINE, .place = section};
    }
}

void ts_read_verses(struct ts *ts, struct ts_type *warhead, struct place section) {
    if (!make_room(ts, warhead))
        return;
    const struct entry *list = entries_find(&ts->entries, "Verses");
    if (list)
        read_list(ts, warhead, list);
    else
        reset_list(ts, warhead, section);

    for (size_t i = 0; ts->dialect->has_extensions && i < ts->entries.count; i++) {
        const struct entry *entry = &ts->entries.items[i];
        const struct ts_armor *armor =
            slice_starts_with(entry->key, ARES_VERSUS)
                ? name_map_get(&ts->armor_by_name, slice_after(entry->key, strlen(ARES_VERSUS)))
                : NULL;
        if (armor)
            warhead->verses[armor->position] = read_factor(ts, entry, entry->value);
    }
}

/* An added armour follows an earlier armour, or has a percentage of its own. */
static struct property default_factor(struct ts *ts, const struct ts_type *warhead,
                                      const struct ts_armor *armor) {
    if (is_built_in(armor))
        return (struct property){.value = value_integer(1), .provenance = BY_DEFAULT};
    const struct ts_armor *base = name_map_get(&ts->armor_by_name, armor->definition.value);
    struct property property =
        base && base->position < armor->position
            ? entry_property(&armor->definition, warhead->verses[base->position].value)
            : read_factor(ts, &armor->definition, armor->definition.value);
    property.provenance = INHERITED;
    return property;
}

void ts_finish_verses(struct ts *ts, struct ts_type *warhead) {
    for (size_t i = 0; make_room(ts, warhead) && i < ts->armors.count; i++) {
        struct property *factor = &warhead->verses[i];
        if (factor->value.type == VALUE_NULL)
            *factor = default_factor(ts, warhead, ts->armors.items[i]);
        factor->key =
            arena_join_path(&warhead->entity.arena, SLICE("Verses"), ts->armors.items[i]->name);
        entity_set(&warhead->entity, *factor);
    }
}
