#include "commands/destination.h"
#include "commands/importing.h"
#include "commands/read_only.h"
#include "output/results.h"

#define ONLY_READS "query only reads; `rtsql import` and `rtsql remove` change a database"

/* SQLite says only that it is unable to open a file. */
static void explain_unopened(sqlite3_stmt *statement, struct error *error) {
    const char *path = strstr(error->message, ": ");
    struct error cause = {0};
    struct os_file file = {0};
    if (!sqlite3_stmt_readonly(statement))
        error_set(error, ONLY_READS);
    else if (path && !slice_starts_with(slice_of(path), ": file:") &&
             !os_open(path + strlen(": "), &file, &cause))
        error_set(error, "%s: %s", error->message, cause.message);
    os_close(&file);
}

static bool run_statements(sqlite3 *db, const char *sql, const char *format, struct output *output,
                           struct error *error) {
    bool ok = true;
    sqlite3_stmt *statement = NULL;
    while (database_next_statement(db, &sql, &statement, &ok, error)) {
        ok = print_results(output, statement, format, error);
        if (!ok && sqlite3_errcode(db) == SQLITE_CANTOPEN)
            explain_unopened(statement, error);
    }
    if (!ok && was_forbidden(db))
        error_set(error, ONLY_READS);
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    struct output output = {0};
    bool ok = open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              forbid_writing(db, error) && open_output(arguments, &output, error) &&
              run_statements(db, arguments->operands.items[1],
                             arguments->format ? arguments->format : "table", &output, error);
    ok = output_close(&output, ok, error);
    sqlite3_close(db);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command query_command = {
    .name = "query",
    .operands = "DB SQL",
    .summary = "Run SQL on a database, with rtsql's functions at hand",
    .details = "A SOURCE in place of DB is imported in memory. The main views are units, weapons,\n"
               "unit_weapons, weapon_damage, menu_entries, maps, properties, keys and diagnostics.",
    .example = "rtsql query ~/TA 'SELECT unit, cost, dps FROM units ORDER BY dps DESC LIMIT 5'",
    .fewest_operands = 2,
    .most_operands = 2,
    .option_groups = READING_OPTIONS | FORMAT_OPTION | OUTPUT_OPTION,
    .formats = RESULT_FORMATS,
    .run = run,
};
