/* The SQL function that --since needs: without_line_numbers(message). */
#ifndef RTSQL_COMMANDS_CHECK_FUNCTIONS_H
#define RTSQL_COMMANDS_CHECK_FUNCTIONS_H

#include "store/statements.h"

bool register_check_functions(sqlite3 *db, struct error *error);

#endif
