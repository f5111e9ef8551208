/* Inserts rows in bulk. They wait as packed values, and each table then takes its own through one
 * INSERT ... SELECT, which costs a third of a statement for each row. */
#ifndef RTSQL_STORE_BATCH_H
#define RTSQL_STORE_BATCH_H

#include "base/arena.h"
#include "model/packed.h"
#include "store/statements.h"

struct batch_table {
    struct slice name;
    int columns;
    sqlite3_stmt *insert;
    struct buffer rows; /* pack every column of each row into this */
};

enum { MOST_BATCH_TABLES = 64 };

struct batch {
    sqlite3 *db;
    struct batch_table tables[MOST_BATCH_TABLES];
    size_t count;
    const struct batch_table *flowing; /* the one that SQLite is reading */
    struct arena names;
};

/* The batch must stay where it is until batch_close, which is called either way. */
bool batch_open(struct batch *batch, sqlite3 *db, struct error *error);
void batch_close(struct batch *batch);

/* The waiting rows of a table, which stay at this address. */
struct buffer *batch_rows(struct batch *batch, struct slice table);

size_t batch_waiting_bytes(const struct batch *batch);
bool batch_flush(struct batch *batch, struct error *error);

#endif
