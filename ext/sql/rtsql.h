/* The entry points, for SQLite's loader or for a program that links rtsql in. */
#ifndef RTSQL_SQL_RTSQL_H
#define RTSQL_SQL_RTSQL_H

#include <sqlite3.h>

/* Registers every function. */
int sqlite3_rtsql_init(sqlite3 *db, char **message, const sqlite3_api_routines *api);

/* Leaves out those that open files: for connections that run other people's SQL. */
int sqlite3_rtsqlnofs_init(sqlite3 *db, char **message, const sqlite3_api_routines *api);

#endif
