/* Finding the install that a user means. */
#ifndef RTSQL_STORE_LOOKUP_H
#define RTSQL_STORE_LOOKUP_H

#include "store/statements.h"

/* A NULL name means the one that was imported or replaced last. Fails, naming those that exist, if
 * there is no such install. */
bool find_install(sqlite3 *db, const char *name, int64_t *id, struct error *error);

#endif
