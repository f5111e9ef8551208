/* Inserts rows in bulk. They wait as packed values, and go in many to a statement. Each value that
 * SQLite handles costs about the same, so one that is already bound is not bound again. */
#ifndef RTSQL_STORE_BATCH_H
#define RTSQL_STORE_BATCH_H

#include "base/arena.h"
#include "model/packed.h"
#include "store/statements.h"

/* Inserts a fixed number of rows. */
struct batch_insert {
    sqlite3_stmt *statement;
    int parameters;
    struct bound_value *bound;
};

struct batch_table {
    struct slice name;
    int columns; /* without an `id` that SQLite gives */
    struct batch_insert one, many;
    struct buffer rows; /* pack every such column of each row into this */
};

enum { MOST_BATCH_TABLES = 64 };

struct batch {
    sqlite3 *db;
    struct batch_table tables[MOST_BATCH_TABLES];
    size_t count;
    struct arena arena;
};

/* A batch starts with just its `db`. */
void batch_close(struct batch *batch);

/* The waiting rows of a table, which stay at this address. */
struct buffer *batch_rows(struct batch *batch, struct slice table);

size_t batch_waiting_bytes(const struct batch *batch);

/* Unless it is the last, it leaves the rows that would not fill a statement. */
bool batch_flush(struct batch *batch, bool is_last, struct error *error);

#endif
