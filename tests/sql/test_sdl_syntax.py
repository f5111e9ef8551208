"""SDL's tokens, blocks, numbers and conditions, and paths into it."""

import json
import sqlite3

import pytest

# ---- Blocks and values ----


def test_the_smallest_block_is_a_name_in_braces(blocks, sdl_faults):
    assert blocks("{tame}") == [("tame", "")]
    assert sdl_faults("{tame}") == []


def test_a_value_is_a_number_or_a_name_and_a_name_with_spaces_is_quoted(blocks):
    doc = '{load 250} {coat grey} {call "old mule"}'
    assert blocks(doc) == [("load", "250"), ("coat", "grey"), ("call", "old mule")]


def test_several_values_are_joined_by_one_space_and_keep_their_quotes(blocks):
    assert blocks('{team ox\t\n mule  "grey mare"}') == [("team", 'ox mule "grey mare"')]


def test_a_quoted_name_is_one_value_among_several(sql):
    doc = '{team "grey mare" ox mule}'
    query = "SELECT sdl_value(?1, 'team=grey mare') NOT NULL, sdl_value(?1, 'team=grey')"
    assert sql.rows(query, doc) == [(1, None)]


def test_blocks_nest_and_their_names_can_be_quoted(sql):
    doc = '{farm\n\t{"big barn"\n\t\t{"stall" "s1"\n\t\t\t{"sign" "s1_sign"}\n}}}'
    assert sql.rows("SELECT kind, path, depth, line FROM sdl_tree(?)", doc) == [
        ("section", "farm", 1, 1),
        ("section", "farm/big barn", 2, 2),
        ("section", "farm/big barn/stall", 3, 3),
        ("key", "farm/big barn/stall/sign", 4, 4),
    ]
    assert sql.value("SELECT sdl_value(?, 'farm/big barn/stall')", doc) == "s1"


@pytest.mark.parametrize("gap", ["", " ", "\t", "\n", "\r\n", "\r", "=", " ==== "])
def test_white_space_beside_braces_and_quotes_is_optional_and_includes_equals_signs(blocks, gap):
    doc = gap.join(["{", "cart", "{", "wood", '"ash"', "}", "{", "old", "}", "}", ""])
    assert blocks(doc) == [("wood", "ash"), ("old", "")]


def test_a_word_runs_up_to_white_space_or_a_mark(blocks):
    assert blocks("{a b-c 5kg % /* x:2}") == [("a", "b-c 5kg % /* x:2")]


def test_values_can_follow_blocks(sql):
    assert (
        sql.value("SELECT sdl_value('{if wet {rest} else dry {plough}}', 'if')") == "wet else dry"
    )


def test_a_block_can_start_with_a_number_or_a_block_and_values_can_stand_outside(sql):
    tree = sql.column("SELECT path FROM sdl_tree(?)", '{20 7} {{inner}} "loose one"')
    assert tree == ["20", "", "/inner", "loose one"]


@pytest.mark.parametrize("doc", ["", " \r\n", ";SDL", b"\xef\xbb\xbf"])
def test_a_file_may_have_no_tokens(blocks, sdl_faults, doc):
    assert (blocks(doc), sdl_faults(doc)) == ([], [])


@pytest.mark.parametrize(
    ("doc", "line"), [("\n{cart {load 1}", 2), ("{load 1}\n\n}", 3), ("\n{load 1", 2)]
)
def test_a_missing_or_surplus_brace_is_an_error_and_the_rest_is_kept(blocks, sdl_faults, doc, line):
    assert sdl_faults(doc) == [("error", "syntax-error", line)]
    assert blocks(doc) == [("load", "1")]


def test_a_stray_closing_parenthesis_is_ignored(blocks, sdl_faults):
    assert blocks("{load 1)}") == [("load", "1")]
    assert sdl_faults("{load 1)}") == [("note", "stray-parenthesis", 1)]


def test_blocks_nest_1024_deep_and_no_further(blocks, sdl_faults):
    assert blocks("{a" * 1023 + "{load 1}" + "}" * 1023) == [("load", "1")]
    assert sdl_faults("{a" * 100_000) == [("error", "limit-exceeded", 1)]


# ---- Strings and encodings ----


@pytest.mark.parametrize("quotes", ["“”", "““", "””", '“"'])
def test_typographic_quotes_delimit_names_and_values_with_a_warning(blocks, sdl_faults, quotes):
    doc = "{<big cart> ox<grey mare>}".translate(str.maketrans("<>", quotes))
    assert blocks(doc) == [("big cart", 'ox "grey mare"')]
    assert sdl_faults(doc) == [("warning", "typographic-quotes", 1)]


@pytest.mark.parametrize("text", ["a “b” c", "a;b", "{a} (b) =", r"a\"b", r"\new\road\\", "сено"])
def test_a_string_holds_marks_and_backslashes_as_written(blocks, sdl_faults, text):
    doc = f'{{sign "{text}"}}'
    assert (blocks(doc), sdl_faults(doc)) == ([("sign", text)], [])


def test_a_string_must_end_on_its_line(blocks, sdl_faults):
    doc = '{sign "open\n}{load 1}'
    assert blocks(doc) == [("sign", "open"), ("load", "1")]
    assert sdl_faults(doc) == [("error", "syntax-error", 1)]


def test_files_are_utf_8_and_a_byte_order_mark_is_skipped(blocks, sdl_faults):
    doc = '{sign "blé"}'.encode("utf-8-sig")
    assert (blocks(doc), sdl_faults(doc)) == ([("sign", "blé")], [])


def test_bytes_that_are_not_utf_8_matter_only_outside_comments(blocks, sdl_faults):
    assert sdl_faults(b"; \xf1\xe5\xed\xee\n{load 1}") == []
    assert blocks(b'{sign "bl\xe9"}') == [("sign", "bl\ufffd")]
    assert [severity for severity, *_ in sdl_faults(b'{sign "bl\xe9"}')] == ["warning"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_file_in_utf_16_or_32_is_an_error(sdl_faults, encoding):
    assert sdl_faults("{load 1}".encode(encoding)) == [("error", "nul-byte", 1)]


# ---- Comments and disabled blocks ----


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_semicolon_drops_the_rest_of_its_line_blocks_included(sql, end):
    doc = end.join(['{cart ; its "load (', ";{load 9}", "{load 4};}", "}"])
    assert sql.rows("SELECT path, value FROM sdl_tree(?)", doc) == [
        ("cart", None),
        ("cart/load", "4"),
    ]


def test_there_is_no_other_form_of_comment(blocks):
    assert blocks("{a // b} {c /* d */}") == [("a", "// b"), ("c", "/* d */")]


@pytest.mark.parametrize(
    ("marker", "live"), [("##", 0), ("## ", 0), ("##+ ", 0), ("###- ", 0), ("#+ ", 1), ("#", 1)]
)
def test_two_hashes_disable_a_block_and_all_inside_it_but_keep_them(sql, marker, live):
    doc = f"{{{marker}cart {{axle {{load 4}}}}}} {{next}}"
    tree = sql.rows("SELECT name, live FROM sdl_tree(?)", doc)
    assert tree == [("cart", live), ("axle", live), ("load", live), ("next", 1)]
    assert sql.value("SELECT sdl_int(?, 'cart/axle/load')", doc) == (4 if live else None)


# ---- Paths ----

BARN = """{stall "ox" {hay 1} {size 9}}
          {stall "mule" {hay 2}}
          {Stall "OX" {hay 3}}
          {##stall "ox" {hay 4}}
          {tool fork} {tool rake} {"a=b" 5}"""


@pytest.mark.parametrize(
    ("path", "value"),
    [
        pytest.param("tool", "rake", id="the last of a name wins"),
        pytest.param("TOOL#1", "fork", id="a number picks one, without regard to case"),
        pytest.param("stall=mule/hay", "2", id="the first value picks a block"),
        pytest.param("stall=ox/hay", "3", id="the last enabled block of an identity wins"),
        pytest.param("stall=ox/size", "9", id="blocks of one identity merge"),
        pytest.param("*=mule/*", "2", id="a star is any name"),
        pytest.param("stall=goat/hay", None, id="no such identity"),
        pytest.param(r"a\=b", "5", id="an escaped equals sign"),
    ],
)
def test_what_a_path_picks(sql, path, value):
    assert sql.value("SELECT sdl_value(?, ?)", BARN, path) == value


def test_a_section_keeps_a_path_of_its_own_beside_a_childless_namesake(sql):
    query = "SELECT sdl_value(?1, path) FROM sdl_tree(?1)"
    assert sql.column(query, "{stall ox {hay 1}} {stall ox big}") == ["ox", "1", "ox big"]


def test_the_table_form_gives_every_enabled_match(sql):
    assert sql.rows("SELECT * FROM sdl_value(?, 'stall/hay')", BARN) == [
        ("stall=ox#1/hay", "1", 1),
        ("stall=mule/hay", "2", 2),
        ("Stall=OX/hay", "3", 3),
    ]


def test_json_has_a_sections_value_under_an_equals_sign_and_no_disabled_blocks(sql):
    text = sql.value("SELECT sdl_json('{cart big {load 4} {##old} {red}}')")
    assert json.loads(text) == {"cart": {"=": "big", "load": "4", "red": ""}}


def test_a_file_name_in_place_of_a_document_points_to_game_files(sql):
    with pytest.raises(sqlite3.Error, match="game_files"):
        sql.value("SELECT sdl_value('set/cart.set', 'load')")


# ---- Numbers ----


@pytest.mark.parametrize(
    ("written", "integer", "real"),
    [
        ("42", 42, 42),
        ("-7", -7, -7),
        ("+7", 7, 7),
        ("0x2A", 42, 42),
        ("8000000000", 8_000_000_000, 8e9),
        ("2.25", None, 2.25),
        ("3.", None, 3),
        ("3.0", None, 3),
        ("2e3", None, 2000),
        ('"0.5"', None, 0.5),
        ("6 9", 6, 6),
        *[(text, None, None) for text in [".25", "2.5f", "4kg", '"80%"', "ox", "-", ""]],
    ],
)
def test_a_number_is_the_whole_first_value_and_an_integer_has_no_point(sql, written, integer, real):
    query = "SELECT sdl_int(?1, 'n'), sdl_real(?1, 'n')"
    assert sql.rows(query, f"{{n {written}}}") == [(integer, real)]


@pytest.mark.parametrize(("doc", "flag"), [("{f}", 1), ("{f 1}", 1), ("{f 0}", 0), ("{g}", None)])
def test_a_key_with_no_value_is_a_flag_that_is_set(sql, doc, flag):
    assert sql.value("SELECT sdl_bool(?, 'f')", doc) == flag


# ---- Conditions ----

PACE = """{pace 8
              {if laden 3 {if ground "mud" 1.5}}
              {if tags "young" 12}}"""


@pytest.fixture
def choose(sql):
    return lambda doc, *facts: sql.value(
        f"SELECT sdl_choose(?, 'pace'{', ?' * len(facts)})", doc, *facts
    )


@pytest.mark.parametrize(
    ("facts", "pace"),
    [
        pytest.param([], "8", id="the block's own value is the default"),
        pytest.param(["laden"], "3", id="a condition that holds gives its value"),
        pytest.param(["laden", "ground mud"], "1.5", id="an inner condition refines it"),
        pytest.param(["laden", "ground road"], "3", id="unless its operand differs"),
        pytest.param(["ground mud"], "8", id="an inner condition needs the outer one"),
        pytest.param(["tags young"], "12", id="a later one counts if the earlier fails"),
        pytest.param(["tags young", "laden"], "3", id="the first that holds wins"),
        pytest.param([None, "tags grey young"], "12", id="a fact can list operands"),
    ],
)
def test_conditions_nest_and_are_tried_in_order(choose, facts, pace):
    assert choose(PACE, *facts) == pace


def test_a_conditions_value_is_optional(choose):
    doc = '{pace 8 {if laden {if ground "mud" 2}} {if young 12}}'
    assert choose(doc, "laden", "ground mud") == "2"
    assert choose(doc, "laden", "young") == "8"


def test_a_condition_with_no_value_and_nothing_inside_is_still_the_first_that_holds(choose):
    assert choose("{pace 8 {if laden} {if young 12}}", "laden", "young") == "8"


def test_a_condition_can_have_several_operands_and_tests(choose):
    doc = '{pace 8 {if tags "a" "b" and not laden 5}}'
    assert choose(doc, "tags b") == "5"
    assert choose(doc, "tags b", "laden") == choose(doc, "tags c") == "8"


def test_a_disabled_condition_is_not_tried(choose):
    assert choose("{pace 8 {##if laden 3}}", "laden") == "8"


def test_without_facts_the_value_of_a_block_with_conditions_is_its_default(sql):
    assert sql.value("SELECT sdl_int(?, 'pace')", PACE) == 8


def test_choosing_in_no_document_or_no_block_gives_null_and_needs_a_path(sql, choose):
    assert (choose(None, "laden"), choose("{load 1}", "laden")) == (None, None)
    with pytest.raises(sqlite3.Error, match="argument is missing"):
        sql.value("SELECT sdl_choose('{pace 1}')")
