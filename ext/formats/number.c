#include "formats/number.h"

#include "base/value.h"

#include <sqlite3ext.h>
#include <stdio.h>
#include <stdlib.h>

SQLITE_EXTENSION_INIT3

enum { MOST_DIGITS = 40, EXACT_DIGITS = 15, EXACT_POWER = 22, HUGE_EXPONENT = 100000000 };

static size_t skip_sign(struct slice text, size_t at, bool *negative) {
    *negative = at < text.size && text.data[at] == '-';
    return at + (*negative || (at < text.size && text.data[at] == '+'));
}

static size_t skip_blanks(struct slice text) {
    size_t at = 0;
    while (at < text.size &&
           (text.data[at] == ' ' || (text.data[at] >= '\t' && text.data[at] <= '\r')))
        at++;
    return at;
}

size_t number_scan_integer(struct slice text, int32_t *result) {
    bool negative;
    size_t start = skip_sign(text, skip_blanks(text), &negative);
    size_t at = start;
    uint32_t magnitude = 0;
    for (; at < text.size && is_digit(text.data[at]); at++)
        magnitude = magnitude * 10 + (uint32_t)(text.data[at] - '0');
    *result = (int32_t)(negative ? 0 - magnitude : magnitude);
    return at > start ? at : 0;
}

/* The significant digits, times ten to the `exponent`. */
struct decimal {
    char digits[MOST_DIGITS];
    int count, exponent;
};

static size_t scan_digits(struct slice text, size_t at, bool is_fraction, struct decimal *decimal) {
    for (; at < text.size && is_digit(text.data[at]); at++) {
        if (decimal->count == MOST_DIGITS)
            decimal->exponent++;
        else if (decimal->count > 0 || text.data[at] != '0')
            decimal->digits[decimal->count++] = text.data[at];
        decimal->exponent -= is_fraction;
    }
    return at;
}

static size_t scan_exponent(struct slice text, size_t at, struct decimal *decimal) {
    bool negative;
    size_t start = skip_sign(text, at + 1, &negative);
    size_t end = start;
    int exponent = 0;
    for (; end < text.size && is_digit(text.data[end]); end++)
        if (exponent < HUGE_EXPONENT)
            exponent = exponent * 10 + (text.data[end] - '0');
    decimal->exponent += negative ? -exponent : exponent;
    return end > start ? end : at;
}

static double to_double(const struct decimal *decimal) {
    if (decimal->count <= EXACT_DIGITS && abs(decimal->exponent) <= EXACT_POWER) {
        /* Both operands are exact, so one operation rounds correctly. */
        int64_t whole = 0;
        double power = 1;
        for (int i = 0; i < decimal->count; i++)
            whole = whole * 10 + (decimal->digits[i] - '0');
        for (int i = abs(decimal->exponent); i > 0; i--)
            power *= 10;
        return decimal->exponent < 0 ? (double)whole / power : (double)whole * power;
    }
    /* Written without a decimal point, which is all that a locale could change. */
    char plain[MOST_DIGITS + 16];
    snprintf(plain, sizeof plain, "0%.*se%d", decimal->count, decimal->digits, decimal->exponent);
    return strtod(plain, NULL);
}

size_t number_scan_real(struct slice text, const char *exponent_letters, double *result) {
    struct decimal decimal;
    decimal.count = decimal.exponent = 0;
    bool negative;
    size_t start = skip_sign(text, skip_blanks(text), &negative);
    size_t at = scan_digits(text, start, false, &decimal);
    bool has_point = at < text.size && text.data[at] == '.';
    if (has_point)
        at = scan_digits(text, at + 1, true, &decimal);
    *result = 0;
    if (at == start + has_point)
        return 0;
    if (at < text.size && slice_find(slice_of(exponent_letters), text.data[at]))
        at = scan_exponent(text, at, &decimal);
    *result = negative ? 0 - to_double(&decimal) : to_double(&decimal);
    return at;
}

int64_t number_keep_bits(double number, unsigned bits, bool is_signed) {
    const double range = 9223372036854775808.0;
    /* The x87 conversion gives 2^63 for what does not fit, and its low bits are 0. */
    int64_t whole = number > -range && number < range ? (int64_t)number : 0;
    int64_t modulus = INT64_C(1) << bits;
    int64_t kept = (int64_t)((uint64_t)whole & (uint64_t)(modulus - 1));
    return is_signed && kept >= modulus / 2 ? kept - modulus : kept;
}

struct slice number_print(double number, char text[NUMBER_TEXT_BYTES]) {
    /* Most results are short decimals, give or take the last bits, and printf is slow. */
    const int places = 6;
    double scaled = (number < 0 ? -number : number) * 1e6;
    int64_t whole = scaled < 1e14 ? (int64_t)(scaled + 0.5) : 0;
    double gap = scaled - (double)whole;
    if (gap > scaled * 4e-16 || -gap > scaled * 4e-16)
        return slice_of(sqlite3_snprintf(NUMBER_TEXT_BYTES, text, "%.15g", number));

    char *end = text + NUMBER_TEXT_BYTES;
    char *start = end;
    for (int place = 0; place <= places || whole; place++, whole /= 10) {
        if (place == places && start < end)
            *--start = '.';
        if (place >= places || start < end || whole % 10)
            *--start = (char)('0' + whole % 10);
    }
    if (number < 0)
        *--start = '-';
    return slice_between(start, end);
}
