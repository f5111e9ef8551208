#include "store/user_objects.h"

#include "store/database.h"
#include "store/new_schema.h"

struct object {
    struct slice type, name, sql;
};

void remarks_free(struct remarks *remarks) {
    memory_free(remarks->list.items);
    arena_free(&remarks->arena);
}

static bool add_remark(struct remarks *remarks, struct slice text, struct error *error) {
    return (VECTOR_PUSH(remarks->list, text) && !remarks->arena.out_of_memory) ||
           fail_out_of_memory(error);
}

/* Copies the first row of a query for type, name and SQL. Without one, the name is absent. */
static bool find_object(sqlite3 *db, const char *query, struct value parameter, struct arena *arena,
                        struct object *object, struct error *error) {
    sqlite3_stmt *row = NULL;
    *object = (struct object){0};
    bool ok = database_prepare(db, query, PARAMETERS(parameter), &row, error);
    if (database_next_row(row, &ok, error))
        *object = (struct object){arena_copy(arena, database_column(row, 0).text),
                                  arena_copy(arena, database_column(row, 1).text),
                                  arena_copy(arena, database_column(row, 2).text)};
    sqlite3_finalize(row);
    return ok && (!arena->out_of_memory || fail_out_of_memory(error));
}

/* SQLite stores a definition as "CREATE VIEW ", or the like, and then as it was typed from the
 * object's name on. This gives what follows the name, which may be in any of four kinds of quote.
 */
static const char *after_name(const char *name, size_t size) {
    if (!strchr("\"'`[", name[0]))
        return name + size;
    char closer = (char)(name[0] == '[' ? ']' : name[0]);
    const char *at = name + 1;
    while (*at && (*at != closer || (closer != ']' && at[1] == closer)))
        at += *at == closer ? 2 : 1;
    return at + (*at != '\0');
}

/* Runs, and frees, what sqlite3_mprintf made. */
static bool run_made(sqlite3 *db, char *sql, struct error *error) {
    bool ok = sql ? database_execute(db, sql, error) : fail_out_of_memory(error);
    sqlite3_free(sql);
    return ok;
}

/* A writable schema makes SQLite pass over those of the user's views that do not compile. */
static bool rename_table(sqlite3 *db, const char *name, const char *new_name, struct error *error) {
    return run_made(
        db,
        sqlite3_mprintf("PRAGMA writable_schema = ON; ALTER TABLE \"%w\" RENAME TO \"%w\";"
                        " PRAGMA writable_schema = OFF",
                        name, new_name),
        error);
}

/* Only renaming a table updates whatever uses it, so a table with the view's columns stands in. */
static bool drop_view_for(sqlite3 *db, const char *name, const char *new_name,
                          struct error *error) {
    bool compiles = run_made(
        db, sqlite3_mprintf("CREATE TABLE \"%w\" AS SELECT * FROM \"%w\" LIMIT 0", new_name, name),
        error);
    return run_made(db, sqlite3_mprintf("DROP VIEW \"%w\"", name), error) &&
           (!compiles ||
            (rename_table(db, new_name, name, error) && rename_table(db, name, new_name, error) &&
             run_made(db, sqlite3_mprintf("DROP TABLE \"%w\"", new_name), error)));
}

static bool rename_object(sqlite3 *db, struct object object, const char *new_name,
                          struct error *error) {
    const char *name = object.name.data;
    if (slice_is(object.type, "table"))
        return rename_table(db, name, new_name, error);
    size_t head = strlen("CREATE ") + object.type.size + 1 +
                  (slice_starts_with(object.sql, "CREATE UNIQUE ") ? strlen("UNIQUE ") : 0);
    return (slice_is(object.type, "view")
                ? drop_view_for(db, name, new_name, error)
                : run_made(db, sqlite3_mprintf("DROP INDEX \"%w\"", name), error)) &&
           run_made(db,
                    sqlite3_mprintf("%.*s\"%w\"%s", (int)head, object.sql.data, new_name,
                                    after_name(object.sql.data + head, object.name.size)),
                    error);
}

#define NAMED "SELECT type, name, sql FROM sqlite_master WHERE name = ? COLLATE NOCASE"

static bool make_way_for(sqlite3 *db, struct value name, struct remarks *remarks,
                         struct error *error) {
    struct arena *arena = &remarks->arena;
    struct object object;
    if (!find_object(db,
                     NAMED " AND type <> 'trigger'"
                           " AND name COLLATE NOCASE NOT IN (SELECT name FROM rtsql_old_object)",
                     name, arena, &object, error))
        return false;
    if (!object.name.data)
        return true;
    struct slice new_name = object.name;
    for (struct object other = object; other.name.data;) {
        new_name = arena_format(arena, "%s_user", new_name.data);
        if (!find_object(db, NAMED, value_text(new_name), arena, &other, error))
            return false;
    }
    return rename_object(db, object, new_name.data, error) &&
           add_remark(remarks,
                      arena_format(arena, "Your %s %s is now %s, as rtsql needs that name",
                                   object.type.data, object.name.data, new_name.data),
                      error);
}

bool rename_clashing_objects(sqlite3 *db, struct remarks *remarks, struct error *error) {
    int64_t has_any = 0;
    if (!database_run(db,
                      "SELECT 1 FROM sqlite_master WHERE sql IS NOT NULL"
                      " AND name NOT GLOB 'rtsql_old_*' AND name NOT IN rtsql_old_object",
                      NO_PARAMETERS, &has_any, error))
        return false;
    if (!has_any)
        return true;
    sqlite3 *model = NULL;
    sqlite3_stmt *names = NULL;
    bool ok = database_open(NULL, READ_WRITE_CREATE, &model, error) &&
              create_schema(model, error) &&
              database_prepare(model, "SELECT name FROM own_object", NO_PARAMETERS, &names, error);
    while (database_next_row(names, &ok, error))
        ok = make_way_for(db, database_column(names, 0), remarks, error);
    sqlite3_finalize(names);
    sqlite3_close(model);
    return ok;
}

bool restore_attachments(sqlite3 *db, struct remarks *remarks, struct error *error) {
    for (int64_t row = 1;; row++) {
        struct object object;
        if (!find_object(db, "SELECT type, name, sql FROM rtsql_old_attachment WHERE rowid = ?",
                         value_integer(row), &remarks->arena, &object, error))
            return false;
        if (!object.name.data)
            return true;
        if (row == 1 && !load_views(db, error))
            return false;
        if (database_execute(db, object.sql.data, error))
            continue;
        if ((sqlite3_errcode(db) != SQLITE_ERROR && sqlite3_errcode(db) != SQLITE_CONSTRAINT) ||
            !add_remark(remarks,
                        arena_format(&remarks->arena, "Your %s %s no longer fits (%s). It was: %s",
                                     object.type.data, object.name.data, error->message,
                                     object.sql.data),
                        error))
            return false;
    }
}
