#include "store/removal.h"

#include "store/lookup.h"

/* Does what ON DELETE CASCADE would, in one pass over each table, not a search for each row. */
static bool delete_orphans(sqlite3 *db, const char *parent, struct error *error) {
    sqlite3_stmt *script = NULL;
    bool ok = database_prepare(db,
                               "SELECT group_concat(printf('DELETE FROM \"%w\" WHERE \"%w\" NOT IN "
                               "(SELECT id FROM \"%w\");',"
                               "                           t.name, ?1, ?1), '')"
                               " FROM sqlite_master t JOIN pragma_foreign_key_list(t.name) k"
                               " WHERE t.type = 'table' AND k.\"table\" = ?1 AND k.\"from\" = ?1",
                               PARAMETERS(value_string(parent)), &script, error);
    if (database_next_row(script, &ok, error))
        ok = database_execute(db, database_column(script, 0).text.data, error);
    sqlite3_finalize(script);
    return ok;
}

bool delete_install(sqlite3 *db, int64_t id, struct error *error) {
    return database_run(db, "DELETE FROM install WHERE id = ?", PARAMETERS(value_integer(id)), NULL,
                        error) &&
           delete_orphans(db, "install", error) &&
           database_run_script(db, "sweep.sql", NO_PARAMETERS, error) &&
           delete_orphans(db, "state", error) &&
           database_execute(db,
                            "DELETE FROM input WHERE list NOT IN (SELECT inputs FROM property "
                            "WHERE inputs NOT NULL)",
                            error);
}

bool remove_install(sqlite3 *db, const char *name, struct error *error) {
    int64_t id;
    bool ok = database_begin(db, error) && find_install(db, name, &id, error) &&
              delete_install(db, id, error);
    return database_end(db, ok, error) && ok;
}
