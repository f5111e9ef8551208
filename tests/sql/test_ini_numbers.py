"""How the engine of Tiberian Sun reads numbers. NULL is where it would keep the old value."""

import struct

import pytest


@pytest.fixture
def read(sql):
    """What one of the ini_ functions makes of each text."""

    def read(kind, *texts):
        return [sql.value(f"SELECT ini_{kind}(?, 'Mule/Load')", f"[Mule]\nLoad={t}") for t in texts]

    return read


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def test_an_integer_is_the_decimal_digits_that_the_value_starts_with(read):
    texts = ["42", "-42", "+42", "042", "42.9", "42%", "42,000", "42 kg", "42e3"]
    assert read("int", *texts) == [42, -42, 42, 42, 42, 42, 42, 42, 42]


def test_an_integer_with_no_digits_is_zero(read):
    assert read("int", "heavy", "-", ".9", "0x2A") == [0, 0, 0, 0]


def test_an_integer_that_starts_with_a_dollar_sign_is_hex(read):
    assert read("int", "$2A", "$2a", "$2Ah", "$2Axe") == [42] * 4


def test_an_integer_that_ends_in_h_is_hex_even_if_it_is_a_word(read):
    assert read("int", "2Ah", "2aH", "-2Ah", "beach", "10 length") == [42, 42, -42, 0xBEAC, 16]


def test_failed_hex_is_no_value_at_all(read):
    assert read("int", "$", "$x", "much", "h") == [None] * 4


def test_integers_have_32_bits_and_a_sign(read):
    assert read("int", "2147483647", "-2147483648", "$FFFFFFFE") == [2**31 - 1, -(2**31), -2]


def test_a_real_is_the_number_that_the_value_starts_with(read):
    assert read("real", ".25", "-3.", "2.5e2", "2,75", "1.5.5", "8e") == [0.25, -3, 250, 2, 1.5, 8]


def test_a_real_has_single_precision(read):
    assert read("real", "0.3", "16777217") == [single(0.3), 16777216]


def test_a_percent_sign_anywhere_divides_a_real_by_100_after_rounding(read):
    assert read("real", "25%", "25 or 30%%", "33.3%") == [0.25, 0.25, single(33.3) / 100]


def test_a_real_with_no_leading_number_is_no_value_at_all(read):
    assert read("real", "heavy", "%25", ".", "$2A") == [None] * 4


def test_only_the_first_character_of_a_boolean_counts_in_either_case(read):
    assert read("bool", "y", "Yikes", "t", "TWO", "1", "19") == [1] * 6
    assert read("bool", "n", "Never", "f", "FINE", "0", "01") == [0] * 6


def test_any_other_boolean_is_no_value_at_all(read):
    assert read("bool", "off", "7", "-1", '"yes"') == [None] * 4


@pytest.mark.parametrize("kind", ["value", "int", "real", "bool"])
def test_an_empty_value_is_an_absent_key(read, kind):
    assert read(kind, "", " ;1") == [None, None]
