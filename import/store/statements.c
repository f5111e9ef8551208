#include "store/statements.h"

#include "base/buffer.h"
#include "base/os.h"
#include "store/schema.h"

/* SQLite calls it all a "disk I/O error", be it a quota, a size limit or a lost drive. */
static bool fail_on_disk(sqlite3 *db, struct error *error) {
    int cause = sqlite3_system_errno(db);
    if (!cause)
        sqlite3_file_control(db, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    if (!cause)
        return FAIL(error, "%s; is the disk full?", sqlite3_errmsg(db));
    os_fail_with_code(cause, error);
    return FAIL(error, "%s: %s", sqlite3_errmsg(db), error->message);
}

bool database_fail(sqlite3 *db, struct error *error) {
    switch (sqlite3_errcode(db)) {
    case SQLITE_NOMEM:
        return fail_out_of_memory(error);
    case SQLITE_BUSY:
        return FAIL(error,
                    "the database is still locked after %d seconds; close the other import, "
                    "dashboard or SQL browser that is using it, and try again",
                    BUSY_SECONDS);
    case SQLITE_NOTADB:
        return FAIL(error, "it is not an rtsql database, nor any SQLite database");
    case SQLITE_READONLY:
        if (sqlite3_extended_errcode(db) == SQLITE_READONLY_DIRECTORY)
            return FAIL(error, "permission to write in its folder is denied, and a change needs a "
                               "journal there");
        return FAIL(error, "%s",
                    sqlite3_db_readonly(db, "main") ? "permission to write to it is denied"
                                                    : sqlite3_errmsg(db));
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return fail_on_disk(db, error);
    default:
        return FAIL(error, "%s", sqlite3_errmsg(db));
    }
}

bool database_execute(sqlite3 *db, const char *sql, struct error *error) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(db, error);
}

void database_bind(sqlite3_stmt *statement, struct parameters parameters) {
    for (int i = 0; i < (int)parameters.count; i++)
        database_bind_one(statement, i + 1, parameters.values[i]);
}

struct value database_column(sqlite3_stmt *statement, int column) {
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return NULL_VALUE;
    if (type == SQLITE_INTEGER)
        return value_integer(sqlite3_column_int64(statement, column));
    if (type == SQLITE_FLOAT)
        return value_real(sqlite3_column_double(statement, column));
    const char *data = type == SQLITE_TEXT ? (const char *)sqlite3_column_text(statement, column)
                                           : sqlite3_column_blob(statement, column);
    struct slice bytes =
        data ? (struct slice){data, (size_t)sqlite3_column_bytes(statement, column)} : SLICE("");
    return type == SQLITE_TEXT ? value_text(bytes) : value_blob(bytes);
}

bool database_prepare(sqlite3 *db, const char *sql, struct parameters parameters,
                      sqlite3_stmt **statement, struct error *error) {
    if (sqlite3_prepare_v2(db, sql, -1, statement, NULL) != SQLITE_OK)
        return database_fail(db, error);
    database_bind(*statement, parameters);
    return true;
}

bool database_next_row(sqlite3_stmt *statement, bool *ok, struct error *error) {
    int status = *ok ? sqlite3_step(statement) : SQLITE_DONE;
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        *ok = database_fail(sqlite3_db_handle(statement), error);
    return status == SQLITE_ROW;
}

bool database_run(sqlite3 *db, const char *sql, struct parameters parameters, int64_t *result,
                  struct error *error) {
    sqlite3_stmt *statement = NULL;
    bool ok = database_prepare(db, sql, parameters, &statement, error);
    bool has_row = database_next_row(statement, &ok, error);
    if (result)
        *result = has_row ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return ok;
}

bool database_next_statement(sqlite3 *db, const char **sql, sqlite3_stmt **statement, bool *ok,
                             struct error *error) {
    sqlite3_finalize(*statement);
    *statement = NULL;
    while (*ok && **sql && !*statement)
        *ok = sqlite3_prepare_v2(db, *sql, -1, statement, sql) == SQLITE_OK ||
              database_fail(db, error);
    return *statement != NULL;
}

const char *database_script(const char *name) {
    const struct embedded_file *file = schema_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

bool database_run_generated(sqlite3 *db, const char *query, struct parameters parameters,
                            struct error *error) {
    struct buffer sql = {0};
    sqlite3_stmt *rows = NULL;
    bool ok = database_prepare(db, query, parameters, &rows, error);
    while (database_next_row(rows, &ok, error)) {
        buffer_add_slice(&sql, database_column(rows, 0).text);
        buffer_add_byte(&sql, ';');
    }
    /* No table can be dropped while a statement is open. */
    sqlite3_finalize(rows);
    buffer_add_byte(&sql, '\0');
    ok = ok &&
         (sql.out_of_memory ? fail_out_of_memory(error) : database_execute(db, sql.data, error));
    buffer_free(&sql);
    return ok;
}

bool database_run_script(sqlite3 *db, const char *name, struct parameters parameters,
                         struct error *error) {
    const char *sql = database_script(name);
    sqlite3_stmt *statement = NULL;
    bool ok = true;
    while (database_next_statement(db, &sql, &statement, &ok, error)) {
        database_bind(statement, parameters);
        database_next_row(statement, &ok, error);
    }
    return ok;
}
