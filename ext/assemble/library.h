/* The SDL files that roots can include. Each is read and lexed once, however many roots use it, and
 * a fault on a line is reported once, however often it is met. */
#ifndef RTSQL_ASSEMBLE_LIBRARY_H
#define RTSQL_ASSEMBLE_LIBRARY_H

#include "base/diagnostics.h"
#include "base/name_map.h"
#include "base/text.h"
#include "formats/sdl_lexer.h"

struct sdl_file {
    struct slice path; /* inside the game */
    struct slice bytes;

    struct sdl_file *supplement; /* read right after this one */
    bool is_used;                /* some root has read it */
    bool is_checked;             /* for invisible characters */

    /* Set when it is first included. The size of a left parenthesis is how many tokens it spans.
     * There are no tokens where they would take too much memory. */
    bool is_prepared;
    VECTOR(struct sdl_token) tokens;
    struct slice text;
    bool is_plain; /* known to be all ASCII, with no control characters */

    /* The definitions that it ends with, if any; see macro_table.h. */
    bool is_surveyed;
    const struct sdl_token *last_definitions;
    struct name_map macros;
    size_t definitions;
};

/* Set the first five members, and leave the rest zeroed. */
struct sdl_library {
    /* The file at a path, the same each time, or NULL. Without this nothing can be included. */
    struct sdl_file *(*find)(void *context, struct slice path);
    void *context;
    const char *const *modes; /* the names that (mod ...) tests */
    size_t mode_count;
    const char *encoding; /* the one that the user chose, or NULL */

    struct decoder decoder;
    struct arena arena;
    VECTOR(struct sdl_file *) lexed;
    size_t tokens; /* of all those */
    VECTOR(struct sdl_fault *) faults;
    struct name_map fault_by_place;
    VECTOR(struct slice) tested_modes; /* so far, each once */
    struct name_map tested_mode_by_name;
    size_t calls, bytes; /* of all the roots so far */
};

/* The text without a byte-order mark. A NUL ends it, after a report. */
struct slice sdl_file_text(struct sdl_library *library, const struct sdl_file *file);

/* Fills in the file's text and tokens, if that is still to do. */
bool sdl_library_lex(struct sdl_library *library, struct sdl_file *file);

/* Where an include leads, from the file that holds it. Absent if that is outside the game. */
struct slice sdl_resolve_path(struct buffer *scratch, struct slice from, struct slice written);

/* Whether the first token after "(mod" negates the next one. */
static inline bool sdl_is_not(struct sdl_token token) {
    return token.kind == SDL_WORD && slice_is(sdl_text(token), "not");
}

/* Whether the body of a (mod ...) with this name is kept. Notes that the mode is tested. */
bool sdl_test_mode(struct sdl_library *library, struct slice name, bool negated);

/* A line has one fault of each code and `subject`, which may be absent. `format` is used only the
 * first time. */
void sdl_report(struct sdl_library *library, enum severity severity, const char *code,
                struct slice subject, struct place place, const char *format, ...) PRINTF_LIKE(6);

/* Adds the faults so far to `out`. */
void sdl_library_diagnose(struct sdl_library *library, struct decoder *decoder,
                          struct diagnostics *out);

/* The same for a reader of one file: the first fault of each subject stands for the others. */
void sdl_library_summarise(struct sdl_library *library, struct decoder *decoder,
                           struct diagnostics *out);

void sdl_library_free(struct sdl_library *library);

#endif
