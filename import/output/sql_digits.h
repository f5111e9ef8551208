/* Makes SQL itself round and print reals as digits.h does. SQLite's own ways have changed between
 * versions: round(2.675, 2) is 2.68 in 3.40 and 2.67 in 3.53, which also prints 17 digits. */
#ifndef RTSQL_OUTPUT_SQL_DIGITS_H
#define RTSQL_OUTPUT_SQL_DIGITS_H

#include "output/digits.h"
#include "store/statements.h"

/* Replaces round(x, places), printf() and format() on this connection. */
bool use_steady_digits(sqlite3 *db, struct error *error);

/* As sqlite3_value_text. `digits` may hold the result. */
const char *steady_text(sqlite3_value *value, char digits[REAL_TEXT_BYTES]);

/* Makes `text` the result of an SQL function, and frees it. */
void give_text(sqlite3_context *context, sqlite3_str *text);

#endif
