/* Prints the rows of a query as a nested list, for a terminal or as Markdown. */
#ifndef RTSQL_OUTPUT_OUTLINE_H
#define RTSQL_OUTPUT_OUTLINE_H

#include "output/output.h"
#include "store/statements.h"

/* The columns are a heading, a subject, an item and a detail of that item, any of them NULL. Each
 * is printed when it, or one before it, differs from the row above. */
bool print_outline(struct output *output, sqlite3_stmt *statement, bool as_markdown,
                   struct error *error);

#endif
