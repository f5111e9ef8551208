"""The macros, modes and arithmetic that an SDL document carries out by itself."""

import pytest


@pytest.fixture
def value(sql):
    """The value of the block called n."""
    return lambda doc: sql.value("SELECT sdl_value(?, 'n')", doc)


# ---- define ----


def test_a_definition_outputs_nothing_and_each_call_outputs_its_body(blocks):
    assert blocks('(define "shod" {shoes 4})') == []
    assert blocks('(define "shod" {shoes 4}) ("shod") {ox ("shod")}') == [("shoes", "4")] * 2


def test_a_body_can_be_empty(blocks, sdl_faults):
    doc = '(define "none") {ox ("none")}'
    assert (blocks(doc), sdl_faults(doc)) == ([("ox", "")], [])


def test_a_name_defined_in_typographic_quotes_is_called_in_straight_ones(value):
    assert value('(define “my ox/2”{n 1}) ("my ox/2")') == "1"


def test_a_body_can_call_other_macros(blocks):
    doc = '(define "dawn" {feed}) (define "dusk" {milk}) (define "day" ("dawn") ("dusk")) ("day")'
    assert blocks(doc) == [("feed", ""), ("milk", "")]


def test_a_body_can_yield_bare_values_or_half_a_block(value):
    assert value('(define "open" {n 1) (define "more" 2 3) ("open") ("more")}') == "1 2 3"


def test_parentheses_in_strings_and_comments_do_not_end_a_body(value):
    assert value('(define "m" ; a)\n {n ":)"}) ("m")') == ":)"


def test_inner_calls_bind_late_and_a_redefinition_replaces_silently(blocks, sdl_faults):
    doc = '(define "out" ("in")) (define "in" {n 1}) ("out") (define "in" {n 2}) ("out")'
    assert (blocks(doc), sdl_faults(doc)) == ([("n", "1"), ("n", "2")], [])


def test_a_macro_outlives_the_block_that_defines_it(value):
    assert value('{barn (define "m" {n 1})} ("m")') == "1"


def test_keywords_ignore_case(value):
    assert value('(DEFINE "m" {n 1}) (Mod mp ("m"))') == "1"


@pytest.mark.parametrize("doc", ['("m") (define "m" {n 1})', '(define "M" {n 1}) ("m")'])
def test_a_macro_is_known_only_from_its_definition_on_and_in_its_own_case(blocks, sdl_faults, doc):
    assert (blocks(doc), sdl_faults(doc)) == ([], [("warning", "undefined-macro", 1)])


def test_a_block_from_a_macro_has_the_line_of_the_call(sql):
    assert sql.column("SELECT line FROM sdl_tree(?)", '(define "m"\n{n})\n\n("m")') == [4]


@pytest.mark.parametrize(
    "fault", ['(import "x" {a})', "()", "(define)", '("m" a(1)', '(define "m"']
)
def test_an_unknown_or_unclosed_instruction_is_an_error(blocks, sdl_faults, fault):
    doc = "{n 1}\n" + fault
    assert (blocks(doc), sdl_faults(doc)) == ([("n", "1")], [("error", "syntax-error", 2)])


def test_a_document_by_itself_includes_nothing(blocks, sdl_faults):
    doc = '(include "x.inc") {n 1}'
    assert (blocks(doc), sdl_faults(doc)) == ([("n", "1")], [("note", "include-not-followed", 1)])


# ---- Ordinal arguments ----


def test_ordinal_arguments_count_from_zero_and_the_body_uses_them_in_any_order(blocks):
    doc = """(define "field" {crop oats {rows %1} {width %0} {seed %2}})
             ("field" args 12 5 900) ("field" args 60 2 900)"""
    assert blocks(doc) == [
        *[("rows", "5"), ("width", "12"), ("seed", "900")],
        *[("rows", "2"), ("width", "60"), ("seed", "900")],
    ]


@pytest.mark.parametrize(
    ("argument", "result"),
    [("ox", "ox z"), ("-1.5", "-1.5 z"), ('"a b"', '"a b" z'), ("(* 2 (+ 1 2))", "6 z")],
)
def test_an_ordinal_value_is_a_word_a_number_a_string_or_a_group(value, argument, result):
    assert value(f'(define "m" {{n %0 %1}}) ("m" args {argument} z)') == result


def test_an_ordinal_value_can_be_a_block(blocks):
    assert blocks('(define "m" %1 %0) ("m" args {a {b 1}} {c 2})') == [("c", "2"), ("b", "1")]


def test_an_ordinal_can_have_two_digits(value):
    assert value('(define "m" {n %10 %1}) ("m" args a b c d e f g h i j k)') == "k b"


def test_a_suffix_after_an_ordinal_is_deliberate(value, sdl_faults):
    doc = '(define "m" {n %0kg}) ("m" args 5)'
    assert (value(doc), sdl_faults(doc)) == ("5kg", [])


def test_args_must_be_lower_case_and_before_a_parenthesis_is_a_name(value):
    assert value('(define "m" {n %0}) ("m" ARGS 5)') == "%0"
    assert value('(define "m" {n %args}) ("m" args(5))') == "5"


# ---- Named arguments ----


def test_named_arguments_come_in_any_order(blocks):
    doc = """(define "field" {crop oats {rows %rows} {width %width}})
             ("field" rows(12) width(5)) ("field" width(2) rows(60))"""
    assert blocks(doc) == [("rows", "12"), ("width", "5"), ("rows", "60"), ("width", "2")]


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        pytest.param("v()", "", id="empty"),
        pytest.param("v(3 4)", "3 4", id="several values"),
        pytest.param('v("a b" ox:2 +0.5)', '"a b" ox:2 +0.5', id="raw text"),
        pytest.param("v(1) v(2)", "2", id="the last of a name wins"),
        pytest.param("v(1) V(2) unused(3)", "1", id="case counts and a spare one is harmless"),
        pytest.param("u(1) ; v(2)\n v(3)", "3", id="comments between arguments"),
    ],
)
def test_what_a_named_argument_holds(value, sdl_faults, arguments, result):
    doc = f'(define "m" {{n %v}}) ("m" {arguments})'
    assert (value(doc), sdl_faults(doc)) == (result, [])


def test_a_named_value_ends_at_the_first_closing_parenthesis(value):
    assert value('(define "m" {n "%v"}) ("m" v(a(b))') == "a(b"


def test_a_name_must_touch_its_parenthesis(value, sdl_faults):
    doc = '(define "m" {n %v}) ("m" v (1))'
    assert value(doc) == "%v"
    assert ("warning", "argument-ignored", 1) in sdl_faults(doc)


def test_placeholders_are_filled_inside_strings_words_and_block_names(blocks):
    assert blocks('(define "m" {%v "%v;x" big_%v}) ("m" v(ox))') == [("ox", '"ox;x" big_ox')]


def test_an_argument_reaches_an_inner_macro_only_by_being_passed_on(value):
    doc = '(define "in" {n %v}) (define "out" ("in" PASSED)) ("out" v(1))'
    assert value(doc.replace("PASSED", "v(%v)")) == "1"
    assert value(doc.replace("PASSED", "")) == "%v"


def test_an_unfilled_placeholder_stays_as_text_with_a_warning(sql, value, sdl_faults):
    doc = '(define "m" {n %v}) ("m")'
    assert (value(doc), sdl_faults(doc)) == ("%v", [("warning", "placeholder-unfilled", 1)])
    assert sql.value("SELECT sdl_real(?, 'n')", doc) is None


def test_a_percent_sign_is_also_ordinary_text(value, sdl_faults):
    doc = '(define "m" {n "%v%"}) ("m" v(80))'
    assert (value(doc), sdl_faults(doc)) == ("80%", [])


# ---- One name at the start of another ----

PEN = '(define "pen" {n %hmin %hmax})'


@pytest.mark.parametrize("arguments", ["h(1) hay(2)", "hay(2) h(1)"])
def test_within_one_call_the_longer_name_is_filled_first(value, sdl_faults, arguments):
    doc = f'(define "m" {{n %h %hay}}) ("m" {arguments})'
    assert (value(doc), sdl_faults(doc)) == ("1 2", [])


@pytest.mark.parametrize(
    "doc",
    [
        pytest.param(PEN + '("pen" h(6))', id="the longer argument is forgotten"),
        pytest.param(
            f'(define "out" {PEN} ("pen" hmin(1) hmax(2))) ("out" h(6))',
            id="the macro is defined inside the enclosing one",
        ),
        pytest.param(
            PEN + '(define "out" ("pen" hmin(1) hmax(2))) ("out" h(6))',
            id="the macro is defined elsewhere",
        ),
    ],
)
def test_a_shorter_name_captures_a_placeholder_and_leaves_a_suffix(value, sdl_faults, doc):
    assert value(doc) == "6min 6max"
    assert set(sdl_faults(doc)) == {("warning", "prefix-capture", 1)}


def test_an_inner_argument_beats_an_enclosing_one_of_the_same_name(value, sdl_faults):
    doc = PEN + '(define "out" ("pen" hmin(1) hmax(2))) ("out" h(6) hmin(7) hmax(8))'
    assert (value(doc), sdl_faults(doc)) == ("1 2", [])


def test_a_call_that_has_ended_captures_nothing(value):
    assert value(PEN + '(define "m") ("m" h(6)) ("pen" hmin(1) hmax(2))') == "1 2"


# ---- mod ----


@pytest.mark.parametrize(
    ("test", "result"),
    [
        *[(test, "2") for test in ["mp", '"mp"', 'not "coop"', "not_coop"]],
        *[(test, "1") for test in ["not_mp", 'not "mp"', '"coop"', '"MP"']],
    ],
)
def test_mod_keeps_or_drops_a_fragment_and_the_default_mode_is_multiplayer(value, test, result):
    assert value(f"{{n 1}} (mod {test} {{n (+ 1 1)}})") == result


def test_mod_can_choose_a_value(value):
    assert value("{n (mod mp 5) (mod not_mp 9)}") == "5"


def test_a_dropped_fragment_defines_and_includes_nothing(value, sdl_faults):
    doc = '(define "m" {n 1}) (mod coop (define "m" {n 2}) (include "x")) ("m")'
    assert (value(doc), sdl_faults(doc)) == ("1", [])


def test_one_mod_inside_another_is_an_error(sdl_faults):
    assert sdl_faults("(mod mp\n(mod mp {n}))") == [("error", "syntax-error", 2)]


# ---- Arithmetic ----


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("(+ 1 2 3.5)", 6.5),
        ("(- 10 4 -1)", 7),
        ("(* 1.5 4 2)", 12),
        ("(/ 90 4 5)", 4.5),
        ("(/ 1 3)", 1 / 3),
        ("(* 1e-4 1e-4)", 1e-4 * 1e-4),
        ("(* (+ 1 2) (- 9 (/ 8 2)))", 15),
        ("(/18 4)", 4.5),
        ('(* 2 ("half" args 7))', 7),
    ],
)
def test_arithmetic_folds_from_the_left_in_floating_point_and_nests(sql, written, result):
    doc = f'(define "half" (/%0 2)) {{n {written}}}'
    assert sql.value("SELECT sdl_real(?, 'n')", doc) == pytest.approx(result, rel=1e-12)


@pytest.mark.parametrize("written", ["(/ 1 0)", "(+ 1 ox)", "(* 1e200 1e200)", "(+ 1 (/ 1 0))"])
def test_arithmetic_with_no_finite_result_is_null_with_a_warning(sql, sdl_faults, written):
    doc = f"{{n {written}}}"
    assert sql.value("SELECT sdl_real(?, 'n')", doc) is None
    assert sdl_faults(doc) == [("warning", "bad-arithmetic", 1)]


# ---- Limits ----


def test_a_macro_that_leads_back_to_itself_is_skipped_there(blocks, sdl_faults):
    doc = '(define "a" {a} ("b")) (define "b" {b} ("a")) ("a") {c}'
    assert blocks(doc) == [("a", ""), ("b", ""), ("c", "")]
    assert sdl_faults(doc) == [("error", "cycle", 1)]


def test_calls_nest_64_deep_and_no_further(value, sdl_faults):
    chain = '(define "1" {n 1})' + "".join(f'(define "{i + 1}" ("{i}"))' for i in range(1, 70))
    assert value(chain + '("64")') == "1"
    assert sdl_faults(chain + '("65")') == [("error", "limit-exceeded", 1)]


@pytest.mark.parametrize(
    "doc",
    [
        pytest.param('(define "m" ("m" args 1)) ("m" args 1)', id="a cycle with arguments"),
        pytest.param('(define "m" ("m" v(%v%v))) ("m" v(hay))', id="an argument that doubles"),
        pytest.param('(define "m") ("m" args' + " 1" * 1000 + ")", id="too many arguments"),
        pytest.param("{n" + "(+ 1 " * 100_000, id="arithmetic that nests too deep"),
    ],
)
def test_a_runaway_is_refused(sdl_faults, doc):
    assert sdl_faults(doc) == [("error", "limit-exceeded", 1)]
