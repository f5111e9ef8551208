/* Running SQL, with a usable message when it fails. */
#ifndef RTSQL_STORE_STATEMENTS_H
#define RTSQL_STORE_STATEMENTS_H

#include "base/error.h"
#include "base/value.h"

#include <sqlite3.h>

/* How long a connection waits for a lock. */
enum { BUSY_SECONDS = 10 };

/* The text of an embedded file that is known to exist. */
const char *database_script(const char *name);

/* Sets the error from the connection. Always false. */
bool database_fail(sqlite3 *db, struct error *error);

/* Any number of statements, without parameters. */
bool database_execute(sqlite3 *db, const char *sql, struct error *error);

struct parameters {
    const struct value *values;
    size_t count;
};

#define NO_PARAMETERS ((struct parameters){NULL, 0})
#define PARAMETERS(...)                                                                            \
    ((struct parameters){(struct value[]){__VA_ARGS__}, COUNT_OF(((struct value[]){__VA_ARGS__}))})

/* The parameters' text must outlive the statement, which the caller finalizes. */
bool database_prepare(sqlite3 *db, const char *sql, struct parameters parameters,
                      sqlite3_stmt **statement, struct error *error);

/* Runs one statement. `result`, if not NULL, gets the first column of the first row, or else 0. */
bool database_run(sqlite3 *db, const char *sql, struct parameters parameters, int64_t *result,
                  struct error *error);

/* Runs the statements that are the rows of a query. */
bool database_run_generated(sqlite3 *db, const char *query, struct parameters parameters,
                            struct error *error);

/* Runs an embedded file's statements, each with those of the parameters that it uses. */
bool database_run_script(sqlite3 *db, const char *name, struct parameters parameters,
                         struct error *error);

/* Finalizes `*statement`, which starts NULL, and prepares the next one of `*sql`. False at the end,
 * and on failure, which also clears `*ok`. Leave the loop by clearing `*ok`, never by a jump. */
bool database_next_statement(sqlite3 *db, const char **sql, sqlite3_stmt **statement, bool *ok,
                             struct error *error);

/* Steps a statement. False at the end, and on failure, which also clears `*ok`. */
bool database_next_row(sqlite3_stmt *statement, bool *ok, struct error *error);

/* Parameters count from 1. */
static inline void database_bind_one(sqlite3_stmt *statement, int parameter, struct value value) {
    if (value.type == VALUE_NULL)
        sqlite3_bind_null(statement, parameter);
    else if (value.type == VALUE_INTEGER)
        sqlite3_bind_int64(statement, parameter, value.integer);
    else if (value.type == VALUE_REAL)
        sqlite3_bind_double(statement, parameter, value.real);
    else if (value.type == VALUE_TEXT)
        sqlite3_bind_text(statement, parameter, value.text.data, (int)value.text.size,
                          SQLITE_STATIC);
    else
        sqlite3_bind_blob(statement, parameter, value.text.data, (int)value.text.size,
                          SQLITE_STATIC);
}

void database_bind(sqlite3_stmt *statement, struct parameters parameters);

/* Borrowed until the statement moves on. */
struct value database_column(sqlite3_stmt *statement, int column);

#endif
