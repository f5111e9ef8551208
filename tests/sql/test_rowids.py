"""SQLite scans a table once for each side of an OR, and tells the rows apart by their rowids."""

import sqlite3

import pytest

from support import write_files

DOCS = {
    "tdf": ("[a]{x=1;x=2;}", "[b]{y=3;y=4;}"),
    "ini": ("[a]\nx=1\nx=2", "[b]\ny=3\ny=4"),
    "sdl": ("{a {x 1}})", "{b {y 3}} )"),
}


def check_union(sql, table, left, right, *parameters):
    def rows(condition):
        # Each query must take all the parameters.
        unused = " AND ".join(f"?{n + 1} IS NOT NULL" for n in range(len(parameters)))
        return sql.rows(f"SELECT * FROM {table} WHERE ({condition}) AND {unused}", *parameters)

    assert rows(left) and rows(right)
    both = rows(f"({left}) OR ({right})")
    assert sorted(both, key=repr) == sorted(rows(left) + rows(right), key=repr)


@pytest.mark.parametrize("family", DOCS)
def test_each_side_keeps_its_matches(sql, family):
    sides = ("doc = ?1 AND pattern = 'a/x'", "doc = ?2 AND pattern = 'b/y'")
    check_union(sql, f"{family}_value", *sides, *DOCS[family])


@pytest.mark.parametrize("family", DOCS)
@pytest.mark.parametrize("suffix", ["tree", "errors"])
def test_each_side_keeps_its_nodes_and_faults(sql, family, suffix):
    sides = ("doc = ?1 AND line > 0", "doc = ?2 AND line < 9")
    check_union(sql, f"{family}_{suffix}", *sides, *DOCS[family])


def test_text_and_a_blob_of_the_same_bytes_are_different_documents(sql):
    sides = ("doc = ?1 AND pattern = 'k'", "doc = ?2 AND pattern = 'k'")
    check_union(sql, "tdf_value", *sides, "k=ñ;", "k=ñ;".encode())


def test_each_side_keeps_its_files(sql, tmp_path):
    source = write_files(tmp_path, {"units/a.fbi": "a", "weapons/b.tdf": "b"})
    sides = ("source = ?1 AND pattern = '*.fbi'", "source = ?1 AND pattern = '*.tdf'")
    check_union(sql, "game_files", *sides, str(source))


def test_a_plan_that_cannot_pass_an_argument_fails_rather_than_lose_rows(sql, tmp_path):
    source = write_files(tmp_path, {"units/a.fbi": "a"})
    with pytest.raises(sqlite3.Error, match="optional argument"):
        sql.rows("SELECT file FROM game_files(?) WHERE pattern = '*' OR bytes > 5", str(source))


def test_a_row_that_both_sides_give_comes_once(sql):
    query = "SELECT name FROM tdf_tree WHERE (doc = ?1 AND id < 3) OR (doc = ?2 AND id > 1)"
    assert sorted(sql.column(query, *["a=1;b=2;c=3;"] * 2)) == ["a", "b", "c"]


def test_rowids_follow_the_arguments(sql):
    first, other, again = (
        sql.column("SELECT rowid FROM tdf_tree(?)", doc) for doc in ("a=1;b=2;", "c=3;", "a=1;b=2;")
    )
    assert first == again and len({*first, *other}) == 3
