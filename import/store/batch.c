#include "store/batch.h"

#include "sql/table_function.h"
#include "store/message.h"

#include <assert.h>

#define FEED "rtsql_waiting_rows"

enum { MOST_COLUMNS = 20 };

struct feed_cursor {
    struct table_cursor base;
    const char *next, *end;
    int columns;
    const char *row[MOST_COLUMNS];
};

static void next_row(struct table_cursor *base) {
    struct feed_cursor *cursor = (struct feed_cursor *)base;
    const char *at = cursor->next;
    base->done = at == cursor->end;
    for (int i = 0, columns = base->done ? 0 : cursor->columns; i < columns; i++) {
        cursor->row[i] = at;
        at = packed_end(at);
    }
    cursor->next = at;
}

static bool start_rows(struct table_cursor *base, struct error *error) {
    (void)error;
    struct feed_cursor *cursor = (struct feed_cursor *)base;
    const struct batch_table *table = ((const struct batch *)base->context)->flowing;
    cursor->next = table->rows.data;
    cursor->end = table->rows.data + table->rows.size;
    cursor->columns = table->columns;
    next_row(base);
    return true;
}

static void read_column(struct table_cursor *base, sqlite3_context *context, int column) {
    const char *packed = ((struct feed_cursor *)base)->row[column];
    if (*packed != VALUE_NULL)
        result_value(context, packed_value(packed), SQLITE_STATIC);
}

static void finish_rows(struct table_cursor *base) {
    (void)base;
}

static const struct table_function feed = {
    .schema = "CREATE TABLE x(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15,"
              " c16, c17, c18, c19)",
    .columns = MOST_COLUMNS,
    .cursor_size = sizeof(struct feed_cursor),
    .start = start_rows,
    .next = next_row,
    .column = read_column,
    .finish = finish_rows,
};

bool batch_open(struct batch *batch, sqlite3 *db, struct error *error) {
    *batch = (struct batch){.db = db};
    return table_function_register(db, FEED, &feed, batch, NULL) == SQLITE_OK ||
           fail_out_of_memory(error);
}

void batch_close(struct batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        sqlite3_finalize(batch->tables[i].insert);
        buffer_free(&batch->tables[i].rows);
    }
    if (batch->db)
        sqlite3_create_module(batch->db, FEED, NULL, NULL);
    arena_free(&batch->names);
}

struct buffer *batch_rows(struct batch *batch, struct slice table) {
    for (size_t i = 0; i < batch->count; i++)
        if (slice_equal(batch->tables[i].name, table))
            return &batch->tables[i].rows;
    assert(batch->count < MOST_BATCH_TABLES);
    batch->tables[batch->count].name = arena_copy(&batch->names, table);
    return &batch->tables[batch->count++].rows;
}

size_t batch_waiting_bytes(const struct batch *batch) {
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++)
        bytes += batch->tables[i].rows.size;
    return bytes;
}

static bool prepare_insert(struct batch *batch, struct batch_table *table, struct error *error) {
    struct arena *arena = &batch->names;
    sqlite3_stmt *probe;
    if (!database_prepare(batch->db, arena_format(arena, "SELECT * FROM %s", table->name.data).data,
                          NO_PARAMETERS, &probe, error))
        return false;
    table->columns = sqlite3_column_count(probe);
    sqlite3_finalize(probe);

    /* OR FAIL spares SQLite a journal for each statement; any failure undoes the whole import. */
    struct slice sql =
        arena_format(arena, "INSERT OR %s INTO %s SELECT c0",
                     slice_is(table->name, SHARED_INPUTS) ? "IGNORE" : "FAIL", table->name.data);
    for (int i = 1; i < table->columns; i++)
        sql = arena_format(arena, "%s, c%d", sql.data, i);
    sql = arena_format(arena, "%s FROM " FEED, sql.data);
    return arena->out_of_memory
               ? fail_out_of_memory(error)
               : database_prepare(batch->db, sql.data, NO_PARAMETERS, &table->insert, error);
}

bool batch_flush(struct batch *batch, struct error *error) {
    bool ok = true;
    for (struct batch_table *table = batch->tables; ok && table < batch->tables + batch->count;
         table++) {
        if (table->rows.out_of_memory || batch->names.out_of_memory)
            return fail_out_of_memory(error);
        if (table->rows.size == 0)
            continue;
        batch->flowing = table;
        ok = table->insert || prepare_insert(batch, table, error);
        database_next_row(table->insert, &ok, error);
        sqlite3_reset(table->insert);
        table->rows.size = 0;
    }
    return ok;
}
