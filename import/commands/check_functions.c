#include "commands/check_functions.h"

#include "output/sql_digits.h"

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

bool register_check_functions(sqlite3 *db, struct error *error) {
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    return sqlite3_create_function(db, "without_line_numbers", 1, flags, NULL, without_line_numbers,
                                   NULL, NULL) == SQLITE_OK ||
           database_fail(db, error);
}
