#include "store/migration.h"

#include "store/new_schema.h"

#include <stdio.h>

static bool set_aside(sqlite3 *db, int64_t left_out, struct error *error) {
    int64_t format;
    if (!database_run(db, "PRAGMA user_version", NO_PARAMETERS, &format, error))
        return false;
    char script[48];
    snprintf(script, sizeof script, "upgrade/format-%d.sql", (int)format);
    return (database_script(script) || FAIL(error, "no release wrote format %d", (int)format)) &&
           database_run_script(db, script, NO_PARAMETERS, error) &&
           database_run_script(db, "upgrade/set_aside.sql", PARAMETERS(value_integer(left_out)),
                               error);
}

bool migration_begin(sqlite3 *db, int64_t left_out, struct remarks *remarks, struct error *error) {
    /* The user's objects are renamed first, while all that they refer to is still there. */
    return set_aside(db, left_out, error) && rename_clashing_objects(db, remarks, error) &&
           database_run_generated(db,
                                  "SELECT printf('DROP %s \"%w\"', type, name) FROM sqlite_master"
                                  " WHERE name IN (SELECT name FROM rtsql_old_object)"
                                  " AND type IN ('table', 'view') AND name <> 'content'",
                                  NO_PARAMETERS, error) &&
           create_schema(db, error);
}

bool migration_finish(sqlite3 *db, struct remarks *remarks, struct error *error) {
    return restore_attachments(db, remarks, error) &&
           database_run_generated(db,
                                  "SELECT 'DROP TABLE ' || name FROM sqlite_master"
                                  " WHERE type = 'table' AND name GLOB 'rtsql_old_*'",
                                  NO_PARAMETERS, error) &&
           database_run_script(db, "sweep_installs.sql", NO_PARAMETERS, error) &&
           load_views(db, error);
}
