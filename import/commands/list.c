#include "commands/importing.h"
#include "output/results.h"

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    sqlite3_stmt *installs = NULL;
    bool ok = open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              database_prepare(db, database_script("list.sql"), NO_PARAMETERS, &installs, error) &&
              print_results(installs, arguments->format ? arguments->format : "table", error);
    sqlite3_finalize(installs);
    sqlite3_close(db);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command list_command = {
    .name = "list",
    .operands = "DB",
    .summary = "List the installs in a database",
    .details = "They are in the order in which they were imported.",
    .example = "rtsql list ta.db",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = READING_OPTIONS | FORMAT_OPTION,
    .formats = RESULT_FORMATS,
    .run = run,
};
