"""The grammar of TDF, FBI and OTA files, and what the parser says about slips."""

import pytest

# ---- Sections, keys and values ----


def test_a_section_holds_pairs_and_sections_in_any_mix(values, faults):
    doc = "[Mule]\n{\n  legs=4;\n  [Pack]\n  {\n    kg=30;\n  }\n  ears=2;\n}\n"
    assert values(doc) == {"Mule/legs": "4", "Mule/Pack/kg": "30", "Mule/ears": "2"}
    assert faults(doc) == []


def test_white_space_and_blank_lines_mean_nothing(values):
    spread = "\n\n\t[Mule]\r\n\r\n {\n\n legs\t=\n4 ;\n\n}\n\n"
    assert values(spread) == values("[Mule]{legs=4;}") == {"Mule/legs": "4"}


def test_a_value_runs_to_the_next_semicolon_across_lines(values):
    assert values("[Sign]{text=keep\nout;}") == {"Sign/text": "keep\nout"}


def test_braces_brackets_and_equals_signs_in_a_value_are_text(values):
    assert values("[Sign]{text=}{ [2]=two;}") == {"Sign/text": "}{ [2]=two"}


@pytest.mark.parametrize("start", ['"stop', "stop\\"])
def test_no_quote_or_escape_puts_a_semicolon_in_a_value(values, start):
    assert values(f"text={start};go=1;") == {"text": start, "go": "1"}


def test_names_keys_and_values_are_trimmed_only_at_the_ends(values):
    doc = "[ \tOld  Mill\r\n]{ sail count\t= \r\n four \t big\n ;}"
    assert values(doc) == {"Old  Mill/sail count": "four \t big"}


def test_only_space_tab_and_line_breaks_are_trimmed(values):
    assert values(b"\fgap=\v1\xa0;") == {"\fgap": "\v1\xa0"}


def test_an_empty_value_differs_from_an_absent_key(sql):
    query = "SELECT tdf_value(?1, 'note'), tdf_value(?1, 'other')"
    assert sql.rows(query, "note= ;") == [("", None)]


def test_keys_and_section_names_ignore_case_and_values_keep_it(sql):
    assert sql.value("SELECT tdf_value('[Mule]{Coat=DarK;}', 'mULE/COAT')") == "DarK"


def test_only_ascii_letters_ignore_case(values):
    assert values("é=1; É=2;") == {"é": "1", "É": "2"}


def test_a_key_set_twice_keeps_the_last_value_whatever_its_case(values):
    assert values("[Mule]{legs=3; ears=2; LEGS=4;}") == {"Mule/ears": "2", "Mule/LEGS": "4"}


def test_sections_of_one_name_are_not_merged_and_the_first_is_found(sql, values):
    doc = "[Mule]{legs=4;} [MULE]{legs=5; ears=2;}"
    assert values(doc) == {"Mule/legs": "4", "MULE#2/legs": "5", "MULE#2/ears": "2"}
    query = "SELECT tdf_value(?1, 'mule/legs'), tdf_value(?1, 'mule/ears')"
    assert sql.rows(query, doc) == [("4", None)]


def test_a_key_and_a_section_may_share_a_name(values, faults):
    doc = "pack=1; [pack]{kg=30;}"
    assert (values(doc), faults(doc)) == ({"pack": "1", "pack/kg": "30"}, [])


def test_sections_nest_far_deeper_than_in_any_real_file(values):
    assert values("[n]{" * 50 + "k=1;" + "}" * 50) == {"n/" * 50 + "k": "1"}


def test_lists_are_plain_text_to_the_parser(values):
    assert values("tags=SLOW  LAND; seats=3,5;") == {"tags": "SLOW  LAND", "seats": "3,5"}


@pytest.mark.parametrize("doc", ["", b"", " \r\n", "// nothing yet", "/* nor here */"])
def test_an_empty_document_is_no_error(values, faults, doc):
    assert (values(doc), faults(doc)) == ({}, [])


# ---- Comments ----


def test_a_line_comment_ends_at_the_line_feed(values):
    assert values("legs=4; // ears=9; }\ntail=1;") == {"legs": "4", "tail": "1"}


def test_a_block_comment_spans_lines_which_still_count(sql):
    doc = "/* legs=3;\n[Old]{\n*/ legs=4;"
    assert sql.rows("SELECT path, value, line FROM tdf_tree(?)", doc) == [("legs", "4", 3)]


def test_comments_go_first_so_a_web_address_loses_its_semicolon(values):
    assert values("home=gopher://mill;\nlegs=4;") == {"home": "gopher:" + " " * 7 + "\nlegs=4"}


def test_each_byte_of_a_comment_becomes_a_space_even_a_line_break(values):
    assert values("size=4/*\n*/8;") == {"size": "4" + " " * 5 + "8"}


def test_block_comments_do_not_nest(values):
    assert values("/* one /* two */ legs=4;") == {"legs": "4"}


def test_a_comment_cannot_close_on_its_own_star(values):
    assert values("/*/ ears=2; */ legs=4;") == {"legs": "4"}


def test_one_kind_of_comment_does_not_start_inside_the_other(values):
    assert values("// /*\nlegs=4; /* // */ ears=2;") == {"legs": "4", "ears": "2"}


def test_an_unclosed_comment_blanks_all_but_the_last_byte(values, faults):
    doc = "[Mule]{legs=4;\n/* ears=2;}"
    assert values(doc) == {"Mule/legs": "4"}
    assert faults(doc) == [("warning", "unclosed-comment", 2)]


# ---- Slips that the game reads without complaint ----

SLIPS = {
    "a missing semicolon swallows the next pair": (
        "[Mule]{\nlegs=4\nears=2;}",
        {"Mule/legs": "4\nears=2"},
        ("value-runs-on", "a ';' is missing", "ears=2"),
    ),
    "a comment hides a semicolon": (
        "[Mule]{\nlegs=4//;\nears=2;}",
        {"Mule/legs": "4   \nears=2"},
        ("value-runs-on", "a comment hides", "ears=2"),
    ),
    "a missing last semicolon swallows the next section": (
        "[Mule]{\nlegs=4}[Hen]{eggs=6;}",
        {"Mule/legs": "4}[Hen]{eggs=6"},
        ("value-runs-on", "[Hen]"),
    ),
    "a doubled semicolon joins the next key": (
        "[Mule]{\nlegs=4;;ears=2;}",
        {"Mule/legs": "4", "Mule/;ears": "2"},
        ("key-runs-on", "does not see ears"),
    ),
    "a semicolon after a section swallows the next heading": (
        "[Mule]{legs=4;\n};[Hen]{eggs=6;}",
        {"Mule/legs": "4", ";[Hen]{eggs": "6"},
        ("key-runs-on", "[Hen]"),
    ),
    "an extra closing brace ends the file": (
        "[Mule]{legs=4;}\n}[Hen]{eggs=6;}",
        {"Mule/legs": "4"},
        ("stray-brace", "ignores the rest"),
    ),
    "a missing bracket makes one name of two headings": (
        "\n[Mule\n{}[Hen]{eggs=6;}",
        {"Mule\n{}[Hen/eggs": "6"},
        ("name-runs-on", "']' is missing"),
    ),
    "a lone carriage return does not end a comment": (
        "legs=4;\n// note\rears=2;\ntail=1;",
        {"legs": "4", "tail": "1"},
        ("carriage-return", "line feed"),
    ),
    "a later key overwrites an earlier one": (
        "\nlegs=3;\nlegs=4;",
        {"legs": "4"},
        ("key-overwritten", "line 3", "'4' and not '3'"),
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_reads_as_in_the_game_with_one_warning(sql, values, faults, slip):
    doc, expected, (code, *phrases) = SLIPS[slip]
    assert values(doc) == expected
    assert faults(doc) == [("warning", code, 2)]
    message = sql.value("SELECT message FROM tdf_errors(?)", doc)
    assert all(phrase in message for phrase in phrases), message
    assert "\n" not in message


def test_repeating_a_key_with_the_same_value_is_only_a_note(faults):
    assert faults("legs=4;\nlegs=4;") == [("note", "key-repeated", 1)]


@pytest.mark.parametrize("doc", ["text=two\nlines;", "sum=1+1=2;", "[Mule]{}}\n"])
def test_an_oddity_that_loses_nothing_gets_no_warning(faults, doc):
    assert faults(doc) == []


def test_faults_come_in_line_order(faults):
    assert [line for *_, line in faults("k=1;\nk=2;;j=3;\n/* end ")] == [1, 2, 3]


# ---- Faults that stop the game ----


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("[Hen {", "no ']'"),
        ("[Hen] eggs=6;", "no '{'"),
        ("[Hen]", "no '{'"),
        (";", "no '='"),
        ("eggs=6", "no ';'"),
        ("[Hen]{\n[Nest]{}\n", "no '}' closes [Hen]"),
    ],
)
def test_a_fatal_fault_names_its_line_and_keeps_what_came_before(
    sql, values, faults, rest, complaint
):
    doc = "[Mule]{legs=4;}\n" + rest
    assert values(doc) == {"Mule/legs": "4"}
    assert faults(doc) == [("error", "syntax-error", 2)]
    assert complaint in sql.value("SELECT message FROM tdf_errors(?)", doc)
