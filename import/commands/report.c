#include "base/os.h"
#include "commands/importing.h"

#define OPENING "{{"
#define DATA_PLACEHOLDER "data"

/* Copies the page, with the data or an embedded file in place of each {{name}}. */
static void fill_page(struct buffer *out, struct slice data) {
    const char *rest = database_script("report/page.html");
    for (const char *opening; (opening = strstr(rest, OPENING));) {
        buffer_add_slice(out, slice_between(rest, opening));
        const char *name = opening + strlen(OPENING);
        int size = (int)strcspn(name, "}");
        char file[64];
        snprintf(file, sizeof file, "%.*s", size, name);
        buffer_add_slice(
            out, strcmp(file, DATA_PLACEHOLDER) == 0 ? data : slice_of(database_script(file)));
        rest = name + size + strlen("}}");
    }
    buffer_add_slice(out, slice_of(rest));
}

/* SQL's mend_json(text). SQLite 3.40 writes infinity as Inf, which no JSON reader accepts. */
static void mend_json(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_str *out = sqlite3_str_new(NULL);
    bool in_string = false;
    for (const char *at = (const char *)sqlite3_value_text(values[0]); at && *at;) {
        if (!in_string && strncmp(at, "Inf", strlen("Inf")) == 0) {
            sqlite3_str_appendall(out, "9e999");
            at += strlen("Inf");
        } else {
            int size = at[0] == '\\' && at[1] ? 2 : 1;
            in_string ^= at[0] == '"';
            sqlite3_str_append(out, at, size);
            at += size;
        }
    }
    if (sqlite3_str_errcode(out) == SQLITE_OK)
        sqlite3_result_text(context, sqlite3_str_value(out), -1, SQLITE_TRANSIENT);
    else
        sqlite3_result_error_nomem(context);
    sqlite3_free(sqlite3_str_finish(out));
}

static bool make_page(sqlite3 *db, struct buffer *page, struct error *error) {
    if (sqlite3_create_function(db, "mend_json", 1, SQLITE_UTF8, NULL, mend_json, NULL, NULL))
        return fail_out_of_memory(error);
    sqlite3_stmt *data = NULL;
    /* One transaction, so that an import meanwhile cannot mix two states. */
    bool ok = database_execute(db, "PRAGMA temp_store = MEMORY; BEGIN", error) &&
              database_run_script(db, "report/datasets.sql", NO_PARAMETERS, error) &&
              database_prepare(db, database_script("report/pack.sql"), NO_PARAMETERS, &data, error);
    if (database_next_row(data, &ok, error))
        fill_page(page, database_column(data, 0).text);
    sqlite3_finalize(data);
    return ok && (!page->out_of_memory || fail_out_of_memory(error));
}

static bool check_output(const char *path, struct error *error) {
    if (!path)
        return FAIL(error, "name the file to write, as in: -o report.html");
    return !database_is_at(path) ||
           FAIL(error, "%s is a database, and the report would overwrite it", path);
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    struct buffer page = {0};
    bool ok = check_output(arguments->output, error) &&
              open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              make_page(db, &page, error) &&
              (os_write_file(arguments->output, buffer_slice(&page), error) ||
               FAIL(error, "cannot write %s: %s", arguments->output, error->message));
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
