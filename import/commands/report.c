#include "base/file_name.h"
#include "commands/destination.h"
#include "commands/importing.h"
#include "games/games.h"
#include "output/sql_digits.h"
#include "store/schema.h"

#include <math.h>
#include <stdlib.h>

#define OPENING "{{"
#define DATA_PLACEHOLDER "data"
#define GAMES_PLACEHOLDER "games"
#define JSON_INFINITY "9e999"

/* What only one family of games has is in the files that are named after it. */
static bool is_of_a_game(const struct embedded_file *file, const char *extension) {
    struct slice path = slice_of(file->name);
    char game[16];
    snprintf(game, sizeof game, "%.*s", WHOLE(file_stem(path)));
    return slice_is(file_folder(path), "report") && slice_is(file_extension(path), extension) &&
           rules_for_game(game);
}

static void fill_placeholder(struct buffer *out, const char *name, struct slice data) {
    if (strcmp(name, GAMES_PLACEHOLDER) == 0) {
        for (const struct embedded_file *file = schema_files; file->name; file++)
            if (is_of_a_game(file, "js"))
                buffer_add_slice(out, slice_of(file->text));
    } else {
        buffer_add_slice(
            out, strcmp(name, DATA_PLACEHOLDER) == 0 ? data : slice_of(database_script(name)));
    }
}

/* Copies the page, with the data, the games' scripts or an embedded file for each {{name}}. */
static void fill_page(struct buffer *out, struct slice data) {
    const char *rest = database_script("report/page.html");
    for (const char *opening; (opening = strstr(rest, OPENING));) {
        buffer_add_slice(out, slice_between(rest, opening));
        const char *name = opening + strlen(OPENING);
        int size = (int)strcspn(name, "}");
        char file[64];
        snprintf(file, sizeof file, "%.*s", size, name);
        fill_placeholder(out, file, data);
        rest = name + size + strlen("}}");
    }
    buffer_add_slice(out, slice_of(rest));
}

/* Appends the JSON number at `at`, and returns what follows it. */
static const char *mend_number(sqlite3_str *out, const char *at) {
    size_t whole = strspn(at, "0123456789");
    size_t size = strspn(at, "0123456789.eE+-");
    /* Digits are worth parsing only if there can be too many. */
    if (size == whole ||
        (size <= SIGNIFICANT_DIGITS && !slice_find((struct slice){at, size}, 'e'))) {
        sqlite3_str_append(out, at, (int)size);
    } else {
        char digits[REAL_TEXT_BYTES];
        double real = strtod(at, NULL);
        sqlite3_str_appendall(out, isinf(real) ? JSON_INFINITY : real_text(real, digits).data);
    }
    return at + size;
}

/* SQL's mend_json(text). SQLite 3.40 writes infinity as Inf, which no JSON reader accepts, and
 * later versions give a real more digits. */
static void mend_json(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_str *out = sqlite3_str_new(NULL);
    bool in_string = false;
    for (const char *at = (const char *)sqlite3_value_text(values[0]); at && *at;) {
        if (!in_string && strncmp(at, "Inf", strlen("Inf")) == 0) {
            sqlite3_str_appendall(out, JSON_INFINITY);
            at += strlen("Inf");
        } else if (!in_string && is_digit(*at)) {
            at = mend_number(out, at);
        } else {
            int size = at[0] == '\\' && at[1] ? 2 : 1;
            in_string ^= at[0] == '"';
            sqlite3_str_append(out, at, size);
            at += size;
        }
    }
    give_text(context, out);
}

static bool make_datasets(sqlite3 *db, struct error *error) {
    bool ok = database_run_script(db, "report/datasets.sql", NO_PARAMETERS, error);
    for (const struct embedded_file *file = schema_files; ok && file->name; file++)
        if (is_of_a_game(file, "sql"))
            ok = database_run_script(db, file->name, NO_PARAMETERS, error);
    return ok;
}

static bool make_page(sqlite3 *db, struct buffer *page, struct error *error) {
    if (sqlite3_create_function(db, "mend_json", 1, SQLITE_UTF8, NULL, mend_json, NULL, NULL))
        return fail_out_of_memory(error);
    sqlite3_stmt *data = NULL;
    /* One transaction, so that an import meanwhile cannot mix two states. */
    bool ok = database_execute(db, "PRAGMA temp_store = MEMORY; BEGIN", error) &&
              make_datasets(db, error) &&
              database_prepare(db, database_script("report/pack.sql"), NO_PARAMETERS, &data, error);
    if (database_next_row(data, &ok, error))
        fill_page(page, database_column(data, 0).text);
    sqlite3_finalize(data);
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    struct buffer page = {0};
    struct output output = {0};
    bool ok = (arguments->output || FAIL(error, "name the file to write, as in: -o report.html")) &&
              open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              open_output(arguments, &output, error) && make_page(db, &page, error) &&
              output_write(&output, &page, error);
    ok = output_close(&output, ok, error);
    sqlite3_close(db);
    buffer_free(&page);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command report_command = {
    .name = "report",
    .operands = "DB -o FILE",
    .summary = "Write a balance report as one HTML page",
    .details = "The page covers every install in the database, and works offline.\n"
               "A SOURCE in place of DB is imported in memory.",
    .example = "rtsql report mymod.db -o balance.html",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = READING_OPTIONS | OUTPUT_OPTION,
    .run = run,
};
