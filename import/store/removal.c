#include "store/removal.h"

/* Does what ON DELETE CASCADE would, in one pass over each table, not a search for each row. */
static bool delete_orphans(sqlite3 *db, const char *parent, struct error *error) {
    return database_run_generated(
        db,
        "SELECT printf('DELETE FROM \"%w\" WHERE \"%w\" NOT IN (SELECT id FROM \"%w\")',"
        " t.name, ?1, ?1) FROM own_object t JOIN pragma_foreign_key_list(t.name) k"
        " WHERE k.\"table\" = ?1 AND k.\"from\" = ?1",
        PARAMETERS(value_string(parent)), error);
}

bool delete_install(sqlite3 *db, int64_t id, struct error *error) {
    return database_run(db, "DELETE FROM install WHERE id = ?", PARAMETERS(value_integer(id)), NULL,
                        error) &&
           delete_orphans(db, "install", error) &&
           database_execute(db, "DELETE FROM state WHERE id NOT IN (SELECT state FROM entity)",
                            error) &&
           delete_orphans(db, "state", error) &&
           database_run_script(db, "sweep.sql", NO_PARAMETERS, error) &&
           database_run_script(db, "sweep_installs.sql", NO_PARAMETERS, error);
}
