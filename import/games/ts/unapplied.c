/* Lines that would be rules, in files that are not applied: maps, game options, layers that the
 * mode leaves out, and copies that are hidden or damaged. */
#include "base/file_name.h"
#include "games/ts/ts.h"
#include "sources/ts_files.h"

static void rule_side_lists(struct ts *ts, const struct document *document,
                            struct verdict verdict) {
    FOR_EACH_CHILD (key, top_section(document, ts->registries[SIDE].section)) {
        struct entity side = {.kind = ts->registries[SIDE].fields, .id = key->name};
        entity_rule(&side, SLICE("countries"), key->value, document_place(document, key), verdict);
        loader_emit_rulings(ts->loader, &side);
    }
}

/* `partly_read` is the document's layer if something has read it all the same, or NULL. */
static void rule_rules(struct ts *ts, const struct document *document,
                       const struct layer *partly_read, struct verdict verdict) {
    struct name_map own = {.exact = true};
    ts_find_listed(ts, document, &own);
    rule_side_lists(ts, document, verdict);
    FOR_EACH_SECTION (section, document_root(document)) {
        const struct section *read = partly_read ? layer_section(partly_read, section->name) : NULL;
        if ((read && read->is_read) ||
            (ts_is_map(document->file) && ts_is_summarised(section->name)))
            continue;
        const struct ts_reader *reader = name_map_get(&ts->readers, section->name);
        struct ts_reader absent = {name_map_get(&own, section->name), section->name, NULL};
        if (!reader && !absent.kind) {
            entries_read(ts->loader, document, section, &ts->entries);
            absent.kind = ts_guess_kind(ts);
        }
        for (reader = reader ? reader : &absent; reader && reader->kind; reader = reader->next)
            ts_rule_apart(ts, reader, document, section, verdict);
    }
    loader_free_map(ts->loader, &own);
}

void ts_rule_unapplied(struct ts *ts, const struct document *document, struct verdict verdict) {
    rule_rules(ts, document, NULL, verdict);
}

static bool is_among(struct slice name, const struct standard_file *files) {
    while (files->name && !slice_is(name, files->name))
        files++;
    return files->name != NULL;
}

static bool is_art(const struct ts *ts, const struct game_file *file) {
    return is_among(file_name(file->path), ts->dialect->art) ||
           name_map_get(&ts->art.files, file->hidden_by ? file->hidden_by->path : file->path);
}

/* The files of sounds and of the computer's teams have headings like those of types. */
static bool has_lines_to_rule_on(const struct ts *ts, const struct game_file *file) {
    struct slice name = file_name(file->path);
    return ts_is_text_file(name) &&
           (!ts_is_standard_name(name) || slice_starts_with(name, "rule") || is_art(ts, file) ||
            is_among(name, ts->dialect->layers) || ts_is_map_list(name));
}

static void rule_file(struct ts *ts, const struct game_file *file, const struct document *document,
                      struct verdict verdict) {
    if (ts_is_map(file->path))
        ts_rule_unloaded_map(ts, document, verdict);
    if (ts_is_map_list(file->path))
        ts_rule_unloaded_list(ts, document, verdict);
    else if (is_art(ts, file))
        ts_rule_art(ts, document, verdict);
    else
        ts_rule_unapplied(ts, document, verdict);
}

static void rule_unloaded_file(void *context, const struct unloaded_file *unloaded) {
    struct ts *ts = context;
    struct document document;
    if (!has_lines_to_rule_on(ts, unloaded->file))
        return;
    if (loader_parse_unloaded(ts->loader, unloaded, &document))
        rule_file(ts, unloaded->file, &document, unloaded->verdict);
    document_free(&document);
}

static struct verdict mode_verdict(const struct ts *ts) {
    const struct load_options *options = &ts->loader->options;
    struct slice why = SLICE("no rule of this file takes effect in the mode");
    for (size_t i = 0; i < options->mode_count; i++)
        why = arena_format(&ts->loader->arena, "%.*s%s %s", WHOLE(why), i ? "," : "",
                           options->modes[i]);
    return (struct verdict){IGNORED, "mode-excludes", why, 0};
}

static bool is_applied(const struct ts *ts, const struct game_file *file) {
    for (size_t i = 0; i < ts->layers.count; i++)
        if (ts->layers.items[i]->turn && name_map_get(&ts->layers.items[i]->files, file->path))
            return true;
    return false;
}

static void rule_empty_keys(struct ts *ts, const struct document *document) {
    for (size_t i = 0; i < document->empty_keys.count; i++) {
        struct empty_key key = document->empty_keys.items[i];
        const struct ts_reader *reader =
            slice_is_ascii(key.name) ? name_map_get(&ts->readers, key.heading) : NULL;
        for (; reader && reader->kind; reader = reader->next) {
            struct entity entity = {.kind = reader->kind, .id = reader->id};
            entity_rule(
                &entity, key.name, key.value,
                (struct place){document->file, key.line, document_span_of(document, key.value)},
                VERDICT(IGNORED, "empty-value",
                        "the game skips a line with no value, so this clears nothing"));
            loader_emit_rulings(ts->loader, &entity);
        }
    }
}

void ts_rule_other_files(struct ts *ts) {
    struct loader *loader = ts->loader;
    for (size_t i = 0; i < loader->install->files.count; i++) {
        const struct game_file *file = &loader->install->files.items[i];
        const struct document *document =
            loader_has_recorded(loader, file) ? loader_open_even_damaged(loader, file) : NULL;
        if (document && document->damaged)
            rule_file(ts, file, document,
                      VERDICT(IGNORED, "file-damaged",
                              "this file is not loaded: it cannot be read to its end"));
        /* Firestorm's file is opened for its theaters even while it is off. */
        else if (document && ts->expansion &&
                 name_map_get(&ts->expansion->files, file->path) == file && !is_applied(ts, file))
            rule_rules(ts, document, ts->expansion, mode_verdict(ts));
        else if (document && is_applied(ts, file))
            rule_empty_keys(ts, document);
    }
    loader_record_rest(loader, rule_unloaded_file, ts);
}
