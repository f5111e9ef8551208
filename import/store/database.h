/* Opening rtsql's databases, and the transaction in which one is changed. */
#ifndef RTSQL_STORE_DATABASE_H
#define RTSQL_STORE_DATABASE_H

#include "store/statements.h"

enum access { READ_ONLY, READ_WRITE, READ_WRITE_CREATE };

/* An outdated one is of an earlier format, or was derived by earlier rules. */
enum database_state { DATABASE_EMPTY, DATABASE_OUTDATED, DATABASE_CURRENT };

/* Refuses, untouched, any file that is not ours or that a newer rtsql wrote. A NULL path gives an
 * empty database in memory. On success the caller closes `*db`. */
bool database_open(const char *path, enum access access, sqlite3 **db, struct error *error);

bool database_inspect(sqlite3 *db, enum database_state *state, struct error *error);

/* A private copy that vanishes when it is closed, which the caller does either way. */
bool database_copy(sqlite3 *original, sqlite3 **copy, struct error *error);

/* Whether a path names a database, ours or not, rather than a source. */
bool database_is_at(const char *path);

/* Starts the one transaction of a change. */
bool database_lock(sqlite3 *db, enum database_state *state, struct error *error);

/* database_lock for a database that must not be outdated. An empty one gets the schema. */
bool database_begin(sqlite3 *db, struct error *error);

/* Commits if `keep`, else rolls back. False only if a commit fails. */
bool database_end(sqlite3 *db, bool keep, struct error *error);

/* Closes a database that a failed import created, and deletes its file, unless another import has
 * locked or filled it meanwhile. `db` may be NULL. */
void database_abandon(sqlite3 *db, const char *path);

#endif
