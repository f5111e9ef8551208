/* Writes findings as a SARIF 2.1.0 log that GitHub's code scanning accepts. */
#ifndef RTSQL_COMMANDS_SARIF_H
#define RTSQL_COMMANDS_SARIF_H

#include "output/output.h"
#include "sources/install.h"
#include "store/statements.h"

/* Reads `finding_in_order` and `own_rule`. `operand` is the source or database that was checked,
 * and `install` is that source as mounted, or NULL for a database. */
bool print_sarif(struct output *output, sqlite3 *db, const struct install *install,
                 const char *operand, struct error *error);

#endif
