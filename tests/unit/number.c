/* What SQL cannot show of number scanning: where a number ends, and narrow fields. */
#include "formats/number.h"

#include "unit.h"

TEST(scanning_reports_where_the_number_ends) {
    static const struct {
        const char *text;
        size_t integer_size, real_size;
    } cases[] = {
        {"", 0, 0},     {"-", 0, 0},   {"+.", 0, 0},    {"e5", 0, 0},   {" \t-25m", 5, 5},
        {".5.5", 0, 2}, {"6e+", 1, 1}, {"6e+2x", 1, 4}, {"6.d2", 1, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t integer;
        double real;
        struct slice text = slice_of(cases[i].text);
        assert_int_equal(number_scan_integer(text, &integer), cases[i].integer_size);
        assert_int_equal(number_scan_real(text, "eE", &real), cases[i].real_size);
    }
}

TEST(scanning_stops_at_the_end_of_the_slice) {
    int32_t integer;
    double real;
    number_scan_integer(slice_head(SLICE("1234"), 2), &integer);
    number_scan_real(slice_head(SLICE("1.5e3"), 4), "e", &real);
    assert_int_equal(integer, 12);
    assert_true(real == 1.5);
}

TEST(endless_digits_and_exponents_do_not_overflow) {
    char digits[100];
    double real;
    memset(digits, '9', sizeof digits);
    number_scan_real((struct slice){digits, sizeof digits}, "e", &real);
    assert_true(real == 1e100);
    number_scan_real(SLICE("1e-99999999999999999999"), "e", &real);
    assert_true(real == 0);
}

TEST(a_narrow_field_keeps_the_low_bits) {
    assert_int_equal(number_keep_bits(256 + 7.9, 8, false), 7);
    assert_int_equal(number_keep_bits(-1, 8, false), 255);
    assert_int_equal(number_keep_bits(32767, 16, true), 32767);
    assert_int_equal(number_keep_bits(32768, 16, true), -32768);
    assert_int_equal(number_keep_bits(1e30, 32, true), 0);
}

int main(void) {
    const struct CMUnitTest numbers[] = {
        cmocka_unit_test(scanning_reports_where_the_number_ends),
        cmocka_unit_test(scanning_stops_at_the_end_of_the_slice),
        cmocka_unit_test(endless_digits_and_exponents_do_not_overflow),
        cmocka_unit_test(a_narrow_field_keeps_the_low_bits),
    };
    return cmocka_run_group_tests(numbers, NULL, NULL);
}
