#include "sql/source_argument.h"

static bool add_path(struct sql_install *opened, struct slice path) {
    const char *copy = arena_copy(&opened->arena, path).data;
    return path.data && !opened->arena.out_of_memory && VECTOR_PUSH(opened->paths, copy);
}

/* A folder may be called "[mod]", so whatever is not valid JSON is one path. */
static bool add_paths(struct sql_install *opened, sqlite3 *db, struct slice text,
                      struct error *error) {
    if (!slice_starts_with(slice_trim(text), "["))
        return add_path(opened, text) || fail_out_of_memory(error);

    sqlite3_stmt *items;
    int status = sqlite3_prepare_v2(db,
                                    "SELECT coalesce(value, '') FROM json_each("
                                    "CASE WHEN json_valid(?1) THEN ?1 ELSE json_array(?1) END)",
                                    -1, &items, NULL);
    if (status == SQLITE_OK)
        sqlite3_bind_text(items, 1, text.data, (int)text.size, SQLITE_STATIC);
    while (status == SQLITE_OK && (status = sqlite3_step(items)) == SQLITE_ROW)
        status = add_path(opened, slice_of((const char *)sqlite3_column_text(items, 0)))
                     ? SQLITE_OK
                     : SQLITE_NOMEM;
    bool ok =
        status == SQLITE_DONE || (status == SQLITE_NOMEM ? fail_out_of_memory(error)
                                                         : FAIL(error, "%s", sqlite3_errmsg(db)));
    sqlite3_finalize(items);
    return ok;
}

bool sql_install_open(struct sql_install *opened, sqlite3 *db, sqlite3_value *argument,
                      struct error *error) {
    struct slice text;
    if (!argument_text(argument, &text))
        return fail_out_of_memory(error);
    if (!add_paths(opened, db, text, error))
        return false;
    struct install_options options = {
        .sources = opened->paths.items, .source_count = opened->paths.count, .only_files = true};
    return install_open(&opened->install, &options, error);
}

void sql_install_close(struct sql_install *opened) {
    install_close(&opened->install);
    memory_free(opened->paths.items);
    arena_free(&opened->arena);
}
