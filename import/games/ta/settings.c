/* What the game reads that belongs to no unit: the lesser files of gamedata/, and campaigns. Each
 * file is one entity. */
#include "base/file_name.h"
#include "games/ta/ta.h"

static bool is_gamedata(const struct ta *ta, const struct document *document, const char *name) {
    return slice_is(file_stem(document->file), name) &&
           ta_role_of(ta, document->file) != ROLE_CAMPAIGN;
}

/* A file in gamedata/ goes by its name, and one in camps/ by its path. */
static struct slice id_of(const struct ta *ta, const struct document *document) {
    struct slice stem = file_stem(document->file);
    return ta_role_of(ta, document->file) == ROLE_CAMPAIGN
               ? slice_between(document->file.data, stem.data + stem.size)
               : stem;
}

/* Its keys have no prefix, so that they are named like those of the schemas that inherit them. */
static bool is_usual_meteors(const struct ta *ta, const struct document *document,
                             const struct node *node) {
    return node->kind == NODE_SECTION && slice_is(node->name, "Default") &&
           is_gamedata(ta, document, "meteor");
}

/* The tables of sight lines are written by a program, and can have thousands of keys. */
static bool is_sight_table(const struct ta *ta, const struct document *document,
                           const struct node *node) {
    return node->kind == NODE_SECTION && ta_probe_finds(node, "TABLE", 0, SIZE_MAX) &&
           is_gamedata(ta, document, "los");
}

/* A file in camps/useonly/ allows a unit by an empty section of its name. */
static void list_allowed_units(struct entity *entity, const struct document *document) {
    struct buffer names = {0};
    FOR_EACH_SECTION (section, document_root(document)) {
        buffer_add_slice(&names, names.size ? SLICE(", ") : SLICE(""));
        buffer_add_slice(&names, section->name);
    }
    struct slice list = arena_copy(&entity->arena, buffer_slice(&names));
    entity_set(entity, (struct property){.key = SLICE("units"),
                                         .value = value_text(list),
                                         .place = entity->place});
    entity->arena.out_of_memory |= names.out_of_memory;
    buffer_free(&names);
}

static void load_file(struct ta *ta, const struct document *document, const struct kind *kind) {
    struct entity entity = {
        .kind = kind, .id = id_of(ta, document), .place = place_at(document->file, 1)};
    FOR_EACH_CHILD (child, document_root(document)) {
        if (is_sight_table(ta, document, child))
            entity_summarise_section(&entity, document, child, child->name);
        else if (!is_usual_meteors(ta, document, child))
            ta_read_child(ta, &entity, document, child, SLICE(""));
        else if (child->repeat)
            entity_rule_section(&entity, document, child, SLICE(""), SECTION_REPEATED);
        else
            ta_read_section(ta, &entity, document, child, SLICE(""));
    }
    if (slice_is(file_name(file_folder(document->file)), "useonly"))
        list_allowed_units(&entity, document);
    loader_emit(ta->loader, &entity);
}

/* The file stays open, for the maps. */
static void load_meteors(struct ta *ta) {
    const struct document *document =
        ta_open(ta, ta_find_file(ta, "gamedata", SLICE("meteor.tdf")));
    if (!document)
        return;
    const struct kind *kind = dictionary_combine(ta->loader->dictionary, "settings", "meteors");
    load_file(ta, document, kind);
    const struct node *section = ta_top_section(ta, document, "Default");
    if (section) {
        ta->usual_meteors = (struct entity){.kind = kind, .id = id_of(ta, document)};
        ta_read_section(ta, &ta->usual_meteors, document, section, SLICE(""));
    }
}

static void load_files(struct ta *ta, enum ta_role role, const struct kind *kind) {
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, role, file));) {
        if (loader_has_recorded(ta->loader, file))
            continue;
        const struct document *document = ta_open(ta, file);
        if (document)
            load_file(ta, document, kind);
        loader_close(ta->loader, file);
    }
}

void ta_load_settings(struct ta *ta) {
    struct dictionary *dictionary = ta->loader->dictionary;
    load_meteors(ta);
    load_files(ta, ROLE_SETTINGS, dictionary_kind(dictionary, "settings"));
    load_files(ta, ROLE_CAMPAIGN, dictionary_combine(dictionary, "settings", "campaign"));
}

void ta_rule_settings(struct ta *ta, const struct document *document, struct verdict verdict) {
    struct entity lost =
        ta_entity(ta, "settings", id_of(ta, document), document, document_root(document));
    entity_rule(&lost, NO_SLICE, NO_SLICE, place_at(document->file, 1), verdict);
    FOR_EACH_CHILD (child, document_root(document)) {
        if (is_sight_table(ta, document, child))
            entity_rule(&lost, child->name, NO_SLICE, document_place(document, child), verdict);
        else if (is_usual_meteors(ta, document, child))
            entity_rule_section(&lost, document, child, SLICE(""), verdict);
        else
            ta_rule_child(&lost, document, child, SLICE(""), verdict);
    }
    loader_emit_rulings(ta->loader, &lost);
}
