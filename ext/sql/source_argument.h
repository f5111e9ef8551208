/* The `source` argument of the functions that open files: a path, or a JSON array of paths. */
#ifndef RTSQL_SQL_SOURCE_ARGUMENT_H
#define RTSQL_SQL_SOURCE_ARGUMENT_H

#include "sources/install.h"
#include "sql/sqlite_api.h"

/* Starts zeroed. */
struct sql_install {
    struct install install;
    struct arena arena;
    VECTOR(const char *) paths;
};

/* Call sql_install_close either way. */
bool sql_install_open(struct sql_install *opened, sqlite3 *db, sqlite3_value *argument,
                      struct error *error);
void sql_install_close(struct sql_install *opened);

#endif
