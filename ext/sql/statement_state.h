/* State that all the calls in one run of a statement share, whatever their arguments.
 *
 * SQLite keeps auxiliary data under a negative number until the statement ends or is reset; its own
 * JSON functions cache that way. It does not promise to, so nothing but speed may depend on it. */
#ifndef RTSQL_SQL_STATEMENT_STATE_H
#define RTSQL_SQL_STATEMENT_STATE_H

#include "sql/sqlite_api.h"

/* Other extensions share these numbers, so ours start at an unlikely one. */
enum statement_slot {
    OPEN_SOURCES_SLOT = -0x52545300,
    FIRST_FAMILY_SLOT, /* then one for each further format */
};

static inline void *statement_state(sqlite3_context *context, int slot) {
    return sqlite3_get_auxdata(context, slot);
}

/* This may call `release` at once, so do it last. */
static inline void statement_keep(sqlite3_context *context, int slot, void *state,
                                  void (*release)(void *)) {
    sqlite3_set_auxdata(context, slot, state, release);
}

#endif
