/* The tables, views, indexes and triggers that a user added to a database, through an upgrade. Both
 * functions work from the tables that schema/upgrade/ sets aside. */
#ifndef RTSQL_STORE_USER_OBJECTS_H
#define RTSQL_STORE_USER_OBJECTS_H

#include "base/arena.h"
#include "base/memory.h"
#include "store/statements.h"

/* Sentences for the user, on what became of them. Starts zeroed. */
struct remarks {
    VECTOR(struct slice) list;
    struct arena arena;
};

void remarks_free(struct remarks *remarks);

/* One whose name today's schema needs becomes NAME_user, also in the views that use it. */
bool rename_clashing_objects(sqlite3 *db, struct remarks *remarks, struct error *error);

/* Makes again the indexes and triggers that were on rtsql's own tables, where they still fit. */
bool restore_attachments(sqlite3 *db, struct remarks *remarks, struct error *error);

#endif
