#include "commands/command.h"
#include "output/text.h"
#include "store/removal.h"

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *name = arguments->operands.items[1];
    sqlite3 *db = NULL;
    bool ok = database_open(arguments->operands.items[0], READ_WRITE, &db, error) &&
              remove_install(db, name, error);
    sqlite3_close(db);
    if (ok)
        print_line(stdout, "Removed %s", name);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command remove_command = {
    .name = "remove",
    .operands = "DB NAME",
    .summary = "Remove an install, and whatever no other install uses",
    .details = "Later imports reuse the space; `sqlite3 DB vacuum` shrinks the file.",
    .example = "rtsql remove ta.db mymod-1.2",
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run,
};
