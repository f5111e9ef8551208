"""The grammar and encoding of INI files, and what the parser says about slips."""

import json
import sqlite3

import pytest


@pytest.fixture
def values(sql):
    """A document's live keys, as {path: value}."""
    query = "SELECT path, value FROM ini_tree(?) WHERE kind = 'key' AND live"
    return lambda doc: dict(sql.rows(query, doc))


@pytest.fixture
def faults(sql):
    """A document's diagnostics, as (severity, code, line)."""
    return lambda doc: sql.rows("SELECT severity, code, line FROM ini_errors(?)", doc)


# ---- Lines ----


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_a_line_ends_at_a_line_feed_and_the_last_needs_none(values, faults, end):
    doc = end.join(["[Mule]", "Legs=4", "", "Ears=2"])
    assert (values(doc), faults(doc)) == ({"Mule/Legs": "4", "Mule/Ears": "2"}, [])


@pytest.mark.parametrize("padding", range(18))
def test_a_lone_carriage_return_is_deleted_and_ends_nothing(values, faults, padding):
    doc = "[Mule]\n" + " " * padding + "Le\rgs=4\rEars=2"
    assert values(doc) == {"Mule/Legs": "4Ears=2"}
    assert faults(doc) == [("warning", "carriage-return", 2)]


def test_a_line_may_be_of_any_length(values):
    assert values("[Mule]\nBray=" + "ee" * 100_000) == {"Mule/Bray": "ee" * 100_000}


def test_there_is_no_quoting_escaping_or_continuation(values):
    doc = '[Sign]\nA="stop;go"\nB=left\\;right\nC=over\\\nD=\\n'
    assert values(doc) == {
        "Sign/A": '"stop',
        "Sign/B": "left\\",
        "Sign/C": "over\\",
        "Sign/D": "\\n",
    }


def test_a_nul_hides_the_rest_of_its_line_only(values, faults):
    doc = b"[Mule]\nLegs=4\x000\n\0Tail=1\nEars=2"
    assert values(doc) == {"Mule/Legs": "4", "Mule/Ears": "2"}
    assert faults(doc) == [("error", "nul-byte", 2)]


@pytest.mark.parametrize("ending", [b"\0\0\0", b"\r\n\x1a"])
def test_padding_and_an_end_of_file_mark_are_no_faults(values, faults, ending):
    doc = b"[Mule]\nLegs=4" + ending
    assert (values(doc), faults(doc)) == ({"Mule/Legs": "4"}, [])


def test_every_control_byte_is_white_space_but_a_no_break_space_is_not(values):
    blanks = bytes(byte for byte in range(1, 33) if byte != 10)
    doc = b"_[Mule]\n_Coat_=_dark  bay\xa0_".replace(b"_", blanks)
    assert values(doc) == {"Mule/Coat": "dark  bay\xa0"}


# ---- Headings ----


def test_the_name_in_a_heading_is_not_trimmed(values, faults):
    doc = "  [ Mule ]\nLegs=4"
    assert (values(doc), faults(doc)) == ({" Mule /Legs": "4"}, [("warning", "heading-spaces", 1)])


@pytest.mark.parametrize("rest", [" Ears=2", "]", " ; stubborn", ":[Horse]"])
def test_what_follows_the_first_closing_bracket_is_discarded(values, rest):
    assert values(f"[Horse]\nMane=1\n[Mule]{rest}\nLegs=4") == {"Horse/Mane": "1", "Mule/Legs": "4"}


def test_a_parent_after_a_heading_is_reported_as_ignored(faults):
    assert faults("[Mule]:[Horse]\nLegs=4") == [("warning", "heading-text-ignored", 1)]


def test_a_heading_is_recognised_before_comments_are_removed(values):
    assert values("[Mule ;old]\nLegs=4\n;[Hen]\nEars=2") == {
        "Mule ;old/Legs": "4",
        "Mule ;old/Ears": "2",
    }


def test_the_keys_after_an_unclosed_heading_join_the_section_before(values, faults):
    doc = "[Mule]\nLegs=4\n[Hen\nWings=2"
    assert values(doc) == {"Mule/Legs": "4", "Mule/Wings": "2"}
    assert faults(doc) == [("warning", "line-ignored", 3)]


def test_a_repeated_heading_continues_its_section(sql):
    doc = "[Mule]\nLegs=4\n[Hen]\nWings=2\n[Mule]\nEars=2"
    assert sql.rows("SELECT id, parent, path, line FROM ini_tree(?)", doc) == [
        (1, None, "Mule", 1),
        (2, 1, "Mule/Legs", 2),
        (3, 1, "Mule/Ears", 6),
        (4, None, "Hen", 3),
        (5, 4, "Hen/Wings", 4),
    ]


def test_a_section_with_no_surviving_assignment_does_not_exist(sql):
    doc = "[Bare]\n[Blank]\nLegs=\n;Ears=2\n[Mule]\nLegs=4"
    assert sql.column("SELECT name FROM ini_tree(?) WHERE kind = 'section'", doc) == ["Mule"]


def test_the_packed_sections_of_a_map_keep_their_lines(values):
    assert values("[OverlayPack]\n1=aGF5\n2=b2F0==") == {
        "OverlayPack/1": "aGF5",
        "OverlayPack/2": "b2F0==",
    }


# ---- Assignments ----


def test_only_a_semicolon_starts_a_comment(values):
    doc = "[Mule]\nLegs=4;5\nEars=2 // long\n#Tail=1\nMane;=1"
    assert values(doc) == {"Mule/Legs": "4", "Mule/Ears": "2 // long", "Mule/#Tail": "1"}


def test_a_line_splits_at_its_first_equals_sign(values):
    assert values("[Sign]\n top line = 1 = [one] ") == {"Sign/top line": "1 = [one]"}


@pytest.mark.parametrize(
    ("line", "severity"), [("Ears 2", "warning"), (" =2", "warning"), ("// ears", "note")]
)
def test_a_line_with_no_equals_sign_or_no_key_is_discarded(values, faults, line, severity):
    doc = f"[Mule]\n{line}\nLegs=4"
    assert (values(doc), faults(doc)) == ({"Mule/Legs": "4"}, [(severity, "line-ignored", 2)])


def test_a_key_before_the_first_heading_is_discarded(values, faults):
    doc = "Ears=2\n[Mule]\nLegs=4"
    assert (values(doc), faults(doc)) == ({"Mule/Legs": "4"}, [("warning", "line-ignored", 1)])


def test_an_empty_value_clears_nothing(values, faults):
    doc = "[Mule]\nLegs=4\nLegs= ;none\nEars="
    assert values(doc) == {"Mule/Legs": "4"}
    assert faults(doc) == [("warning", "empty-value", 3), ("note", "empty-value", 4)]


@pytest.mark.parametrize("between", ["", "[Hen]\nLegs=2\n[Mule]\n"])
def test_a_repeated_key_takes_the_later_value_and_moves_to_the_end(sql, faults, between):
    doc = f"[Mule]\nLegs=3\nEars=2\n{between}Legs=4"
    mule = json.loads(sql.value("SELECT ini_json(?)", doc))["Mule"]
    assert list(mule.items()) == [("Ears", "2"), ("Legs", "4")]
    assert faults(doc) == [("warning", "key-overwritten", 2)]


def test_keys_are_text_even_if_they_look_like_numbers(values):
    assert values("[Herd]\n7=Mule\n07=Hen") == {"Herd/7": "Mule", "Herd/07": "Hen"}


# ---- Letter case ----


def test_sections_and_keys_are_case_sensitive(sql):
    query = "SELECT ini_value('[Mule]' || char(10) || 'Legs=4', ?, ?)"
    spellings = [("Mule", "Legs"), ("mule", "Legs"), ("Mule", "LEGS")]
    assert [sql.value(query, *names) for names in spellings] == ["4", None, None]


def test_names_that_differ_only_in_case_have_paths_that_differ_by_more(sql):
    doc = "[mule]\nlegs=1\n[Mule]\nlegs=2\nLegs=3\nLEGS=4\nLegs=5"
    paths = sql.column("SELECT path FROM ini_tree(?)", doc)
    assert len({path.lower() for path in paths}) == len(paths) == 7
    read_back = "SELECT ini_value(?1, path) FROM ini_tree(?1) WHERE kind = 'key'"
    assert sql.column(read_back, doc) == ["1", "2", "3", "4", "5"]


def test_each_spelling_of_a_name_is_found_by_that_spelling(sql, faults):
    doc = "[mule]\nlegs=1\n[Mule]\nlegs=2\nLegs=3"
    paths = ["mule/legs", "Mule/legs", "Mule/Legs", "mule/Legs"]
    assert [sql.value("SELECT ini_int(?, ?)", doc, path) for path in paths] == [1, 2, 3, None]
    assert faults(doc) == []


# ---- Encoding ----


def test_a_byte_order_mark_is_skipped_without_complaint(values, faults):
    doc = "[Mule]\nName=Ослик".encode("utf-8-sig")
    assert (values(doc), faults(doc)) == ({"Mule/Name": "Ослик"}, [])


def test_each_line_is_utf8_or_else_windows_1252(values, faults):
    doc = "[Mule]\nA=bête €\n".encode() + "B=bête €\n".encode("cp1252") + "C=bête €".encode()
    assert (list(values(doc).values()), faults(doc)) == (["bête €"] * 3, [])


def test_one_invalid_byte_even_in_a_comment_decides_for_its_whole_line(values):
    assert values("[Mule]\nName=é ;".encode() + b"\xe9") == {"Mule/Name": "Ã©"}


def test_a_byte_that_neither_encoding_has_is_replaced_and_reported(values, faults):
    doc = b"[Mule]\nName=a\x8db"
    assert values(doc) == {"Mule/Name": "a\ufffdb"}
    assert faults(doc) == [("warning", "undecodable-byte", 2)]


def test_a_message_quotes_a_windows_1252_line_readably(sql):
    assert "'bête'" in sql.value("SELECT message FROM ini_errors(?)", b"[Mule]\nb\xeate")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_gives_no_keys_and_an_error_that_names_it(sql, values, encoding):
    doc = "[Mule]\r\nLegs=4\r\n".encode(encoding)
    assert values(doc) == {}
    assert "UTF-16" in sql.value("SELECT message FROM ini_errors(?) WHERE severity = 'error'", doc)


def test_a_file_name_in_place_of_the_content_points_to_game_files(sql):
    with pytest.raises(sqlite3.Error, match="game_files"):
        sql.value("SELECT ini_value('INI/Rules.ini', 'Mule/Legs')")
