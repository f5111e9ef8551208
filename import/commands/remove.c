#include "commands/upgrade.h"
#include "output/text.h"
#include "store/lookup.h"
#include "store/removal.h"

/* From an outdated database the install goes first, so that it need not be upgraded. */
static bool remove_install(sqlite3 *db, const char *name, struct upgrade *upgrade,
                           struct error *error) {
    enum database_state state = DATABASE_CURRENT;
    bool ok = database_lock(db, &state, error) &&
              find_install(db, name, &upgrade->left_out, error) &&
              (state == DATABASE_OUTDATED ? upgrade_run(upgrade, db, error)
                                          : delete_install(db, upgrade->left_out, error));
    return database_end(db, ok, error) && ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *path = arguments->operands.items[0];
    const char *name = arguments->operands.items[1];
    struct upgrade upgrade = {0};
    sqlite3 *db = NULL;
    bool ok =
        database_open(path, READ_WRITE, &db, error) && remove_install(db, name, &upgrade, error);
    sqlite3_close(db);
    if (ok) {
        print_line(stdout, "Removed %s", name);
        fflush(stdout);
        print_upgrade(stderr, path, &upgrade);
    }
    upgrade_free(&upgrade);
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
