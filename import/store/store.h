/* One import, as one transaction. A second thread writes while the caller reads and parses. */
#ifndef RTSQL_STORE_STORE_H
#define RTSQL_STORE_STORE_H

#include "store/database.h"
#include "store/packer.h"

enum import_outcome { IMPORT_ADDED, IMPORT_REPLACED, IMPORT_COMPLETED, IMPORT_UNCHANGED };

/* What an install keeps when it is derived again. */
struct install_identity {
    int64_t id, rank;
    const char *name, *imported_at;
    bool is_partial;
};

struct store {
    struct packer packer; /* what to import is added to this */

    sqlite3 *db;
    const char *game;
    const struct install_identity *kept;
    struct channel channel;
    pthread_t thread;
    /* The thread's own until it has ended. */
    int64_t install;
    bool written;
    struct error error;
};

/* After success the connection is the store's until store_commit or store_abandon. With
 * `kept`, the import is part of an upgrade, which has the transaction. */
bool store_begin(struct store *store, sqlite3 *db, const struct install *install,
                 const struct install_identity *kept, struct error *error);

/* Names the install. If that name has the same content already, nothing is stored; if it has other
 * content, this fails unless `replace`, and even then if files that it had could not be read. */
bool store_commit(struct store *store, const char *name, bool replace, enum import_outcome *outcome,
                  struct error *error);

void store_abandon(struct store *store);

#endif
