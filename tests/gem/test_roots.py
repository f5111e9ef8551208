"""Which files are assembled as roots, and which wait for --all."""

import pytest

from support import run, write_files
from support.gem import army, file

ARMY = army("oak")


def keys(db, path):
    return db.rows("SELECT key, value FROM keys WHERE file = ? AND live ORDER BY 1", path)


def is_loaded(db, path):
    return db.value("SELECT loaded FROM files WHERE file = ?", path)


def test_a_root_holds_what_it_includes_and_the_fragment_has_no_keys_of_its_own(load):
    db = load(
        file("set/weather.set", '(define "wet" {rain 3})', '{sky (include "clouds.set")}')
        | file("set/clouds.set", '("wet") {cover (* 4 5)}')
    )
    assert db.rows("SELECT file, path, number FROM keys ORDER BY 2") == [
        ("set/weather.set", "sky/cover", 20),
        ("set/weather.set", "sky/rain", 3),
    ]
    assert is_loaded(db, "set/clouds.set")
    assert db.rows("SELECT code FROM diagnostics") == []


@pytest.mark.parametrize("extension", ["inc", "ext", "presets", "defines", "accuracy", "template"])
def test_a_fragment_that_nothing_includes_is_kept_but_unread(load, extension):
    path = f"set/spare.{extension}"
    db = load(ARMY | file(path, "{wind 2}"))
    assert keys(db, path) == []
    assert db.rows("SELECT loaded, data FROM files WHERE file = ?", path) == [(0, b"{wind 2}\n")]
    assert "fragment" in db.value("SELECT reason FROM files WHERE file = ?", path)


def test_an_include_in_a_comment_leaves_its_target_a_root(load):
    db = load(file("set/a.set", '{x 1} ; (include "b.set")') | file("set/b.set", "{y 2}"))
    assert keys(db, "set/b.set") == [("y", "2")]


def test_a_semicolon_in_a_string_does_not_hide_an_include(load):
    db = load(file("set/a.set", '{x "a;b"} (include "b.set")') | file("set/b.set", "{y 2}"))
    assert db.column("SELECT file FROM keys WHERE key = 'y'") == ["set/a.set"]


def test_a_file_included_only_in_another_mode_is_still_a_fragment(load):
    files = file("set/a.set", '{x 1} (mod "coop" (include "b.set"))') | file("set/b.set", "{y 2}")
    query = "SELECT file FROM keys WHERE key = 'y'"
    assert load(files).column(query) == []
    assert load(files, options=["--mode", "coop"]).column(query) == ["set/a.set"]


def test_roots_share_no_macros(load):
    db = load(file("set/a.set", '(define "wet" {rain 3})') | file("set/b.set", '{x 1} ("wet")'))
    assert keys(db, "set/b.set") == [("x", "1")]
    assert db.diagnostics("undefined-macro") == [("set/b.set", 1)]


def test_files_that_only_include_each_other_are_reported(load):
    db = load(file("set/a.set", '(include "b.set")') | file("set/b.set", '(include "a.set")'))
    assert db.diagnostics("cycle", "severity") == [("error",)]


@pytest.mark.parametrize(
    "path", ["map/multi/ford/duel.mi", "map/single/raid/0.mi", "set/interaction_entity/door.set"]
)
def test_missions_and_scripts_are_stored_but_assembled_only_with_all(load, path):
    files = ARMY | file(path, '{mission (include "/set/fog.inc")}') | file("set/fog.inc", "{fog 5}")
    plain = load(files)
    assert keys(plain, path) == []
    assert b"fog.inc" in plain.value("SELECT data FROM files WHERE file = ?", path)
    assert is_loaded(plain, path)
    assert keys(load(files, options=["--all"]), path) == [("fog", "5")]


def test_an_import_with_all_is_not_the_same_content_as_one_without(tmp_path):
    source = write_files(tmp_path / "mod", ARMY | file("map/single/raid/0.mi", "{mission {fog 5}}"))
    run("import", tmp_path / "a.db", source)
    assert "--replace" in run("import", tmp_path / "a.db", source, "--all", status=2).stderr
