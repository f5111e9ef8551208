/* Making today's tables and views. */
#ifndef RTSQL_STORE_NEW_SCHEMA_H
#define RTSQL_STORE_NEW_SCHEMA_H

#include "store/statements.h"

enum { APPLICATION_ID = 0x52545351 /* "RTSQ" */, FORMAT_VERSION = 2 };

/* Inside a transaction, beside whatever else the database has. The connection to a file knows the
 * views only after load_views, which an import does without. */
bool create_schema(sqlite3 *db, struct error *error);
bool load_views(sqlite3 *db, struct error *error);

#endif
