#include "store/lookup.h"

/* A replacement keeps its place in the order, but has the newest ID. */
static bool find_last_install(sqlite3 *db, int64_t *id, struct error *error) {
    return database_run(db, "SELECT max(id) FROM install", NO_PARAMETERS, id, error) &&
           (*id || FAIL(error, "the database has no installs; `rtsql import` adds one"));
}

bool find_install(sqlite3 *db, const char *name, int64_t *id, struct error *error) {
    if (!name)
        return find_last_install(db, id, error);
    if (!database_run(db, "SELECT id FROM install WHERE name = ?", PARAMETERS(value_string(name)),
                      id, error))
        return false;
    if (*id)
        return true;
    sqlite3_stmt *names = NULL;
    bool ok =
        database_prepare(db, "SELECT coalesce(group_concat(install, ', '), 'none') FROM installs",
                         NO_PARAMETERS, &names, error);
    if (database_next_row(names, &ok, error))
        error_set(error, "no install is called '%s'; the database has: %s", name,
                  database_column(names, 0).text.data);
    sqlite3_finalize(names);
    return false;
}
