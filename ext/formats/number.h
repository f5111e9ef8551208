/* Numbers as the games' C libraries read them: from the start of the text, whatever follows, and
 * whatever the locale. */
#ifndef RTSQL_FORMATS_NUMBER_H
#define RTSQL_FORMATS_NUMBER_H

#include "base/slice.h"

#include <stdint.h>

/* Both return how many bytes the number takes. Without one that is 0, and so is the result. */

/* atoi: an optional sign and decimal digits, wrapping at 32 bits. */
size_t number_scan_integer(struct slice text, int32_t *result);

/* atof, with no hex, "inf" or "nan". `exponent_letters` are those that may start an exponent. */
size_t number_scan_real(struct slice text, const char *exponent_letters, double *result);

/* What remains of `number` in a field of `bits` bits, 32 at most. Fractions are dropped. */
int64_t number_keep_bits(double number, unsigned bits, bool is_signed);

/* The value of a hex digit, or -1. */
static inline int number_hex_digit(char c) {
    if (is_digit(c))
        return c - '0';
    return to_upper(c) >= 'A' && to_upper(c) <= 'F' ? to_upper(c) - 'A' + 10 : -1;
}

enum { NUMBER_TEXT_BYTES = 32 };

/* A finite number to 15 significant digits, with a point whatever the locale. */
struct slice number_print(double number, char text[NUMBER_TEXT_BYTES]);

#endif
