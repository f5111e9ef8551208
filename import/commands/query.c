#include "commands/importing.h"
#include "output/results.h"

static bool run_statements(sqlite3 *db, const char *sql, const char *format, struct error *error) {
    bool ok = true;
    sqlite3_stmt *statement = NULL;
    while (database_next_statement(db, &sql, &statement, &ok, error))
        ok = print_results(statement, format, error);
    if (!ok && sqlite3_errcode(db) == SQLITE_READONLY)
        error_set(error, "query only reads; `rtsql import` and `rtsql remove` change a database");
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    bool ok = open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              (sqlite3_db_readonly(db, "main") ||
               database_execute(db, "PRAGMA query_only = ON", error)) &&
              run_statements(db, arguments->operands.items[1],
                             arguments->format ? arguments->format : "table", error);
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
    .option_groups = READING_OPTIONS | FORMAT_OPTION,
    .formats = RESULT_FORMATS,
    .run = run,
};
