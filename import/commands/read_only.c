#include "commands/read_only.h"

/* With an argument, these still only describe the database or tune the connection. */
#define HARMLESS_PRAGMAS                                                                           \
    "table_info table_xinfo table_list index_info index_xinfo index_list foreign_key_list "        \
    "foreign_key_check integrity_check quick_check automatic_index busy_timeout cache_size "       \
    "cache_spill case_sensitive_like foreign_keys full_column_names short_column_names "           \
    "hard_heap_limit soft_heap_limit mmap_size query_only recursive_triggers "                     \
    "reverse_unordered_selects temp_store threads trusted_schema"
/* These write even without one. */
#define ACTING_PRAGMAS "incremental_vacuum optimize wal_checkpoint"

static sqlite3_vfs *system_files;

/* SQLite's own scratch files have no name. */
static int open_read_only(sqlite3_vfs *unused, const char *name, sqlite3_file *file, int flags,
                          int *flags_used) {
    (void)unused;
    if (name && flags & SQLITE_OPEN_MAIN_DB)
        flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    return system_files->xOpen(system_files, name, file, flags, flags_used);
}

/* ATTACH and VACUUM INTO can work out a file's name as they run, and a URI can ask for any mode or
 * VFS, so no check of the SQL would do. Both look a VFS up by name, and will find only this one. */
static bool make_files_read_only(void) {
    static sqlite3_vfs read_only_files;
    if (system_files)
        return true;
    system_files = sqlite3_vfs_find(NULL);
    read_only_files = *system_files;
    read_only_files.xOpen = open_read_only;
    for (sqlite3_vfs *other; (other = sqlite3_vfs_find(NULL));)
        sqlite3_vfs_unregister(other);
    return sqlite3_vfs_register(&read_only_files, true) == SQLITE_OK;
}

static bool is_allowed(int action, struct slice subject, const char *detail, struct slice schema) {
    switch (action) {
    case SQLITE_PRAGMA:
        return detail ? slice_is_one_of(subject, HARMLESS_PRAGMAS)
                      : !slice_is_one_of(subject, ACTING_PRAGMAS);
    case SQLITE_UPDATE:
        /* SQLite asks this on the first use of a table function, and refuses it to a user. */
        return slice_is(schema, "temp") || slice_is(subject, "sqlite_master");
    case SQLITE_ALTER_TABLE:
        return slice_is(subject, "temp");
    case SQLITE_INSERT: /* to create or drop anything is to insert or delete in sqlite_master */
    case SQLITE_DELETE:
    case SQLITE_ANALYZE:
    case SQLITE_REINDEX:
        return slice_is(schema, "temp");
    default:
        return true;
    }
}

static int authorize(void *unused, int action, const char *subject, const char *detail,
                     const char *schema, const char *view) {
    (void)unused;
    (void)view;
    return is_allowed(action, slice_of(subject), detail, slice_of(schema)) ? SQLITE_OK
                                                                           : SQLITE_DENY;
}

bool forbid_writing(sqlite3 *db, struct error *error) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    /* Debian enables this, and it lets SQL hand SQLite a pointer to call. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
    return (make_files_read_only() && sqlite3_set_authorizer(db, authorize, NULL) == SQLITE_OK) ||
           FAIL(error, "cannot make the database read-only");
}

bool was_forbidden(sqlite3 *db) {
    return sqlite3_errcode(db) == SQLITE_AUTH || sqlite3_extended_errcode(db) == SQLITE_READONLY;
}
