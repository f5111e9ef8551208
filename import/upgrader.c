#include "upgrader.h"

#include "importer.h"
#include "store/migration.h"
#include "store/stored_install.h"

static bool derive_again(struct upgrade *upgrade, const struct stored_install *stored, sqlite3 *db,
                         struct error *error) {
    struct import_request request = {.install = stored->install,
                                     .load = stored->load,
                                     .name = stored->identity.name,
                                     .kept = &stored->identity};
    request.load.drops_settings = upgrade->drops_settings;
    struct importer importer = {0};
    bool ok =
        importer_open(&importer, &request, error) && importer_run(&importer, &request, db, error);
    importer_close(&importer);
    upgrade->install_count++;
    return ok;
}

bool upgrade_run(struct upgrade *upgrade, sqlite3 *db, struct error *error) {
    bool ok = migration_begin(db, upgrade->left_out, &upgrade->remarks, error);
    int64_t rank = 0;
    while (ok) {
        struct stored_install stored = {0};
        ok = stored_install_read_next(db, &rank, &stored, error) &&
             (!rank || derive_again(upgrade, &stored, db, error));
        if (!ok && rank)
            error_set(error, "at the install '%s': %s", stored.identity.name, error->message);
        stored_install_free(&stored);
        if (!rank)
            break;
    }
    upgrade->is_done = ok && migration_finish(db, &upgrade->remarks, error);
    return upgrade->is_done || FAIL(error, "cannot upgrade the database: %s", error->message);
}

bool upgrade_if_needed(struct upgrade *upgrade, sqlite3 *db, struct error *error) {
    enum database_state state;
    if (!database_inspect(db, &state, error))
        return false;
    if (state != DATABASE_OUTDATED && !upgrade->drops_settings)
        return true;
    /* Another rtsql may have done it while this one waited for the lock. */
    bool ok = database_lock(db, &state, error) &&
              ((state != DATABASE_OUTDATED && !upgrade->drops_settings) ||
               upgrade_run(upgrade, db, error));
    ok = database_end(db, ok, error) && ok;
    upgrade->is_done &= ok;
    return ok;
}

bool upgrade_copy_if_needed(struct upgrade *upgrade, sqlite3 **db, struct error *error) {
    enum database_state state;
    if (!database_inspect(*db, &state, error))
        return false;
    if (state != DATABASE_OUTDATED)
        return true;
    sqlite3 *original = *db;
    *db = NULL;
    bool ok = database_copy(original, db, error) ||
              FAIL(error, "cannot make a temporary copy of the database: %s", error->message);
    sqlite3_close(original);
    return ok && upgrade_if_needed(upgrade, *db, error);
}

void upgrade_free(struct upgrade *upgrade) {
    remarks_free(&upgrade->remarks);
}
