/* The sides, and the commander that each starts with. */
#include "games/ta/ta.h"

enum { MOST_SIDES = 5 };

static void link_commander(struct ta *ta, struct entity *side) {
    struct property name = entity_get(side, "commander");
    struct ta_unit *commander = name_map_get(&ta->unit_by_name, name.value.text);
    if (commander) {
        entity_override(side, "commander", value_text(commander->entity.id), FROM_FILE);
        loader_check(ta->loader, VECTOR_PUSH(ta->commanders, commander));
    } else if (name.value.text.size) {
        WARN(ta->loader, "unknown-commander", name.place,
             "no unit is called %.*s, so this side has nothing to start with",
             BRIEF(name.value.text));
    }
}

static void load_side(struct ta *ta, const struct document *document, const struct node *section,
                      size_t position) {
    struct entity side = ta_entity(ta, "side", section->name, document, section);
    ta_read_fields(ta, &side, document, section);
    ta_take_id(ta, &side, "name");
    const char *name = arena_copy(&ta->loader->arena, side.id).data;
    name_map_add(&ta->side_names, side.id, name);
    if (ta->kingdoms)
        name_map_add(&ta->side_names, entity_text(&side, "nameprefix"), name);
    link_commander(ta, &side);
    entity_derive(&side, "position", value_integer((int64_t)position), NULL);
    ENTITY_ROW(&side, side, value_integer((int64_t)position));
    loader_emit(ta->loader, &side);
}

void ta_load_sides(struct ta *ta, const struct document *sidedata) {
    const struct node *root = sidedata ? document_root(sidedata) : NULL;
    size_t count = 0;
    for (const struct node *section;
         (ta->kingdoms || count < MOST_SIDES) &&
         (section = ta_numbered(sidedata, root, NODE_SECTION, "SIDE", count));)
        load_side(ta, sidedata, section, count++);

    FOR_EACH_SECTION (section, root)
        if (slice_starts_with(section->name, "SIDE") && !ta_probe_finds(section, "SIDE", 0, count))
            WARN(ta->loader, "side-not-read", document_place(sidedata, section),
                 "the game does not read this [%.*s]: it takes [SIDE0], [SIDE1] and so on, once "
                 "each, until one is missing%s",
                 BRIEF(section->name), ta->kingdoms ? "" : " or it has five");
}
