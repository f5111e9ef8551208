#include "store/store.h"

#include "base/os.h"
#include "model/rules_version.h"
#include "store/interrupt.h"
#include "store/removal.h"
#include "store/writer.h"

#include <inttypes.h>
#include <stdio.h>

static bool write_install(struct store *store) {
    struct install_identity kept = store->kept ? *store->kept : (struct install_identity){0};
    if ((!store->kept && !database_begin(store->db, &store->error)) ||
        !database_run(store->db,
                      "INSERT INTO install (id, rank, imported_at, is_partial, game, rules_version)"
                      " SELECT nullif(?, 0), coalesce(nullif(?, 0), max(rank) + 1, 1),"
                      " coalesce(?, strftime('%Y-%m-%dT%H:%M:%SZ')), ?, ?, ? FROM install",
                      PARAMETERS(value_integer(kept.id), value_integer(kept.rank),
                                 value_string(kept.imported_at), value_integer(kept.is_partial),
                                 value_string(store->game), value_integer(RULES_VERSION)),
                      NULL, &store->error))
        return false;
    store->install = sqlite3_last_insert_rowid(store->db);
    return write_messages(store->db, store->install, &store->channel, &store->error);
}

static void *run_thread(void *context) {
    struct store *store = context;
    os_expect_large_heap();
    store->written = write_install(store);
    channel_close(&store->channel);
    return NULL;
}

bool store_begin(struct store *store, sqlite3 *db, const struct install *install,
                 const struct install_identity *kept, struct error *error) {
    *store = (struct store){.db = db, .game = install->game, .kept = kept};
    channel_init(&store->channel);
    packer_init(&store->packer, &store->channel, install);
    int status = pthread_create(&store->thread, NULL, run_thread, store);
    if (status == 0)
        return true;
    channel_destroy(&store->channel);
    return FAIL(error, "cannot start a thread: %s", strerror(status));
}

static void stop_thread(struct store *store) {
    channel_close(&store->channel);
    pthread_join(store->thread, NULL);
    channel_destroy(&store->channel);
    packer_free(&store->packer);
}

/* A read error is no edit, so it must not cost what the earlier install has. */
static bool check_nothing_is_lost(struct store *store, const char *name, int64_t earlier,
                                  struct error *error) {
    sqlite3_stmt *unread = NULL;
    bool ok = database_prepare(store->db,
                               "SELECT file FROM unread WHERE install = ?1 AND file NOT IN"
                               " (SELECT file FROM unread WHERE install = ?2)",
                               PARAMETERS(value_integer(store->install), value_integer(earlier)),
                               &unread, error);
    if (database_next_row(unread, &ok, error))
        ok = FAIL(error,
                  "%.*s could not be read, so the install '%s' is left as it is; mend that and try "
                  "again, or pass --as NAME to keep both",
                  WHOLE(database_column(unread, 0).text), name);
    sqlite3_finalize(unread);
    return ok;
}

/* Takes the place of the install `earlier`, and with `keeps_date` its date too. */
static bool take_over(struct store *store, int64_t earlier, bool keeps_date, struct error *error) {
    return database_run(store->db,
                        "UPDATE install SET rank = e.rank,"
                        " imported_at = iif(?3, e.imported_at, install.imported_at)"
                        " FROM install e WHERE e.id = ?1 AND install.id = ?2",
                        PARAMETERS(value_integer(earlier), value_integer(store->install),
                                   value_integer(keeps_date)),
                        NULL, error) &&
           delete_install(store->db, earlier, error);
}

struct hash_text {
    char digits[2 * sizeof(struct hash_sum) + 1];
};

static struct hash_text hash_text_of(struct hash_sum sum) {
    struct hash_text text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64 "%016" PRIx64, sum.high, sum.low);
    return text;
}

static bool settle_name(struct store *store, const char *name, bool replace,
                        enum import_outcome *outcome, struct error *error) {
    struct hash_text fingerprint = hash_text_of(store->packer.fingerprint);
    struct hash_text text_hash = hash_text_of(store->packer.text_hash);
    struct parameters given =
        PARAMETERS(value_string(name), value_string(fingerprint.digits),
                   value_string(text_hash.digits), value_integer(store->install));
    sqlite3 *db = store->db;

    int64_t earlier;
    int64_t is_same;
    int64_t completes;
    if (!database_run(db, "SELECT id FROM install WHERE name = ?1", given, &earlier, error) ||
        !database_run(db, "SELECT fingerprint = ?2 AND NOT is_partial FROM install WHERE name = ?1",
                      given, &is_same, error) ||
        !database_run(db, "SELECT text_hash = ?3 AND is_partial FROM install WHERE name = ?1",
                      given, &completes, error))
        return false;
    if (is_same) {
        *outcome = IMPORT_UNCHANGED;
        return true;
    }
    *outcome = completes ? IMPORT_COMPLETED : (earlier ? IMPORT_REPLACED : IMPORT_ADDED);
    if (*outcome == IMPORT_REPLACED && !replace)
        return FAIL(
            error,
            "the install '%s' already exists, with other content; pass --replace to replace "
            "it, or --as NAME to keep both",
            name);
    if (earlier && !(check_nothing_is_lost(store, name, earlier, error) &&
                     take_over(store, earlier, completes, error)))
        return false;
    return database_run(
        db,
        "UPDATE install SET name = ?1, fingerprint = ?2, text_hash = ?3,"
        " sources = (SELECT json_group_array(value) FROM option o"
        "            WHERE install = ?4 AND o.name = 'source'),"
        " modes = (SELECT json_group_array(value) FROM option o"
        "          WHERE install = ?4 AND o.name = 'mode'),"
        " engines = (SELECT json_group_array(value) FROM option o"
        "            WHERE install = ?4 AND o.name IN ('engine', 'detected_engine'))"
        " WHERE id = ?4",
        given, NULL, error);
}

bool store_commit(struct store *store, const char *name, bool replace, enum import_outcome *outcome,
                  struct error *error) {
    packer_flush(&store->packer);
    stop_thread(store);
    bool ok = false;
    if (interrupt_is_pending())
        error_set(error, "interrupted");
    else if (!store->written)
        error_set(error, "cannot write the database: %s", store->error.message);
    else if (store->packer.out_of_memory)
        fail_out_of_memory(error);
    else
        ok = settle_name(store, name, replace, outcome, error);
    if (!store->kept && !database_end(store->db, ok && *outcome != IMPORT_UNCHANGED, error))
        return FAIL(error, "cannot write the database: %s", error->message);
    return ok;
}

void store_abandon(struct store *store) {
    stop_thread(store);
    if (!store->kept)
        database_end(store->db, false, &store->error);
}
