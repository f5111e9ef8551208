#include "output/digits.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* A magnitude: SIGNIFICANT_DIGITS digits, and the power of ten of the first. */
struct decimal {
    int64_t digits;
    int exponent;
};

static int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

/* printf would round a half to even, and a game's 16.16 fixed-point values often end in one. */
static struct decimal decimal_of(double real) {
    char text[REAL_TEXT_BYTES];
    snprintf(text, sizeof text, "%.19e", fabs(real));
    struct decimal decimal = {text[0] - '0', (int)strtol(strchr(text, 'e') + 1, NULL, 10)};
    const char *fraction = text + 2;
    for (int i = 0; i < SIGNIFICANT_DIGITS - 1; i++)
        decimal.digits = decimal.digits * 10 + (fraction[i] - '0');
    decimal.digits += fraction[SIGNIFICANT_DIGITS - 1] >= '5';
    if (decimal.digits == power_of_ten(SIGNIFICANT_DIGITS))
        decimal = (struct decimal){decimal.digits / 10, decimal.exponent + 1};
    return decimal;
}

struct slice real_text(double real, char text[REAL_TEXT_BYTES]) {
    if (!isfinite(real))
        return slice_of(real < 0 ? "-Inf" : "Inf");
    struct decimal decimal = decimal_of(real);
    bool is_scientific = decimal.exponent < -4 || decimal.exponent >= SIGNIFICANT_DIGITS;
    int places = SIGNIFICANT_DIGITS - 1 - (is_scientific ? 0 : decimal.exponent);
    int64_t scale = power_of_ten(places);
    int size =
        snprintf(text, REAL_TEXT_BYTES, "%s%lld.%0*lld", real < 0 ? "-" : "",
                 (long long)(decimal.digits / scale), places, (long long)(decimal.digits % scale));
    while (text[size - 1] == '0' && text[size - 2] != '.')
        text[--size] = '\0';
    if (is_scientific)
        snprintf(text + size, (size_t)(REAL_TEXT_BYTES - size), "e%+03d", decimal.exponent);
    return slice_of(text);
}

static double keep_digits(double real, struct decimal decimal, int kept) {
    if (kept > SIGNIFICANT_DIGITS)
        return real;
    int64_t step = power_of_ten(SIGNIFICANT_DIGITS - (kept < 0 ? 0 : kept));
    int64_t digits = kept < 0 ? 0 : (decimal.digits + step / 2) / step;
    char text[2 * REAL_TEXT_BYTES];
    snprintf(text, sizeof text, "%s%llde%d", real < 0 && digits ? "-" : "", (long long)digits,
             decimal.exponent + 1 - kept);
    double rounded = strtod(text, NULL);
    return isfinite(rounded) ? rounded : real;
}

double real_to_places(double real, int places) {
    if (!isfinite(real))
        return real;
    struct decimal decimal = decimal_of(real);
    return keep_digits(real, decimal, decimal.exponent + 1 + places);
}

double real_to_figures(double real, int figures) {
    return isfinite(real) ? keep_digits(real, decimal_of(real), figures) : real;
}
