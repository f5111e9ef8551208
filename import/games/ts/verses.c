/* Armours, and each warhead's factor against them. */
#include "formats/number.h"
#include "games/ts/ts.h"

#define ARES_VERSUS "Versus."

enum { VERSES_BYTES = 127, MOST_ARMORS = 1000, MOST_FIGURES = 5000000 };

static bool is_built_in(const struct ts_armor *armor) {
    return armor->definition.key.data == NULL;
}

/* False if the game has that armour built in. */
static bool add_armor(struct ts *ts, struct slice name, struct entry definition) {
    struct arena *arena = &ts->loader->arena;
    struct ts_armor *armor = name_map_get(&ts->armor_by_name, name);
    if (armor && is_built_in(armor))
        return false;
    if (armor) {
        armor->definition = definition;
    } else if (ts->armors.count == MOST_ARMORS) {
        REPORT_ERROR(ts->loader, "limit-exceeded", definition.place,
                     "more than %d armours; %.*s is not read", MOST_ARMORS, BRIEF(name));
    } else if ((armor = loader_allocate(ts->loader, sizeof *armor))) {
        *armor = (struct ts_armor){.name = name,
                                   .verses_key = arena_join_path(arena, SLICE("Verses"), name),
                                   .dps_key = arena_join_path(arena, SLICE("dps"), name),
                                   .position = ts->armors.count,
                                   .definition = definition};
        if (loader_check(ts->loader, VECTOR_PUSH(ts->armors, armor)))
            name_map_put(&ts->armor_by_name, name, armor);
        links_define(ts->loader, SLICE("armor"), name);
    }
    return true;
}

void ts_open_armors(struct ts *ts) {
    for (struct slice rest = slice_of(ts->dialect->armors), name; slice_next_word(&rest, &name);)
        add_armor(ts, name, (struct entry){0});
}

void ts_read_added_armors(struct ts *ts, struct layer *layer) {
    struct entity *armors = ts_take_other_global(ts, layer, SLICE(ADDED_ARMORS));
    if (!armors)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < ts->entries.count; i++) {
        struct entry entry = ts->entries.items[i];
        if (add_armor(ts, entry.key, entry))
            ts->entries.items[kept++] = entry;
        else
            ts_rule(ts, armors, &entry,
                    VERDICT(IGNORED, "armor-built-in", "the game has this armour built in"));
    }
    ts->entries.count = kept;
    ts_read_fields(ts, armors, NULL);
}

/* ---- One warhead's lines ---- */

static bool is_warhead(const struct ts *ts, const struct entity *entity) {
    return entity->kind == ts->registries[WARHEAD].fields;
}

const struct ts_armor *ts_armor_of_key(const struct ts *ts, const struct entity *entity,
                                       struct slice key) {
    if (!is_warhead(ts, entity) || !ts->dialect->has_extensions ||
        !slice_starts_with(key, ARES_VERSUS))
        return NULL;
    return name_map_get(&ts->armor_by_name, slice_after(key, strlen(ARES_VERSUS)));
}

/* NULL past the last that a list has an item for. */
static const struct ts_armor *built_in_armor(const struct ts *ts, size_t position) {
    return position < ts->armors.count && is_built_in(ts->armors.items[position])
               ? ts->armors.items[position]
               : NULL;
}

/* One item of a list, as an entry of its own. */
static struct entry item_of(const struct entry *list, struct slice item) {
    struct entry entry = *list;
    entry.value = slice_trim(item);
    /* Where the value was decoded, its bytes are not those of the file. */
    entry.place.value = (struct span){0};
    if (list->place.value.size == list->value.size)
        entry.place.value =
            (struct span){list->place.value.start + (uint32_t)(entry.value.data - list->value.data),
                          (uint32_t)entry.value.size};
    return entry;
}

bool ts_rule_verses(struct ts *ts, struct entity *entity, const struct entry *entry,
                    struct verdict verdict) {
    const struct ts_armor *armor = ts_armor_of_key(ts, entity, entry->key);
    if (armor)
        entity_rule(entity, armor->verses_key, entry->value, entry->place, verdict);
    if (!is_warhead(ts, entity) || !slice_is(entry->key, "Verses"))
        return armor != NULL;
    size_t count = 0;
    for (struct slice rest = slice_first_characters(entry->value, VERSES_BYTES), text;
         (armor = built_in_armor(ts, count)) && ts_next_item(&rest, &text); count++) {
        struct entry item = item_of(entry, text);
        entity_rule(entity, armor->verses_key, item.value, item.place, verdict);
    }
    return count > 0;
}

/* This list has a number rule of its own: a percentage is a whole number. */
static struct value read_factor(struct ts *ts, const struct entry *item) {
    double real;
    int32_t percent;
    bool is_number = number_scan_real(item->value, "eE", &real) > 0;
    number_scan_integer(item->value, &percent);
    bool is_percent = slice_find(item->value, '%') != NULL;
    double factor = is_percent ? percent / 100.0 : real;
    if (!is_number || (is_percent ? real != percent : real >= 5))
        WARN(ts->loader, "verses-misread", item->place, "the game reads '%.*s' in %.*s as %g%%",
             BRIEF(item->value), BRIEF(item->key), factor * 100);
    return value_number(factor);
}

static struct property factor_property(struct ts *ts, const struct ts_armor *armor,
                                       const struct entry *item) {
    struct property property = entry_property(item, read_factor(ts, item));
    property.key = armor->verses_key;
    return property;
}

static void set_factor(struct entity *warhead, struct property factor) {
    ts_set(warhead, kind_field(warhead->kind, factor.key), factor);
}

/* Gives how many items it has read. */
static size_t read_list(struct ts *ts, struct entity *warhead, const struct entry *list) {
    struct slice rest = slice_first_characters(list->value, VERSES_BYTES);
    struct slice text;
    size_t count = 0;
    for (const struct ts_armor *armor; (armor = built_in_armor(ts, count)); count++) {
        if (!ts_next_item(&rest, &text)) {
            WARN(ts->loader, "verses-too-short", list->place,
                 "the Verses of %.*s has no item for %.*s or later armours: some versions of the "
                 "game crash, and others leave those as they were",
                 WHOLE(warhead->id), WHOLE(armor->name));
            if (count == 0)
                entity_rule(warhead, list->key, list->value, list->place,
                            VERDICT(IGNORED, "value-ignored", "this list has no items"));
            return count;
        }
        struct entry item = item_of(list, text);
        set_factor(warhead, factor_property(ts, armor, &item));
    }
    if (ts_next_item(&rest, &text)) {
        NOTE(ts->loader, "verses-too-long", list->place,
             "the Verses of %.*s has more items than there are armours, and the game ignores the "
             "rest",
             WHOLE(warhead->id));
        struct entry extra =
            item_of(list, slice_between(text.data, list->value.data + list->value.size));
        entity_rule(warhead, list->key, extra.value, extra.place,
                    VERDICT(IGNORED, "verses-too-long", "there is no armour for these items"));
    }
    return count;
}

static void reset_list(struct ts *ts, struct entity *warhead, struct place section) {
    struct place forgotten = NOWHERE;
    const struct ts_armor *armor;
    for (size_t i = 0; (armor = built_in_armor(ts, i)); i++) {
        const struct held_property *held = entity_find(warhead, armor->verses_key);
        struct place earlier = held ? held->property.place : NOWHERE;
        if (held && ts_reset(warhead, armor->verses_key, value_integer(1), section) &&
            !forgotten.line)
            forgotten = earlier;
    }
    if (forgotten.line)
        WARN(ts->loader, "key-reset", section,
             "[%.*s] lacks Verses here, so the game resets it to 100%% and forgets %.*s:%u",
             WHOLE(warhead->id), WHOLE(forgotten.file), forgotten.line);
}

void ts_read_verses(struct ts *ts, struct ts_type *type, struct place section) {
    struct entity *warhead = &type->entity;
    const struct entry *list = entries_find(&ts->entries, "Verses");
    size_t listed = list ? read_list(ts, warhead, list) : 0;
    if (!list)
        reset_list(ts, warhead, section);

    for (size_t i = 0; i < ts->entries.count; i++) {
        const struct entry *entry = &ts->entries.items[i];
        const struct ts_armor *armor = ts_armor_of_key(ts, warhead, entry->key);
        if (armor && armor->position < listed)
            entity_replace(warhead, factor_property(ts, armor, entry),
                           VERDICT(OVERRIDDEN, "versus-key",
                                   "the game reads the armour's own Versus key in its place"));
        else if (armor)
            set_factor(warhead, factor_property(ts, armor, entry));
    }
}

/* ---- Once all layers are read ---- */

/* An added armour follows an earlier armour, or has a percentage of its own. */
static void settle_fallback(struct ts *ts, struct ts_armor *armor) {
    struct arena *arena = &ts->loader->arena;
    armor->fallback = (struct property){
        .key = armor->verses_key, .value = value_integer(1), .provenance = BY_DEFAULT};
    if (is_built_in(armor))
        return;
    const struct entry *definition = &armor->definition;
    const struct ts_armor *base = name_map_get(&ts->armor_by_name, definition->value);
    const struct inputs *inputs =
        inputs_add(arena, NULL, SLICE("global"), SLICE(ADDED_ARMORS), armor->name);
    armor->base = base && base->position < armor->position ? base : NULL;
    if (armor->base)
        inputs = inputs_add(arena, inputs, SLICE("warhead"), SAME_ENTITY, armor->base->verses_key);
    armor->fallback =
        (struct property){armor->verses_key, armor->base ? NULL_VALUE : read_factor(ts, definition),
                          definition->value, INHERITED,
                          definition->place, inputs};
}

static size_t count_rated_armors(struct ts *ts) {
    size_t types = ts->registries[WEAPON].types.count + ts->registries[WARHEAD].types.count;
    for (enum ts_kind kind = BUILDING; kind <= INFANTRY; kind++)
        types += ts->registries[kind].types.count;
    if (types * ts->armors.count <= MOST_FIGURES)
        return ts->armors.count;
    const struct ts_armor *first = ts->armors.items[MOST_FIGURES / types];
    REPORT_ERROR(ts->loader, "limit-exceeded", first->definition.place,
                 "units, weapons and warheads have more than %d figures against armours; %.*s and "
                 "later armours get none",
                 MOST_FIGURES, BRIEF(first->name));
    return first->position;
}

void ts_settle_factors(struct ts *ts) {
    ts->rated_armors = count_rated_armors(ts);
    for (size_t i = 0; i < ts->rated_armors; i++)
        settle_fallback(ts, ts->armors.items[i]);
    for (size_t i = 0; i < ts->registries[WARHEAD].types.count; i++) {
        struct ts_type *warhead = ts->registries[WARHEAD].types.items[i];
        warhead->factors = loader_allocate(ts->loader, ts->rated_armors * sizeof(double));
        for (size_t j = 0; warhead->factors && j < ts->rated_armors; j++) {
            const struct ts_armor *armor = ts->armors.items[j];
            const struct held_property *held = entity_find(&warhead->entity, armor->verses_key);
            warhead->factors[j] =
                !held && armor->base
                    ? warhead->factors[armor->base->position]
                    : value_as_real(held ? held->property.value : armor->fallback.value);
        }
    }
}

void ts_finish_verses(struct ts *ts, struct ts_type *warhead) {
    for (size_t i = 0; warhead->factors && i < ts->rated_armors; i++) {
        struct property factor = ts->armors.items[i]->fallback;
        factor.value = value_number(warhead->factors[i]);
        if (!entity_find(&warhead->entity, factor.key))
            entity_set(&warhead->entity, factor);
    }
}
