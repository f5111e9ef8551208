#include "store/new_schema.h"

#include "model/rules_version.h"
#include "store/schema.h"

#include <stdio.h>

#define VIEW_START "\nCREATE VIEW "
#define VIEW_END ";\n"

static bool is_in(const struct embedded_file *file, const char *folder) {
    return slice_starts_with(slice_of(file->name), folder);
}

/* A view is only its text in sqlite_master. Putting it there saves CREATE VIEW's parsing it twice,
 * which for all of them is a sixth of a small import. Each ends at a semicolon that ends a line. */
static bool insert_views(sqlite3 *db, struct error *error) {
    sqlite3_stmt *insert = NULL;
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    bool ok = database_prepare(db, "INSERT INTO sqlite_master VALUES ('view', ?1, ?1, 0, ?2)",
                               NO_PARAMETERS, &insert, error);
    for (const struct embedded_file *file = schema_files; file->name; file++) {
        for (const char *at = is_in(file, "views/") ? file->text : "";
             ok && (at = strstr(at, VIEW_START)); at++) {
            const char *name = at + strlen(VIEW_START);
            database_bind(insert,
                          PARAMETERS(value_text((struct slice){name, strcspn(name, " ")}),
                                     value_text(slice_between(at + 1, strstr(at, VIEW_END)))));
            database_next_row(insert, &ok, error);
            sqlite3_reset(insert);
        }
    }
    sqlite3_finalize(insert);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 0, NULL);
    return ok;
}

bool create_schema(sqlite3 *db, struct error *error) {
    char marks[80];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, FORMAT_VERSION);
    int64_t last_other = 0;
    bool ok =
        database_execute(db, marks, error) &&
        database_run(db, "SELECT max(rowid) FROM sqlite_master", NO_PARAMETERS, &last_other, error);
    for (const struct embedded_file *file = schema_files; ok && file->name; file++)
        ok = !is_in(file, "tables/") || database_execute(db, file->text, error);
    bool is_file = slice_of(sqlite3_db_filename(db, "main")).size > 0;
    return ok && insert_views(db, error) &&
           database_run(db,
                        "INSERT INTO own_object SELECT name, ? FROM sqlite_master"
                        " WHERE rowid > ? AND sql IS NOT NULL OR name = 'content'",
                        PARAMETERS(value_integer(RULES_VERSION), value_integer(last_other)), NULL,
                        error) &&
           (is_file || load_views(db, error));
}

bool load_views(sqlite3 *db, struct error *error) {
    return database_execute(db, "PRAGMA writable_schema = RESET", error);
}
