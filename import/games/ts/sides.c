/* Sides and their countries. A side's list and a country's side are kept apart, as they can
 * disagree: a country that a later list leaves out keeps the side it had. */
#include "games/ts/ts.h"

static void set_side(struct ts_type *country, const struct ts_type *side,
                     const struct entry *entry) {
    struct property property = entry_property(entry, value_text(side->name));
    property.key = SLICE("Side");
    entity_replace(&country->entity, property,
                   VERDICT(OVERRIDDEN, "side-changed",
                           "a line that the game reads after this one gives the country its side"));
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
    ts_set(&side->entity, kind_field(side->entity.kind, list.key), list);
    ts_link_countries(ts, &side->entity,
                      &(struct entry){list.key, entry->value, entry->place, NULL});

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
    struct section *section = layer_section(layer, SLICE("Sides"));
    layer_claim(layer, section, SLICE("registry"), SLICE("Sides"));
    layer_entries(layer, section, &ts->entries);
    for (size_t i = 0; i < ts->entries.count; i++)
        read_side(ts, &ts->entries.items[i]);
    for (size_t i = 0; i < ts->entries.beaten.count; i++) {
        const struct beaten_entry *beaten = &ts->entries.beaten.items[i];
        struct ts_type *side = ts_find(ts, SIDE, beaten->entry.key);
        if (side)
            entity_rule(&side->entity, SLICE("countries"), beaten->entry.value, beaten->entry.place,
                        beaten->verdict);
    }
}

static void append(struct ts *ts, struct entity *side, const struct ts_type *country) {
    const struct held_property *held = entity_find(side, SLICE("countries"));
    if (!held)
        return;
    struct property list = held->property;
    struct link *links = held->links;
    list.value = value_text(arena_format(&ts->loader->arena, "%.*s%s%.*s", WHOLE(list.value.text),
                                         list.value.text.size ? "," : "", WHOLE(country->name)));
    ts_force(side, list,
             VERDICT(WON, "adds", "countries whose own Side names this side join this list"));
    /* Setting the property has forgotten them. */
    ((struct held_property *)entity_find(side, list.key))->links = links;
    entity_link(side, list.key, country->name, FOUND);
}

void ts_read_country_side(struct ts *ts, struct ts_type *country, const struct entry *entry) {
    const struct ts_type *current = ts_follow(ts, SIDE, entity_value(&country->entity, "Side"));
    struct ts_type *side = ts_find(ts, SIDE, entry->value);
    if (current && lists(current, country)) {
        if (side != current)
            NOTE(ts->loader, "side-key-ignored", entry->place,
                 "[Sides] puts %.*s on side %.*s, so the game ignores Side=%.*s",
                 WHOLE(country->id), WHOLE(current->id), BRIEF(entry->value));
        ts_rule(ts, &country->entity, entry,
                VERDICT(IGNORED, "side-key-ignored",
                        "the game ignores Side while the list of the country's side holds it"));
        return;
    }
    if (!side) {
        WARN(ts->loader, "unknown-side", entry->place,
             "[Sides] declares no side %.*s, so the game ignores this key", BRIEF(entry->value));
        ts_rule(ts, &country->entity, entry,
                VERDICT(IGNORED, "unknown-side", "[Sides] declares no such side"));
        return;
    }
    set_side(country, side, entry);
    if (!lists(side, country))
        append(ts, &side->entity, country);
}

void ts_finish_side(struct ts_type *type) {
    struct entity *side = &type->entity;
    struct property list = entity_get(side, "countries");
    ENTITY_ROW(side, side, value_integer((int64_t)type->position));
    int64_t position = 0;
    for (struct slice rest = list.value.text, id; ts_next_item(&rest, &id);)
        ENTITY_ROW(side, side_member, .position = value_integer(position++),
                   .member = value_text(id), DEFINED_AT(list.place));
}
