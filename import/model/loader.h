/* What a game's rules work with: it opens the files that they ask for, and passes on the entities
 * and diagnostics that they produce. */
#ifndef RTSQL_MODEL_LOADER_H
#define RTSQL_MODEL_LOADER_H

#include "model/game_rules.h"
#include "model/landmarks.h"
#include "model/links.h"
#include "model/sink.h"
#include "model/spelling.h"

struct engine_choice {
    const char *names;    /* space-separated */
    const char *evidence; /* NULL unless they were found by some */
};

struct load_options {
    const char *encoding; /* the install's, which the importer fills in; NULL for the game's own */
    const char *const *modes;
    size_t mode_count;
    const char *const *engines; /* as the user gave them; the loader has those in use */
    size_t engine_count;
    struct engine_choice found_earlier; /* by the import that is being upgraded */
    bool assemble_all;                  /* missions and scripts too */
    bool drops_settings;                /* those whose bytes an earlier release stored */
};

bool load_options_have_mode(const struct load_options *options, const char *mode);

/* Set the first six members, and leave the rest zeroed. */
struct loader {
    const struct game_rules *rules;
    struct install *install;
    struct load_options options;
    const char *engines; /* those in use, space-separated */
    struct dictionary *dictionary;
    struct sink *sink;

    struct diagnostics diagnostics;
    struct arena arena;           /* lasts for the whole import */
    struct name_map entity_names; /* "kind/id" to how many have it */
    struct file_state *files;     /* one for each file of the install */
    struct links links;
    struct spelling spelling;
    struct landmarks landmarks;
    VECTOR(struct property_notes) notes;
    struct buffer row;
    bool sink_failed, has_noted_code_page, has_noted_zip_names;
};

/* Runs the rules, then records every text file that they left unread. Fails if nothing loads. */
bool loader_run(struct loader *loader, struct error *error);
void loader_free(struct loader *loader);

/* Once it has, the rules need only clean up. */
bool loader_has_failed(const struct loader *loader);

/* ---- Files: loader_files.c ---- */

/* Reads, parses and records a file; opening it again gives the same document. NULL, with nothing
 * more to report, if `file` is NULL, unreadable, empty or so damaged that the game fails on it. */
const struct document *loader_open(struct loader *loader, const struct game_file *file);

/* The same, but it also gives what could be read of a damaged file, for rulings on its lines. */
const struct document *loader_open_even_damaged(struct loader *loader,
                                                const struct game_file *file);

/* Optional, to bound memory: frees the document, which cannot be opened again. */
void loader_close(struct loader *loader, const struct game_file *file);

/* For rules that read a file by their own means: records it as loaded. `document` may be NULL. */
void loader_record(struct loader *loader, const struct game_file *file, struct slice bytes,
                   const struct document *document);

/* Records a file of a player's or a launcher's settings, which may be private, without its bytes.
 */
void loader_withhold(struct loader *loader, const struct game_file *file);

/* So far. A file may be recorded and not loaded. */
bool loader_is_loaded(const struct loader *loader, const struct game_file *file);
bool loader_has_recorded(const struct loader *loader, const struct game_file *file);

/* A text file that is hidden, deleted or of no use to the game. */
struct unloaded_file {
    const struct game_file *file;
    struct slice bytes;
    struct verdict verdict; /* on all its lines */
};

/* The rules' last step: records the text files that they have not opened. Each that could be read
 * is passed to `rule_on_lines`, if that is not NULL, to say what its lines would have defined,
 * unless it has the same bytes as the copy that loads. */
void loader_record_rest(struct loader *loader,
                        void (*rule_on_lines)(void *context, const struct unloaded_file *unloaded),
                        void *context);

/* Parses such a file, and reports none of its faults. Call document_free either way. */
bool loader_parse_unloaded(struct loader *loader, const struct unloaded_file *unloaded,
                           struct document *document);

/* For loader.c. */
bool loader_open_files(struct loader *loader);
void loader_free_files(struct loader *loader);

/* ---- Entities: loader_entities.c ---- */

/* Makes the entity's ID unique: if it is taken, it gets "#2", "#3" and so on. */
void loader_name(struct loader *loader, struct entity *entity);

/* Names the entity if that is still to do, checks its keys and links, records it and frees it. */
void loader_emit(struct loader *loader, struct entity *entity);

/* Records only the rulings, and frees the entity. It stands for something that does not load, or
 * for one of its kind and ID that is emitted apart from it. */
void loader_emit_rulings(struct loader *loader, struct entity *entity);

/* Adds a row to a table of the install's; see ENTITY_ROW. */
#define LOADER_ROW(loader, name, ...)                                                              \
    (ENTITY_PACK_ROW(&(loader)->row, name, __VA_ARGS__), loader_send_row(loader))
void loader_send_row(struct loader *loader);

/* Zeroed memory that lasts for the whole import. NULL makes the import fail by itself. */
static inline void *loader_allocate(struct loader *loader, size_t size) {
    return arena_allocate(&loader->arena, size);
}

/* Makes the import fail unless `allocated`, which it returns. */
static inline bool loader_check(struct loader *loader, bool allocated) {
    loader->arena.out_of_memory |= !allocated;
    return allocated;
}

/* Frees a map, after checking that it never ran out of memory. */
void loader_free_map(struct loader *loader, struct name_map *map);

/* Each takes a code, a place and a message. */
#define REPORT_ERROR(loader, ...) diagnose(&(loader)->diagnostics, SEVERITY_ERROR, __VA_ARGS__)
#define WARN(loader, ...) diagnose(&(loader)->diagnostics, SEVERITY_WARNING, __VA_ARGS__)
#define NOTE(loader, ...) diagnose(&(loader)->diagnostics, SEVERITY_NOTE, __VA_ARGS__)

#endif
