/* Brings a database up to today's format and rules, by importing each install again from what the
 * database holds of it. */
#ifndef RTSQL_UPGRADER_H
#define RTSQL_UPGRADER_H

#include "store/user_objects.h"

/* Set the first two members, and leave the rest zeroed. Call upgrade_free afterwards. */
struct upgrade {
    int64_t left_out;    /* the ID of an install to remove on the way, or 0 */
    bool drops_settings; /* the bytes of player settings, which an earlier release stored */

    bool is_done; /* false if there was nothing to do */
    size_t install_count;
    struct remarks remarks;
};

/* Inside a transaction from database_lock, whether or not the database is outdated. */
bool upgrade_run(struct upgrade *upgrade, sqlite3 *db, struct error *error);

/* In a transaction of its own. */
bool upgrade_if_needed(struct upgrade *upgrade, sqlite3 *db, struct error *error);

/* For reading: if `*db` is outdated, closes it and gives an upgraded, temporary copy. */
bool upgrade_copy_if_needed(struct upgrade *upgrade, sqlite3 **db, struct error *error);

void upgrade_free(struct upgrade *upgrade);

#endif
