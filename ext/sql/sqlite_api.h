/* SQLite's API, reached through the host in the loadable library and directly in the command. */
#ifndef RTSQL_SQL_SQLITE_API_H
#define RTSQL_SQL_SQLITE_API_H

#include "base/error.h"
#include "base/value.h"

#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT3

#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000 /* required from 3.45, and harmless before */
#endif

/* Safe in views, indexes and untrusted schemas. */
#define PURE_FUNCTION (SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS)

static inline bool any_argument_is_null(int count, sqlite3_value **arguments) {
    for (int i = 0; i < count; i++)
        if (sqlite3_value_type(arguments[i]) == SQLITE_NULL)
            return true;
    return false;
}

/* An argument that is not NULL, as UTF-8. False when memory runs out. */
static inline bool argument_text(sqlite3_value *argument, struct slice *text) {
    text->data = (const char *)sqlite3_value_text(argument);
    text->size = (size_t)sqlite3_value_bytes(argument);
    return text->data != NULL;
}

/* A BLOB's own bytes, and anything else as UTF-8. */
static inline bool argument_bytes(sqlite3_value *argument, struct slice *bytes) {
    if (sqlite3_value_type(argument) != SQLITE_BLOB)
        return argument_text(argument, bytes);
    const char *data = sqlite3_value_blob(argument);
    size_t size = (size_t)sqlite3_value_bytes(argument);
    *bytes = size ? (struct slice){data, size} : SLICE("");
    return bytes->data != NULL;
}

/* `lifetime` is SQLITE_TRANSIENT, or SQLITE_STATIC if the bytes outlive the statement's run. */
static inline void result_value(sqlite3_context *context, struct value value,
                                sqlite3_destructor_type lifetime) {
    switch (value.type) {
    case VALUE_NULL:
        sqlite3_result_null(context);
        break;
    case VALUE_INTEGER:
        sqlite3_result_int64(context, value.integer);
        break;
    case VALUE_REAL:
        sqlite3_result_double(context, value.real);
        break;
    case VALUE_TEXT:
        sqlite3_result_text(context, value.text.data, (int)value.text.size, lifetime);
        break;
    case VALUE_BLOB:
        sqlite3_result_blob(context, value.text.data, (int)value.text.size, lifetime);
        break;
    }
}

static inline void result_text(sqlite3_context *context, struct slice text) {
    result_value(context, value_text(text), SQLITE_TRANSIENT);
}

static inline void result_error(sqlite3_context *context, const struct error *error) {
    if (error->out_of_memory)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_error(context, error->message, -1);
}

#endif
