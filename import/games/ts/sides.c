/* Sides and their countries. A side's list and a country's side are kept apart, as they can
 * disagree: a country that a later list leaves out keeps the side it had. */
#include "games/ts/ts.h"

static void set_side(struct ts_type *country, const struct ts_type *side,
                     const struct entry *entry) {
    struct property property = entry_property(entry, value_text(side->entity.id));
    property.key = SLICE("Side");
    entity_set(&country->entity, property);
}

static bool lists(const struct ts_type *side, const struct ts_type *country) {
    for (struct slice rest = entity_text(&side->entity, "countries"), item;
         ts_next_item(&rest, &item);)
        if (slice_equal(item, country->entity.id))
            return true;
    return false;
}

static void read_side(struct ts *ts, const struct entry *entry) {
    struct ts_type *side = ts_obtain(ts, SIDE, entry->key, LISTED, entry->place);
    if (!side)
        return;
    struct slice earlier = entity_text(&side->entity, "countries");
    struct property list = entry_property(entry, value_text(ts_read_countries(ts, entry)));
    list.key = SLICE("countries");
    entity_set(&side->entity, list);

    struct name_map members = {0};
    for (struct slice rest = list.value.text, id; ts_next_item(&rest, &id);) {
        struct ts_type *country = ts_follow(ts, COUNTRY, value_text(id));
        name_map_put(&members, id, side);
        if (country)
            set_side(country, side, entry);
    }
    for (struct slice id; ts_next_item(&earlier, &id);)
        if (!name_map_get(&members, id))
            NOTE(ts->loader, "country-left-out", entry->place,
                 "this list replaces the earlier one and leaves out %.*s, which keeps the side it "
                 "had",
                 WHOLE(id));
    loader_free_map(ts->loader, &members);
}

void ts_read_sides(struct ts *ts, struct layer *layer) {
    layer_entries(layer, layer_section(layer, SLICE("Sides")), &ts->entries);
    for (size_t i = 0; i < ts->entries.count; i++)
        read_side(ts, &ts->entries.items[i]);
}

void ts_read_country_side(struct ts *ts, struct ts_type *country, const struct entry *entry) {
    const struct ts_type *current = ts_follow(ts, SIDE, entity_value(&country->entity, "Side"));
    struct ts_type *side = ts_find(ts, SIDE, entry->value);
    if (current && lists(current, country)) {
        if (side != current)
            NOTE(ts->loader, "side-key-ignored", entry->place,
                 "[Sides] puts %.*s on side %.*s, so the game ignores Side=%.*s",
                 WHOLE(country->id), WHOLE(current->id), BRIEF(entry->value));
        return;
    }
    if (!side) {
        WARN(ts->loader, "unknown-side", entry->place,
             "[Sides] declares no side %.*s, so the game ignores this key", BRIEF(entry->value));
        return;
    }
    set_side(country, side, entry);
    struct slice list = entity_text(&side->entity, "countries");
    if (!lists(side, country))
        entity_override(&side->entity, "countries",
                        value_text(arena_format(&ts->loader->arena, "%.*s%s%.*s", WHOLE(list),
                                                list.size ? "," : "", WHOLE(country->entity.id))),
                        FROM_ENGINE);
}

void ts_finish_sides(struct ts *ts) {
    const struct ts_registry *sides = &ts->registries[SIDE];
    for (size_t i = 0; i < sides->types.count; i++) {
        struct entity *side = &sides->types.items[i]->entity;
        struct property list = entity_get(side, "countries");
        ENTITY_ROW(side, side, value_integer((int64_t)i));
        int64_t position = 0;
        for (struct slice rest = list.value.text, id; ts_next_item(&rest, &id);)
            ENTITY_ROW(side, side_member, .position = value_integer(position++),
                       .member = value_text(id), DEFINED_AT(list.place));
    }
}
