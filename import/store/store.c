#include "store/store.h"

#include "base/os.h"
#include "store/removal.h"
#include "store/writer.h"

#include <inttypes.h>
#include <stdio.h>

static bool write_install(struct store *store) {
    if (!database_begin(store->db, &store->error) ||
        !database_run(
            store->db,
            "INSERT INTO install (rank, game, imported_at)"
            " SELECT coalesce(max(rank), 0) + 1, ?, strftime('%Y-%m-%dT%H:%M:%SZ') FROM install",
            PARAMETERS(value_string(store->game)), NULL, &store->error))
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

bool store_begin(struct store *store, sqlite3 *db, const char *game, struct error *error) {
    *store = (struct store){.db = db, .game = game};
    channel_init(&store->channel);
    packer_init(&store->packer, &store->channel);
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

static bool settle_name(struct store *store, const char *name, bool replace,
                        enum import_outcome *outcome, struct error *error) {
    char fingerprint[sizeof store->packer.fingerprint * 2 + 1];
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64 "%016" PRIx64,
             store->packer.fingerprint[0], store->packer.fingerprint[1]);
    struct parameters given =
        PARAMETERS(value_string(name), value_string(fingerprint), value_integer(store->install));
    sqlite3 *db = store->db;

    int64_t earlier;
    int64_t same;
    if (!database_run(db, "SELECT id FROM install WHERE name = ?1", given, &earlier, error) ||
        !database_run(db, "SELECT fingerprint = ?2 FROM install WHERE name = ?1", given, &same,
                      error))
        return false;
    *outcome = earlier ? IMPORT_REPLACED : IMPORT_ADDED;
    if (same) {
        *outcome = IMPORT_UNCHANGED;
        return true;
    }
    if (earlier && !replace)
        return FAIL(
            error,
            "the install '%s' already exists, with other content; pass --replace to replace "
            "it, or --as NAME to keep both",
            name);
    if (earlier &&
        !(database_run(
              db,
              "UPDATE install SET rank = (SELECT rank FROM install WHERE name = ?1) WHERE id = ?3",
              given, NULL, error) &&
          delete_install(db, earlier, error)))
        return false;
    return database_run(db,
                        "UPDATE install SET name = ?1, fingerprint = ?2,"
                        " sources = (SELECT json_group_array(value) FROM option o WHERE install = "
                        "?3 AND o.name = 'source'),"
                        " modes = (SELECT json_group_array(value) FROM option o WHERE install = ?3 "
                        "AND o.name = 'mode')"
                        " WHERE id = ?3",
                        given, NULL, error);
}

bool store_commit(struct store *store, const char *name, bool replace, enum import_outcome *outcome,
                  struct error *error) {
    packer_flush(&store->packer);
    stop_thread(store);
    bool ok = false;
    if (!store->written)
        error_set(error, "cannot write the database: %s", store->error.message);
    else if (store->packer.out_of_memory)
        fail_out_of_memory(error);
    else
        ok = settle_name(store, name, replace, outcome, error);
    if (!database_end(store->db, ok && *outcome != IMPORT_UNCHANGED, error))
        return FAIL(error, "cannot write the database: %s", error->message);
    return ok;
}

void store_abandon(struct store *store) {
    stop_thread(store);
    database_end(store->db, false, &store->error);
}
