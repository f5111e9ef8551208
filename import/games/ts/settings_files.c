/* Files of settings. OPENTS.INI is part of the game. The other INI files of a played copy hold a
 * player's name, passwords and addresses, and a database is shared, so they are not stored. */
#include "base/file_name.h"
#include "formats/ini.h"
#include "games/ts/ts.h"
#include "sources/peek.h"
#include "sources/ts_files.h"

#define AI_LISTS "TaskForces ScriptTypes TeamTypes AITriggerTypes"

/* A launcher has sections for countries and sides too. */
static bool is_about_types(const struct ts *ts, struct slice section) {
    for (enum ts_kind kind = OVERLAY; kind < KIND_COUNT; kind++)
        if (ts_find(ts, kind, section) || slice_is(section, ts->registries[kind].section))
            return true;
    return slice_is_one_of(section, AI_LISTS);
}

/* Of the keys that a launcher's [General] may have, the rules know only the name. */
static bool sets_global_value(const struct ts *ts, const struct node *section) {
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++)
        FOR_EACH_KEY (key, slice_equal(section->name, ts->globals[global].id) ? section : NULL)
            if (kind_field(ts->globals[global].kind, key->name) && !slice_is(key->name, "Name"))
                return true;
    return false;
}

static bool has_rules(const struct ts *ts, const struct game_file *file) {
    struct peek peek;
    bool found = false;
    const struct node *root = peek_open(&peek, ts->loader->install, file, &ini_format);
    FOR_EACH_SECTION (section, root)
        found = found || is_about_types(ts, section->name) || sets_global_value(ts, section);
    peek_close(&peek);
    return found;
}

static bool is_definition(const struct ts *ts, const struct game_file *file) {
    struct slice path = file->path;
    struct slice name = file_name(path);
    if (file->hidden_by && loader_is_loaded(ts->loader, file->hidden_by))
        return true;
    if (ts_is_settings_name(name))
        return false;
    /* Launchers keep game options and pieces of maps in folders below INI/. */
    return !slice_ends_with(name, ".ini") || ts_is_standard_name(name) ||
           game_file_is_archived(file) || file_is_below(path, SLICE("Maps")) ||
           file_is_below(file_folder(path), SLICE("INI")) ||
           (ts_is_searched(ts->loader->install, path) && has_rules(ts, file));
}

void ts_withhold_settings(const struct ts *ts) {
    const struct install *install = ts->loader->install;
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (ts_is_text_file(file->path) && !loader_has_recorded(ts->loader, file) &&
            !is_definition(ts, file))
            loader_withhold(ts->loader, file);
    }
}

void ts_emit_settings(struct ts *ts) {
    const struct document *document = ts->settings;
    if (!document)
        return;
    struct entity settings = {.kind = dictionary_kind(ts->loader->dictionary, "section"),
                              .id = file_name(document->file),
                              .place = place_at(document->file, 1)};
    loader_name(ts->loader, &settings);
    FOR_EACH_SECTION (section, document_root(document))
        ts_read_prefixed(ts, &settings, document, section, section->name);
    ts_emit(ts, &settings);
}
