/* Values that list types. The engine splits them at commas and does not trim the items. */
#include "games/ts/ts.h"

static void add_item(struct buffer *list, struct slice item) {
    if (list->size)
        buffer_add_byte(list, ',');
    buffer_add_slice(list, item);
}

static struct slice finish(struct ts *ts, struct buffer *list) {
    struct slice text = arena_copy(&ts->loader->arena, buffer_slice(list));
    loader_check(ts->loader, !list->out_of_memory);
    buffer_free(list);
    return text;
}

/* The game looks an item up as it reads the list, so what comes later does not mend it. */
static void link_item(struct ts *ts, struct entity *entity, const struct entry *entry,
                      struct slice item, struct slice found) {
    if (found.data)
        entity_link(entity, entry->key, found, FOUND);
    else if (!ts_is_none(item))
        entity_link(entity, entry->key, item, ts->layering.is_partial ? UNKNOWABLE : MISSING);
}

/* True for an item that only its spaces keep from being found, which is then no link. */
static bool report_spaces(struct ts *ts, const char *code, const struct entry *entry,
                          struct slice item, bool is_found_trimmed) {
    if (is_found_trimmed)
        WARN(ts->loader, code, entry->place,
             "the game does not trim '%.*s', so it drops it from %.*s; write the list without "
             "spaces",
             BRIEF(item), BRIEF(entry->key));
    return is_found_trimmed;
}

struct slice ts_read_references(struct ts *ts, const struct entry *entry, enum ts_kind kind) {
    struct buffer list = {0};
    for (struct slice rest = entry->value, item; ts_next_item(&rest, &item);) {
        const struct ts_type *type = ts_obtain(ts, kind, item, REFERENCED, entry->place);
        if (type)
            add_item(&list, type->entity.id);
    }
    return finish(ts, &list);
}

/* By its ID, or by the Name= that it has so far. */
static const struct ts_type *find_country(const struct ts *ts, struct slice name) {
    const struct ts_type *by_id = ts_find(ts, COUNTRY, name);
    const struct ts_type *by_name = name_map_get(&ts->country_by_name, name);
    return by_name && (!by_id || by_name->position < by_id->position) ? by_name : by_id;
}

static const struct ts_type *next_country(const struct ts *ts, struct slice *rest) {
    const struct ts_type *country = NULL;
    for (struct slice item; !country && ts_next_item(rest, &item);)
        country = find_country(ts, item);
    return country;
}

void ts_link_countries(struct ts *ts, struct entity *entity, const struct entry *entry) {
    for (struct slice rest = entry->value, item; ts_next_item(&rest, &item);) {
        const struct ts_type *country = find_country(ts, item);
        if (country || !report_spaces(ts, "unknown-country", entry, item,
                                      find_country(ts, slice_trim(item)) != NULL))
            link_item(ts, entity, entry, item, country ? country->name : NO_SLICE);
    }
}

struct slice ts_read_countries(struct ts *ts, const struct entry *entry) {
    struct buffer list = {0};
    struct slice rest = entry->value;
    for (const struct ts_type *country; (country = next_country(ts, &rest));)
        add_item(&list, country->entity.id);
    return finish(ts, &list);
}

/* A mask, so order and repeats mean nothing. */
struct slice ts_read_owners(struct ts *ts, const struct entry *entry) {
    uint32_t mask = 0;
    struct slice rest = entry->value;
    for (const struct ts_type *country; (country = next_country(ts, &rest));) {
        if (country->position < OWNER_BITS)
            mask |= UINT32_C(1) << country->position;
        else
            WARN(ts->loader, "owner-out-of-range", entry->place,
                 "only the first %d countries can own anything, and %.*s is not among them",
                 OWNER_BITS, WHOLE(country->id));
    }
    struct buffer list = {0};
    for (size_t i = 0; i < OWNER_BITS; i++)
        if (mask >> i & 1)
            add_item(&list, ts->registries[COUNTRY].types.items[i]->entity.id);
    return finish(ts, &list);
}

static const struct property *find_added_group(const struct ts *ts, struct slice name) {
    const struct entity *groups = name_map_get(&ts->other_global_by_id, SLICE(ADDED_GROUPS));
    const struct held_property *held = groups ? entity_find(groups, name) : NULL;
    return held && held->field ? &held->property : NULL;
}

/* The group's own spelling, or absent. */
static struct slice find_group(const struct ts *ts, struct slice name) {
    const struct property *added = find_added_group(ts, name);
    if (added)
        return added->key;
    for (struct slice rest = slice_of(ts->dialect->prerequisite_groups), group;
         slice_next_word(&rest, &group);)
        if (slice_equal_nocase(group, name))
            return group;
    return NO_SLICE;
}

static struct slice find_building(const struct ts *ts, struct slice name, bool allow_groups) {
    struct slice group = allow_groups ? find_group(ts, name) : NO_SLICE;
    const struct ts_type *building = ts_find(ts, BUILDING, name);
    return group.data || !building ? group : building->name;
}

struct slice ts_read_buildings(struct ts *ts, const struct entry *entry, bool allow_groups) {
    struct buffer list = {0};
    for (struct slice rest = entry->value, item; ts_next_item(&rest, &item);) {
        struct slice found = find_building(ts, item, allow_groups);
        if (found.data)
            add_item(&list, found);
    }
    return finish(ts, &list);
}

void ts_link_buildings(struct ts *ts, struct entity *entity, const struct entry *entry,
                       bool allow_groups) {
    for (struct slice rest = entry->value, item; ts_next_item(&rest, &item);) {
        struct slice found = find_building(ts, item, allow_groups);
        if (found.data ||
            !report_spaces(ts, "unknown-prerequisite", entry, item,
                           find_building(ts, slice_trim(item), allow_groups).data != NULL))
            link_item(ts, entity, entry, item, found);
    }
}

struct slice ts_providers(struct ts *ts, struct slice prerequisite) {
    const struct property *added = find_added_group(ts, prerequisite);
    if (added)
        return added->value.text;
    if (!find_group(ts, prerequisite).data)
        return prerequisite;
    return entity_text(
        &ts->globals[GENERAL],
        arena_format(&ts->loader->arena, "Prerequisite%.*s", WHOLE(prerequisite)).data);
}
