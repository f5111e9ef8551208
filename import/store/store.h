/* One import, as one transaction. A second thread writes while the caller reads and parses. */
#ifndef RTSQL_STORE_STORE_H
#define RTSQL_STORE_STORE_H

#include "store/database.h"
#include "store/packer.h"

enum import_outcome { IMPORT_ADDED, IMPORT_REPLACED, IMPORT_UNCHANGED };

struct store {
    struct packer packer; /* what to import is added to this */

    sqlite3 *db;
    const char *game;
    struct channel channel;
    pthread_t thread;
    /* The thread's own until it has ended. */
    int64_t install;
    bool written;
    struct error error;
};

/* After success the connection is the store's until store_commit or store_abandon. */
bool store_begin(struct store *store, sqlite3 *db, const char *game, struct error *error);

/* Names the install. If that name has the same content already, nothing is stored; if it has other
 * content, this fails unless `replace`. */
bool store_commit(struct store *store, const char *name, bool replace, enum import_outcome *outcome,
                  struct error *error);

void store_abandon(struct store *store);

#endif
