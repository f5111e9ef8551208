#include "output/sql_digits.h"

#include <math.h>

/* A library that predates this option refuses it, and gives 15 digits anyway. */
#ifndef SQLITE_DBCONFIG_FP_DIGITS
#define SQLITE_DBCONFIG_FP_DIGITS 1023
#endif

enum { MOST_PLACES = 30, DEFAULT_PRECISION = 6, LARGEST_WIDTH = 1 << 30 };

#define FLAGS "-+ #!0,"

const char *steady_text(sqlite3_value *value, char digits[REAL_TEXT_BYTES]) {
    return sqlite3_value_type(value) == SQLITE_FLOAT
               ? real_text(sqlite3_value_double(value), digits).data
               : (const char *)sqlite3_value_text(value);
}

void give_text(sqlite3_context *context, sqlite3_str *text) {
    int size = sqlite3_str_length(text);
    if (sqlite3_str_errcode(text) == SQLITE_OK)
        sqlite3_result_text(context, size ? sqlite3_str_value(text) : "", size, SQLITE_TRANSIENT);
    else if (sqlite3_str_errcode(text) == SQLITE_TOOBIG)
        sqlite3_result_error_toobig(context);
    else
        sqlite3_result_error_nomem(context);
    sqlite3_free(sqlite3_str_finish(text));
}

static void steady_round(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    if (sqlite3_value_type(values[0]) == SQLITE_NULL ||
        sqlite3_value_type(values[1]) == SQLITE_NULL)
        return;
    int64_t places = sqlite3_value_int64(values[1]);
    places = places < 0 ? 0 : (places > MOST_PLACES ? MOST_PLACES : places);
    sqlite3_result_double(context, real_to_places(sqlite3_value_double(values[0]), (int)places));
}

/* ---- printf: SQLite does each conversion, and is given reals that are rounded already ---- */

struct formatter {
    const char *next; /* in the format */
    sqlite3_value **values, **end;
    sqlite3_str *out;
};

struct conversion {
    int width, precision; /* the precision is -1 if there is none */
    char letter;
    char format[sizeof "%" FLAGS "*.*lld"]; /* takes the width, any precision, and the value */
};

static int64_t take_integer(struct formatter *formatter) {
    return formatter->values < formatter->end ? sqlite3_value_int64(*formatter->values++) : 0;
}

static int take_size(struct formatter *formatter) {
    int64_t size = 0;
    if (*formatter->next == '*') {
        formatter->next++;
        size = take_integer(formatter);
    } else {
        for (; is_digit(*formatter->next); formatter->next++)
            size = size < LARGEST_WIDTH ? size * 10 + (*formatter->next - '0') : size;
    }
    return size < -LARGEST_WIDTH || size > LARGEST_WIDTH ? LARGEST_WIDTH : (int)size;
}

static bool is_among(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static struct conversion take_conversion(struct formatter *formatter) {
    struct conversion conversion = {.precision = -1, .format = "%"};
    char *end = conversion.format + 1;
    for (; is_among(*formatter->next, FLAGS); formatter->next++)
        if (!strchr(conversion.format, *formatter->next))
            *end++ = *formatter->next;
    conversion.width = take_size(formatter);
    *end++ = '*';
    if (*formatter->next == '.') {
        formatter->next++;
        int precision = take_size(formatter);
        conversion.precision = precision < 0 ? -precision : precision;
        *end++ = '.';
        *end++ = '*';
    }
    while (*formatter->next == 'l')
        formatter->next++;
    conversion.letter = *formatter->next;
    formatter->next += conversion.letter != '\0';
    if (is_among(conversion.letter, "diuxXop")) {
        *end++ = 'l';
        *end++ = 'l';
    }
    /* From C, these would free the text or take a pointer. */
    *end = (char)(conversion.letter == 'z' ? 's'
                                           : (conversion.letter == 'p' ? 'X' : conversion.letter));
    return conversion;
}

#define APPEND(formatter, conversion, value)                                                       \
    ((conversion).precision < 0                                                                    \
         ? sqlite3_str_appendf((formatter)->out, (conversion).format, (conversion).width, value)   \
         : sqlite3_str_appendf((formatter)->out, (conversion).format, (conversion).width,          \
                               (conversion).precision, value))

static double rounded_for(struct conversion conversion, double real) {
    int precision = conversion.precision < 0 ? DEFAULT_PRECISION : conversion.precision;
    int figures = to_upper(conversion.letter) == 'E' || precision == 0 ? precision + 1 : precision;
    double rounded =
        conversion.letter == 'f' ? real_to_places(real, precision) : real_to_figures(real, figures);
    /* What rounds to nothing keeps its sign, as in -0.0%. */
    return rounded == 0 ? real : rounded;
}

static void drop_flag(struct conversion *conversion, char flag) {
    char *at = strchr(conversion->format, flag);
    if (at)
        memmove(at, at + 1, strlen(at));
}

static void add_real(struct formatter *formatter, struct conversion conversion, double real) {
    /* Only some versions group a real's digits, or write a zero-padded infinity as a number. */
    drop_flag(&conversion, ',');
    if (isinf(real))
        drop_flag(&conversion, '0');
    APPEND(formatter, conversion, rounded_for(conversion, real));
}

/* %c repeats the first character of its text as often as the precision says. */
static void add_character(struct formatter *formatter, struct conversion conversion,
                          const char *text) {
    struct slice character = slice_first_characters(slice_of(text ? text : ""), 1);
    int count = conversion.precision > 1 ? conversion.precision : 1;
    bool pads_after = conversion.width < 0 || strchr(conversion.format, '-');
    int padding = (conversion.width < 0 ? -conversion.width : conversion.width) - count;
    if (padding > 0 && !pads_after)
        sqlite3_str_appendchar(formatter->out, padding, ' ');
    for (int i = 0; i < count && sqlite3_str_errcode(formatter->out) == SQLITE_OK; i++)
        sqlite3_str_append(formatter->out, character.data, (int)character.size);
    if (padding > 0 && pads_after)
        sqlite3_str_appendchar(formatter->out, padding, ' ');
}

/* False for an unknown conversion, at which SQLite's printf stops too. */
static bool add_conversion(struct formatter *formatter) {
    struct conversion conversion = take_conversion(formatter);
    bool has_value = formatter->values < formatter->end;
    if (is_among(conversion.letter, "diuxXop")) {
        long long integer = take_integer(formatter);
        APPEND(formatter, conversion, integer);
    } else if (is_among(conversion.letter, "feEgG")) {
        add_real(formatter, conversion, has_value ? sqlite3_value_double(*formatter->values++) : 0);
    } else if (is_among(conversion.letter, "szqQwc")) {
        char digits[REAL_TEXT_BYTES];
        const char *text = has_value ? steady_text(*formatter->values++, digits) : NULL;
        if (conversion.letter == 'c')
            add_character(formatter, conversion, text);
        else
            APPEND(formatter, conversion, text);
    } else if (conversion.letter == '%' || conversion.letter == '\0') {
        add_character(formatter, conversion, "%");
    } else {
        return conversion.letter == 'n';
    }
    return true;
}

static void steady_printf(sqlite3_context *context, int count, sqlite3_value **values) {
    const char *format = count ? (const char *)sqlite3_value_text(values[0]) : NULL;
    if (!format)
        return;
    struct formatter formatter = {format, values + 1, values + count,
                                  sqlite3_str_new(sqlite3_context_db_handle(context))};
    do {
        size_t plain = strcspn(formatter.next, "%");
        sqlite3_str_append(formatter.out, formatter.next, (int)plain);
        formatter.next += plain;
    } while (*formatter.next++ && add_conversion(&formatter));
    give_text(context, formatter.out);
}

static bool replace_function(sqlite3 *db, const char *name, int count,
                             void (*function)(sqlite3_context *, int, sqlite3_value **)) {
    /* Views use them, and the schema is not trusted. */
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    return sqlite3_create_function(db, name, count, flags, NULL, function, NULL, NULL) == SQLITE_OK;
}

bool use_steady_digits(sqlite3 *db, struct error *error) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_FP_DIGITS, SIGNIFICANT_DIGITS, NULL);
    return (replace_function(db, "round", 2, steady_round) &&
            replace_function(db, "printf", -1, steady_printf) &&
            replace_function(db, "format", -1, steady_printf)) ||
           database_fail(db, error);
}
