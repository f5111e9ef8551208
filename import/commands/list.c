#include "commands/destination.h"
#include "commands/importing.h"
#include "output/results.h"

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    sqlite3_stmt *installs = NULL;
    struct output output = {0};
    bool ok =
        open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
        database_prepare(db, database_script("list.sql"), NO_PARAMETERS, &installs, error) &&
        open_output(arguments, &output, error) &&
        print_results(&output, installs, arguments->format ? arguments->format : "table", error);
    ok = output_close(&output, ok, error);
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
    .option_groups = READING_OPTIONS | FORMAT_OPTION | OUTPUT_OPTION,
    .formats = RESULT_FORMATS,
    .run = run,
};
