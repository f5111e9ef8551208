/* The sides, and the commander that each starts with. */
#include "games/ta/ta.h"

enum { MOST_SIDES = 5 };

static void link_commander(struct ta *ta, struct entity *side) {
    struct ta_unit *commander = name_map_get(&ta->unit_by_name, entity_text(side, "commander"));
    if (commander) {
        entity_override(side, "commander", value_text(commander->entity.id), FROM_FILE);
        loader_check(ta->loader, VECTOR_PUSH(ta->commanders, commander));
    }
}

static void load_side(struct ta *ta, const struct document *document, const struct node *section,
                      size_t position) {
    struct entity side = ta_entity(ta, "side", section->name, document, section);
    ta_read_section(ta, &side, document, section, SLICE(""));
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

static bool is_side(const struct node *node) {
    return node->kind == NODE_SECTION && slice_starts_with(node->name, "SIDE");
}

static bool is_build_lists(const struct ta *ta, const struct node *node) {
    return !ta->kingdoms && node->kind == NODE_SECTION && slice_is(node->name, "CANBUILD");
}

static void rule_side(struct ta *ta, const struct document *sidedata, const struct node *section,
                      struct verdict verdict) {
    ta_rule_section(ta, "side", ta_text(sidedata, section, "name", section->name), sidedata,
                    section, verdict);
}

/* For whatever else the file has. */
static struct entity settings_of(struct ta *ta, const struct document *sidedata) {
    return (struct entity){.kind = dictionary_kind(ta->loader->dictionary, "settings"),
                           .id = SLICE("sidedata"),
                           .place = place_at(sidedata->file, 1)};
}

static void load_settings(struct ta *ta, const struct document *sidedata) {
    struct entity settings = settings_of(ta, sidedata);
    FOR_EACH_CHILD (child, document_root(sidedata))
        if (!is_side(child) && !is_build_lists(ta, child))
            ta_read_child(ta, &settings, sidedata, child, SLICE(""));
    if (settings.properties.count)
        loader_emit(ta->loader, &settings);
    else
        loader_emit_rulings(ta->loader, &settings);
}

void ta_load_sides(struct ta *ta, const struct document *sidedata) {
    const struct node *root = sidedata ? document_root(sidedata) : NULL;
    size_t count = 0;
    for (const struct node *section;
         (ta->kingdoms || count < MOST_SIDES) &&
         (section = ta_numbered(sidedata, root, NODE_SECTION, "SIDE", count));)
        load_side(ta, sidedata, section, count++);

    FOR_EACH_SECTION (section, root)
        if (is_side(section) && !ta_probe_finds(section, "SIDE", 0, count))
            rule_side(
                ta, sidedata, section,
                DISMISS(
                    ta, "side-not-read", document_place(sidedata, section),
                    "the game does not read this [%.*s]: it takes [SIDE0], [SIDE1] and so on, once "
                    "each, until one is missing%s",
                    BRIEF(section->name), ta->kingdoms ? "" : " or it has five"));
    if (sidedata)
        load_settings(ta, sidedata);
    if (count == 0)
        ta_doubt(ta, "side");
}

void ta_rule_sides(struct ta *ta, const struct document *sidedata, struct verdict verdict) {
    struct entity settings = settings_of(ta, sidedata);
    FOR_EACH_CHILD (child, document_root(sidedata)) {
        if (is_side(child))
            rule_side(ta, sidedata, child, verdict);
        else if (is_build_lists(ta, child))
            ta_rule_build_lists(ta, sidedata, child, verdict);
        else
            ta_rule_child(&settings, sidedata, child, SLICE(""), verdict);
    }
    loader_emit_rulings(ta->loader, &settings);
}
