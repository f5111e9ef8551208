"""A real stands for its first 15 digits, and a half rounds away from zero, on every SQLite."""

import json
import random
import sqlite3
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest

from support import run, write_files

FIFTEEN = Context(prec=15, rounding=ROUND_HALF_UP)
TEXTS = {
    "0.1 + 0.2": "0.3",
    "1.0 / 3": "0.333333333333333",
    "-2.0 / 3": "-0.666666666666667",
    "13107.0 / 65536": "0.199996948242188",
    "100.0": "100.0",
    "0.0": "0.0",
    "1e14": "100000000000000.0",
    "1e15": "1.0e+15",
    "999999999999999.9": "1.0e+15",
    "0.0001": "0.0001",
    "0.0001 / 3": "3.33333333333333e-05",
    "-1.5e-300": "-1.5e-300",
    "round(2.675, 2)": "2.68",
    "round(-1.005, 2)": "-1.01",
    "round(0.004, 2)": "0.0",
    "round(0.005, 2)": "0.01",
    "round(99.995, 2)": "100.0",
    "round(1234.5, -1)": "1235.0",
    "round(1e300, 2)": "1.0e+300",
}


def values(db, expressions):
    sql = "VALUES " + ", ".join(f"({expression})" for expression in expressions)
    return [row["column1"] for row in json.loads(run("query", db, sql, "--format", "json").stdout)]


@pytest.mark.parametrize("style", ["table", "csv", "json", "markdown"])
def test_every_format_has_the_same_digits(style, db):
    sql = " UNION ALL ".join(f"SELECT {expression} AS n" for expression in TEXTS)
    lines = run("query", db, sql, "--format", style).stdout.splitlines()
    cells = [line.strip('{"n:}, |[]') for line in lines]
    assert [cell for cell in cells if cell.strip("-")] == list(TEXTS.values())


def test_a_rules_message_has_them_too(db, tmp_path):
    script = (
        "SELECT 0.1 + 0.2 AS a; SELECT 1.0 / 3 AS message; SELECT 'is ' || (1.1 * 3) AS message"
    )
    rules = write_files(tmp_path, {"ours.sql": script}) / "ours.sql"
    found = json.loads(run("check", db, "--rules", rules, "--format", "json", status=1).stdout)
    messages = {finding["message"] for finding in found if finding["code"] == "rule"}
    assert messages == {"a=0.3", "0.333333333333333", "is 3.3"}


def test_rounding_agrees_with_decimal_arithmetic(db):
    dice = random.Random(1)
    pairs = [(dice.randint(-99999, 99999), dice.choice([7, 200, 1000, 65536])) for _ in range(400)]
    shown = [FIFTEEN.create_decimal(Decimal(a / b)) for a, b in pairs]
    rounded = [number.quantize(Decimal("0.01"), ROUND_HALF_UP) for number in shown]
    reals = [f"{a}.0 / {b}" for a, b in pairs]
    assert values(db, reals) == list(map(float, shown))
    assert values(db, [f"round({real}, 2)" for real in reals]) == list(map(float, rounded))
    assert values(db, [f"printf('%.2f', {real})" for real in reals]) == list(map(str, rounded))


def test_printf_rounds_a_half_away_from_zero(db):
    texts = {
        "printf('%+.1f%%', 0.35)": "+0.4%",
        "printf('%+.1f', -0.04)": "-0.0",
        "printf('%.4g', 1.0005)": "1.001",
        "printf('%.1e', 1.15)": "1.2e+00",
        "format('%*.*f|%s', 6, 2, 1.005, 0.1 + 0.2)": "  1.01|0.3",
        "printf('%,.1f %04f', 1234.5, 9e999)": "1234.5  Inf",
    }
    assert values(db, texts) == list(texts.values())


def test_printf_and_round_are_otherwise_sqlites_own(db):
    calls = [
        "printf('%d %5d %-5d| %05d %+d %,d', 1, 2, 3, 4, 5, 1234567)",
        "printf('%lld %i %u %x %#X %o %.3d', 9007199254740993, '7up', 3, 255, 255, 8, 2.9)",
        "printf('%s %5s %-5s| %.2s %z %!4s %*s|', 'a', 'b', 'c', 'def', 7, 'é', -3, 'g')",
        "printf('%q %Q %Q %w', 'it''s', 'a', NULL, 'a\"b')",
        "printf('%c %.3c %3c %-3c| %c', 'xyz', '-', 'a', 'b', 'é')",
        "printf('%s|%d|%f|%s', NULL, NULL, NULL)",
        "printf('%g %g %#g %8.3f %-8.1f| %E', 100, 1e-7, 1.5, 3.25, 2, 1500)",
        "printf('100%% %n%d %', 1)",
        "printf('a%yb', 1)",
        "printf(NULL)",
        "printf(7)",
        "round(NULL, 1)",
        "round(1.5, NULL)",
        "round('2.25 mm', 1)",
        "typeof(round(5, 1))",
    ]
    plain = sqlite3.connect(":memory:")
    assert values(db, calls) == [plain.execute(f"SELECT {call}").fetchone()[0] for call in calls]
