"""Encodings, line ends and the limits on one document."""

import sqlite3

import pytest

MOST_DEPTH = 1024
MOST_NODES = 750_000
MOST_BYTES = 64 * 2**20


def test_a_blob_is_windows_1252(values, faults):
    doc = "[Côte]{prix=5€ “net”;}".encode("cp1252")
    assert (values(doc), faults(doc)) == ({"Côte/prix": "5€ “net”"}, [])


def test_text_is_already_unicode(values, faults):
    assert (values("имя=Мул;"), faults("имя=Мул;")) == ({"имя": "Мул"}, [])


def test_the_same_bytes_read_differently_as_text_and_as_blob(sql):
    query = "SELECT tdf_value(?1, 'k'), tdf_value(CAST(?1 AS BLOB), 'k'), tdf_value(?1, 'k')"
    assert sql.rows(query, "k=ñ;") == [("ñ", "ñ".encode().decode("cp1252"), "ñ")]


def test_utf8_in_a_file_gets_one_warning_that_names_the_option(sql, faults):
    doc = "a=1;\nb=ñ;\nc=ü;".encode()
    assert faults(doc) == [("warning", "utf8-text", 2)]
    assert "--encoding utf-8" in sql.value("SELECT message FROM tdf_errors(?)", doc)


@pytest.mark.parametrize("byte", b"\x81\x8d\x8f\x90\x9d")
def test_an_unassigned_byte_becomes_the_replacement_character(values, faults, byte):
    doc = b"\nk=a%cz;" % byte
    assert values(doc) == {"k": "a\ufffdz"}
    assert faults(doc) == [("warning", "undecodable-byte", 2)]


@pytest.mark.parametrize(
    "bad", [b"\xff", b"\xc3", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"], ids=bytes.hex
)
def test_text_that_is_not_utf8_never_comes_back_as_it_is(sql, bad):
    query = "SELECT CAST(tdf_value(CAST(? AS TEXT), 'k') AS BLOB)"
    assert sql.value(query, b"k=%s;" % bad) == "\ufffd".encode() * len(bad)


def test_messages_quote_decoded_text(sql):
    assert "Côte" in sql.value("SELECT message FROM tdf_errors(?)", "[Côte]{".encode("cp1252"))


@pytest.mark.parametrize("doc", ["\ufeff[Mule]{legs=4;}", b"\xef\xbb\xbf[Mule]{legs=4;}"])
def test_a_byte_order_mark_is_skipped_with_a_warning(values, faults, doc):
    assert values(doc) == {"Mule/legs": "4"}
    assert faults(doc) == [("warning", "byte-order-mark", 1)]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_windows_and_unix_line_ends_read_alike(sql, faults, end):
    doc = end.join(["[Mule] // beast", "{", "legs=4;", "", "ears=2;", "}", ""])
    rows = sql.rows("SELECT name, value, line FROM tdf_tree(?)", doc)
    assert rows == [("Mule", None, 1), ("legs", "4", 3), ("ears", "2", 5)]
    assert faults(doc) == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_one_error_that_names_it(sql, values, faults, encoding):
    doc = "[Mule]\r\n{\r\nlegs=4;\r\n}".encode(encoding)
    assert (values(doc), faults(doc)) == ({}, [("error", "nul-byte", 1)])
    assert "UTF-16" in sql.value("SELECT message FROM tdf_errors(?)", doc)


@pytest.mark.parametrize("line", [1, 3])
def test_a_nul_ends_the_text_and_what_came_before_is_kept(values, faults, line):
    doc = b"[Mule]{legs=4;}" + b"\n" * (line - 1) + b"\0[Hen]{eggs=6;}"
    assert (values(doc), faults(doc)) == ({"Mule/legs": "4"}, [("error", "nul-byte", line)])


def test_nuls_after_the_text_are_padding(values, faults):
    assert (values(b"legs=4;\0\0"), faults(b"legs=4;\0\0")) == ({"legs": "4"}, [])


def test_sections_nest_up_to_the_limit(sql, faults):
    def nested(depth):
        return "[n]{" * depth + "k=1;" + "}" * depth

    path = "n/" * MOST_DEPTH + "k"
    assert sql.value("SELECT path FROM tdf_value(?, ?)", nested(MOST_DEPTH), path) == path
    assert faults(nested(MOST_DEPTH + 1)) == [("error", "limit-exceeded", 1)]


def test_a_huge_section_name_is_refused_but_a_huge_value_is_whole(values, faults):
    huge = "x" * 100_000
    doc = f"k={huge};\n[{huge}]{{}}"
    assert (values(doc), faults(doc)) == ({"k": huge}, [("error", "limit-exceeded", 2)])


def test_too_many_sections_is_an_error(faults):
    assert faults(b"[]{}" * (MOST_NODES + 1)) == [("error", "limit-exceeded", 1)]


def test_an_oversized_document_is_an_error_that_states_the_limit(sql):
    with pytest.raises(sqlite3.Error, match="limit of 64 MiB"):
        sql.rows("SELECT tdf_value(zeroblob(?), 'k')", MOST_BYTES + 1)
