/* Reading, parsing and recording the files of an install. */
#include "base/hash.h"
#include "base/limits.h"
#include "base/os.h"
#include "model/loader.h"

enum { HUGE_FILE_BYTES = 8 * MEBIBYTE };

struct open_file {
    struct buffer bytes;
    struct document document;
};

struct file_state {
    struct open_file *open;
    bool recorded, loaded;
    struct digest content;
};

static struct file_state *state_of(const struct loader *loader, const struct game_file *file) {
    return &loader->files[file - loader->install->files.items];
}

static void adopt(struct loader *loader, const struct document *document) {
    for (size_t i = 0; i < document->diagnostics.list.count; i++)
        diagnostics_add(&loader->diagnostics, document->diagnostics.list.items[i]);
    landmarks_add_document(&loader->landmarks, document);
}

static struct file_record new_record(const struct loader *loader, const struct game_file *file,
                                     enum file_status status, const char *reason) {
    /* A file that is not text by its name is recorded only if another includes it, or once did. */
    const struct game_rules *rules = loader->rules;
    const struct format *format = rules->format_of(loader->install, file->path);
    format = format ? format : rules->format;
    return (struct file_record){
        .path = file->path,
        .position = (size_t)(file - loader->install->files.items),
        .source = (size_t)(file->source - loader->install->sources.items),
        .archive = game_file_is_archived(file) ? file->container->name : NO_SLICE,
        .format = format->name,
        .status = status,
        .reason = reason,
        .is_case_sensitive = !format->folds_case ||
                             (rules->is_case_sensitive && rules->is_case_sensitive(file->path)),
    };
}

static bool has_stored_bytes(const struct game_file *file) {
    const struct stored_member *stored = stored_member_of(file->container, file->member);
    return stored && stored->has_bytes;
}

/* Adds the bytes to a record. A copy that the game never opens may be unreadable without harm. */
static void read_file(struct loader *loader, const struct game_file *file,
                      struct file_record *record, struct buffer *bytes) {
    struct error error;
    error.out_of_memory = false;
    if (game_file_read(file, MAX_TEXT_FILE_BYTES, bytes, &error)) {
        record->bytes = buffer_slice(bytes);
        return;
    }
    loader_check(loader, !error.out_of_memory);
    bool matters = record->status == FILE_LOADED ||
                   (record->status == FILE_UNUSED && loader->rules->reads_all_text);
    /* A stored install brings the first report, which has the real cause. */
    if (!loader->install->stored || has_stored_bytes(file))
        diagnose(&loader->diagnostics, matters ? SEVERITY_ERROR : SEVERITY_WARNING,
                 "unreadable-file", place_at(file->path, 0), "cannot be read from %.*s: %s",
                 BRIEF(file->container->name), error.message);
    if (matters)
        *record = new_record(loader, file, FILE_UNREADABLE, "unreadable");
}

/* The encoding is never guessed, so the user is told once which one was assumed. */
static void note_code_page(struct loader *loader, const struct game_file *file,
                           const struct document *document) {
    if (document && document->code_page_line && !loader->has_noted_code_page) {
        loader->has_noted_code_page = true;
        NOTE(loader, "code-page", place_at(file->path, document->code_page_line),
             "text outside ASCII, here and in any later file, is read as %s, the game's usual code "
             "page; if names look garbled, give theirs with --encoding, as in --encoding cp1251",
             document->code_page);
    }
    if (file->member->has_dos_name && !loader->has_noted_zip_names) {
        loader->has_noted_zip_names = true;
        NOTE(loader, "code-page", place_at(file->path, 0),
             "%.*s does not say how this name is encoded, so it is read as code page 437; if it "
             "looks garbled, give the right one with --encoding",
             BRIEF(file->container->name));
    }
}

static void record_file(struct loader *loader, const struct game_file *file,
                        struct file_record *record) {
    note_code_page(loader, file, record->document);
    state_of(loader, file)->content = record->content = digest_of(record->bytes);
    state_of(loader, file)->recorded = true;
    state_of(loader, file)->loaded = record->status == FILE_LOADED;
    if (!loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_file(loader->sink, record);
}

void loader_record(struct loader *loader, const struct game_file *file, struct slice bytes,
                   const struct document *document) {
    struct file_record record = new_record(loader, file, FILE_LOADED, NULL);
    record.bytes = bytes;
    record.document = document;
    if (document)
        adopt(loader, document);
    record_file(loader, file, &record);
}

void loader_withhold(struct loader *loader, const struct game_file *file) {
    struct file_record record =
        new_record(loader, file, FILE_SETTINGS,
                   "a player's or launcher's settings, which the rules do not read");
    struct buffer bytes = {0};
    if (has_stored_bytes(file) && !loader->options.drops_settings)
        read_file(loader, file, &record, &bytes);
    record_file(loader, file, &record);
    buffer_free(&bytes);
}

bool loader_is_loaded(const struct loader *loader, const struct game_file *file) {
    return state_of(loader, file)->loaded;
}

bool loader_has_recorded(const struct loader *loader, const struct game_file *file) {
    return state_of(loader, file)->recorded;
}

static bool parse(struct loader *loader, const struct game_file *file, struct slice bytes,
                  struct document *document) {
    const struct format *format = loader->rules->format_of(loader->install, file->path);
    struct document_source source = {format ? format : loader->rules->format, bytes, file->path,
                                     loader->options.encoding, NULL};
    return loader_check(loader,
                        document_read(document, source, &loader->install->storage.decoder) &&
                            document_assign_steps(document));
}

static void open_file(struct loader *loader, const struct game_file *file, struct open_file *open) {
    struct file_record record = new_record(loader, file, FILE_LOADED, NULL);
    read_file(loader, file, &record, &open->bytes);
    if (record.bytes.data && record.bytes.size == 0) {
        record.status = FILE_EMPTY;
        record.reason = "empty";
    }
    /* The many small gaps that earlier files left are of no use to a huge one. */
    if (record.bytes.size > HUGE_FILE_BYTES)
        os_trim_heap();
    if (record.bytes.size && parse(loader, file, record.bytes, &open->document)) {
        adopt(loader, &open->document);
        record.document = &open->document;
    }
    record_file(loader, file, &record);
    if (!record.document || loader_has_failed(loader))
        loader_close(loader, file);
}

const struct document *loader_open_even_damaged(struct loader *loader,
                                                const struct game_file *file) {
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

const struct document *loader_open(struct loader *loader, const struct game_file *file) {
    const struct document *document = loader_open_even_damaged(loader, file);
    return document && !document->damaged ? document : NULL;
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

static struct file_record unloaded_record(struct loader *loader, const struct game_file *file) {
    if (!file->hidden_by)
        return new_record(loader, file, FILE_UNUSED, loader->rules->why_unread(loader, file));
    if (file->is_deleted)
        return new_record(loader, file, FILE_DELETED, "deleted by a mod or patch");
    const struct container *winner = file->hidden_by->container;
    const char *reason = "hidden by another entry of the same name";
    if (file->is_left_over)
        reason = "an earlier rtsql stored it, but the game does not mount it";
    else if (winner != file->container)
        reason =
            arena_format(&loader->arena, "hidden by the copy in %.*s", WHOLE(winner->name)).data;
    return new_record(loader, file, FILE_HIDDEN, reason);
}

/* A mod is often a whole copy of its base with a few edits, and an equal copy loses nothing. */
static bool equals_the_loaded_copy(const struct loader *loader, const struct game_file *file) {
    const struct file_state *winner = file->hidden_by ? state_of(loader, file->hidden_by) : NULL;
    return winner && winner->loaded &&
           slice_equal(digest_slice(&winner->content),
                       digest_slice(&state_of(loader, file)->content));
}

void loader_record_rest(struct loader *loader,
                        void (*rule_on_lines)(void *context, const struct unloaded_file *unloaded),
                        void *context) {
    struct buffer bytes = {0};
    for (size_t i = 0; i < loader->install->files.count && !loader_has_failed(loader); i++) {
        const struct game_file *file = &loader->install->files.items[i];
        if (loader->files[i].recorded ||
            !(loader->rules->format_of(loader->install, file->path) || has_stored_bytes(file)))
            continue;
        struct file_record record = unloaded_record(loader, file);
        read_file(loader, file, &record, &bytes);
        record_file(loader, file, &record);
        if (!rule_on_lines || !record.bytes.size || equals_the_loaded_copy(loader, file))
            continue;
        struct verdict verdict = {
            IGNORED, file->hidden_by ? "file-hidden" : "file-unused",
            arena_format(&loader->arena, "this file is not loaded: %s", record.reason), i + 1};
        rule_on_lines(context, &(struct unloaded_file){file, record.bytes, verdict});
    }
    buffer_free(&bytes);
}

bool loader_parse_unloaded(struct loader *loader, const struct unloaded_file *unloaded,
                           struct document *document) {
    return parse(loader, unloaded->file, unloaded->bytes, document);
}

bool loader_open_files(struct loader *loader) {
    loader->files = memory_zeroed(loader->install->files.count, sizeof *loader->files);
    return loader->files != NULL;
}

void loader_free_files(struct loader *loader) {
    for (size_t i = 0; loader->files && i < loader->install->files.count; i++)
        loader_close(loader, &loader->install->files.items[i]);
    memory_free(loader->files);
}
