#include "base/os.h"
#include "commands/importing.h"
#include "commands/upgrade.h"
#include "output/text.h"

static bool print_outcome(sqlite3 *db, const struct importer *importer, struct error *error) {
    if (importer->outcome == IMPORT_UNCHANGED) {
        print_line(stdout, "%s is unchanged", importer->name);
        return true;
    }
    sqlite3_stmt *counts = NULL;
    bool ok = database_prepare(db, database_script("counts.sql"),
                               PARAMETERS(value_string(importer->name)), &counts, error);
    static const char *const nouns[][2] = {
        {"unit", "units"}, {"weapon", "weapons"}, {"menu entry", "menu entries"}, {"map", "maps"}};
    if (database_next_row(counts, &ok, error)) {
        char summary[160] = "";
        for (int i = 0; i < (int)COUNT_OF(nouns); i++) {
            long long count = sqlite3_column_int64(counts, i);
            size_t used = strlen(summary);
            if (count || i == 0)
                snprintf(summary + used, sizeof summary - used, "%s%lld %s", i ? ", " : "", count,
                         plural(count, nouns[i][0], nouns[i][1]));
        }
        static const char *const verbs[] = {[IMPORT_ADDED] = "Imported",
                                            [IMPORT_REPLACED] = "Replaced",
                                            [IMPORT_COMPLETED] = "Completed"};
        print_line(stdout, "%s %s (%s): %s", verbs[importer->outcome], importer->name,
                   importer->install.game, summary);
    }
    sqlite3_finalize(counts);
    return ok;
}

static bool upgrade_first(sqlite3 *db, const char *path, struct error *error) {
    struct upgrade upgrade = {0};
    bool ok = upgrade_if_needed(&upgrade, db, error);
    print_upgrade(stderr, path, &upgrade);
    upgrade_free(&upgrade);
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *path = arguments->operands.items[0];
    struct import_request request =
        request_for(arguments, arguments->operands.items + 1, arguments->operands.count - 1);
    struct os_status status;
    struct error ignored = {0};
    bool is_new = !os_inspect(path, &status, &ignored);

    struct importer importer = {0};
    sqlite3 *db = NULL;
    bool ok = check_sources(&request.install, error) && importer_open(&importer, &request, error) &&
              database_open(path, READ_WRITE_CREATE, &db, error) &&
              upgrade_first(db, path, error) && importer_run(&importer, &request, db, error);
    print_errors(importer_diagnostics(&importer));
    if (ok)
        print_fault_counts(importer_diagnostics(&importer));
    ok = ok && print_outcome(db, &importer, error);
    if (!ok && is_new)
        database_abandon(db, path);
    else
        sqlite3_close(db);
    importer_close(&importer);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command import_command = {
    .name = "import",
    .operands = "DB SOURCE...",
    .summary = "Add an install to a database, which is created if need be",
    .details =
        "A SOURCE is a game or mod folder, an archive, a zip, a lone file or a flat folder of\n"
        "them. Give the base game first: a later source's copy of a file wins.",
    .example = "rtsql import ta.db ~/TA mymod.ufo --as mymod-1.2",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = SOURCE_OPTIONS | NAMING_OPTIONS | REPLACE_OPTION,
    .run = run,
};
