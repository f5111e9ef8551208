#include "commands/check_derivation.h"
#include "commands/check_ignore.h"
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

struct check {
    const struct arguments *arguments;
    const char *operand;
    bool is_database;
    sqlite3 *db;
    /* For a source. The other is that of --since, or else the base by itself. */
    struct derivation checked, other;
    sqlite3 *base_db; /* apart, so that a rule that does not ask for :install sees one install */
};

static bool wants(const struct check *check, const char *format) {
    return slice_is(slice_of(check->arguments->format), format);
}

/* OLD lies over the same base. So a fault of the base that OLD lacks is one that has come back. */
static bool leaves_out_base(const struct arguments *arguments) {
    return arguments->bases.count && !arguments->with_base && !arguments->since;
}

/* ---- Sources ---- */

static bool fail_with(const struct derivation *derivation, struct error *error) {
    print_errors(importer_diagnostics(&derivation->importer));
    *error = derivation->error;
    return false;
}

static bool start_old(struct check *check, struct error *error) {
    struct derivation *old = &check->other;
    if (!derivation_of_source(old, check->arguments, check->arguments->since, NAME_OF_OLD_SOURCE))
        return fail_out_of_memory(error);
    /* Rules may compare the two, which must then take turns in one database. */
    old->db = check->checked.db;
    if (old->db)
        return derivation_finish(old) || fail_with(old, error);
    derivation_start(old);
    return true;
}

static bool start_base(struct check *check, struct error *error) {
    if (!derivation_of_base(&check->other, &check->checked))
        return fail_out_of_memory(error);
    if (check->checked.db && !open_in_memory(&check->base_db, error))
        return false;
    check->other.db = check->base_db;
    derivation_start(&check->other);
    return true;
}

static bool finish_other(struct check *check, struct error *error) {
    struct derivation *other = &check->other;
    if (derivation_finish(other))
        return true;
    if (check->arguments->since || other->error.out_of_memory)
        return fail_with(other, error);
    print_line(stderr, "The base does not load by itself, so no fault is left out as its own: %s",
               other->error.message);
    return true;
}

static bool derive_sources(struct check *check, struct error *error) {
    const struct arguments *arguments = check->arguments;
    struct derivation *checked = &check->checked;
    if (!open_in_memory(&check->db, error))
        return false;
    checked->db = arguments->rules.count ? check->db : NULL;
    if (!derivation_of_source(checked, arguments, check->operand, arguments->name))
        return fail_out_of_memory(error);
    bool has_other = arguments->since || leaves_out_base(arguments);
    return (derivation_open(checked) || fail_with(checked, error)) &&
           (!has_other || (arguments->since ? start_old : start_base)(check, error)) &&
           (derivation_finish(checked) || fail_with(checked, error)) &&
           (!has_other || finish_other(check, error));
}

static bool gather_derived(struct check *check, const struct derivation *derivation,
                           enum whose whose, struct error *error) {
    struct findings findings;
    bool ok =
        findings_open(&findings, check->db, whose, error) &&
        findings_add_derived(&findings, importer_diagnostics(&derivation->importer)) &&
        run_rules(&findings, &check->arguments->rules, derivation->db, derivation->importer.name);
    findings_close(&findings);
    return ok;
}

static bool gather_from_sources(struct check *check, struct error *error) {
    const char *name = check->arguments->operands.count > 1 ? check->arguments->operands.items[1]
                                                            : check->checked.importer.name;
    if (!slice_is(slice_of(name), check->checked.importer.name))
        return FAIL(error, "%s is a source, and only a database has installs to name, like '%s'",
                    check->operand, name);
    return (!check->base_db || forbid_writing(check->base_db, error)) &&
           gather_derived(check, &check->checked, CHECKED_INSTALL, error) &&
           (!check->other.ok || gather_derived(check, &check->other, OTHER_INSTALL, error));
}

/* ---- A database ---- */

/* Rules get the install's name as it is stored. */
static bool gather_stored(struct check *check, int64_t id, enum whose whose, struct error *error) {
    struct findings findings;
    sqlite3_stmt *name = NULL;
    bool ok = findings_open(&findings, check->db, whose, error) &&
              findings_add_stored(&findings, id) &&
              database_prepare(check->db, "SELECT name FROM install WHERE id = ?",
                               PARAMETERS(value_integer(id)), &name, error);
    if (database_next_row(name, &ok, error))
        ok = run_rules(&findings, &check->arguments->rules, check->db,
                       database_column(name, 0).text.data);
    sqlite3_finalize(name);
    findings_close(&findings);
    return ok;
}

static bool gather_from_database(struct check *check, struct error *error) {
    const struct arguments *arguments = check->arguments;
    const char *name = arguments->operands.count > 1 ? arguments->operands.items[1] : NULL;
    int64_t id = 0;
    int64_t old_id = 0;
    return choose_install(check->db, name, "after the database", &id, error) &&
           (!arguments->since || find_install(check->db, arguments->since, &old_id, error)) &&
           gather_stored(check, id, CHECKED_INSTALL, error) &&
           (!arguments->since || gather_stored(check, old_id, OTHER_INSTALL, error));
}

/* ---- The findings ---- */

static bool find(struct check *check, struct error *error) {
    const struct arguments *arguments = check->arguments;
    sqlite3 *db = check->db;
    return forbid_writing(db, error) &&
           database_run_script(db, "findings/table.sql", NO_PARAMETERS, error) &&
           (check->is_database ? gather_from_database : gather_from_sources)(check, error) &&
           database_run_script(db, "findings/pair.sql",
                               PARAMETERS(value_string(arguments->since ? "old" : "base")),
                               error) &&
           ignore_findings(db, arguments, error) &&
           database_run_script(
               db, "findings/list.sql",
               PARAMETERS(value_integer(arguments->notes),
                          value_integer(!arguments->ungrouped && !wants(check, "json") &&
                                        !wants(check, "sarif"))),
               error);
}

static bool print_findings(struct output *output, const struct check *check, struct error *error) {
    if (wants(check, "sarif"))
        return print_sarif(output, check->db,
                           check->is_database ? NULL : &check->checked.importer.install,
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

static enum exit_status print_counts(const struct check *check, struct error *error) {
    sqlite3_stmt *counts = NULL;
    bool has_faults = false;
    bool ok = database_prepare(check->db, database_script("findings/counts.sql"),
                               PARAMETERS(value_string(check->arguments->since)), &counts, error);
    while (database_next_row(counts, &ok, error)) {
        print_line(stderr, "%.*s", WHOLE(database_column(counts, 0).text));
        has_faults = sqlite3_column_int(counts, 1);
    }
    sqlite3_finalize(counts);
    if (!ok)
        return EXIT_TROUBLE;
    return has_faults ? EXIT_FINDINGS : EXIT_DONE;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *operand = arguments->operands.items[0];
    struct check check = {
        .arguments = arguments, .operand = operand, .is_database = database_is_at(operand)};
    struct output output = {0};
    bool ok = (check.is_database ? open_for_reading(arguments, operand, &check.db, error)
                                 : derive_sources(&check, error)) &&
              open_output(arguments, &output, error) && find(&check, error) &&
              print_findings(&output, &check, error);
    enum exit_status status =
        output_close(&output, ok, error) ? print_counts(&check, error) : EXIT_TROUBLE;
    derivation_free(&check.other); /* first, as it borrows from the next */
    derivation_free(&check.checked);
    sqlite3_close(check.base_db);
    sqlite3_close(check.db);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "DB [NAME]",
    .summary = "List what the game fails on, drops or misreads",
    .details = "NAME is by default the install imported or replaced last. A SOURCE can stand in\n"
               "place of DB, and OLD is then a source too. The faults that a --base has by itself\n"
               "are only counted. Exits with 1 if it lists errors or warnings.",
    .example = "rtsql check mymod/ --base ~/TA --ignore 'unknown-feature:maps/*'",
    .fewest_operands = 1,
    .most_operands = 2,
    .option_groups = READING_OPTIONS | CHECK_OPTIONS | FORMAT_OPTION | OUTPUT_OPTION,
    .formats = "text json sarif",
    .run = run,
};
