#include "commands/check_functions.h"

static void give_text(sqlite3_context *context, sqlite3_str *text) {
    if (sqlite3_str_errcode(text) == SQLITE_OK)
        sqlite3_result_text(context, sqlite3_str_value(text), sqlite3_str_length(text),
                            SQLITE_TRANSIENT);
    else
        sqlite3_result_error_nomem(context);
    sqlite3_free(sqlite3_str_finish(text));
}

/* Whether the text ends as in "on line " or "at units/tank.fbi:". */
static bool leads_to_line_number(struct slice text) {
    if (!slice_ends_with(text, ":"))
        return slice_ends_with(text, "line ");
    do
        text.size--;
    while (text.size && is_letter(text.data[text.size - 1]));
    return slice_ends_with(text, ".");
}

/* Also drops the closing "(met 3 times)" of a fault in a macro, which any new call would change. */
static void without_line_numbers(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *message = (const char *)sqlite3_value_text(values[0]);
    sqlite3_str *kept = sqlite3_str_new(NULL);
    for (const char *next = message; next && *next && strncmp(next, " (met ", 6) != 0;) {
        if (is_digit(*next) && leads_to_line_number(slice_between(message, next)))
            next += strspn(next, "0123456789");
        else
            sqlite3_str_appendchar(kept, 1, *next++);
    }
    give_text(context, kept);
}

static void uri_of(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_str *uri = sqlite3_str_new(NULL);
    for (const char *next = (const char *)sqlite3_value_text(values[0]); next && *next; next++) {
        bool is_plain = is_letter(*next) || is_digit(*next) || strchr("/-._~", *next);
        sqlite3_str_appendf(uri, is_plain ? "%c" : "%%%02X", (unsigned char)*next);
    }
    give_text(context, uri);
}

bool register_check_functions(sqlite3 *db, struct error *error) {
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    return (sqlite3_create_function(db, "without_line_numbers", 1, flags, NULL,
                                    without_line_numbers, NULL, NULL) == SQLITE_OK &&
            sqlite3_create_function(db, "uri_of", 1, flags, NULL, uri_of, NULL, NULL) ==
                SQLITE_OK) ||
           database_fail(db, error);
}
