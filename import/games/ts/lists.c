/* Values that list types. The engine splits them at commas and does not trim the items. */
#include "games/ts/ts.h"

enum { OWNER_BITS = 32 };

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

static void report_unknown(struct ts *ts, const char *code, const struct entry *entry,
                           const char *what, struct slice item) {
    if (!ts_is_none(item))
        WARN(ts->loader, code, entry->place,
             "no %s is called '%.*s' at this point, so the game drops it from %.*s%s", what,
             BRIEF(item), BRIEF(entry->key),
             slice_trim(item).size < item.size ? "; write the list without spaces" : "");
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

/* The next country that the list names, by ID or by the Name= that it has so far. */
static const struct ts_type *next_country(struct ts *ts, const struct entry *entry,
                                          struct slice *rest) {
    for (struct slice item; ts_next_item(rest, &item);) {
        const struct ts_type *by_id = ts_find(ts, COUNTRY, item);
        const struct ts_type *by_name = name_map_get(&ts->country_by_name, item);
        if (by_name && (!by_id || by_name->position < by_id->position))
            return by_name;
        if (by_id)
            return by_id;
        report_unknown(ts, "unknown-country", entry, "country", item);
    }
    return NULL;
}

struct slice ts_read_countries(struct ts *ts, const struct entry *entry) {
    struct buffer list = {0};
    struct slice rest = entry->value;
    for (const struct ts_type *country; (country = next_country(ts, entry, &rest));)
        add_item(&list, country->entity.id);
    return finish(ts, &list);
}

/* A mask, so order and repeats mean nothing. */
struct slice ts_read_owners(struct ts *ts, const struct entry *entry) {
    uint32_t mask = 0;
    struct slice rest = entry->value;
    for (const struct ts_type *country; (country = next_country(ts, entry, &rest));) {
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

/* The group's own spelling, or absent. */
static struct slice find_group(const struct ts *ts, struct slice name) {
    const struct entry *added = name_map_get(&ts->added_groups, name);
    if (added)
        return added->key;
    for (struct slice rest = slice_of(ts->dialect->prerequisite_groups), group;
         slice_next_word(&rest, &group);)
        if (slice_equal_nocase(group, name))
            return group;
    return NO_SLICE;
}

struct slice ts_read_buildings(struct ts *ts, const struct entry *entry, bool allow_groups) {
    struct buffer list = {0};
    for (struct slice rest = entry->value, item; ts_next_item(&rest, &item);) {
        struct slice group = allow_groups ? find_group(ts, item) : NO_SLICE;
        const struct ts_type *building = ts_find(ts, BUILDING, item);
        if (group.data || building)
            add_item(&list, group.data ? group : building->entity.id);
        else
            report_unknown(ts, "unknown-prerequisite", entry, "building", item);
    }
    return finish(ts, &list);
}

void ts_read_added_groups(struct ts *ts, struct layer *layer) {
    layer_entries(layer, layer_section(layer, SLICE("GenericPrerequisites")), &ts->entries);
    for (size_t i = 0; i < ts->entries.count; i++) {
        struct entry *group = loader_allocate(ts->loader, sizeof *group);
        if (!group)
            return;
        *group = ts->entries.items[i];
        group->value = ts_read_buildings(ts, group, false);
        name_map_put(&ts->added_groups, group->key, group);
    }
}

struct slice ts_providers(struct ts *ts, struct slice prerequisite) {
    const struct entry *added = name_map_get(&ts->added_groups, prerequisite);
    if (added)
        return added->value;
    if (!find_group(ts, prerequisite).data)
        return prerequisite;
    return entity_text(
        &ts->globals[GENERAL],
        arena_format(&ts->loader->arena, "Prerequisite%.*s", WHOLE(prerequisite)).data);
}
