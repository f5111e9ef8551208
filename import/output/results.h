/* Prints the rows of a query. */
#ifndef RTSQL_OUTPUT_RESULTS_H
#define RTSQL_OUTPUT_RESULTS_H

#include "output/output.h"
#include "store/statements.h"

#define RESULT_FORMATS "table csv json markdown"

/* Runs the statement to its end. `format` is one of RESULT_FORMATS. */
bool print_results(struct output *output, sqlite3_stmt *statement, const char *format,
                   struct error *error);

#endif
