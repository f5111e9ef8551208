/* schema/findings/ shapes the log; this supplies what SQL cannot know. */
#include "commands/sarif.h"

#include "base/version.h"
#include "commands/code_meanings.h"
#include "commands/disk_places.h"
#include "output/sql_digits.h"
#include "output/text.h"

/* GitHub refuses a whole log that has more. */
enum { MOST_RESULTS = 25000 };

static struct slice uri_of(struct disk_place place, struct arena *arena) {
    struct buffer uri = {0};
    if (place.is_absolute)
        buffer_add_slice(&uri, slice_of(place.path.data[0] == '/' ? "file:" : "file:///"));
    for (size_t i = 0; i < place.path.size; i++) {
        char c = place.path.data[i];
        char escape[sizeof "%FF"];
        snprintf(escape, sizeof escape, "%%%02X", (unsigned char)c);
        bool is_plain = is_letter(c) || is_digit(c) || slice_find(SLICE("/-._~"), c) ||
                        (c == ':' && place.is_absolute);
        buffer_add_slice(&uri, is_plain ? (struct slice){&c, 1} : slice_of(escape));
    }
    struct slice copy = arena_copy(arena, buffer_slice(&uri));
    arena->out_of_memory |= uri.out_of_memory;
    buffer_free(&uri);
    return copy;
}

static bool add_place(sqlite3 *db, const struct disk_places *places, struct value file,
                      struct error *error) {
    struct arena arena = {0};
    struct disk_place place =
        disk_place_of(places, file.type == VALUE_TEXT ? file.text : NO_SLICE, &arena);
    struct slice uri = uri_of(place, &arena);
    bool ok =
        (!arena.out_of_memory || fail_out_of_memory(error)) &&
        database_run(db, "INSERT INTO sarif_place VALUES (?, ?, ?)",
                     PARAMETERS(file, value_text(uri), value_integer(place.is_exact)), NULL, error);
    arena_free(&arena);
    return ok;
}

static bool add_places(sqlite3 *db, const struct install *install, const char *operand,
                       struct error *error) {
    struct disk_places places = {0};
    sqlite3_stmt *files = NULL;
    bool ok = disk_places_open(&places, install, operand, error) &&
              database_prepare(db, "SELECT DISTINCT file FROM sarif_result", NO_PARAMETERS, &files,
                               error);
    while (database_next_row(files, &ok, error))
        ok = add_place(db, &places, database_column(files, 0), error);
    sqlite3_finalize(files);
    disk_places_close(&places);
    return ok;
}

/* SQL's meaning_of(code), which is NULL for one that is not rtsql's. */
static void meaning_of(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    struct buffer meaning = {0};
    bool is_known = add_meaning(&meaning, slice_of((const char *)sqlite3_value_text(values[0])));
    if (meaning.out_of_memory)
        sqlite3_result_error_nomem(context);
    else if (is_known)
        sqlite3_result_text(context, meaning.data, (int)meaning.size, SQLITE_TRANSIENT);
    buffer_free(&meaning);
}

/* SQL's sarif_text(text). In a SARIF message, braces mark arguments and square brackets links. */
static void sarif_text(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (const char *next = (const char *)sqlite3_value_text(values[0]); next && *next; next++) {
        if (strchr("[]\\", *next))
            sqlite3_str_appendchar(text, 1, '\\');
        sqlite3_str_appendchar(text, strchr("{}", *next) ? 2 : 1, *next);
    }
    give_text(context, text);
}

static bool register_functions(sqlite3 *db, struct error *error) {
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    return (sqlite3_create_function(db, "meaning_of", 1, flags, NULL, meaning_of, NULL, NULL) ==
                SQLITE_OK &&
            sqlite3_create_function(db, "sarif_text", 1, flags, NULL, sarif_text, NULL, NULL) ==
                SQLITE_OK) ||
           database_fail(db, error);
}

bool print_sarif(struct output *output, sqlite3 *db, const struct install *install,
                 const char *operand, struct error *error) {
    sqlite3_stmt *log = NULL;
    bool ok = register_functions(db, error) &&
              database_run_script(db, "findings/sarif_tables.sql",
                                  PARAMETERS(value_integer(MOST_RESULTS)), error) &&
              add_places(db, install, operand, error) &&
              database_prepare(db, database_script("findings/sarif.sql"),
                               PARAMETERS(value_string(RTSQL_VERSION)), &log, error);
    if (database_next_row(log, &ok, error)) {
        ok = output_line(output, database_column(log, 0).text, error);
        struct value left_out = database_column(log, 1);
        if (ok && left_out.type == VALUE_TEXT)
            print_line(stderr, "%.*s", WHOLE(left_out.text));
    }
    sqlite3_finalize(log);
    return ok;
}
