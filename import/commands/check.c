#include "commands/check_functions.h"
#include "commands/check_rules.h"
#include "commands/destination.h"
#include "commands/importing.h"
#include "commands/read_only.h"
#include "commands/sarif.h"
#include "output/results.h"
#include "output/text.h"
#include "store/lookup.h"

/* Two versions of a mod often have folders of one name. */
#define NAME_OF_OLD_SOURCE "(since)"

struct counts {
    int64_t errors, warnings, notes;
};

struct check {
    const struct arguments *arguments;
    const char *operand;
    bool is_database;
    sqlite3 *db;
    const char *old;          /* the name of the install that --since means, if any */
    struct importer importer; /* of a source; kept only for SARIF, which says where files are */
    struct counts counts;
};

static bool wants(const struct check *check, const char *format) {
    return slice_is(slice_of(check->arguments->format), format);
}

static bool open_installs(struct check *check, struct error *error) {
    const struct arguments *arguments = check->arguments;
    check->old = arguments->since;
    if (check->is_database)
        return open_for_reading(arguments, check->operand, &check->db, error);
    check->old = arguments->since ? NAME_OF_OLD_SOURCE : NULL;
    if (!open_in_memory(&check->db, error) ||
        (check->old &&
         !import_source(arguments, arguments->since, check->old, true, check->db, error)))
        return false;
    return wants(check, "sarif")
               ? import_source_with(&check->importer, arguments, check->operand, arguments->name,
                                    true, check->db, error)
               : import_source(arguments, check->operand, arguments->name, true, check->db, error);
}

/* Rules get the install's name as it is stored. */
static bool check_install(sqlite3 *db, int64_t id, bool is_old, const struct words *rules,
                          struct error *error) {
    sqlite3_stmt *found = NULL;
    bool ok = database_prepare(db, "SELECT name FROM install WHERE id = ?",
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

static bool find(struct check *check, struct error *error) {
    const struct arguments *arguments = check->arguments;
    sqlite3 *db = check->db;
    const char *old = check->old;
    struct counts *counts = &check->counts;
    const char *name = arguments->operands.count > 1 ? arguments->operands.items[1] : NULL;
    int64_t id = 0;
    int64_t old_id = 0;
    return (check->is_database ? choose_install(db, name, "after the database", &id, error)
                               : find_install(db, name, &id, error)) &&
           (!old || find_install(db, old, &old_id, error)) && register_check_functions(db, error) &&
           forbid_writing(db, error) &&
           database_run_script(db, "findings/table.sql", NO_PARAMETERS, error) &&
           check_install(db, id, false, &arguments->rules, error) &&
           (!old || (check_install(db, old_id, true, &arguments->rules, error) &&
                     database_run_script(db, "findings/keep_new.sql", NO_PARAMETERS, error))) &&
           count_severity(db, "error", &counts->errors, error) &&
           count_severity(db, "warning", &counts->warnings, error) &&
           count_severity(db, "note", &counts->notes, error) &&
           (arguments->notes ||
            database_execute(db, "DELETE FROM finding WHERE severity = 'note'", error));
}

static bool print_findings(struct output *output, const struct check *check, struct error *error) {
    if (wants(check, "sarif"))
        return print_sarif(output, check->db, check->is_database ? NULL : &check->importer.install,
                           check->operand, error);
    bool is_json = wants(check, "json");
    const char *sql =
        is_json ? "SELECT * FROM finding_in_order" : database_script("findings/text.sql");
    sqlite3_stmt *rows = NULL;
    bool ok = database_prepare(check->db, sql, NO_PARAMETERS, &rows, error);
    if (is_json)
        ok = ok && print_results(output, rows, "json", error);
    else
        while (database_next_row(rows, &ok, error))
            ok = output_line(output, database_column(rows, 0).text, error);
    sqlite3_finalize(rows);
    return ok;
}

static void print_counts(const struct arguments *arguments, struct counts counts) {
    print_line(stderr, "%lld %s, %lld %s, %lld %s%s%s%s", (long long)counts.errors,
               plural(counts.errors, "error", "errors"), (long long)counts.warnings,
               plural(counts.warnings, "warning", "warnings"), (long long)counts.notes,
               plural(counts.notes, "note", "notes"), arguments->since ? " since " : "",
               arguments->since ? arguments->since : "",
               counts.notes && !arguments->notes ? "; --notes lists the notes" : "");
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *operand = arguments->operands.items[0];
    struct check check = {
        .arguments = arguments, .operand = operand, .is_database = database_is_at(operand)};
    struct output output = {0};
    bool ok = open_installs(&check, error) && open_output(arguments, &output, error) &&
              find(&check, error) && print_findings(&output, &check, error);
    ok = output_close(&output, ok, error);
    importer_close(&check.importer);
    sqlite3_close(check.db);
    if (!ok)
        return EXIT_TROUBLE;
    print_counts(arguments, check.counts);
    return check.counts.errors || check.counts.warnings ? EXIT_FINDINGS : EXIT_DONE;
}

const struct command check_command = {
    .name = "check",
    .operands = "DB [NAME]",
    .summary = "List what the game fails on, drops or misreads",
    .details = "NAME is by default the install imported or replaced last. A SOURCE in place of DB\n"
               "is imported in memory, and OLD is then a source too. Exits with 1 for errors or\n"
               "warnings.",
    .example = "rtsql check mymod/ --base ~/TA --since mymod-1.0.zip",
    .fewest_operands = 1,
    .most_operands = 2,
    .option_groups = READING_OPTIONS | CHECK_OPTIONS | FORMAT_OPTION | OUTPUT_OPTION,
    .formats = "text json sarif",
    .run = run,
};
