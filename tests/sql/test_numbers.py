"""Values are text until a type is asked for, and are then read as the game's C library does."""

import random

import pytest


@pytest.fixture
def read(sql):
    return lambda kind, *texts: [
        sql.value(f"SELECT tdf_{kind}(?, 'n')", f"n={text};") for text in texts
    ]


def test_values_are_text_until_a_type_is_asked_for(read):
    assert read("value", "007", "1.50") == ["007", "1.50"]


def test_an_integer_is_read_from_the_leading_digits(read):
    assert read("int", "45tons", "8 9", "2,500", "3e2") == [45, 8, 2, 3]


def test_an_integer_drops_the_fraction_without_rounding(read):
    assert read("int", "14.99", "-14.99", ".75") == [14, -14, 0]


def test_an_integer_takes_one_sign(read):
    assert read("int", "+6", "-6", "--6", "- 6") == [6, -6, 0, 0]


def test_an_integer_is_always_decimal(read):
    assert read("int", "017", "0x1F") == [17, 0]


def test_an_integer_wraps_at_32_bits(read):
    assert read("int", 2**31 - 1, 2**31, 2**32 + 9, 2**80 + 3) == [2**31 - 1, -(2**31), 9, 3]


def test_a_fraction_needs_no_digit_on_one_side_of_the_point(read):
    assert read("real", ".25", "-.25", "3.", "1.5.9", "2.5s") == [0.25, -0.25, 3, 1.5, 2.5]


def test_a_comma_is_not_a_decimal_point(read):
    assert read("real", "2,75") == [2]


def test_an_exponent_starts_with_e_or_d(read):
    assert read("real", "2e2", "2E+2", "2d2", "25D-1", "2e", "2e-") == [200, 200, 200, 2.5, 2, 2]


def test_hex_infinity_and_nan_are_zero(read):
    assert read("real", "0x1p4", "inf", "-Infinity", "nan") == [0] * 4


@pytest.mark.parametrize("kind", ["int", "real", "bool"])
def test_an_unreadable_number_is_zero_and_only_an_absent_one_is_null(sql, read, kind):
    assert read(kind, "", "many", "-", ".") == [0] * 4
    assert sql.value(f"SELECT tdf_{kind}('n=1;', 'other')") is None


def test_booleans_are_one_and_zero_never_words(read):
    assert read("bool", 1, 0, "true", "false", "yes") == [1, 0, 0, 0, 0]


def test_a_flag_is_the_low_bit_of_the_integer(read):
    assert read("bool", 4, 5, -3, "1.9", "0.9") == [0, 1, 1, 1, 0]


def test_each_function_has_its_own_sql_type(read):
    results = [read(kind, 1)[0] for kind in ("value", "int", "real", "bool")]
    assert list(map(type, results)) == [str, int, float, int]


def test_fractions_round_to_the_nearest_double(read):
    rng = random.Random(1)
    texts = [
        f"{rng.randrange(10 ** rng.randint(1, 18))}.{rng.randrange(10 ** rng.randint(1, 18))}"
        f"e{rng.choice([0, rng.randint(-30, 30), rng.randint(-340, 320)])}"
        for _ in range(2000)
    ]
    assert read("real", *texts) == list(map(float, texts))
