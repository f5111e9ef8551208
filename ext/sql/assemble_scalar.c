/* sdl_assemble(source, path [, modes]) */
#include "assemble/sdl.h"
#include "sources/gem_files.h"
#include "sql/functions.h"
#include "sql/source_argument.h"
#include "sql/statement_state.h"

enum { SOURCE_ARGUMENT, PATH_ARGUMENT, MODES_ARGUMENT };

/* Each may hold archives open, so their number is bounded. */
enum { MOST_OPEN_SOURCES = 16 };

struct open_source {
    struct slice argument;
    struct sql_install opened;
    struct gem_files files;
};

/* What one run of a statement has opened, the latest used first. */
struct open_sources {
    struct open_source *recent[MOST_OPEN_SOURCES];
};

static void close_source(struct open_source *source) {
    if (!source)
        return;
    gem_files_close(&source->files);
    sql_install_close(&source->opened);
    memory_free(source);
}

static void close_sources(void *state) {
    struct open_sources *sources = state;
    for (size_t i = 0; i < MOST_OPEN_SOURCES; i++)
        close_source(sources->recent[i]);
    memory_free(sources);
}

static struct open_source *open_source(sqlite3 *db, sqlite3_value *argument, struct slice text,
                                       struct error *error) {
    struct open_source *source = memory_zeroed(1, sizeof *source);
    if (source)
        source->argument = arena_copy(&source->opened.arena, text);
    if (!source || source->opened.arena.out_of_memory)
        fail_out_of_memory(error);
    else if (sql_install_open(&source->opened, db, argument, error) &&
             gem_files_open(&source->files, &source->opened.install, NULL, 0, error))
        return source;
    close_source(source);
    return NULL;
}

static struct open_source *find_source(struct open_sources *sources, sqlite3 *db,
                                       sqlite3_value *argument, struct error *error) {
    struct slice text;
    if (!argument_text(argument, &text)) {
        fail_out_of_memory(error);
        return NULL;
    }
    struct open_source **recent = sources->recent;
    size_t i = 0;
    while (i < MOST_OPEN_SOURCES && !(recent[i] && slice_equal(recent[i]->argument, text)))
        i++;
    if (i == MOST_OPEN_SOURCES) {
        close_source(recent[--i]);
        recent[i] = open_source(db, argument, text, error);
    }
    struct open_source *found = recent[i];
    for (; i > 0; i--)
        recent[i] = recent[i - 1];
    recent[0] = found;
    return found;
}

/* Names between spaces or commas, which a JSON array of them also is, once its marks are dropped.
 */
static bool take_modes(struct sdl_library *library, struct arena *arena, sqlite3_value *argument) {
    struct slice text = SLICE(SDL_DEFAULT_MODE);
    if (argument && !argument_text(argument, &text))
        return false;
    const char **modes = arena_allocate(arena, (text.size + 1) * sizeof *modes);
    if (!modes)
        return false;
    text = arena_copy(arena, text);
    for (char *c = (char *)text.data; *c; c++)
        if (strchr(",[]\"", *c))
            *c = ' ';
    library->modes = modes;
    library->mode_count = 0;
    for (struct slice word; slice_next_word(&text, &word);)
        modes[library->mode_count++] = arena_copy(arena, word).data;
    return !arena->out_of_memory;
}

/* A function cannot warn, and the text for a mistyped mode looks just like the right one. */
static bool check_modes(struct gem_files *files, struct error *error) {
    struct diagnostics found = {0};
    gem_check_modes(files, &found);
    bool ok = found.arena.out_of_memory
                  ? fail_out_of_memory(error)
                  : found.list.count == 0 || FAIL(error, "%s", found.list.items[0].message.data);
    diagnostics_free(&found);
    return ok;
}

static bool assemble(sqlite3_context *context, struct gem_files *files,
                     sqlite3_value *path_argument, sqlite3_value *modes, struct error *error) {
    struct arena arena = {0};
    struct buffer out = {0};
    struct slice path;
    /* The allowance that an import's roots share is whole again for each call. */
    files->library.calls = files->library.bytes = 0;
    bool ok =
        ((argument_text(path_argument, &path) && take_modes(&files->library, &arena, modes)) ||
         fail_out_of_memory(error)) &&
        gem_files_print(files, path, &out, error) && check_modes(files, error);
    struct slice text = buffer_slice(&out);
    if (ok)
        text_decode(&files->library.decoder, UTF_8, &arena, &text);
    ok = ok && (!arena.out_of_memory || fail_out_of_memory(error));
    if (ok)
        result_text(context, text);
    buffer_free(&out);
    arena_free(&arena);
    return ok;
}

void assemble_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    if (any_argument_is_null(count, arguments))
        return;
    struct open_sources *kept = statement_state(context, OPEN_SOURCES_SLOT);
    struct open_sources *sources = kept ? kept : memory_zeroed(1, sizeof *sources);
    if (!sources) {
        sqlite3_result_error_nomem(context);
        return;
    }
    struct error error = {0};
    struct open_source *source = find_source(sources, sqlite3_context_db_handle(context),
                                             arguments[SOURCE_ARGUMENT], &error);
    if (!source || !assemble(context, &source->files, arguments[PATH_ARGUMENT],
                             count > MODES_ARGUMENT ? arguments[MODES_ARGUMENT] : NULL, &error))
        result_error(context, &error);
    if (!kept)
        statement_keep(context, OPEN_SOURCES_SLOT, sources, close_sources);
}
