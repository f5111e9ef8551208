/* What the lines of a hidden, unused or damaged file would have defined. */
#include "base/file_name.h"
#include "games/ta/ta.h"

static bool has_section(const struct document *document, const struct node *parent,
                        const char *name) {
    return document_find(document, parent, NODE_SECTION, slice_of(name)) != NULL;
}

static bool is_named_like(struct slice folders, const char *word) {
    for (size_t i = 0; i < folders.size; i++)
        if (slice_starts_with(slice_after(folders, i), word))
            return true;
    return false;
}

/* For a file that lies where the game does not look: what it was meant to be. */
static enum ta_role likely_role(const struct document *document) {
    static const struct {
        const char *word;
        enum ta_role role;
    } folders[] = {{"weapon", ROLE_WEAPONS},
                   {"feature", ROLE_FEATURES},
                   {"download", ROLE_MENU},
                   {"canbuild", ROLE_MENU}},
      names[] = {{"sidedata", ROLE_SIDES},
                 {"moveinfo", ROLE_MOVEMENT_CLASSES},
                 {"sound", ROLE_SOUND_CLASSES},
                 {"allsound", ROLE_SOUNDS}};
    const struct node *root = document_root(document);
    if (has_section(document, root, "UNITINFO"))
        return ROLE_UNIT;
    if (slice_ends_with(document->file, ".ota"))
        return ROLE_MAP;
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (is_named_like(file_folder(document->file), folders[i].word))
            return folders[i].role;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (slice_is(file_stem(document->file), names[i].word))
            return names[i].role;
    if (slice_ends_with(document->file, ".fbi"))
        return ROLE_UNIT;
    return slice_is_one_of(file_stem(document->file), SETTINGS_FILES) ? ROLE_SETTINGS : ROLE_NONE;
}

static void rule_each_section(struct ta *ta, const char *kind, const struct document *document,
                              struct verdict verdict) {
    FOR_EACH_SECTION (section, document_root(document))
        ta_rule_section(ta, kind, section->name, document, section, verdict);
}

/* Of a section that is like nothing known, only the name is worth keeping. */
static void rule_stray_section(struct ta *ta, const struct document *document,
                               const struct node *section, struct verdict verdict) {
    if (has_section(document, section, "DAMAGE") || ta_key(document, section, "ID")) {
        ta_rule_section(ta, "weapon", section->name, document, section, verdict);
        return;
    }
    struct entity lost = ta_entity(ta, "settings", section->name, document, section);
    entity_rule(&lost, NO_SLICE, NO_SLICE, lost.place, verdict);
    loader_emit_rulings(ta->loader, &lost);
}

void ta_rule_document(struct ta *ta, const struct document *document, struct verdict verdict) {
    enum ta_role role = ta_role_of(ta, document->file);
    switch (role == ROLE_NONE ? likely_role(document) : role) {
    case ROLE_UNIT:
        ta_rule_unit(ta, document, verdict);
        break;
    case ROLE_WEAPONS:
        rule_each_section(ta, "weapon", document, verdict);
        break;
    case ROLE_FEATURES:
        rule_each_section(ta, "feature", document, verdict);
        break;
    case ROLE_MENU:
        ta_rule_menu_file(ta, document, verdict);
        break;
    case ROLE_SOUND_CLASSES:
        rule_each_section(ta, "sound_class", document, verdict);
        break;
    case ROLE_MAP:
        ta_rule_map(ta, document, verdict);
        break;
    case ROLE_SIDES:
        ta_rule_sides(ta, document, verdict);
        break;
    case ROLE_MOVEMENT_CLASSES:
        FOR_EACH_SECTION (section, document_root(document))
            ta_rule_movement_class(ta, document, section, verdict);
        break;
    case ROLE_SOUNDS:
        rule_each_section(ta, "sound", document, verdict);
        break;
    case ROLE_SETTINGS:
    case ROLE_CAMPAIGN:
        ta_rule_settings(ta, document, verdict);
        break;
    case ROLE_NONE:
        FOR_EACH_SECTION (section, document_root(document))
            rule_stray_section(ta, document, section, verdict);
    }
}

static void rule_on_lines(void *context, const struct unloaded_file *unloaded) {
    struct ta *ta = context;
    struct document document;
    if (loader_parse_unloaded(ta->loader, unloaded, &document))
        ta_rule_document(ta, &document, unloaded->verdict);
    document_free(&document);
}

void ta_rule_on_the_rest(struct ta *ta) {
    loader_record_rest(ta->loader, rule_on_lines, ta);
}
