"""The tdf_ family and its path language."""

import json
import sqlite3

import pytest

FARM = """owner=Ines;
[Mule] {
    legs=3;
    legs=4;
    [Pack] { kg=30.5; }
}
[Hen] { legs=2; }
[mule] { legs=5; }
"""
SCALARS = ["tdf_value", "tdf_int", "tdf_real", "tdf_bool"]
DOCUMENT_QUERIES = [
    *(f"SELECT {name}(?, 'k')" for name in SCALARS),
    "SELECT tdf_json(?)",
    "SELECT * FROM tdf_tree(?)",
    "SELECT * FROM tdf_errors(?)",
    "SELECT * FROM tdf_value(?, 'k')",
]


def test_the_tree_lists_every_section_and_key_in_file_order(sql):
    assert sql.rows("SELECT * FROM tdf_tree(?)", FARM) == [
        (1, None, "key", "owner", "Ines", "owner", 1, 1, 1),
        (2, None, "section", "Mule", None, "Mule", 1, 2, 1),
        (3, 2, "key", "legs", "3", "Mule/legs#1", 2, 3, 0),
        (4, 2, "key", "legs", "4", "Mule/legs", 2, 4, 1),
        (5, 2, "section", "Pack", None, "Mule/Pack", 2, 5, 1),
        (6, 5, "key", "kg", "30.5", "Mule/Pack/kg", 3, 5, 1),
        (7, None, "section", "Hen", None, "Hen", 1, 7, 1),
        (8, 7, "key", "legs", "2", "Hen/legs", 2, 7, 1),
        (9, None, "section", "mule", None, "mule#2", 1, 8, 1),
        (10, 9, "key", "legs", "5", "mule#2/legs", 2, 8, 1),
    ]


def test_names_and_paths_filter_without_case_and_values_with_it(sql):
    query = "SELECT id FROM tdf_tree(?) WHERE name = 'PACK' OR path = 'hen/LEGS' OR value = 'ines'"
    assert sql.column(query, FARM) == [5, 8]


@pytest.mark.parametrize(
    ("path", "matches"),
    [
        ("owner", ["Ines"]),
        ("mule/pack/KG", ["30.5"]),
        ("mule/legs", ["4"]),
        ("mule/legs#1", ["3"]),
        ("mule/legs#2", ["4"]),
        ("mule#1/legs", ["4"]),
        ("mule#2/legs", ["5"]),
        ("mule#3/legs", []),
        ("*", ["Ines"]),
        ("*/legs", ["4", "2", "5"]),
        ("mule/*", ["4"]),
        ("*/*/*", ["30.5"]),
        ("mu*/legs", []),
        ("mule", []),
        ("legs", []),
        ("owner/legs", []),
        ("", []),
    ],
)
def test_the_table_gives_every_match_and_the_scalar_the_first(sql, path, matches):
    assert sql.column("SELECT value FROM tdf_value(?, ?)", FARM, path) == matches
    assert sql.value("SELECT tdf_value(?, ?)", FARM, path) == next(iter(matches), None)


def test_a_match_has_its_own_path_and_line(sql):
    assert sql.rows("SELECT * FROM tdf_value(?, '*/*/KG')", FARM) == [("Mule/Pack/kg", "30.5", 5)]


@pytest.mark.parametrize(
    ("name", "step"), [("m/s", r"m\/s"), ("*", r"\*"), ("no#2", r"no\#2"), ("a\\b", r"a\\b")]
)
def test_a_backslash_escapes_what_a_path_would_interpret(sql, values, name, step):
    doc = f"no=1; no=2; {name}=3;"
    assert values(doc)[step] == sql.value("SELECT tdf_value(?, ?)", doc, step) == "3"


def test_section_and_key_may_be_given_apart_and_need_no_escapes(sql):
    calls = ", ".join(f"{name}(?1, 'in/out', 'M/S')" for name in SCALARS)
    assert sql.rows(f"SELECT {calls}", "[In/Out]{m/s=3.5x;}") == [("3.5x", 3, 3.5, 1)]


def test_a_section_given_apart_may_be_a_path(sql):
    query = "SELECT tdf_value(?1, 'mule/pack', 'kg'), tdf_value(?1, 'goat', 'owner')"
    assert sql.rows(query, FARM) == [("30.5", None)]


def test_json_nests_sections_and_leaves_out_overwritten_keys(sql):
    assert json.loads(sql.value("SELECT tdf_json(?)", FARM)) == {
        "owner": "Ines",
        "Mule": {"legs": "4", "Pack": {"kg": "30.5"}},
        "Hen": {"legs": "2"},
        "mule#2": {"legs": "5"},
    }


def test_json_members_never_share_a_name(sql):
    members = json.loads(sql.value("SELECT tdf_json('[a]{k=1;} [a]{k=2;} [a#2]{k=3;}')"))
    assert [member["k"] for member in members.values()] == ["1", "2", "3"]


def test_json_functions_take_the_result_as_json_and_not_as_a_string(sql):
    assert sql.value("SELECT json_array(tdf_json('[Hen]{}'), tdf_json(''))") == '[{"Hen":{}},{}]'


@pytest.mark.parametrize("query", DOCUMENT_QUERIES)
def test_a_null_document_gives_null_or_no_rows(sql, query):
    assert sql.rows(query, None) == ([] if "FROM" in query else [(None,)])


def test_a_null_path_gives_null_or_no_rows(sql):
    calls = "tdf_value(?1, NULL), tdf_int(?1, NULL, 'legs'), tdf_real(?1, 'Hen', NULL)"
    assert sql.rows(f"SELECT {calls}", FARM) == [(None, None, None)]
    assert sql.rows("SELECT * FROM tdf_value(?, NULL)", FARM) == []


@pytest.mark.parametrize("query", DOCUMENT_QUERIES)
@pytest.mark.parametrize("name", ["mule.fbi", "farm/units/mule.fbi", r"C:\Farm\MULE.FBI"])
def test_a_file_name_as_document_points_to_game_files(sql, query, name):
    with pytest.raises(sqlite3.Error, match="not its name.*game_files"):
        sql.rows(query, name)


def test_content_that_mentions_a_file_is_still_content(values):
    assert values("model=art/mule.3do;") == {"model": "art/mule.3do"}
    assert values("// see units/mule.fbi") == {}


def test_documents_and_paths_may_change_on_every_row(sql):
    rows = [[f"a={n % 7};b={n % 7 + 10};", "ab"[n % 2]] for n in range(50)]
    query = "SELECT tdf_int(value ->> 0, value ->> 1) FROM json_each(?)"
    assert sql.column(query, json.dumps(rows)) == [n % 7 + n % 2 * 10 for n in range(50)]


def test_an_open_tree_outlives_the_documents_that_are_read_meanwhile(sql):
    doc = "".join(f"k{n}={n};" for n in range(40))
    query = "SELECT b.value FROM tdf_tree(?) a, tdf_tree('copy=' || a.value || ';') b"
    assert sql.column(query, doc) == [str(n) for n in range(40)]


def test_hidden_columns_take_and_read_back_the_arguments(sql):
    query = "SELECT doc, pattern, value FROM tdf_value WHERE pattern = '*' AND doc = ?"
    assert sql.rows(query, b"k=1;") == [(b"k=1;", "*", "1")]


def test_an_argument_may_come_from_a_table_named_later(sql):
    sql.connection.executescript("CREATE TABLE t(d); INSERT INTO t VALUES ('k=1;'), ('k=2;')")
    assert sql.column("SELECT value FROM tdf_tree(t.d), t") == ["1", "2"]


def test_or_in_the_where_clause_works(sql):
    assert sql.column("SELECT id FROM tdf_tree(?) WHERE id = 1 OR id > 8", FARM) == [1, 9, 10]
    query = "SELECT line FROM tdf_value(?, '*/legs') WHERE line = 4 OR line > 7"
    assert sql.column(query, FARM) == [4, 8]


@pytest.mark.parametrize(
    ("table", "usage"),
    [
        ("tdf_tree", "tdf_tree(doc)"),
        ("tdf_errors()", "tdf_errors(doc)"),
        ("tdf_value('k=1;')", "tdf_value(doc, path)"),
        ("game_files", "game_files(source [, glob])"),
    ],
)
def test_a_missing_argument_is_an_error_that_shows_the_usage(sql, table, usage):
    with pytest.raises(sqlite3.Error, match="missing") as failure:
        sql.rows(f"SELECT * FROM {table}")
    assert usage in str(failure.value)
