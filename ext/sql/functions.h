/* The SQL functions. Those named after a format take its family as their context. */
#ifndef RTSQL_SQL_FUNCTIONS_H
#define RTSQL_SQL_FUNCTIONS_H

#include "sql/table_function.h"

typedef void scalar_function(sqlite3_context *context, int count, sqlite3_value **arguments);

/* tdf_value, tdf_int, tdf_real, tdf_bool and tdf_json, and the same for other formats. */
scalar_function value_scalar, int_scalar, real_scalar, bool_scalar, json_scalar;

/* FROM tdf_value, tdf_tree and tdf_errors, likewise. */
extern const struct table_function value_table, tree_table, errors_table;

scalar_function choose_scalar, assemble_scalar;

extern const struct table_function game_files_table;

#endif
