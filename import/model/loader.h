/* What a game's rules work with: it opens the files that they ask for, and passes on the entities
 * and diagnostics that they produce. */
#ifndef RTSQL_MODEL_LOADER_H
#define RTSQL_MODEL_LOADER_H

#include "model/sink.h"
#include "sources/install.h"

struct loader;

/* One engine. */
struct game_rules {
    const char *games;        /* space-separated */
    const char *modes;        /* likewise; NULL if any name will do */
    const char *default_mode; /* if any, where none is given */
    bool takes_scenarios;
    bool reads_all_text;    /* any winning text file may matter, even one that turns out unused */
    const char *dictionary; /* its file below schema/ */
    const char *const *field_types; /* the types in its dictionary, ending in NULL */

    /* NULL for a file that is not text, and so is not stored. */
    const struct format *(*format_of)(const struct install *install, struct slice path);

    /* Opens files and emits entities. */
    void (*load)(struct loader *loader);

    /* For a winning text file that `load` did not open. May also warn. */
    const char *(*why_unread)(struct loader *loader, const struct game_file *file);
};

struct load_options {
    const char *encoding; /* the install's, which the importer fills in; NULL for the game's own */
    const char *const *modes;
    size_t mode_count;
    bool assemble_all;   /* missions and scripts too */
    bool drops_settings; /* those whose bytes an earlier release stored */
};

bool load_options_have_mode(const struct load_options *options, const char *mode);

/* Set the first five members, and leave the rest zeroed. */
struct loader {
    const struct game_rules *rules;
    struct install *install;
    struct load_options options;
    struct dictionary *dictionary;
    struct sink *sink;

    struct diagnostics diagnostics;
    struct arena arena;           /* lasts for the whole import */
    struct name_map entity_names; /* "kind/id" to how many have it */
    struct file_state *files;     /* one for each file of the install */
    bool sink_failed, has_noted_code_page, has_noted_zip_names;
};

/* Runs the rules, then records every text file that they left unread. Fails if nothing loads. */
bool loader_run(struct loader *loader, struct error *error);
void loader_free(struct loader *loader);

/* Reads, parses and records a file; opening it again gives the same document. NULL, with nothing
 * more to report, if `file` is NULL, unreadable, empty or so damaged that the game fails on it. */
const struct document *loader_open(struct loader *loader, const struct game_file *file);

/* For rules that read a file by their own means: records it as loaded. `document` may be NULL. */
void loader_record(struct loader *loader, const struct game_file *file, struct slice bytes,
                   const struct document *document);

/* Records a file of a player's or a launcher's settings, which may be private, without its bytes.
 */
void loader_withhold(struct loader *loader, const struct game_file *file);

/* So far. A file may be recorded and not loaded. */
bool loader_is_loaded(const struct loader *loader, const struct game_file *file);
bool loader_has_recorded(const struct loader *loader, const struct game_file *file);

/* Once it has, the rules need only clean up. */
bool loader_has_failed(const struct loader *loader);

/* Optional, to bound memory: frees the document, which cannot be opened again. */
void loader_close(struct loader *loader, const struct game_file *file);

/* Makes the entity's ID unique: if it is taken, it gets "#2", "#3" and so on. */
void loader_name(struct loader *loader, struct entity *entity);

/* Names the entity if that is still to do, records it and frees it. */
void loader_emit(struct loader *loader, struct entity *entity);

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
