#include "formats/ini.h"
#include "formats/number.h"

static int hex_digit(char c) {
    if (is_digit(c))
        return c - '0';
    return to_upper(c) >= 'A' && to_upper(c) <= 'F' ? to_upper(c) - 'A' + 10 : -1;
}

/* As scanf's %x, from `start`. */
static struct ini_number scan_hex(struct slice text, size_t start) {
    bool negative = slice_starts_with(slice_after(text, start), "-");
    size_t at = start + (negative || slice_starts_with(slice_after(text, start), "+"));
    if (slice_starts_with(slice_after(text, at), "0x") && at + 2 < text.size &&
        hex_digit(text.data[at + 2]) >= 0)
        at += 2;
    size_t first_digit = at;
    uint32_t magnitude = 0;
    for (; at < text.size && hex_digit(text.data[at]) >= 0; at++)
        magnitude = magnitude * 16 + (uint32_t)hex_digit(text.data[at]);
    return (struct ini_number){(int32_t)(negative ? 0 - magnitude : magnitude), at,
                               at > first_digit};
}

struct ini_number ini_scan_integer(struct slice text) {
    if (text.size && text.data[0] == '$')
        return scan_hex(text, 1);
    if (text.size && to_upper(text.data[text.size - 1]) == 'H') {
        struct ini_number number = scan_hex(text, 0);
        number.used += number.used + 1 == text.size;
        return number;
    }
    int32_t whole;
    size_t used = number_scan_integer(text, &whole);
    return (struct ini_number){whole, used, true};
}

struct ini_number ini_scan_real(struct slice text) {
    struct ini_number number;
    number.used = number_scan_real(text, "eE", &number.value);
    number.valid = number.used > 0;
    if (number.valid && slice_find(text, '%')) {
        number.value /= 100;
        number.used +=
            slice_is(slice_trim(slice_after(text, number.used)), "%") ? text.size - number.used : 0;
    }
    return number;
}

struct ini_number ini_scan_boolean(struct slice text) {
    char first = (char)(text.size ? to_upper(text.data[0]) : ' ');
    bool is_true = first == 'Y' || first == 'T' || first == '1';
    bool valid = is_true || first == 'N' || first == 'F' || first == '0';
    bool is_plain = text.size == 1 || slice_is_one_of(text, "yes no true false");
    return (struct ini_number){is_true, is_plain ? text.size : 1, valid};
}

static struct value as_integer(struct ini_number number) {
    return number.valid ? value_integer((int64_t)number.value) : NULL_VALUE;
}

struct value ini_read_integer(struct slice text) {
    return as_integer(ini_scan_integer(text));
}

struct value ini_read_boolean(struct slice text) {
    return as_integer(ini_scan_boolean(text));
}

struct value ini_read_real(struct slice text) {
    double written;
    if (!number_scan_real(text, "eE", &written))
        return NULL_VALUE;
    return value_real((double)(float)written / (slice_find(text, '%') ? 100 : 1));
}

/* Of the words that end in 'h', only those that start with a digit are taken for hex here. */
struct value ini_read_number(struct slice text) {
    if (text.size == 0 || is_letter(text.data[0]))
        return NULL_VALUE;
    struct ini_number number = ini_scan_integer(text);
    if (!number.valid || number.used < text.size)
        number = ini_scan_real(text);
    return number.valid ? value_number(number.value) : NULL_VALUE;
}
