/* Reads an install's sources and options back, from the tables that an upgrade sets aside. */
#ifndef RTSQL_STORE_STORED_INSTALL_H
#define RTSQL_STORE_STORED_INSTALL_H

#include "model/loader.h"
#include "store/store.h"

/* Starts zeroed, and must then stay where it is. */
struct stored_install {
    struct install_identity identity;
    struct install_options install;
    struct load_options load;

    struct stored_sources sources;
    VECTOR(struct stored_container *) containers; /* by position; NULL in the gaps */
    VECTOR(const char *) modes, engines, scenarios;
    VECTOR(struct renamed_folder) folders;
    struct disk disk; /* has the bytes, so that reading them leaves the connection to the writer */
    struct arena arena;
};

/* The install after the one of rank `*rank`, which starts as 0, and is 0 again after the last. Call
 * stored_install_free either way. */
bool stored_install_read_next(sqlite3 *db, int64_t *rank, struct stored_install *stored,
                              struct error *error);
void stored_install_free(struct stored_install *stored);

#endif
