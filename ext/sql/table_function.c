#include "sql/table_function.h"

#include "base/hash.h"
#include "base/memory.h"

struct registration {
    const struct table_function *function;
    void *context;
    void (*release)(void *);
    char name[];
};

struct table {
    sqlite3_vtab base;
    sqlite3 *db;
    const struct registration *registration;
};

static int connect_table(sqlite3 *db, void *context, int count, const char *const *arguments,
                         sqlite3_vtab **result, char **message) {
    (void)count, (void)arguments, (void)message;
    const struct registration *registration = context;
    int status = sqlite3_declare_vtab(db, registration->function->schema);
    if (status == SQLITE_OK)
        status =
            sqlite3_vtab_config(db, registration->function->opens_files ? SQLITE_VTAB_DIRECTONLY
                                                                        : SQLITE_VTAB_INNOCUOUS);
    if (status != SQLITE_OK)
        return status;
    struct table *table = memory_allocate(sizeof *table);
    if (!table)
        return SQLITE_NOMEM;
    *table = (struct table){.db = db, .registration = registration};
    *result = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    memory_free(table);
    return SQLITE_OK;
}

/* The plan's number has a bit for each argument that was given. */
static int plan(sqlite3_vtab *table, sqlite3_index_info *info) {
    const struct table_function *function = ((struct table *)table)->registration->function;
    int given = 0;
    info->idxNum = 0;
    for (int i = 0; i < function->required_arguments + function->optional_arguments; i++) {
        int usable = -1;
        bool offered = false;
        for (int j = 0; j < info->nConstraint && usable < 0; j++) {
            const struct sqlite3_index_constraint *constraint = &info->aConstraint[j];
            if (constraint->iColumn == function->columns + i &&
                constraint->op == SQLITE_INDEX_CONSTRAINT_EQ) {
                offered = true;
                usable = constraint->usable ? j : -1;
            }
        }
        if (offered && usable < 0)
            return SQLITE_CONSTRAINT;
        if (offered) {
            info->aConstraintUsage[usable].argvIndex = ++given;
            info->aConstraintUsage[usable].omit = true;
            info->idxNum |= 1 << i;
        }
    }
    /* A missing argument is reported later: failing here would break queries with OR, for which
     * SQLite also asks about plans that it never runs. */
    int required = (1 << function->required_arguments) - 1;
    info->estimatedCost = (info->idxNum & required) == required ? 1000.0 / (1 + given) : 1e99;
    /* The query reads an argument that this plan lacks, so one that takes each side of an OR by
     * itself may have it. */
    if (info->colUsed >> function->columns & ~(sqlite3_uint64)info->idxNum)
        info->estimatedCost *= 1000;
    info->estimatedRows = 100;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **result) {
    const struct table *table = (struct table *)base;
    const struct registration *registration = table->registration;
    struct table_cursor *cursor = memory_zeroed(1, registration->function->cursor_size);
    if (!cursor)
        return SQLITE_NOMEM;
    cursor->function = registration->function;
    cursor->db = table->db;
    cursor->context = registration->context;
    if (cursor->function->on_open)
        cursor->function->on_open(cursor->context);
    *result = &cursor->base;
    return SQLITE_OK;
}

static void reset_cursor(struct table_cursor *cursor) {
    cursor->function->finish(cursor);
    memset(cursor + 1, 0, cursor->function->cursor_size - sizeof *cursor);
    for (size_t i = 0; i < COUNT_OF(cursor->arguments); i++) {
        if (i > 0 || !cursor->function->keeps_first_argument)
            sqlite3_value_free(cursor->arguments[i]);
        cursor->arguments[i] = NULL;
    }
    cursor->row = cursor->first_rowid = 0;
    cursor->done = false;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    struct table_cursor *cursor = (struct table_cursor *)base;
    reset_cursor(cursor);
    if (cursor->function->on_close)
        cursor->function->on_close(cursor->context);
    memory_free(cursor);
    return SQLITE_OK;
}

static bool take_arguments(struct table_cursor *cursor, int given, sqlite3_value **values,
                           struct error *error) {
    const struct table_function *function = cursor->function;
    for (int i = 0; i < function->required_arguments + function->optional_arguments; i++) {
        bool required = i < function->required_arguments;
        if (!(given >> i & 1)) {
            if (required)
                return FAIL(error, "an argument is missing: use %s(%s)",
                            ((struct table *)cursor->base.pVtab)->registration->name,
                            function->usage);
            continue;
        }
        cursor->done |= sqlite3_value_type(*values) == SQLITE_NULL;
        cursor->arguments[i] =
            i == 0 && function->keeps_first_argument ? *values : sqlite3_value_dup(*values);
        values++;
        if (!cursor->arguments[i])
            return fail_out_of_memory(error);
    }
    return true;
}

static int filter(sqlite3_vtab_cursor *base, int given, const char *unused, int count,
                  sqlite3_value **values) {
    (void)unused, (void)count;
    struct table_cursor *cursor = (struct table_cursor *)base;
    struct error error;
    error.out_of_memory = false;
    reset_cursor(cursor);
    if (take_arguments(cursor, given, values, &error) &&
        (cursor->done || cursor->function->start(cursor, &error)))
        return SQLITE_OK;
    if (error.out_of_memory)
        return SQLITE_NOMEM;
    sqlite3_free(base->pVtab->zErrMsg);
    base->pVtab->zErrMsg = sqlite3_mprintf("%s", error.message);
    return SQLITE_ERROR;
}

static int next_row(sqlite3_vtab_cursor *base) {
    struct table_cursor *cursor = (struct table_cursor *)base;
    cursor->row++;
    cursor->function->next(cursor);
    return SQLITE_OK;
}

static int is_done(sqlite3_vtab_cursor *base) {
    return ((struct table_cursor *)base)->done;
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
    struct table_cursor *cursor = (struct table_cursor *)base;
    int argument = column - cursor->function->columns;
    if (argument < 0)
        cursor->function->column(cursor, context, column);
    else if (cursor->arguments[argument])
        sqlite3_result_value(context, cursor->arguments[argument]);
    else /* as NULL it would fail every test of it, and rows would be lost with no word */
        sqlite3_result_error(context,
                             "the query reads an optional argument that was left out; give it in "
                             "the call, and join several calls with UNION ALL",
                             -1);
    return SQLITE_OK;
}

/* SQLite scans a table once for each side of an OR, and drops the rows whose rowid it has seen. So
 * each list of arguments has rowids of its own. Few queries ask for any, so this is put off. */
static bool choose_first_rowid(struct table_cursor *cursor) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(cursor->arguments); i++) {
        if (!cursor->arguments[i])
            continue;
        bool is_blob = sqlite3_value_type(cursor->arguments[i]) == SQLITE_BLOB;
        struct slice bytes;
        if (!argument_bytes(cursor->arguments[i], &bytes))
            return false;
        hash = XXH3_64bits_withSeed(bytes.data, bytes.size, hash + 2 * i + is_blob);
    }
    /* Without its top bits, adding a row's number cannot overflow. */
    cursor->first_rowid = (sqlite3_int64)(hash >> 2) + 1;
    return true;
}

static int read_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    struct table_cursor *cursor = (struct table_cursor *)base;
    if (!cursor->first_rowid && !choose_first_rowid(cursor))
        return SQLITE_NOMEM;
    *rowid = cursor->first_rowid + cursor->row;
    return SQLITE_OK;
}

static void unregister(void *context) {
    struct registration *registration = context;
    if (registration->release)
        registration->release(registration->context);
    memory_free(registration);
}

int table_function_register(sqlite3 *db, const char *name, const struct table_function *function,
                            void *context, void (*release)(void *)) {
    static const sqlite3_module module = {
        .xConnect = connect_table,
        .xBestIndex = plan,
        .xDisconnect = disconnect_table,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = filter,
        .xNext = next_row,
        .xEof = is_done,
        .xColumn = read_column,
        .xRowid = read_rowid,
    };
    struct registration *registration = memory_allocate(sizeof *registration + strlen(name) + 1);
    if (!registration) {
        if (release)
            release(context);
        return SQLITE_NOMEM;
    }
    *registration = (struct registration){function, context, release};
    memcpy(registration->name, name, strlen(name) + 1);
    return sqlite3_create_module_v2(db, name, &module, registration, unregister);
}
