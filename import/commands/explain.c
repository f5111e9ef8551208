/* The scripts in schema/explain/ gather the facts in temporary tables, and then word them. */
#include "commands/explain_layout.h"
#include "commands/importing.h"

static bool pose_question(sqlite3 *db, const struct arguments *arguments, struct error *error) {
    const struct words *operands = &arguments->operands;
    struct value key = operands->count > 2 ? value_string(operands->items[2]) : NULL_VALUE;
    int64_t install = 0;
    return choose_install(db, arguments->install, "with --install", &install, error) &&
           database_execute(db, "PRAGMA temp_store = MEMORY", error) &&
           database_run_script(
               db, "explain/question.sql",
               PARAMETERS(value_integer(install), value_string(operands->items[1]), key), error);
}

static bool gather_facts(sqlite3 *db, struct error *error) {
    return database_run_script(db, "explain/subject.sql", NO_PARAMETERS, error) &&
           database_run_script(db, "explain/traces.sql", NO_PARAMETERS, error);
}

static bool check_answerable(sqlite3 *db, struct error *error) {
    sqlite3_stmt *refusal = NULL;
    bool ok = database_prepare(db, database_script("explain/refusal.sql"), NO_PARAMETERS, &refusal,
                               error);
    if (database_next_row(refusal, &ok, error))
        ok = FAIL(error, "%.*s", WHOLE(database_column(refusal, 0).text));
    sqlite3_finalize(refusal);
    return ok;
}

static bool print_answer(sqlite3 *db, bool has_key, struct error *error) {
    static const char *const for_absent[] = {"explain/absent.sql", NULL};
    static const char *const for_entity[] = {"explain/entity.sql", "explain/remarks.sql", NULL};
    static const char *const for_key[] = {"explain/winner.sql", "explain/inputs.sql",
                                          "explain/losers.sql", "explain/remarks.sql", NULL};
    int64_t loads = 0;
    bool ok = database_run(db, "SELECT count(*) FROM subject", NO_PARAMETERS, &loads, error);
    const char *const *script = for_absent;
    if (loads)
        script = has_key ? for_key : for_entity;
    struct page page = {0};
    for (; ok && *script; script++)
        ok = page_print_script(&page, db, database_script(*script), error);
    return output_close(&page.output, ok, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    sqlite3 *db = NULL;
    bool ok = open_for_reading(arguments, arguments->operands.items[0], &db, error) &&
              pose_question(db, arguments, error) && gather_facts(db, error) &&
              check_answerable(db, error) && print_answer(db, arguments->operands.count > 2, error);
    sqlite3_close(db);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "DB ID [KEY]",
    .summary = "Say where each value comes from, and why an edit is ignored",
    .details = "ID is a unit, weapon or other entity; KIND:ID settles one that two kinds share.\n"
               "With a KEY it shows the definition that won and those that lost, or for dps the\n"
               "formula. A SOURCE in place of DB is imported in memory.",
    .example = "rtsql explain mymod unit:ARMPW MaxDamage --base ~/TA",
    .fewest_operands = 2,
    .most_operands = 3,
    .option_groups = READING_OPTIONS | INSTALL_OPTION,
    .run = run,
};
