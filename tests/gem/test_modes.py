"""A mode that no file tests is probably a slip, and is reported."""

import sqlite3

import pytest

from support import run, write_files

SPOON = "set/stuff/spoon.item"
FILES = {
    SPOON: '{item {mass 1} (mod "mp" {mass 2}) (mod not "wet" {mass 3})}',
    "set/unused.inc": '(define "m" (MOD not_Windy {a})) ; (mod "remark")\n{b "(mod quoted)"}',
    "map/multi/pond/0.mi": '{mission (mod "night" {dark})}',
}
TESTED = "the files test Windy, mp, night, wet"


def warnings(load, *modes, files=FILES):
    database = load(files, options=[f"--mode={mode}" for mode in modes])
    return database.diagnostics("mode-not-tested", "severity, message")


@pytest.mark.parametrize("mode", ["mp", "sp", "wet", "Windy", "night"])
def test_a_mode_that_any_file_tests_is_not_reported(load, mode):
    assert warnings(load, mode) == []


@pytest.mark.parametrize(
    ("mode", "advice"),
    [("MP", "write mp"), ("windy", "write Windy"), ("remark", TESTED), ("quoted", TESTED)],
)
def test_another_is_named_with_what_was_probably_meant(load, mode, advice):
    ((severity, message),) = warnings(load, "mp", mode)
    assert severity == "warning" and f"'{mode}'" in message and message.endswith(advice)


def test_the_two_standard_modes_need_no_test(load):
    files = {SPOON: "{item {mass 1}}"}
    assert warnings(load, "mp", "sp", files=files) == []
    assert "no mode at all" in warnings(load, "wet", files=files)[0][1]


def test_a_name_that_a_macro_fills_in_is_tested(load):
    files = {SPOON: '(define "m" (mod "dl_%0" {mass 2})) {item ("m" args hard)}'}
    assert warnings(load, "dl_hard", files=files) == []


def test_cat_reports_it_too_and_goes_by_all_the_files(tmp_path):
    command = ("cat", "--assemble", SPOON, write_files(tmp_path, FILES))
    assert run(*command, "--mode=night").stderr == ""
    assert "'nihgt'" in run(*command, "--mode=nihgt").stderr


def test_sdl_assemble_refuses_it(sql, tmp_path):
    query = f"SELECT sdl_int(sdl_assemble(?, '{SPOON}', ?), 'item/mass')"
    source = str(write_files(tmp_path, FILES))
    assert sql.value(query, source, "mp wet night") == 2
    with pytest.raises(sqlite3.Error, match="'MP'.*write mp"):
        sql.value(query, source, "MP wet")
