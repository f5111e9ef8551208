/* What each builder can build: [CANBUILD] and then download/, or in Kingdoms canbuild/. The lines
 * that offer a unit all bear on its builder's property menu/UNIT. */
#include "base/file_name.h"
#include "games/ta/ta.h"

enum { MOST_MENU_ENTRIES = 31, SECTIONS_PER_DOWNLOAD = 5 };

#define DOWNLOAD_KEYS "UNITMENU UNITNAME MENU BUTTON"

#define OFFERED VERDICT(WON, "adds", "it is part of an entry of the build menu")

struct offer {
    struct slice builder, product;
    struct value menu, button;
    const char *source;
    struct place place;
};

/* ---- Taking an offer ---- */

static struct verdict judge_builder(struct ta *ta, struct slice name, struct place place) {
    const struct ta_unit *builder = name_map_get(&ta->unit_by_name, name);
    if (!builder && ta->may_lack_units)
        return VERDICT(IGNORED, "menu-unknown-builder",
                       "the builder is no unit that could be read");
    if (!builder)
        return DISMISS(ta, "menu-unknown-builder", place,
                       "no unit is called %.*s, so the game ignores what is offered to it",
                       BRIEF(name));
    if (!ta->kingdoms && entity_number(&builder->entity, "Builder") == 0)
        return DISMISS(ta, "menu-not-builder", place,
                       "%.*s lacks Builder=1, so the game ignores what is offered to it",
                       BRIEF(name));
    return OFFERED;
}

/* In order, so that it does not matter which file the game happened to read first. */
static struct slice insert_button(struct arena *arena, struct slice buttons, struct slice button) {
    struct slice rest = buttons;
    for (struct slice other; slice_split(&rest, ',', &other);) {
        other = slice_trim(other);
        if (slice_compare_nocase(button, other) < 0)
            return arena_format(arena, "%.*s%.*s, %.*s",
                                WHOLE(slice_between(buttons.data, other.data)), WHOLE(button),
                                WHOLE(slice_between(other.data, buttons.data + buttons.size)));
    }
    return arena_format(arena, "%.*s, %.*s", WHOLE(buttons), WHOLE(button));
}

static struct slice menu_key(struct entity *builder, struct slice product) {
    return arena_format(&builder->arena, "menu/%.*s", BRIEF(product));
}

/* Adds the row, and the property menu/UNIT by which versions are compared. */
static void record_offer(struct ta_unit *builder, struct slice product, struct offer offer) {
    struct entity *entity = &builder->entity;
    ENTITY_ROW(entity, menu_entry, .position = value_integer((int64_t)builder->menu.count),
               .unit = value_text(product), .menu = offer.menu, .button = offer.button,
               .source = value_string(offer.source), DEFINED_AT(offer.place));

    struct slice key = menu_key(entity, product);
    struct slice button = offer.menu.type == VALUE_NULL
                              ? slice_of(offer.source)
                              : arena_format(&entity->arena, "menu %d button %d",
                                             (int)offer.menu.integer, (int)offer.button.integer);
    const struct held_property *earlier = entity_find(entity, key);
    if (earlier)
        button = insert_button(&entity->arena, earlier->property.value.text, button);
    entity_set(entity, (struct property){.key = key,
                                         .value = value_text(button),
                                         .place = earlier ? earlier->property.place : offer.place,
                                         .inputs = inputs_add(&entity->arena, NULL, SLICE("unit"),
                                                              product, EXISTENCE)});
}

/* An offer that is dropped leaves no property, and so no link that could report it. */
static struct verdict add_offer(struct ta *ta, struct offer offer) {
    struct verdict verdict = judge_builder(ta, offer.builder, offer.place);
    if (verdict.outcome != WON)
        return verdict;
    struct ta_unit *builder = name_map_get(&ta->unit_by_name, offer.builder);
    struct ta_unit *product = name_map_get(&ta->unit_by_name, offer.product);
    if (!product && ta->may_lack_units)
        return VERDICT(IGNORED, "menu-unknown-unit",
                       "what it offers is no unit that could be read");
    if (!product)
        return DISMISS(ta, "menu-unknown-unit", offer.place,
                       "no unit is called %.*s, so the game leaves it off the menu of %.*s",
                       BRIEF(offer.product), BRIEF(offer.builder));
    if (!ta->kingdoms && builder->menu.count == MOST_MENU_ENTRIES)
        return DISMISS(ta, "menu-full", offer.place,
                       "%.*s already has %d menu entries, so the game leaves out %.*s",
                       BRIEF(offer.builder), MOST_MENU_ENTRIES, BRIEF(offer.product));
    struct ta_menu_entry entry = {product, offer.menu, offer.button, offer.place};
    if (loader_check(ta->loader, VECTOR_PUSH(builder->menu, entry)))
        record_offer(builder, product->entity.id, offer);
    return verdict;
}

/* For the other keys of an entry that has just been taken: "menu/UNIT/", or "menu/UNIT#2/" for the
 * second entry of that unit. */
static struct slice prefix_of_latest(struct ta *ta, struct ta_unit *builder) {
    if (builder->menu.count == 0)
        return SLICE("menu/");
    const struct ta_unit *product = builder->menu.items[builder->menu.count - 1].product;
    size_t entries = 0;
    for (size_t i = 0; !ta->kingdoms && i < builder->menu.count; i++)
        entries += builder->menu.items[i].product == product;
    struct arena *arena = &builder->entity.arena;
    return entries > 1 ? arena_format(arena, "menu/%.*s#%zu/", WHOLE(product->entity.id), entries)
                       : arena_format(arena, "menu/%.*s/", WHOLE(product->entity.id));
}

static struct slice prefix_of(struct entity *builder, struct slice product) {
    return arena_format(&builder->arena, "menu/%.*s/", BRIEF(product));
}

/* ---- [CANBUILD] ---- */

static void rule_list_line(struct entity *builder, const struct document *document,
                           const struct node *key, struct verdict verdict) {
    entity_rule(builder, menu_key(builder, key->value), key->value, document_place(document, key),
                verdict);
}

static void rule_build_list(struct ta *ta, const struct document *document, const struct node *list,
                            struct verdict verdict) {
    struct entity builder = ta_entity(ta, "unit", list->name, document, list);
    FOR_EACH_CHILD (child, list)
        if (child->kind == NODE_KEY)
            rule_list_line(&builder, document, child, verdict);
    loader_emit_rulings(ta->loader, &builder);
}

void ta_rule_build_lists(struct ta *ta, const struct document *sidedata, const struct node *lists,
                         struct verdict verdict) {
    FOR_EACH_SECTION (list, lists)
        rule_build_list(ta, sidedata, list, verdict);
}

static void load_build_list(struct ta *ta, const struct document *document,
                            const struct node *list) {
    struct place place = document_place(document, list);
    struct verdict verdict =
        list->repeat ? DISMISS(ta, "section-repeated", place,
                               "the game reads only the first [%.*s]", BRIEF(list->name))
                     : judge_builder(ta, list->name, place);
    if (verdict.outcome != WON) {
        rule_build_list(ta, document, list, verdict);
        return;
    }
    struct entity lines = ta_entity(ta, "unit", list->name, document, list);
    size_t end = 1;
    for (const struct node *key; (key = ta_numbered(document, list, NODE_KEY, "canbuild", end));
         end++)
        rule_list_line(&lines, document, key,
                       add_offer(ta, (struct offer){.builder = list->name,
                                                    .product = key->value,
                                                    .source = "canbuild",
                                                    .place = document_place(document, key)}));
    FOR_EACH_CHILD (key, list) {
        if (key->kind == NODE_KEY && !key->live)
            rule_list_line(&lines, document, key, SET_AGAIN);
        else if (key->kind == NODE_KEY && !ta_probe_finds(key, "canbuild", 1, end))
            rule_list_line(
                &lines, document, key,
                DISMISS(ta, "menu-gap", document_place(document, key),
                        "the list of %.*s ends at the missing canbuild%zu, so the game never reads "
                        "%.*s=%.*s",
                        BRIEF(list->name), end, BRIEF(key->name), BRIEF(key->value)));
    }
    loader_emit_rulings(ta->loader, &lines);
}

static void load_build_lists(struct ta *ta, const struct document *sidedata) {
    const struct node *lists = ta_top_section(ta, sidedata, "CANBUILD");
    FOR_EACH_SECTION (list, lists)
        load_build_list(ta, sidedata, list);
    FOR_EACH_SECTION (other, lists ? document_root(sidedata) : NULL)
        if (other != lists && slice_is(other->name, "CANBUILD"))
            ta_rule_build_lists(ta, sidedata, other, SECTION_REPEATED);
}

/* ---- download/ ---- */

static struct value byte_of(struct ta *ta, const struct document *document,
                            const struct node *section, const char *name) {
    const struct node *key = ta_key(document, section, name);
    return value_integer(key ? ta_read_integer(ta, document, key, 8, false) : 0);
}

static bool is_download_key(const struct node *node) {
    return node->kind == NODE_KEY && slice_is_one_of(node->name, DOWNLOAD_KEYS);
}

static void rule_download_entry(struct ta *ta, const struct document *document,
                                const struct node *section, struct verdict verdict) {
    struct slice name = ta_text(document, section, "UNITMENU", SLICE(""));
    struct slice product = ta_text(document, section, "UNITNAME", SLICE(""));
    struct ta_unit *builder = verdict.outcome == WON ? name_map_get(&ta->unit_by_name, name) : NULL;
    struct entity lines = ta_entity(ta, "unit", name, document, section);
    struct slice key = menu_key(&lines, product);
    struct slice prefix = builder ? prefix_of_latest(ta, builder) : prefix_of(&lines, product);
    FOR_EACH_CHILD (child, section) {
        if (is_download_key(child))
            entity_rule(&lines, key, child->value, document_place(document, child),
                        builder && !child->live ? SET_AGAIN : verdict);
        else if (builder)
            ta_read_child(ta, &builder->entity, document, child, prefix);
        else
            ta_rule_child(&lines, document, child, prefix, verdict);
    }
    loader_emit_rulings(ta->loader, &lines);
}

static void load_download(struct ta *ta, const struct document *document) {
    size_t count = 0;
    FOR_EACH_SECTION (section, document_root(document)) {
        struct place place = document_place(document, section);
        if (++count > SECTIONS_PER_DOWNLOAD) {
            rule_download_entry(
                ta, document, section,
                DISMISS(ta, "menu-file-full", place,
                        "the game reads five sections of %.*s, and [%.*s] is number %zu",
                        BRIEF(file_name(document->file)), BRIEF(section->name), count));
            continue;
        }
        struct offer offer = {.builder = ta_text(document, section, "UNITMENU", SLICE("")),
                              .product = ta_text(document, section, "UNITNAME", SLICE("")),
                              .source = "download",
                              .place = place};
        offer.menu = byte_of(ta, document, section, "MENU");
        offer.button = byte_of(ta, document, section, "BUTTON");
        rule_download_entry(ta, document, section, add_offer(ta, offer));

        struct ta_unit *product = name_map_get(&ta->unit_by_name, offer.product);
        if (count == 1 && product && entity_number(&product->entity, "Downloadable") == 0)
            ta_overrule(
                &product->entity, "Downloadable", value_integer(1),
                ENGINE_SETS(
                    "the game's code sets this for the first unit that a download file offers"));
    }
}

/* Which of two units on a button comes first depends on how an archive was packed, so they are
 * put in order of name. */
static void check_buttons(struct ta *ta, const struct ta_unit *builder) {
    const struct ta_menu_entry *entries = builder->menu.items;
    for (size_t i = 0; i < builder->menu.count; i++) {
        const struct ta_menu_entry *entry = &entries[i];
        const struct entity *first = &entry->product->entity;
        bool is_repeat = false;
        for (size_t j = 0; entry->button.type != VALUE_NULL && j < builder->menu.count; j++) {
            if (entries[j].button.type == VALUE_NULL ||
                entries[j].button.integer != entry->button.integer ||
                entries[j].menu.integer != entry->menu.integer)
                continue;
            is_repeat |= j < i && entries[j].product == entry->product;
            if (slice_compare_nocase(entries[j].product->entity.id, first->id) < 0)
                first = &entries[j].product->entity;
        }
        if (first != &entry->product->entity && !is_repeat)
            WARN(ta->loader, "menu-button-shared", entry->place,
                 "%.*s and %.*s are both on MENU=%d BUTTON=%d of %.*s, so one hides the other",
                 BRIEF(first->id), BRIEF(entry->product->entity.id), (int)entry->menu.integer,
                 (int)entry->button.integer, BRIEF(builder->entity.id));
    }
}

/* ---- canbuild/ ---- */

struct grant {
    const struct document *document;
    int64_t priority;
};

static int compare_grants(const void *left, const void *right) {
    const struct grant *a = left;
    const struct grant *b = right;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return slice_compare_nocase(a->document->file, b->document->file);
}

/* The file canbuild/<builder>/<unit>.tdf grants that build. */
static struct offer offer_of_file(struct slice path) {
    return (struct offer){.builder = file_name(file_folder(path)),
                          .product = file_stem(path),
                          .source = "canbuild",
                          .place = place_at(path, 1)};
}

static void rule_grant(struct ta *ta, const struct document *document, struct verdict verdict) {
    struct offer offer = offer_of_file(document->file);
    const struct node *root = document_root(document);
    struct entity lines = ta_entity(ta, "unit", offer.builder, document, root);
    entity_rule(&lines, menu_key(&lines, offer.product), NO_SLICE, offer.place, verdict);
    struct slice prefix = prefix_of(&lines, offer.product);
    FOR_EACH_CHILD (child, document_find(document, root, NODE_SECTION, SLICE("Menu")))
        ta_rule_child(&lines, document, child, prefix, verdict);
    loader_emit_rulings(ta->loader, &lines);
}

static void load_grant(struct ta *ta, const struct document *document) {
    struct offer offer = offer_of_file(document->file);
    struct verdict verdict = add_offer(ta, offer);
    if (verdict.outcome != WON) {
        rule_grant(ta, document, verdict);
        return;
    }
    struct ta_unit *builder = name_map_get(&ta->unit_by_name, offer.builder);
    struct slice prefix = prefix_of_latest(ta, builder);
    FOR_EACH_SECTION (section, document_root(document)) {
        if (!slice_is(section->name, "Menu"))
            ta_read_child(ta, &builder->entity, document, section, prefix);
        else if (!section->repeat)
            ta_read_section(ta, &builder->entity, document, section, prefix);
        else
            FOR_EACH_CHILD (child, section)
                ta_rule_child(&builder->entity, document, child, prefix, SECTION_REPEATED);
    }
}

static void load_kingdoms_menus(struct ta *ta) {
    VECTOR(struct grant) grants = {0};
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MENU, file));) {
        const struct document *document = ta_open(ta, file);
        if (!document)
            continue;
        const struct node *key = ta_key(document, ta_top_section(ta, document, "Menu"), "Priority");
        struct grant grant = {document, key ? ta_read_integer(ta, document, key, 32, true) : 0};
        loader_check(ta->loader, VECTOR_PUSH(grants, grant));
    }
    VECTOR_SORT(grants, compare_grants);
    for (size_t i = 0; i < grants.count; i++)
        load_grant(ta, grants.items[i].document);
    memory_free(grants.items);
}

/* ---- Both games ---- */

void ta_rule_menu_file(struct ta *ta, const struct document *document, struct verdict verdict) {
    if (ta->kingdoms)
        rule_grant(ta, document, verdict);
    FOR_EACH_SECTION (section, ta->kingdoms ? NULL : document_root(document))
        rule_download_entry(ta, document, section, verdict);
}

void ta_load_menus(struct ta *ta, const struct document *sidedata) {
    if (ta->kingdoms) {
        load_kingdoms_menus(ta);
        return;
    }
    load_build_lists(ta, sidedata);
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MENU, file));) {
        const struct document *document = ta_open(ta, file);
        if (document)
            load_download(ta, document);
    }
    for (size_t i = 0; i < ta->units.count; i++)
        check_buttons(ta, ta->units.items[i]);
}
