/* The two ends of an upgrade, inside its transaction. Between them each install is imported again.
 */
#ifndef RTSQL_STORE_MIGRATION_H
#define RTSQL_STORE_MIGRATION_H

#include "store/user_objects.h"

/* Sets the stored sources aside, and puts today's tables and views, empty, in place of the old
 * ones. `left_out` is the ID of an install that is not to come along, or 0. */
bool migration_begin(sqlite3 *db, int64_t left_out, struct remarks *remarks, struct error *error);

/* Deletes what was set aside, and the bytes that no file has any more. */
bool migration_finish(sqlite3 *db, struct remarks *remarks, struct error *error);

#endif
