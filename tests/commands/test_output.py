"""The output formats. Text from a mod stays text, whatever reads the output next."""

import csv
import io
import json
import subprocess
import unicodedata

import pytest

from support import COMMAND, run, write_files

FORMATS = ["table", "csv", "json", "markdown"]
MIXED = "SELECT 'pea' AS crop, 7 AS n, NULL AS note UNION ALL SELECT 'endivé', -12.5, ''"
CONTROLS = "a\x1b[2Jb\x07c\x7fd\x9be\rf\ng"


@pytest.fixture
def show(db):
    def show(sql, style):
        return run("query", db, sql, "--format", style, text=False).stdout.decode()

    return show


def selecting(*texts):
    values = ", ".join(f"(CAST(x'{text.encode().hex()}' AS TEXT))" for text in texts)
    return f"SELECT column1 AS text FROM (VALUES {values})"


def csv_column(output):
    return [cell for (cell,) in csv.reader(io.StringIO(output, newline=""))][1:]


def controls_in(output):
    return {c for c in output if unicodedata.category(c) == "Cc"} - {"\n"}


def test_the_default_is_a_table_with_numbers_to_the_right(db):
    assert run("query", db, MIXED).stdout.splitlines() == [
        "crop        n  note",
        "------  -----  ----",
        "pea         7",
        "endivé  -12.5",
    ]


def test_csv_has_a_header_and_tells_null_from_empty(show):
    assert show(MIXED, "csv") == 'crop,n,note\npea,7,\nendivé,-12.5,""\n'


def test_json_is_an_array_of_typed_objects(show):
    assert json.loads(show(MIXED, "json")) == [
        {"crop": "pea", "n": 7, "note": None},
        {"crop": "endivé", "n": -12.5, "note": ""},
    ]


def test_markdown_is_a_table(show):
    assert show("SELECT 'pea' AS crop, 7 AS row_count", "markdown").splitlines() == [
        "| crop | row_count |",
        "| --- | --- |",
        "| pea | 7 |",
    ]


def test_no_rows_is_still_well_formed(show):
    assert show("SELECT 1 AS a WHERE 0", "csv") == "a\n"
    assert json.loads(show("SELECT 1 AS a WHERE 0", "json")) == []


@pytest.mark.parametrize("style", FORMATS)
def test_blobs_and_bad_utf8_come_out_as_valid_text(style, show):
    output = show("SELECT x'00ff1b' AS data, CAST(x'61ff62' AS TEXT) AS text", style)
    assert ("00ff1b" if style in ("csv", "json") else "(3 bytes)") in output
    assert "a\ufffdb" in output


def test_csv_and_json_carry_awkward_text_exactly(show):
    texts = ['say "mole"', "a,b", "a;b", "two\r\nlines", "back\\slash", "-3", "+1.5e3", CONTROLS]
    assert csv_column(show(selecting(*texts), "csv")) == texts
    assert [row["text"] for row in json.loads(show(selecting(*texts), "json"))] == texts


def test_csv_defuses_formulas(show):
    formulas = ["=1+2", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", '=LEN("a,b")']
    assert csv_column(show(selecting(*formulas), "csv")) == ["'" + text for text in formulas]
    assert show('SELECT 1 AS "=A1"', "csv") == "'=A1\n1\n"


def test_markdown_escapes_markup(show):
    escaped = {
        "a|b": r"a\|b",
        r"a\|b": r"a\\\|b",
        "<b>loud</b>": "&lt;b&gt;loud&lt;/b&gt;",
        "![pot](pot.png)": r"!\[pot\](pot.png)",
        "*a* _b_ `c` ~d~": r"\*a\* \_b\_ \`c\` \~d\~",
        "&amp;": r"\&amp;",
    }
    rows = show(selecting(*escaped), "markdown").splitlines()[2:]
    assert rows == [f"| {text} |" for text in escaped.values()]


@pytest.mark.parametrize("style", ["table", "markdown", "json"])
def test_control_characters_are_made_visible(style, show):
    output = show(selecting(CONTROLS), style)
    assert controls_in(output) == set()
    assert "\\u001b" in output
    assert output.count("\n") == 3  # the row takes one of them


def test_messages_make_control_characters_visible(sample, tmp_path):
    mod = write_files(tmp_path / "mod\x1b[2J", {"weapons/bell\x07.tdf": "[A\x1b[31m]{ID=999;}"})
    done = run("import", tmp_path / "a.db", sample, mod)
    assert "weapon-id-range" in done.stderr
    assert controls_in(done.stdout + done.stderr) == set()


COUNTING = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c {}) SELECT {} FROM c"


def test_a_table_starts_to_print_before_its_query_ends(db):
    endless = COUNTING.format("", "'row' AS word")
    with subprocess.Popen([COMMAND, "query", db, endless], stdout=subprocess.PIPE) as process:
        start = process.stdout.read(18)
        process.kill()
    assert start == b"word\n----\nrow\nrow\n"


def test_a_long_table_has_one_header_and_columns_that_only_widen(db):
    columns = "iif(n = 500000, 'a long word', 'pea') AS crop, n % 10 AS n"
    lines = run("query", db, COUNTING.format("LIMIT 1000000", columns)).stdout.splitlines()
    assert lines[:3] == ["crop  n", "----  -", "pea   1"]
    assert "".join(line[-1] for line in lines[2:]) == "1234567890" * 100_000
    assert lines[500_001] == "a long word  0"
    assert lines[-1] == "pea          0"
