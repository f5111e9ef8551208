/* The SQL function edit_distance(a, b), with which commands find what a misspelling stands for. */
#ifndef RTSQL_STORE_EDIT_DISTANCE_H
#define RTSQL_STORE_EDIT_DISTANCE_H

#include <sqlite3.h>

/* It counts insertions, deletions, replacements and swaps of neighbours, and ignores letter case.
 * It is NULL for NULL, and for text too long to be a name. Returns an SQLite status. */
int register_edit_distance(sqlite3 *db);

#endif
