#include "store/database.h"

#include "base/file_name.h"
#include "base/os.h"
#include "model/edit_distance.h"
#include "model/rules_version.h"
#include "sql/rtsql.h"
#include "store/interrupt.h"
#include "store/new_schema.h"

#define SQLITE_MAGIC "SQLite format 3"
#define NOT_OURS "it is not an rtsql database, and was left as it is"

enum { HEADER_BYTES = 100, WRITE_VERSION_AT = 18, SCHEMA_COOKIE_AT = 40, APPLICATION_ID_AT = 68 };
enum { OLDEST_SQLITE = 3039000, STEPS_BETWEEN_CHECKS = 20000 };

static bool read_state(sqlite3 *db, enum database_state *state, struct error *error) {
    int64_t application;
    int64_t format;
    int64_t objects = 0;
    if (!database_run(db, "PRAGMA application_id", NO_PARAMETERS, &application, error) ||
        !database_run(db, "PRAGMA user_version", NO_PARAMETERS, &format, error) ||
        (application == 0 &&
         !database_run(db, "SELECT count(*) FROM sqlite_master", NO_PARAMETERS, &objects, error)))
        return false;
    *state = application == 0 && format == 0 && objects == 0 ? DATABASE_EMPTY : DATABASE_OUTDATED;
    if (*state != DATABASE_EMPTY && application != APPLICATION_ID)
        return FAIL(error, NOT_OURS);
    if (format > FORMAT_VERSION)
        return FAIL(error, "a newer rtsql wrote it, in format %lld; this one reads format %d",
                    (long long)format, FORMAT_VERSION);
    if (format < FORMAT_VERSION)
        return true;

    int64_t rules;
    if (!database_run(db,
                      "SELECT min(rules_version) FROM (SELECT rules_version FROM install"
                      " UNION ALL SELECT rules_version FROM own_object)",
                      NO_PARAMETERS, &rules, error))
        return false;
    *state = rules < RULES_VERSION ? DATABASE_OUTDATED : DATABASE_CURRENT;
    return rules <= RULES_VERSION ||
           FAIL(error, "a newer rtsql wrote it, by version %lld of the rules; this one has %d",
                (long long)rules, RULES_VERSION);
}

/* In one transaction, or an import that is creating the file could commit between the reads. */
bool database_inspect(sqlite3 *db, enum database_state *state, struct error *error) {
    return database_execute(db, "SAVEPOINT inspection", error) && read_state(db, state, error) &&
           database_execute(db, "RELEASE inspection", error);
}

static bool read_header(const char *path, char *header, size_t size) {
    struct error ignored = {0};
    struct os_file file = {0};
    bool is_sqlite = os_open(path, &file, &ignored) && os_read(&file, 0, header, size, &ignored) &&
                     memcmp(header, SQLITE_MAGIC, sizeof SQLITE_MAGIC) == 0;
    os_close(&file);
    return is_sqlite;
}

/* Judged without SQLite, which would replay or roll back another program's journal on opening. */
static bool is_plainly_foreign(const char *path) {
    char header[HEADER_BYTES];
    if (!read_header(path, header, sizeof header) ||
        memcmp(header + APPLICATION_ID_AT, "RTSQ", 4) == 0)
        return false;
    bool has_write_ahead_log = header[WRITE_VERSION_AT] == 2;
    return has_write_ahead_log || memcmp(header + SCHEMA_COOKIE_AT, "\0\0\0\0", 4) != 0;
}

/* SQLite shrugs off a lock that only keeps it from spilling its cache, and asks again for the next
 * page. So once one wait has run out, the command waits no more. */
static int wait_for_lock(void *unused, int earlier_tries) {
    (void)unused;
    const int milliseconds = 10;
    static bool has_given_up;
    has_given_up |= earlier_tries * milliseconds >= BUSY_SECONDS * 1000;
    has_given_up |= interrupt_is_pending();
    if (!has_given_up)
        sqlite3_sleep(milliseconds);
    return !has_given_up;
}

/* When SQLite cannot create a file it tries to read one, and reports only that there is none. */
static bool fail_to_open(sqlite3 *db, const char *path, enum access access, struct error *error) {
    struct os_status status;
    struct os_draft trial;
    if (access == READ_WRITE_CREATE && !os_inspect(path, &status, error)) {
        bool can_create = os_open_draft(path, &trial, error);
        os_close_draft(&trial, false, error);
        if (!can_create)
            return false;
    }
    int cause = sqlite3_system_errno(db);
    return cause ? os_fail_with_code(cause, error) : database_fail(db, error);
}

static bool connect_to(const char *path, enum access access, sqlite3 **db,
                       enum database_state *state, struct error *error) {
    static const int flags[] = {[READ_ONLY] = SQLITE_OPEN_READONLY,
                                [READ_WRITE] = SQLITE_OPEN_READWRITE,
                                [READ_WRITE_CREATE] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
    /* A connection may pass between threads, but only one uses it at a time. */
    if (sqlite3_open_v2(path, db, flags[access] | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        return fail_to_open(*db, path, access, error);
    sqlite3_busy_handler(*db, wait_for_lock, NULL);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    /* Enforcing foreign keys would slow an import by a tenth, and make a removal scan unindexed
     * columns once for every row. The tests check them instead. */
    sqlite3_db_config(*db, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
    return database_inspect(*db, state, error);
}

static void edit_distance_in_sql(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    struct slice a = slice_of((const char *)sqlite3_value_text(values[0]));
    struct slice b = slice_of((const char *)sqlite3_value_text(values[1]));
    if (a.data && b.data && a.size <= LONGEST_COMPARED && b.size <= LONGEST_COMPARED)
        sqlite3_result_int(context, edit_distance(a, b));
}

/* `name` is as SQLite takes it. */
static bool open_named(const char *name, enum access access, sqlite3 **db, struct error *error) {
    if (sqlite3_libversion_number() < OLDEST_SQLITE)
        return FAIL(error, "rtsql needs SQLite 3.39 or later, and this system has %s",
                    sqlite3_libversion());
    enum database_state state = DATABASE_EMPTY;
    bool ok = connect_to(name, access, db, &state, error);
    if (!ok && *db && sqlite3_extended_errcode(*db) == SQLITE_READONLY_ROLLBACK) {
        /* An import was killed, and only a writer can undo what it left. */
        sqlite3_close(*db);
        ok = connect_to(name, READ_WRITE, db, &state, error);
        sqlite3_close(*db);
        *db = NULL;
        ok = ok && connect_to(name, access, db, &state, error);
    }
    if (ok && state == DATABASE_EMPTY && access != READ_WRITE_CREATE)
        ok = FAIL(error, "it is empty; `rtsql import` fills it");
    if (ok && (sqlite3_rtsql_init(*db, NULL, NULL) != SQLITE_OK ||
               sqlite3_create_function(*db, "edit_distance", 2,
                                       SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, NULL,
                                       edit_distance_in_sql, NULL, NULL) != SQLITE_OK))
        ok = fail_out_of_memory(error);
    if (!ok) {
        sqlite3_close(*db);
        *db = NULL;
    }
    return ok;
}

bool database_open(const char *path, enum access access, sqlite3 **db, struct error *error) {
    if (path && access != READ_ONLY)
        interrupt_defer();
    /* With "./" in front, SQLite cannot take a file's name for a URI or for ":memory:". */
    bool is_special = path && (path[0] == '\0' || path[0] == ':' || strncmp(path, "file:", 5) == 0);
    char *name = sqlite3_mprintf("%s%s", is_special ? "./" : "", path ? path : ":memory:");
    *db = NULL;
    bool ok = (name || fail_out_of_memory(error)) &&
              (!path || !is_plainly_foreign(path) || FAIL(error, NOT_OURS)) &&
              open_named(name, access, db, error);
    sqlite3_free(name);
    return ok ||
           FAIL(error, "cannot use the database %s: %s", path ? path : "in memory", error->message);
}

bool database_copy(sqlite3 *original, sqlite3 **copy, struct error *error) {
    /* With no name, it is a temporary file that SQLite deletes. */
    if (!open_named("", READ_WRITE_CREATE, copy, error))
        return false;
    sqlite3_backup *backup = sqlite3_backup_init(*copy, "main", original, "main");
    int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    return (sqlite3_backup_finish(backup) == SQLITE_OK && status == SQLITE_DONE) ||
           database_fail(*copy, error);
}

bool database_is_at(const char *path) {
    struct error ignored = {0};
    struct os_status status;
    if (os_inspect(path, &status, &ignored) && status.kind == OS_FOLDER)
        return false;
    char header[sizeof SQLITE_MAGIC];
    return read_header(path, header, sizeof header) ||
           slice_is_one_of(file_extension(slice_of(path)), "db db3 sqlite sqlite3");
}

static int is_interrupted(void *unused) {
    (void)unused;
    return interrupt_is_pending();
}

bool database_lock(sqlite3 *db, enum database_state *state, struct error *error) {
    sqlite3_progress_handler(db, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
    /* The page size applies to a new file only, and spares it system calls. The cache holds the
     * tables that fill in no order. The format is checked again under the lock, as another import
     * may have come first. */
    return database_execute(
               db,
               "PRAGMA page_size = 16384; PRAGMA cache_size = -8000; PRAGMA temp_store = MEMORY",
               error) &&
           database_execute(db, "BEGIN IMMEDIATE", error) && database_inspect(db, state, error);
}

bool database_begin(sqlite3 *db, struct error *error) {
    enum database_state state;
    return database_lock(db, &state, error) &&
           (state != DATABASE_OUTDATED ||
            FAIL(error, "an older rtsql has written it meanwhile; try again")) &&
           /* Some builds of SQLite wipe the space that they free, and a new file has no secrets. */
           (state != DATABASE_EMPTY || (database_execute(db, "PRAGMA secure_delete = OFF", error) &&
                                        create_schema(db, error)));
}

/* SQLite would commit to a new file that has been deleted, and say nothing. */
static bool check_in_place(sqlite3 *db, struct error *error) {
    int has_moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return !has_moved || FAIL(error, "it was deleted or moved meanwhile; try again");
}

bool database_end(sqlite3 *db, bool keep, struct error *error) {
    sqlite3_progress_handler(db, 0, NULL, NULL);
    bool ok = !keep || ((!interrupt_is_pending() || FAIL(error, "interrupted")) &&
                        check_in_place(db, error) && database_execute(db, "COMMIT", error) &&
                        check_in_place(db, error));
    if (!sqlite3_get_autocommit(db))
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    /* After a failed write SQLite leaves the undoing to the next reader, so be that reader. One
     * who holds the lock has seen to it, and is not worth waiting for. */
    if (!keep || !ok) {
        sqlite3_busy_timeout(db, 0);
        sqlite3_exec(db, "PRAGMA schema_version", NULL, NULL, NULL);
        sqlite3_busy_handler(db, wait_for_lock, NULL);
    }
    return ok;
}

void database_abandon(sqlite3 *db, const char *path) {
    if (!db)
        return;
    struct error ignored = {0};
    struct os_status status;
    sqlite3_busy_timeout(db, 0);
    sqlite3_progress_handler(db, 0, NULL, NULL);
    /* With its journal in memory, taking the lock needs no room on the disk. */
    bool is_unused =
        database_execute(db, "PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE", &ignored) &&
        check_in_place(db, &ignored) && os_inspect(path, &status, &ignored) && status.size == 0;
    bool is_left = is_unused && !os_remove(path);
    sqlite3_close(db);
    /* Windows deletes only a file that nobody has open, which is as good as the lock. */
    if (is_left)
        os_remove(path);
}
