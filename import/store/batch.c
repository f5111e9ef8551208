#include "store/batch.h"

#include "store/message.h"

#include <assert.h>

/* Tables whose first column is left to SQLite, which numbers their rows in order. */
#define NUMBERED_TABLES "key section"

/* A long statement is dear to prepare, and repays that only for a table with plenty of rows. */
enum { MANY_ROWS = 24, PLENTY_BYTES = 16 * 1024 };

/* What a parameter holds, which is NULL to begin with. Text is borrowed, and never counts as held.
 */
struct bound_value {
    enum value_type type;
    int64_t bits;
};

void batch_close(struct batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        sqlite3_finalize(batch->tables[i].one.statement);
        sqlite3_finalize(batch->tables[i].many.statement);
        buffer_free(&batch->tables[i].rows);
    }
    arena_free(&batch->arena);
}

struct buffer *batch_rows(struct batch *batch, struct slice table) {
    for (size_t i = 0; i < batch->count; i++)
        if (slice_equal(batch->tables[i].name, table))
            return &batch->tables[i].rows;
    assert(batch->count < MOST_BATCH_TABLES);
    batch->tables[batch->count].name = arena_copy(&batch->arena, table);
    return &batch->tables[batch->count++].rows;
}

size_t batch_waiting_bytes(const struct batch *batch) {
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->tables[i].rows.size >= PLENTY_BYTES)
            bytes += batch->tables[i].rows.size;
    return bytes;
}

static bool count_columns(struct batch *batch, struct batch_table *table, struct error *error) {
    sqlite3_stmt *probe;
    if (!database_prepare(batch->db,
                          arena_format(&batch->arena, "SELECT * FROM %s", table->name.data).data,
                          NO_PARAMETERS, &probe, error))
        return false;
    table->columns = sqlite3_column_count(probe) - slice_is_one_of(table->name, NUMBERED_TABLES);
    sqlite3_finalize(probe);
    return true;
}

static bool prepare_insert(struct batch *batch, struct batch_table *table, int rows,
                           struct batch_insert *insert, struct error *error) {
    if (!table->columns && !count_columns(batch, table, error))
        return false;
    /* OR FAIL spares SQLite a journal for each statement; any failure undoes the whole import. */
    sqlite3_str *sql = sqlite3_str_new(batch->db);
    sqlite3_str_appendf(sql, "INSERT OR %s INTO %s VALUES ",
                        slice_is(table->name, SHARED_INPUTS) ? "IGNORE" : "FAIL", table->name.data);
    const char *start = slice_is_one_of(table->name, NUMBERED_TABLES) ? "(NULL,?" : "(?";
    for (int row = 0; row < rows; row++) {
        sqlite3_str_appendall(sql, start);
        for (int column = 1; column < table->columns; column++)
            sqlite3_str_appendall(sql, ",?");
        sqlite3_str_appendall(sql, row + 1 < rows ? ")," : ")");
    }
    char *text = sqlite3_str_finish(sql);

    insert->parameters = rows * table->columns;
    insert->bound =
        arena_allocate(&batch->arena, (size_t)insert->parameters * sizeof *insert->bound);
    for (int i = 0; insert->bound && i < insert->parameters; i++)
        insert->bound[i] = (struct bound_value){VALUE_NULL, 0};
    bool ok = text && insert->bound
                  ? database_prepare(batch->db, text, NO_PARAMETERS, &insert->statement, error)
                  : fail_out_of_memory(error);
    sqlite3_free(text);
    return ok;
}

/* Takes rows off `*rest` for as long as they fill the statement. */
static bool insert_rows(const struct batch_insert *insert, struct slice *rest,
                        struct error *error) {
    bool ok = true;
    for (const char *at = rest->data, *end = at + rest->size; ok;) {
        for (int i = 0; i < insert->parameters; i++) {
            if (at == end)
                return true;
            struct value value = packed_value(at);
            at += packed_size(value);
            struct bound_value *bound = &insert->bound[i];
            if (value.type == VALUE_TEXT || value.type == VALUE_BLOB || value.type != bound->type ||
                value.integer != bound->bits)
                database_bind_one(insert->statement, i + 1, value);
            *bound = (struct bound_value){value.type, value.integer};
        }
        database_next_row(insert->statement, &ok, error);
        sqlite3_reset(insert->statement);
        *rest = slice_between(at, end);
    }
    return false;
}

static bool flush_table(struct batch *batch, struct batch_table *table, bool is_last,
                        struct error *error) {
    struct slice rest = buffer_slice(&table->rows);
    bool ok = table->many.statement || rest.size < PLENTY_BYTES ||
              prepare_insert(batch, table, MANY_ROWS, &table->many, error);
    ok = ok && (!table->many.statement || insert_rows(&table->many, &rest, error));
    /* A few huge rows must not wait either. */
    if (ok && rest.size && (is_last || rest.size >= PLENTY_BYTES))
        ok = (table->one.statement || prepare_insert(batch, table, 1, &table->one, error)) &&
             insert_rows(&table->one, &rest, error);
    memmove(table->rows.data, rest.data, rest.size);
    table->rows.size = rest.size;
    return ok;
}

bool batch_flush(struct batch *batch, bool is_last, struct error *error) {
    for (struct batch_table *table = batch->tables; table < batch->tables + batch->count; table++) {
        if (table->rows.out_of_memory || batch->arena.out_of_memory)
            return fail_out_of_memory(error);
        if (table->rows.size >= (is_last ? 1 : PLENTY_BYTES) &&
            !flush_table(batch, table, is_last, error))
            return false;
    }
    return true;
}
