#include "model/loader.h"

#include "base/limits.h"
#include "base/os.h"
#include "sources/layout.h"

enum { HUGE_FILE_BYTES = 8 * MEBIBYTE };

struct open_file {
    struct buffer bytes;
    struct document document;
};

struct file_state {
    struct open_file *open;
    bool recorded, loaded;
};

bool load_options_have_mode(const struct load_options *options, const char *mode) {
    for (size_t i = 0; i < options->mode_count; i++)
        if (strcmp(options->modes[i], mode) == 0)
            return true;
    return false;
}

bool loader_has_failed(const struct loader *loader) {
    return loader->sink_failed || loader->arena.out_of_memory;
}

static struct file_state *state_of(const struct loader *loader, const struct game_file *file) {
    return &loader->files[file - loader->install->files.items];
}

static void adopt_diagnostics(struct loader *loader, const struct diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        struct diagnostic found = diagnostics->list.items[i];
        diagnose(&loader->diagnostics, found.severity, found.code, found.place, "%s",
                 found.message.data);
    }
}

static struct file_record new_record(const struct loader *loader, const struct game_file *file) {
    /* A file that is not text by its name is recorded only if SDL includes it, or once did. */
    const struct format *format = loader->rules->format_of(loader->install, file->path);
    return (struct file_record){
        .path = file->path,
        .position = (size_t)(file - loader->install->files.items),
        .source = (size_t)(file->source - loader->install->sources.items),
        .archive = game_file_is_archived(file) ? file->container->name : NO_SLICE,
        .format = format ? format->name : "sdl",
    };
}

static bool has_finding(const struct diagnostics *findings, const char *code, struct slice file) {
    for (size_t i = 0; i < findings->list.count; i++)
        if (slice_equal(findings->list.items[i].place.file, file) &&
            strcmp(findings->list.items[i].code, code) == 0)
            return true;
    return false;
}

static bool has_stored_bytes(const struct game_file *file) {
    const struct stored_member *stored = stored_member_of(file->container, file->member);
    return stored && stored->has_bytes;
}

/* Starts the file's record. A copy that the game never opens may be unreadable without harm. */
static struct file_record read_file(struct loader *loader, const struct game_file *file,
                                    const char *reason, struct buffer *bytes) {
    struct file_record record = new_record(loader, file);
    record.reason = reason;
    struct error error;
    error.out_of_memory = false;
    if (game_file_read(file, MAX_TEXT_FILE_BYTES, bytes, &error)) {
        record.bytes = buffer_slice(bytes);
    } else if (loader_check(loader, !error.out_of_memory)) {
        bool matters = !reason || (loader->rules->reads_all_text && !file->hidden_by);
        /* A stored install brings the first report, which has the real cause. */
        if (!loader->install->stored || has_stored_bytes(file))
            diagnose(&loader->diagnostics, matters ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "unreadable-file", (struct place){file->path, 0},
                     "cannot be read from %.*s: %s", BRIEF(file->container->name), error.message);
        record.reason = matters ? "unreadable" : reason;
    }
    return record;
}

/* The encoding is never guessed, so the user is told once which one was assumed. */
static void note_code_page(struct loader *loader, const struct game_file *file,
                           const struct document *document) {
    if (document && document->code_page_line && !loader->has_noted_code_page) {
        loader->has_noted_code_page = true;
        NOTE(loader, "code-page", ((struct place){file->path, document->code_page_line}),
             "text outside ASCII, here and in any later file, is read as %s, the game's usual code "
             "page; if names look garbled, give theirs with --encoding, as in --encoding cp1251",
             document->code_page);
    }
    if (file->member->has_dos_name && !loader->has_noted_zip_names) {
        loader->has_noted_zip_names = true;
        NOTE(loader, "code-page", ((struct place){file->path, 0}),
             "%.*s does not say how this name is encoded, so it is read as code page 437; if it "
             "looks garbled, give the right one with --encoding",
             BRIEF(file->container->name));
    }
}

static void record_file(struct loader *loader, const struct game_file *file,
                        const struct file_record *record) {
    note_code_page(loader, file, record->document);
    state_of(loader, file)->recorded = true;
    state_of(loader, file)->loaded = record->reason == NULL;
    if (!loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_file(loader->sink, record);
}

void loader_record(struct loader *loader, const struct game_file *file, struct slice bytes,
                   const struct document *document) {
    struct file_record record = new_record(loader, file);
    record.bytes = bytes;
    record.document = document;
    if (document)
        adopt_diagnostics(loader, &document->diagnostics);
    record_file(loader, file, &record);
}

void loader_withhold(struct loader *loader, const struct game_file *file) {
    const char *reason = "a player's or launcher's settings, which the rules do not read";
    struct buffer bytes = {0};
    struct file_record record = has_stored_bytes(file) && !loader->options.drops_settings
                                    ? read_file(loader, file, reason, &bytes)
                                    : new_record(loader, file);
    record.reason = reason;
    record.is_settings = true;
    record_file(loader, file, &record);
    buffer_free(&bytes);
}

bool loader_is_loaded(const struct loader *loader, const struct game_file *file) {
    return state_of(loader, file)->loaded;
}

bool loader_has_recorded(const struct loader *loader, const struct game_file *file) {
    return state_of(loader, file)->recorded;
}

static void open_file(struct loader *loader, const struct game_file *file, struct open_file *open) {
    struct file_record record = read_file(loader, file, NULL, &open->bytes);
    if (record.bytes.data && record.bytes.size == 0)
        record.reason = "empty";
    /* The many small gaps that earlier files left are of no use to a huge one. */
    if (record.bytes.size > HUGE_FILE_BYTES)
        os_trim_heap();
    if (record.bytes.size) {
        struct document_source source = {loader->rules->format_of(loader->install, file->path),
                                         record.bytes, file->path, loader->options.encoding, NULL};
        loader_check(loader,
                     document_read(&open->document, source, &loader->install->storage.decoder) &&
                         document_assign_steps(&open->document));
        adopt_diagnostics(loader, &open->document.diagnostics);
        record.document = &open->document;
    }
    record_file(loader, file, &record);
    if (!record.document || open->document.damaged || loader_has_failed(loader))
        loader_close(loader, file);
}

const struct document *loader_open(struct loader *loader, const struct game_file *file) {
    if (!file || loader_has_failed(loader))
        return NULL;
    struct file_state *state = state_of(loader, file);
    if (!state->recorded) {
        state->open = memory_zeroed(1, sizeof *state->open);
        if (loader_check(loader, state->open != NULL))
            open_file(loader, file, state->open);
    }
    return state->open ? &state->open->document : NULL;
}

void loader_close(struct loader *loader, const struct game_file *file) {
    struct file_state *state = state_of(loader, file);
    if (!state->open)
        return;
    document_free(&state->open->document);
    buffer_free(&state->open->bytes);
    memory_free(state->open);
    state->open = NULL;
}

static struct slice unique_id(struct loader *loader, const struct entity *entity) {
    struct slice id = entity->id;
    for (;;) {
        size_t *count = loader_allocate(loader, sizeof *count);
        struct slice name = arena_join_path(&loader->arena, entity->kind->name, id);
        size_t *earlier = count ? name_map_add(&loader->entity_names, name, count) : NULL;
        if (!earlier || loader_has_failed(loader))
            return id;
        id = arena_format(&loader->arena, "%.*s#%zu", WHOLE(id), ++*earlier + 1);
    }
}

void loader_name(struct loader *loader, struct entity *entity) {
    if (!entity->is_named)
        entity->id = unique_id(loader, entity);
    entity->is_named = true;
}

void loader_emit(struct loader *loader, struct entity *entity) {
    loader_name(loader, entity);
    loader_check(loader, !entity->arena.out_of_memory && !entity->rows.out_of_memory &&
                             !entity->install_rows.out_of_memory &&
                             !loader->entity_names.out_of_memory);
    if (!loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_entity(loader->sink, entity);
    entity_free(entity);
}

void loader_free_map(struct loader *loader, struct name_map *map) {
    loader_check(loader, !map->out_of_memory);
    name_map_free(map);
}

static const char *why_hidden(struct loader *loader, const struct game_file *file) {
    const struct container *winner = file->hidden_by->container;
    if (file->is_left_over)
        return "an earlier rtsql stored it, but the game does not mount it";
    if (file->is_deleted)
        return "deleted by a mod or patch";
    if (winner == file->container)
        return "hidden by another entry of the same name";
    return arena_format(&loader->arena, "hidden by the copy in %.*s", WHOLE(winner->name)).data;
}

static void record_unread_files(struct loader *loader) {
    struct buffer bytes = {0};
    for (size_t i = 0; i < loader->install->files.count && !loader_has_failed(loader); i++) {
        const struct game_file *file = &loader->install->files.items[i];
        if (loader->files[i].recorded ||
            !(loader->rules->format_of(loader->install, file->path) || has_stored_bytes(file)))
            continue;
        const char *reason =
            file->hidden_by ? why_hidden(loader, file) : loader->rules->why_unread(loader, file);
        struct file_record record = read_file(loader, file, reason, &bytes);
        record_file(loader, file, &record);
    }
    buffer_free(&bytes);
}

/* Warns of each source that gives the game nothing to read. False if nothing at all is loaded. */
static bool check_contributions(struct loader *loader) {
    const struct install *install = loader->install;
    bool *contributes = loader_allocate(loader, install->sources.count * sizeof *contributes);
    bool any_loaded = false;
    for (size_t i = 0; contributes && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        any_loaded |= loader->files[i].loaded;
        /* An empty file loads nothing, but it does hide something. */
        if (loader->files[i].loaded)
            contributes[file->source - install->sources.items] = true;
        else if (file->hidden_by && file->hidden_by->source != file->source)
            contributes[file->hidden_by->source - install->sources.items] = true;
    }
    /* A stored source may have hidden art, of which nothing was kept. */
    for (size_t i = 0; any_loaded && !install->stored && i < install->sources.count; i++)
        if (!contributes[i])
            WARN(loader, "source-unused", NOWHERE,
                 "the game reads no text file from %.*s; the files view says why",
                 BRIEF(install->sources.items[i].name));
    return any_loaded;
}

/* The findings about what was never read, but for those that have been made again. */
static void carry_findings_over(struct loader *loader, const struct diagnostics *findings) {
    const struct diagnostics *again = &loader->install->storage.diagnostics;
    for (size_t i = 0; i < findings->list.count; i++) {
        struct diagnostic found = findings->list.items[i];
        if (!has_finding(again, found.code, found.place.file))
            diagnose(&loader->diagnostics, found.severity, found.code, found.place, "%s",
                     found.message.data);
    }
}

static bool check_loaded(struct loader *loader, bool any_loaded, struct error *error) {
    const struct install *install = loader->install;
    /* A failed sink has the better message, and gives it when it is closed. */
    if (any_loaded || loader->sink_failed)
        return true;
    error_set(error,
              "nothing loads from %s: it has no text file that the game reads. Looked for %s; if "
              "it is another game, name it with --game",
              install->sources.items[install->sources.count - 1].argument,
              install->layout->looked_for);
    return install_refuse(install, &loader->diagnostics, error);
}

bool loader_run(struct loader *loader, struct error *error) {
    struct install *install = loader->install;
    loader->files = memory_zeroed(install->files.count, sizeof *loader->files);
    if (!loader->files)
        return fail_out_of_memory(error);
    adopt_diagnostics(loader, &install->storage.diagnostics);
    if (install->stored)
        carry_findings_over(loader, &install->stored->findings);
    loader->rules->load(loader);
    record_unread_files(loader);
    bool ok = install_check_unlocked(install, error) &&
              check_loaded(loader, check_contributions(loader), error);
    diagnostics_sort(&loader->diagnostics);

    if (loader->arena.out_of_memory || loader->diagnostics.arena.out_of_memory ||
        loader->dictionary->arena.out_of_memory || install->storage.arena.out_of_memory)
        return fail_out_of_memory(error);
    return ok;
}

void loader_free(struct loader *loader) {
    for (size_t i = 0; loader->files && i < loader->install->files.count; i++)
        loader_close(loader, &loader->install->files.items[i]);
    memory_free(loader->files);
    name_map_free(&loader->entity_names);
    diagnostics_free(&loader->diagnostics);
    arena_free(&loader->arena);
}
