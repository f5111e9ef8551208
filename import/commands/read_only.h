/* Keeps a user's SQL from creating or changing any file. */
#ifndef RTSQL_COMMANDS_READ_ONLY_H
#define RTSQL_COMMANDS_READ_ONLY_H

#include "store/statements.h"

/* From now on the connection changes only temporary tables, however it was opened, and any database
 * file that this process opens or attaches is read-only. */
bool forbid_writing(sqlite3 *db, struct error *error);

/* Whether that is why the last call on the connection failed. */
bool was_forbidden(sqlite3 *db);

#endif
