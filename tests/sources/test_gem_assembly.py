"""Assembling SDL from several files: includes, supplements, presets and modes."""

import json
import sqlite3

import pytest

from support import run, write_files

ROOT = "set/farm/barn.set"


@pytest.fixture
def assemble(sql, folder):
    """The text of a file in stacked sources, each a {path: content}, on one line."""

    def assemble(*sources, path=ROOT, modes="mp"):
        paths = json.dumps([str(folder(files)) for files in sources])
        return " ".join(sql.value("SELECT sdl_assemble(?, ?, ?)", paths, path, modes).split())

    return assemble


def values(database, file=ROOT):
    return database.rows("SELECT key, value FROM keys WHERE file = ?", file)


# ---- Printing ----


def test_the_assembled_file_is_printed_indented_and_without_comments(sql, folder):
    source = folder(
        {ROOT: '{barn "a b" (include "x.inc") {##old {n}}} ; end', "set/farm/x.inc": "{n 1}"}
    )
    text = '{barn "a b"\n\t{n 1}\n\t{##old\n\t\t{n}\n\t}\n}\n'
    assert run("cat", ROOT, source, "--assemble").stdout == text
    assert sql.value("SELECT sdl_assemble(?, '/SET/Farm/barn.set')", str(source)) == text


def test_assembling_a_file_that_is_not_there_is_an_error(assemble):
    with pytest.raises(sqlite3.Error, match="no file set/other"):
        assemble({ROOT: ""}, path="set/other")


@pytest.mark.parametrize("arguments", ["NULL, 'a'", "'a', NULL", "'a', 'a', NULL"])
def test_a_null_argument_gives_null(sql, arguments):
    assert sql.value(f"SELECT sdl_assemble({arguments})") is None


@pytest.mark.parametrize("extension", ["def", "ext", "set", "inc", "info", "mi", "dl", "SET"])
def test_every_extension_has_the_same_syntax(assemble, extension):
    path = f"set/a.{extension}"
    assert assemble({path: '(define "m" {n 1}) ("m")'}, path=path) == "{n 1}"


def test_files_of_one_name_in_different_folders_are_different_files(load):
    database = load({"set/a/ox.set": "{n 1}", "set/b/ox.set": "{n 2}"})
    assert values(database, "set/a/ox.set") == [("n", "1")]
    assert values(database, "set/b/ox.set") == [("n", "2")]


def test_a_file_in_the_wrong_folder_is_not_read_as_what_it_holds(load):
    army = "{army {id 1}}"
    database = load({"set/multiplayer/armies/red.set": army, "set/farm/blue.set": army})
    assert database.column("SELECT side FROM sides") == ["red"]


# ---- Modes ----

MODES = {ROOT: '(mod mp {a}) (mod not_mp {b}) (mod "gametype:fair" {c})'}


@pytest.mark.parametrize(
    ("modes", "text"),
    [
        ("mp", "{a}"),
        ("sp", "{b}"),
        ("", "{b}"),
        ("mp, gametype:fair", "{a} {c}"),
        ('["gametype:fair"]', "{b} {c}"),
    ],
)
def test_any_number_of_modes_can_be_on(assemble, modes, text):
    assert assemble(MODES, modes=modes) == text


def test_the_command_takes_modes_and_defaults_to_multiplayer(folder):
    command = ["cat", ROOT, folder(MODES), "--assemble"]
    assert run(*command).stdout.split() == ["{a}"]
    assert run(*command, "--mode", "sp", "--mode", "gametype:fair").stdout.split() == ["{b}", "{c}"]


# ---- include ----


def test_an_include_inserts_the_file_at_its_place_each_time(assemble):
    files = {ROOT: '(include "x.inc") {a (include "x.inc") 2}', "set/farm/x.inc": "1"}
    assert assemble(files) == "1 {a 1 2}"


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("x.inc", "set/farm/x.inc"),
        ("X.Inc", "set/farm/x.inc"),
        ("loft/x.def", "set/farm/loft/x.def"),
        ("../x", "set/x"),
        ("/properties/x.ext", "properties/x.ext"),
        (r"\set\new\tools.inc", "set/new/tools.inc"),
    ],
)
def test_an_include_starts_from_its_folder_or_with_a_slash_from_the_root(assemble, written, path):
    assert assemble({ROOT: f'(include "{written}")', path: "{n 1}"}) == "{n 1}"


@pytest.mark.parametrize("written", ["x", "*.inc", "y.inc", "set/y.inc"])
def test_there_is_no_default_extension_wildcard_or_search_path(load, written):
    files = {ROOT: f'(include "{written}")', "set/farm/x.inc": "{n}", "set/y.inc": "{n}"}
    database = load(files)
    assert (values(database), database.diagnostics("include-missing")) == ([], [(ROOT, 1)])


def test_a_nested_include_starts_from_the_included_file(assemble):
    files = {"set/a.inc": '(include "b.inc")', "set/b.inc": "{near}", "set/farm/b.inc": "{far}"}
    assert assemble({ROOT: '(include "../a.inc")', **files}) == "{near}"


def test_an_include_in_a_macro_starts_from_the_file_of_the_call(assemble):
    files = {"set/a.inc": '(define "m" (include "b"))', "set/b": "{far}", "set/farm/b": "{near}"}
    assert assemble({ROOT: '(include "../a.inc") ("m")', **files}) == "{near}"


def test_an_include_takes_arguments_like_a_macro(assemble):
    root = '(include "x.inc" v(1)) (include "x.inc" args 2) (include "x.inc")'
    assert assemble({ROOT: root, "set/farm/x.inc": "{n %v %0}"}) == "{n 1 %0} {n %v 2} {n %v %0}"


def test_an_includes_argument_captures_longer_placeholders_in_the_file(load):
    pen = '(define "pen" {n %hmin %hmax}) ("pen" hmin(1) hmax(2))'
    database = load({ROOT: '(include "x.inc" h(6))', "set/farm/x.inc": pen})
    assert values(database) == [("n", "6min 6max")]
    assert database.diagnostics("prefix-capture") == [("set/farm/x.inc", 1)]


def test_a_named_value_can_hold_an_odd_quote_in_an_included_file_too(assemble):
    part = '(define "m" {n "%v\n}) ("m" v(wide")) {next}'
    assert assemble({ROOT: part}) == '{n "wide"} {next}'
    assert assemble({ROOT: '(include "x.inc")', "set/farm/x.inc": part}) == '{n "wide"} {next}'


def test_a_nul_byte_is_an_error_in_an_included_file_too(load):
    database = load({ROOT: '(include "x.inc")', "set/farm/x.inc": "{n 1}\0{n 2}"})
    assert database.diagnostics("nul-byte") == [("set/farm/x.inc", 1)]


def test_braces_need_balance_only_in_the_assembled_file(load):
    database = load({ROOT: '(include "x.inc") {n 1}}', "set/farm/x.inc": "{barn"})
    assert database.column("SELECT path FROM keys") == ["barn/n"]
    assert database.diagnostics("syntax-error") == []


def test_a_root_shares_macros_with_what_it_includes_but_not_with_another_root(load):
    files = {"set/farm/x.inc": '("m")', "set/farm/shed.set": '(include "x.inc")'}
    database = load({ROOT: '(define "m" {n 1}) (include "x.inc")', **files})
    assert database.rows("SELECT file, key FROM keys") == [(ROOT, "n")]
    assert database.diagnostics("undefined-macro") == [("set/farm/x.inc", 1)]


def test_a_file_that_another_includes_is_no_root_whatever_its_extension(load):
    database = load({ROOT: '(include "part.set")', "set/farm/part.set": "{n 1}"})
    assert database.column("SELECT file FROM keys") == [ROOT]


def test_an_include_reads_the_copy_that_wins(assemble):
    base = {ROOT: '(include "x.inc")', "set/farm/x.inc": "{n 1}"}
    assert assemble(base, {"set/farm/x.inc": "{n 2}"}) == "{n 2}"


@pytest.mark.parametrize(
    "written",
    ["../../../x.inc", "/../x.inc", r"..\..\..\x.inc", "//x.inc", "!x.inc", "@x.inc", "{}/x.inc"],
)
def test_an_include_never_leaves_the_games_resources(folder, written):
    source = folder({"x.inc": "{outside}", "resource/x.inc": "{root}", f"resource/{ROOT}": ""})
    (source / "resource" / ROOT).write_text(f'(include "{written.format(source)}") {{n}}')
    done = run("cat", ROOT, source, "--assemble")
    assert done.stdout == "{n}\n"
    assert ("there is no" if "{}" in written else "outside the game") in done.stderr


@pytest.mark.parametrize(
    ("code", "instruction"), [("include-missing", '(include "/x")'), ("undefined-macro", '("m")')]
)
def test_what_is_missing_is_reported_once_for_each_line_with_a_hint(load, code, instruction):
    database = load({ROOT: instruction * 2 + "{n 1}", "set/shed.set": f"\n{instruction}"})
    assert sorted(database.diagnostics(code)) == sorted([(ROOT, 1), ("set/shed.set", 2)])
    ((message,),) = set(database.diagnostics(code, "message"))
    assert message.endswith("give the base game as the first source")
    assert values(database) == [("n", "1")]


def test_two_missing_macros_on_one_line_are_both_reported(load):
    assert len(load({ROOT: '("m") ("n") {n 1}'}).diagnostics("undefined-macro")) == 2


def test_cat_names_a_missing_macro_once_and_counts_its_other_lines(tmp_path):
    source = write_files(tmp_path, {f"resource/{ROOT}": '("m")\n' * 3 + '("n")\n{n 1}'})
    said = run("cat", ROOT, source, "--assemble").stderr
    assert (said.count('"m"'), said.count('"n"'), said.count("(and on")) == (1, 1, 1)
    assert "(and on 2 more lines)" in said


@pytest.mark.parametrize("others", [0, 20])
def test_the_latest_definition_counts_whether_or_not_its_file_has_only_macros(load, others):
    files = {f"set/other{n}.inc": f'(define "other{n}")' for n in range(others)}
    files |= {
        "set/one.inc": '(define "m" {n 0}) (define "m" {n 1})',
        "set/two.inc": '(define "m" {n 2})',
    }
    steps = ['(include "/set/one.inc")', '(define "m" {n 3})', '(include "/set/two.inc")']
    text = "".join(f'(include "/set/other{n}.inc")' for n in range(others))
    text += "".join(f'{step} ("m")\n' for step in [*steps, steps[0]])
    assert [value for _, value in values(load(files | {ROOT: text}))] == ["1", "3", "2", "1"]


# ---- Supplements ----


def test_a_later_packages_file_replaces_the_whole_of_an_earlier_one(assemble):
    assert assemble({ROOT: "{a 1} {b 1}"}, {ROOT: "{a 2}"}) == "{a 2}"


def test_a_name_with_a_plus_is_read_after_its_base_and_shares_its_macros(assemble):
    base = {ROOT: '(define "m" {b 2}) {a 1}'}
    assert assemble(base, {"set/farm/Barn+.set": '("m")'}) == "{a 1} {b 2}"


def test_an_included_file_has_its_supplements_too(assemble):
    base = {ROOT: '(include "x.inc") ("m")', "set/farm/x.inc": '(define "m" {n 1})'}
    assert assemble(base, {"set/farm/x+.inc": '(define "m" {n 2})'}) == "{n 2}"


def test_supplements_stack_in_package_order_until_the_base_is_replaced(assemble):
    sources = [{ROOT: "{a}"}, {"set/farm/barn+.set": "{b}"}, {"set/farm/barn+.set": "{c}"}]
    assert assemble(*sources) == "{a} {b} {c}"
    assert assemble(*sources[:2], {ROOT: "{new}"}, sources[2]) == "{new} {c}"


def test_only_the_winning_copy_of_a_supplement_in_each_package_counts(assemble, zipped):
    plus = "set/farm/barn+.set"
    twice = {"resource/a.pak": zipped({plus: "{lost}"}), f"resource/{plus}": "{b}"}
    assert assemble({ROOT: "{a}"}, twice) == "{a} {b}"
    assert assemble({ROOT: "{a}"}, twice, {plus: "{c}"}) == "{a} {b} {c}"


def test_a_supplement_without_a_base_is_read_in_its_place_with_a_warning(load, assemble):
    mod = {"set/farm/barn+.set": "{b}"}
    assert assemble(mod) == "{b}"
    assert load(mod).diagnostics("supplement-without-base", "file") == [("set/farm/barn+.set",)]


# ---- Presets ----


@pytest.mark.parametrize("name", [".presets", ".defines"])
@pytest.mark.parametrize(
    ("path", "text"),
    [("set/stuff/tool/fork", "{n 1}"), ("set/stuff/tool/old/fork", ""), ("set/farm/fork", "")],
)
def test_an_item_first_reads_the_presets_of_its_own_folder(assemble, name, path, text):
    presets = {f"set/{place}/{name}": '(define "m" {n 1})' for place in ("stuff/tool", "farm")}
    assert assemble({path: '("m")', **presets}, path=path) == text


# ---- Cycles and runaways ----


def test_a_cycle_of_includes_is_reported_and_the_rest_is_read(load):
    files = {"set/farm/x.inc": '{x 1} (include "y.inc")', "set/farm/y.inc": '\n(include "x.inc")'}
    database = load({ROOT: '(include "x.inc") {n 2}', **files})
    assert values(database) == [("x", "1"), ("n", "2")]
    assert database.diagnostics("cycle") == [("set/farm/y.inc", 2)]


def test_roots_that_include_each_other_are_reported(load):
    database = load({ROOT: '(include "shed.set")', "set/farm/shed.set": '(include "barn.set")'})
    assert database.diagnostics("cycle") != []


def test_a_supplement_that_includes_its_own_base_is_a_cycle(load):
    database = load({ROOT: "{n 1}"}, {"set/farm/barn+.set": '(include "barn.set")'})
    assert database.diagnostics("cycle") == [("set/farm/barn+.set", 1)]


@pytest.mark.parametrize("body", ["{n 1}", "1", ""], ids=["blocks", "values", "no output"])
def test_a_macro_that_doubles_60_times_is_refused_and_the_rest_imports(load, folder, body):
    doublings = "".join(f'(define "{i + 1}" ("{i}") ("{i}"))' for i in range(60))
    doc = f'(define "0" {body}) {doublings}\n{{barn ("60")}}'
    source = folder({ROOT: doc, "set/shed.set": "{n 2}"})
    database = load(source)
    assert database.diagnostics("limit-exceeded") == [(ROOT, 2)]
    assert database.rows("SELECT file, value FROM keys") == [("set/shed.set", "2")]
    assert "runs away" in run("cat", ROOT, source, "--assemble", status=2).stderr
