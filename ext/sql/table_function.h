/* The virtual-table protocol, written once for every table-valued function. */
#ifndef RTSQL_SQL_TABLE_FUNCTION_H
#define RTSQL_SQL_TABLE_FUNCTION_H

#include "sql/sqlite_api.h"

enum { MOST_TABLE_ARGUMENTS = 3 };

/* The first member of each function's own cursor, whose other members start zeroed. */
struct table_cursor {
    sqlite3_vtab_cursor base;
    const struct table_function *function;
    sqlite3 *db;
    void *context;
    sqlite3_value *arguments[MOST_TABLE_ARGUMENTS]; /* copies; NULL where one was left out */
    sqlite3_int64 row;                              /* from 0 */
    sqlite3_int64 first_rowid;                      /* 0 until it is needed */
    bool done;
};

struct table_function {
    const char *schema; /* the columns, then the arguments as HIDDEN ones */
    const char *usage;  /* its arguments, for the error when one is missing */
    int columns, required_arguments, optional_arguments;
    bool opens_files;
    bool keeps_first_argument; /* `start` gets the original, and swaps in a copy that it owns */
    size_t cursor_size;

    /* Both move to a row, the first or the next, or else set `done`. A NULL
     * argument gives no rows and never reaches `start`. */
    bool (*start)(struct table_cursor *cursor, struct error *error);
    void (*next)(struct table_cursor *cursor);
    void (*column)(struct table_cursor *cursor, sqlite3_context *context, int column);
    /* Frees what the cursor holds, whether or not `start` ran or succeeded. */
    void (*finish)(struct table_cursor *cursor);

    /* Optional. Each is called once for a cursor, however often it starts, with the context. */
    void (*on_open)(void *context);
    void (*on_close)(void *context);
};

/* `release`, if any, is called for `context` when the connection closes or registration fails. */
int table_function_register(sqlite3 *db, const char *name, const struct table_function *function,
                            void *context, void (*release)(void *));

#endif
