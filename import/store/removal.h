/* Removing an install, and whatever only it used. */
#ifndef RTSQL_STORE_REMOVAL_H
#define RTSQL_STORE_REMOVAL_H

#include "store/database.h"

/* Inside an open transaction. */
bool delete_install(sqlite3 *db, int64_t id, struct error *error);

#endif
