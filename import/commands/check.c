#include "base/version.h"
#include "commands/check_functions.h"
#include "commands/check_rules.h"
#include "commands/importing.h"
#include "output/results.h"
#include "output/text.h"
#include "store/lookup.h"

/* Two versions of a mod often have folders of one name. */
#define NAME_OF_OLD_SOURCE "(since)"

struct counts {
    int64_t errors, warnings, notes;
};

/* `*old` becomes the name of the install that --since means, if any. */
static bool open_installs(const struct arguments *arguments, sqlite3 **db, const char **old,
                          struct error *error) {
    const char *path = arguments->operands.items[0];
    *old = arguments->since;
    if (database_is_at(path))
        return open_for_reading(arguments, path, db, error);
    *old = arguments->since ? NAME_OF_OLD_SOURCE : NULL;
    return database_open(NULL, READ_WRITE_CREATE, db, error) &&
           (!*old || import_source(arguments, arguments->since, *old, true, *db, error)) &&
           import_source(arguments, path, arguments->name, true, *db, error);
}

/* A NULL name means the last install. Rules get the name as it is stored. */
static bool check_install(sqlite3 *db, const char *name, bool is_old, const struct words *rules,
                          struct error *error) {
    int64_t id;
    sqlite3_stmt *found = NULL;
    bool ok = find_install(db, name, &id, error) &&
              database_prepare(db, "SELECT name FROM install WHERE id = ?",
                               PARAMETERS(value_integer(id)), &found, error);
    if (database_next_row(found, &ok, error))
        ok = gather_findings(db, database_column(found, 0).text.data, is_old, rules, error);
    sqlite3_finalize(found);
    return ok;
}

static bool count_severity(sqlite3 *db, const char *severity, int64_t *count, struct error *error) {
    return database_run(db, "SELECT count(*) FROM finding WHERE severity = ?",
                        PARAMETERS(value_string(severity)), count, error);
}

static bool find(const struct arguments *arguments, sqlite3 *db, const char *old,
                 struct counts *counts, struct error *error) {
    const char *name = arguments->operands.count > 1 ? arguments->operands.items[1] : NULL;
    return register_check_functions(db, error) &&
           database_run_script(db, "findings/table.sql", NO_PARAMETERS, error) &&
           check_install(db, name, false, &arguments->rules, error) &&
           (!old || (check_install(db, old, true, &arguments->rules, error) &&
                     database_run_script(db, "findings/keep_new.sql", NO_PARAMETERS, error))) &&
           count_severity(db, "error", &counts->errors, error) &&
           count_severity(db, "warning", &counts->warnings, error) &&
           count_severity(db, "note", &counts->notes, error) &&
           (arguments->notes ||
            database_execute(db, "DELETE FROM finding WHERE severity = 'note'", error));
}

static bool print_findings(sqlite3 *db, struct slice format, struct error *error) {
    bool is_json = slice_is(format, "json");
    bool is_sarif = slice_is(format, "sarif");
    const char *sql = is_json
                          ? "SELECT * FROM finding_in_order"
                          : database_script(is_sarif ? "findings/sarif.sql" : "findings/text.sql");
    sqlite3_stmt *rows = NULL;
    bool ok = database_prepare(
        db, sql, is_sarif ? PARAMETERS(value_string(RTSQL_VERSION)) : NO_PARAMETERS, &rows, error);
    if (is_json)
        ok = ok && print_results(rows, "json", error);
    else
        while (database_next_row(rows, &ok, error))
            print_line(stdout, "%.*s", WHOLE(database_column(rows, 0).text));
    sqlite3_finalize(rows);
    return ok;
}

static void print_counts(const struct arguments *arguments, struct counts counts) {
    fflush(stdout);
    print_line(stderr, "%lld %s, %lld %s, %lld %s%s%s%s", (long long)counts.errors,
               plural(counts.errors, "error", "errors"), (long long)counts.warnings,
               plural(counts.warnings, "warning", "warnings"), (long long)counts.notes,
               plural(counts.notes, "note", "notes"), arguments->since ? " since " : "",
               arguments->since ? arguments->since : "",
               counts.notes && !arguments->notes ? "; --notes lists the notes" : "");
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    const char *old = NULL;
    struct counts counts = {0};
    bool ok = open_installs(arguments, &db, &old, error) &&
              find(arguments, db, old, &counts, error) &&
              print_findings(db, slice_of(arguments->format), error);
    sqlite3_close(db);
    if (!ok)
        return EXIT_TROUBLE;
    print_counts(arguments, counts);
    return counts.errors || counts.warnings ? EXIT_FINDINGS : EXIT_DONE;
}

const struct command check_command = {
    .name = "check",
    .operands = "DB [NAME]",
    .summary = "List what the game fails on, drops or misreads",
    .details = "NAME is by default the last install imported. A SOURCE in place of DB is imported\n"
               "in memory, and OLD is then a source too. Exits with 1 for errors or warnings.",
    .example = "rtsql check mymod/ --base ~/TA --since mymod-1.0.zip",
    .fewest_operands = 1,
    .most_operands = 2,
    .option_groups = READING_OPTIONS | CHECK_OPTIONS | FORMAT_OPTION,
    .formats = "text json sarif",
    .run = run,
};
