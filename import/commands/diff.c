#include "commands/destination.h"
#include "commands/importing.h"
#include "output/outline.h"
#include "output/results.h"
#include "output/text.h"
#include "store/lookup.h"

struct comparison {
    sqlite3 *db;
    const char *old, *new, *mod;
    struct output *output;
    struct error *error;
};

#define NAMES(comparison)                                                                          \
    PARAMETERS(value_string((comparison)->old), value_string((comparison)->new),                   \
               value_string((comparison)->mod))

/* A file that cannot be read may well be a database. */
static bool fail_not_database(const char *path, struct error *error) {
    struct os_status status;
    struct os_file file = {0};
    bool is_readable =
        os_inspect(path, &status, error) && (status.kind != OS_FILE || os_open(path, &file, error));
    os_close(&file);
    return is_readable
               ? FAIL(error, "%s is no database; to compare sources, give just the two", path)
               : FAIL(error, "cannot read %s: %s", path, error->message);
}

static bool open_database(const struct arguments *arguments, struct comparison *comparison) {
    const char *const *operands = arguments->operands.items;
    struct error *error = comparison->error;
    comparison->old = operands[1];
    comparison->new = operands[2];
    int64_t id;
    return (database_is_at(operands[0]) || fail_not_database(operands[0], error)) &&
           open_for_reading(arguments, operands[0], &comparison->db, error) &&
           find_install(comparison->db, comparison->old, &id, error) &&
           find_install(comparison->db, comparison->new, &id, error) &&
           (!comparison->mod || find_install(comparison->db, comparison->mod, &id, error));
}

static bool import_mod(const struct arguments *arguments, struct comparison *comparison) {
    struct arguments over_old = *arguments;
    over_old.bases = (struct words){0};
    bool ok = true;
    for (size_t i = 0; i <= arguments->bases.count; i++)
        ok =
            ok && VECTOR_PUSH(over_old.bases, i < arguments->bases.count ? arguments->bases.items[i]
                                                                         : comparison->old);
    ok = (ok || fail_out_of_memory(comparison->error)) &&
         import_source(&over_old, comparison->mod, comparison->mod, true, comparison->db,
                       comparison->error);
    memory_free((void *)over_old.bases.items);
    return ok;
}

/* Each is named as it was typed, since two versions often have one base name. */
static bool import_sources(const struct arguments *arguments, struct comparison *comparison) {
    struct error *error = comparison->error;
    comparison->old = arguments->operands.items[0];
    comparison->new = arguments->operands.items[1];
    return (!database_is_at(comparison->old) ||
            FAIL(error, "name two installs, as in: rtsql diff %s OLD NEW", comparison->old)) &&
           open_in_memory(&comparison->db, error) &&
           import_source(arguments, comparison->old, comparison->old, false, comparison->db,
                         error) &&
           import_source(arguments, comparison->new, comparison->new, false, comparison->db,
                         error) &&
           (!comparison->mod || import_mod(arguments, comparison));
}

static bool run_script(const struct comparison *comparison, const char *name) {
    return database_run_script(comparison->db, name, NAMES(comparison), comparison->error);
}

/* Fills the temporary table `listed`. */
static bool list_differences(const struct comparison *comparison, bool raw) {
    if (comparison->mod)
        return run_script(comparison, "diff/mod.sql");
    return run_script(comparison, "diff/files.sql") &&
           run_script(comparison, raw ? "diff/raw.sql" : "diff/changes.sql");
}

static bool print_title(const struct comparison *comparison, bool as_markdown) {
    struct buffer title = {0};
    const char *parts[] = {comparison->old, " → ", comparison->new};
    buffer_add_slice(&title, slice_of(as_markdown ? "# Patch notes: " : ""));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (as_markdown)
            add_markdown(&title, slice_of(parts[i]));
        else
            add_visible(&title, slice_of(parts[i]), "");
    }
    buffer_add_byte(&title, '\n');
    bool ok = output_write(comparison->output, &title, comparison->error);
    buffer_free(&title);
    return ok;
}

static const char *outline_for(const struct comparison *comparison, bool raw, bool as_markdown) {
    if (comparison->mod)
        return "diff/mod_outline.sql";
    if (raw)
        return "diff/raw_outline.sql";
    return as_markdown ? "diff/markdown.sql" : "diff/text.sql";
}

static bool print_differences(const struct comparison *comparison, bool raw, const char *format) {
    bool as_markdown = slice_is(slice_of(format), "markdown");
    bool as_rows = slice_is_one_of(slice_of(format), "csv json");
    const char *query = as_rows ? "SELECT * FROM listed"
                                : database_script(outline_for(comparison, raw, as_markdown));
    sqlite3_stmt *rows = NULL;
    bool ok = (as_rows || raw || comparison->mod || run_script(comparison, "diff/worded.sql")) &&
              database_prepare(comparison->db, query, NO_PARAMETERS, &rows, comparison->error);
    ok = ok && (as_rows || print_title(comparison, as_markdown));
    ok = ok && (as_rows ? print_results(comparison->output, rows, format, comparison->error)
                        : print_outline(comparison->output, rows, as_markdown, comparison->error));
    sqlite3_finalize(rows);
    return ok;
}

static bool count_unlisted(const struct comparison *comparison, bool raw, int64_t *count) {
    return raw || comparison->mod ||
           database_run(comparison->db, database_script("diff/unlisted.sql"), NAMES(comparison),
                        count, comparison->error);
}

/* On standard error, so that patch notes and CSV are ready to use as they are. */
static void print_summary(const struct comparison *comparison, long long count, long long more) {
    fprintf(stderr, "%lld %s", count,
            comparison->mod ? plural(count, "override", "overrides")
                            : plural(count, "change", "changes"));
    if (more)
        fprintf(stderr, "; --raw has %lld more", more);
    fputc('\n', stderr);
}

static bool print_warnings(const struct comparison *comparison) {
    sqlite3_stmt *rows = NULL;
    bool ok = database_prepare(comparison->db, database_script("diff/warnings.sql"),
                               NAMES(comparison), &rows, comparison->error);
    while (database_next_row(rows, &ok, comparison->error))
        print_line(stderr, "%.*s", WHOLE(database_column(rows, 0).text));
    sqlite3_finalize(rows);
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    struct output output = {0};
    struct comparison comparison = {.mod = arguments->mod, .output = &output, .error = error};
    const char *format = arguments->format ? arguments->format : "text";
    bool prints_nothing_if_empty = !slice_is_one_of(slice_of(format), "csv json");
    int64_t count = 0;
    int64_t unlisted = 0;
    bool ok =
        (!arguments->raw || !arguments->mod || FAIL(error, "--raw and --mod do not go together")) &&
        (arguments->operands.count == 3 ? open_database : import_sources)(arguments, &comparison) &&
        open_output(arguments, &output, error) &&
        database_execute(comparison.db, "PRAGMA temp_store = MEMORY; BEGIN", error) &&
        list_differences(&comparison, arguments->raw) &&
        database_run(comparison.db, "SELECT count(*) FROM listed", NO_PARAMETERS, &count, error) &&
        ((count == 0 && prints_nothing_if_empty) ||
         print_differences(&comparison, arguments->raw, format)) &&
        count_unlisted(&comparison, arguments->raw, &unlisted) && print_warnings(&comparison);
    ok = output_close(&output, ok, error);
    sqlite3_close(comparison.db);
    if (!ok)
        return EXIT_TROUBLE;
    print_summary(&comparison, count, unlisted);
    return arguments->exit_code && count > 0 ? EXIT_FINDINGS : EXIT_DONE;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "DB OLD NEW",
    .summary = "Say what changed between two installs, and why",
    .details =
        "It compares the values that the game ends up with, and names the edit behind each.\n"
        "Two sources in place of DB OLD NEW are imported in memory.",
    .example = "rtsql diff mymod-1.0/ mymod-1.1/ --base ~/TA --format markdown",
    .fewest_operands = 2,
    .most_operands = 3,
    .option_groups = SOURCE_OPTIONS | BASE_OPTION | FORMAT_OPTION | DIFF_OPTIONS | OUTPUT_OPTION,
    .formats = "text markdown csv json",
    .run = run,
};
