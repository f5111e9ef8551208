#include "commands/upgrade.h"

#include "output/text.h"

void print_upgrade(FILE *stream, const char *path, const struct upgrade *upgrade) {
    if (!upgrade->is_done)
        return;
    long long count = (long long)upgrade->install_count;
    print_line(stream, "Upgraded %s: %lld %s derived again by today's rules", path, count,
               plural(count, "install", "installs"));
    for (size_t i = 0; i < upgrade->remarks.list.count; i++)
        print_line(stream, "%s", upgrade->remarks.list.items[i].data);
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *path = arguments->operands.items[0];
    struct upgrade upgrade = {.drops_settings = arguments->drop_settings};
    sqlite3 *db = NULL;
    /* Deleted text would otherwise linger in the file's unused pages. */
    bool ok = database_open(path, READ_WRITE, &db, error) &&
              upgrade_if_needed(&upgrade, db, error) &&
              (!upgrade.drops_settings || database_execute(db, "VACUUM", error));
    sqlite3_close(db);
    print_upgrade(stdout, path, &upgrade);
    if (ok && !upgrade.is_done)
        print_line(stdout, "%s is up to date", path);
    upgrade_free(&upgrade);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command upgrade_command = {
    .name = "upgrade",
    .operands = "DB",
    .summary = "Bring a database up to this version of rtsql",
    .details =
        "Each install is derived again from the files that the database holds, so the sources\n"
        "are not needed. Your own tables and views are kept.",
    .example = "rtsql upgrade ta.db",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = UPGRADE_OPTION,
    .run = run,
};
