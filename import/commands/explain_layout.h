/* Prints the blocks of text that explain's queries describe. */
#ifndef RTSQL_COMMANDS_EXPLAIN_LAYOUT_H
#define RTSQL_COMMANDS_EXPLAIN_LAYOUT_H

#include "output/output.h"
#include "store/statements.h"

/* Starts zeroed. */
struct page {
    struct output output;
    bool has_text;
};

/* Runs a script and prints the rows of each SELECT in it. A row is a heading, printed when it
 * changes; any number of cells, which are aligned; and a note, which is wrapped below them. */
bool page_print_script(struct page *page, sqlite3 *db, const char *sql, struct error *error);

#endif
