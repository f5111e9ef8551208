/* What each builder can build: [CANBUILD] and then download/, or in Kingdoms canbuild/. */
#include "base/file_name.h"
#include "games/ta/ta.h"

enum { MOST_MENU_ENTRIES = 31, SECTIONS_PER_DOWNLOAD = 5 };

struct offer {
    struct slice builder, product;
    struct value menu, button;
    const char *source;
    struct place place;
};

static struct ta_unit *find_builder(struct ta *ta, struct slice name, struct place place) {
    struct ta_unit *builder = name_map_get(&ta->unit_by_name, name);
    if (!builder) {
        WARN(ta->loader, "menu-unknown-builder", place,
             "no unit is called %.*s, so the game ignores what is offered to it", BRIEF(name));
    } else if (!ta->kingdoms && entity_number(&builder->entity, "Builder") == 0) {
        WARN(ta->loader, "menu-not-builder", place,
             "%.*s lacks Builder=1, so the game ignores what is offered to it", BRIEF(name));
        return NULL;
    }
    return builder;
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

/* Adds the row, and the property menu/UNIT by which versions are compared. */
static void record_offer(struct ta_unit *builder, struct slice product, struct offer offer) {
    struct entity *entity = &builder->entity;
    ENTITY_ROW(entity, menu_entry, .position = value_integer((int64_t)builder->menu.count),
               .unit = value_text(product), .menu = offer.menu, .button = offer.button,
               .source = value_string(offer.source), DEFINED_AT(offer.place));

    struct slice key = arena_join_path(&entity->arena, SLICE("menu"), product);
    struct slice button = offer.menu.type == VALUE_NULL
                              ? slice_of(offer.source)
                              : arena_format(&entity->arena, "menu %d button %d",
                                             (int)offer.menu.integer, (int)offer.button.integer);
    const struct held_property *earlier = entity_find(entity, key);
    if (earlier)
        button = insert_button(&entity->arena, earlier->property.value.text, button);
    entity_set(entity, (struct property){.key = key,
                                         .value = value_text(button),
                                         .place = earlier ? earlier->property.place : offer.place});
}

static void add_offer(struct ta *ta, struct offer offer) {
    struct ta_unit *builder = find_builder(ta, offer.builder, offer.place);
    struct ta_unit *product = name_map_get(&ta->unit_by_name, offer.product);
    if (!builder)
        return;
    if (!product)
        WARN(ta->loader, "menu-unknown-unit", offer.place,
             "no unit is called %.*s, so the game leaves it off the menu of %.*s",
             BRIEF(offer.product), BRIEF(offer.builder));
    else if (!ta->kingdoms && builder->menu.count == MOST_MENU_ENTRIES)
        WARN(ta->loader, "menu-full", offer.place,
             "%.*s already has %d menu entries, so the game leaves out %.*s", BRIEF(offer.builder),
             MOST_MENU_ENTRIES, BRIEF(offer.product));
    else if (loader_check(ta->loader, VECTOR_PUSH(builder->menu, product)))
        record_offer(builder, product->entity.id, offer);
}

static void load_build_list(struct ta *ta, const struct document *document,
                            const struct node *list) {
    struct place place = document_place(document, list);
    if (list->repeat) {
        WARN(ta->loader, "section-repeated", place, "the game reads only the first [%.*s]",
             BRIEF(list->name));
        return;
    }
    if (!find_builder(ta, list->name, place))
        return;
    size_t end = 1;
    for (const struct node *key; (key = ta_numbered(document, list, NODE_KEY, "canbuild", end));
         end++)
        add_offer(ta, (struct offer){.builder = list->name,
                                     .product = key->value,
                                     .source = "canbuild",
                                     .place = document_place(document, key)});
    FOR_EACH_KEY (key, list)
        if (!ta_probe_finds(key, "canbuild", 1, end))
            WARN(ta->loader, "menu-gap", document_place(document, key),
                 "the list of %.*s ends at the missing canbuild%zu, so the game never reads "
                 "%.*s=%.*s",
                 BRIEF(list->name), end, BRIEF(key->name), BRIEF(key->value));
}

static struct slice text_of(const struct document *document, const struct node *section,
                            const char *name) {
    const struct node *key = ta_key(document, section, name);
    return key ? key->value : SLICE("");
}

static struct value byte_of(struct ta *ta, const struct document *document,
                            const struct node *section, const char *name) {
    const struct node *key = ta_key(document, section, name);
    return value_integer(key ? ta_read_integer(ta, document, key, 8, false) : 0);
}

static void load_download(struct ta *ta, const struct document *document) {
    size_t count = 0;
    FOR_EACH_SECTION (section, document_root(document)) {
        struct place place = document_place(document, section);
        if (++count > SECTIONS_PER_DOWNLOAD) {
            WARN(ta->loader, "menu-file-full", place,
                 "the game reads five sections of a download file, and [%.*s] is number %zu",
                 BRIEF(section->name), count);
            continue;
        }
        struct offer offer = {.builder = text_of(document, section, "UNITMENU"),
                              .product = text_of(document, section, "UNITNAME"),
                              .source = "download",
                              .place = place};
        offer.menu = byte_of(ta, document, section, "MENU");
        offer.button = byte_of(ta, document, section, "BUTTON");
        add_offer(ta, offer);

        struct ta_unit *product = name_map_get(&ta->unit_by_name, offer.product);
        if (count == 1 && product && entity_number(&product->entity, "Downloadable") == 0)
            entity_override(&product->entity, "Downloadable", value_integer(1), FROM_ENGINE);
    }
}

struct grant {
    const struct game_file *file;
    int64_t priority;
};

static int compare_grants(const void *left, const void *right) {
    const struct grant *a = left;
    const struct grant *b = right;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return slice_compare_nocase(a->file->path, b->file->path);
}

/* The file canbuild/<builder>/<unit>.tdf grants that build. */
static void load_kingdoms_menus(struct ta *ta) {
    VECTOR(struct grant) grants = {0};
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MENU, file));) {
        const struct document *document = loader_open(ta->loader, file);
        if (!document)
            continue;
        const struct node *key = ta_key(document, ta_top_section(ta, document, "Menu"), "Priority");
        struct grant grant = {file, key ? ta_read_integer(ta, document, key, 32, true) : 0};
        loader_check(ta->loader, VECTOR_PUSH(grants, grant));
    }
    VECTOR_SORT(grants, compare_grants);
    for (size_t i = 0; i < grants.count; i++) {
        struct slice path = grants.items[i].file->path;
        add_offer(ta, (struct offer){.builder = file_name(file_folder(path)),
                                     .product = file_stem(path),
                                     .source = "canbuild",
                                     .place = place_at(path, 1)});
    }
    memory_free(grants.items);
}

static void credit_builder(struct ta_unit *product, const struct entity *builder) {
    struct arena *arena = &product->entity.arena;
    struct slice id = arena_copy(arena, builder->id);
    struct slice keys[] = {SLICE("buildable"),
                           arena_join_path(arena, SLICE("menu"), product->entity.id)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        product->buildable_inputs =
            inputs_add(arena, product->buildable_inputs, builder->kind->name, id, keys[i]);
}

/* Without sides, as in a mod imported alone, the units flagged as commanders stand in. */
static void mark_buildable(struct ta *ta) {
    bool has_sides = ta->commanders.count > 0;
    for (size_t i = 0; !has_sides && i < ta->units.count; i++)
        if (entity_number(&ta->units.items[i]->entity, "Commander") != 0)
            loader_check(ta->loader, VECTOR_PUSH(ta->commanders, ta->units.items[i]));

    VECTOR(struct ta_unit *) pending = {0};
    for (size_t i = 0; i < ta->commanders.count; i++)
        loader_check(ta->loader, VECTOR_PUSH(pending, ta->commanders.items[i]));
    while (pending.count) {
        struct ta_unit *unit = pending.items[--pending.count];
        for (size_t i = 0; !unit->buildable && i < unit->menu.count; i++) {
            credit_builder(unit->menu.items[i], &unit->entity);
            loader_check(ta->loader, VECTOR_PUSH(pending, unit->menu.items[i]));
        }
        unit->buildable = true;
    }
    memory_free(pending.items);
}

void ta_load_menus(struct ta *ta, const struct document *sidedata) {
    if (ta->kingdoms) {
        load_kingdoms_menus(ta);
    } else {
        const struct node *lists = ta_top_section(ta, sidedata, "CANBUILD");
        FOR_EACH_SECTION (list, lists)
            load_build_list(ta, sidedata, list);
        for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_MENU, file));) {
            const struct document *document = loader_open(ta->loader, file);
            if (document)
                load_download(ta, document);
            loader_close(ta->loader, file);
        }
    }
    mark_buildable(ta);
}
