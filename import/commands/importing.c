#include "commands/importing.h"

#include "output/sql_digits.h"
#include "output/text.h"
#include "store/lookup.h"
#include "upgrader.h"

enum { MOST_ERRORS_LISTED = 50 };

struct import_request request_for(const struct arguments *arguments, const char *const *sources,
                                  size_t source_count) {
    return (struct import_request){
        .install = {.sources = sources,
                    .source_count = source_count,
                    .scenarios = arguments->scenarios.items,
                    .scenario_count = arguments->scenarios.count,
                    .game = arguments->game,
                    .encoding = arguments->encoding,
                    .folders = arguments->folders.items,
                    .folder_count = arguments->folders.count},
        .load = {.modes = arguments->modes.items,
                 .mode_count = arguments->modes.count,
                 .engines = arguments->engines.items,
                 .engine_count = arguments->engines.count,
                 .assemble_all = arguments->all},
        .name = arguments->name,
        .replace = arguments->replace,
    };
}

bool check_sources(const struct install_options *options, struct error *error) {
    for (size_t i = 0; i < options->source_count; i++)
        if (database_is_at(options->sources[i]))
            return FAIL(error, "%s is a database, where a game's folder, archive or file belongs",
                        options->sources[i]);
    return true;
}

static void print_diagnostic(const struct diagnostic *found) {
    char line[16] = "";
    if (found->place.line)
        snprintf(line, sizeof line, ":%u", found->place.line);
    struct slice file = found->place.file.data ? found->place.file : SLICE("rtsql");
    print_line(stderr, "%.*s%s: %s: %s [%s]", WHOLE(file), line, severity_name(found->severity),
               found->message.data, found->code);
}

/* These say that the import is probably not the one that the user meant. */
static bool is_about_sources(const struct diagnostic *found) {
    return slice_is_one_of(
        slice_of(found->code),
        "source-unused folder-renamed folder-not-read link-skipped mode-not-tested engine-chosen");
}

void print_diagnostics(const struct diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity != SEVERITY_NOTE)
            print_diagnostic(&diagnostics->list.items[i]);
}

void print_errors(const struct diagnostics *diagnostics) {
    size_t listed = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *found = &diagnostics->list.items[i];
        if ((found->severity == SEVERITY_ERROR || is_about_sources(found)) &&
            listed++ < MOST_ERRORS_LISTED)
            print_diagnostic(found);
    }
    if (listed > MOST_ERRORS_LISTED)
        print_line(stderr, "... and %zu more", listed - MOST_ERRORS_LISTED);
}

void print_fault_counts(const struct diagnostics *diagnostics) {
    long long errors = (long long)diagnostics_count(diagnostics, SEVERITY_ERROR);
    long long warnings = (long long)diagnostics_count(diagnostics, SEVERITY_WARNING);
    if (errors || warnings)
        print_line(stderr, "%lld %s, %lld %s; the diagnostics view has the details", errors,
                   plural(errors, "error", "errors"), warnings,
                   plural(warnings, "warning", "warnings"));
}

bool import_source_with(struct importer *importer, const struct arguments *arguments,
                        const char *path, const char *name, bool quietly, sqlite3 *db,
                        struct error *error) {
    size_t count = arguments->bases.count + 1;
    const char **sources = memory_zeroed(count, sizeof *sources);
    if (!sources)
        return fail_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        sources[i] = i < arguments->bases.count ? arguments->bases.items[i] : path;

    struct import_request request = request_for(arguments, sources, count);
    request.name = name;
    bool ok = check_sources(&request.install, error) && importer_open(importer, &request, error) &&
              importer_run(importer, &request, db, error);
    if (!ok || !quietly)
        print_errors(importer_diagnostics(importer));
    if (ok && !quietly)
        print_fault_counts(importer_diagnostics(importer));
    memory_free((void *)sources);
    return ok;
}

bool import_source(const struct arguments *arguments, const char *path, const char *name,
                   bool quietly, sqlite3 *db, struct error *error) {
    struct importer importer = {0};
    bool ok = import_source_with(&importer, arguments, path, name, quietly, db, error);
    importer_close(&importer);
    return ok;
}

bool open_in_memory(sqlite3 **db, struct error *error) {
    return database_open(NULL, READ_WRITE_CREATE, db, error) && use_steady_digits(*db, error);
}

bool open_for_reading(const struct arguments *arguments, const char *path, sqlite3 **db,
                      struct error *error) {
    if (!database_is_at(path))
        return open_in_memory(db, error) &&
               import_source(arguments, path, arguments->name, false, *db, error);
    if (arguments->groups_used & READING_OPTIONS)
        return FAIL(error, "%s is a database, and the import options apply only to a source", path);
    struct upgrade upgrade = {0};
    bool ok = database_open(path, READ_ONLY, db, error) &&
              upgrade_copy_if_needed(&upgrade, db, error) && use_steady_digits(*db, error);
    if (upgrade.is_done)
        print_line(stderr,
                   "An older rtsql wrote %s, so this is from an upgraded, temporary copy; "
                   "`rtsql upgrade %s` saves that wait",
                   path, path);
    upgrade_free(&upgrade);
    return ok;
}

bool choose_install(sqlite3 *db, const char *name, const char *how_to_name, int64_t *id,
                    struct error *error) {
    sqlite3_stmt *chosen = NULL;
    bool ok = find_install(db, name, id, error) &&
              database_prepare(db,
                               "SELECT name FROM install"
                               " WHERE id = ?1 AND EXISTS (SELECT 1 FROM install WHERE id <> ?1)",
                               PARAMETERS(value_integer(*id)), &chosen, error);
    if (!name && database_next_row(chosen, &ok, error))
        print_line(stderr, "Using %.*s, the install imported or replaced last; name another %s",
                   WHOLE(database_column(chosen, 0).text), how_to_name);
    sqlite3_finalize(chosen);
    return ok;
}
