"""query and cat."""

import json

import pytest

from support import SAMPLES, run, write_files


def query(target, sql, *options):
    rows = json.loads(run("query", target, sql, "--format", "json", *options).stdout)
    return [tuple(row.values()) for row in rows]


def test_query_has_the_functions_at_hand(db):
    sql = "SELECT tdf_int(data, 'UNITINFO/MaxDamage') FROM files WHERE file = 'units/gnpea.fbi'"
    assert query(db, sql) == [(240,)]


def test_query_runs_each_statement_and_takes_a_leading_comment(db):
    done = run("query", db, "-- two of them\nSELECT 1 AS a; SELECT 2 AS b;", "--format", "csv")
    assert done.stdout == "a\n1\nb\n2\n"


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("SELECT girth FROM units", "no such column: girth"),
        ("SELEC 1", "syntax error"),
        ("DELETE FROM diagnostic", "only reads"),
        ("DROP VIEW units", "only reads"),
    ],
)
def test_bad_or_writing_sql_fails_and_changes_nothing(sql, complaint, db):
    before = db.read_bytes()
    done = run("query", db, sql, status=2)
    assert complaint in done.stderr
    assert done.stdout == ""
    assert db.read_bytes() == before


def test_a_source_in_place_of_a_database_is_imported_in_memory(patch, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    sql = "SELECT install, unit FROM units ORDER BY unit"
    assert query(patch, sql) == [("patch", "MODIG"), ("patch", "MOSHREW")]
    assert query(patch / "units/modig.fbi", sql, "--as", "lone") == [("lone", "MODIG")]
    assert sorted(tmp_path.rglob("*")) == before


def test_bases_lie_beneath_the_source_in_their_order(sample, patch, tmp_path):
    top = write_files(tmp_path / "top", {"features/pond.tdf": "[pond] { blocking=1; }"})
    sql = "SELECT install, cost, dps FROM units WHERE unit = 'MODIG'"
    claw = 22 / 0.5
    assert query(patch, sql, "--base", sample) == [("patch", 85, claw)]
    assert query(top, sql, "--base", sample, "--base", patch) == [("top", 85, claw)]
    assert query(top, sql, "--base", patch, "--base", sample) == [("top", 60, claw)]


def test_list_takes_a_source_too(sample, patch):
    (row,) = json.loads(run("list", patch, "--base", sample, "--format", "json").stdout)
    assert (row["install"], row["units"]) == ("patch", 13)


def test_a_database_takes_no_base(sample, db):
    assert "only to a source" in run("query", db, "SELECT 1", "--base", sample, status=2).stderr


@pytest.mark.parametrize("path", ["units/modig.fbi", "UNITS\\MoDig.FBI"])
def test_cat_prints_the_copy_in_the_later_source(path, sample, patch):
    for first, last in ((sample, patch), (patch, sample)):
        printed = run("cat", path, first, last, text=False).stdout
        assert printed == (last / "units/modig.fbi").read_bytes()


def test_cat_gives_a_pipe_the_exact_bytes_of_any_file(sample, tmp_path):
    every_byte = bytes(range(256))
    mod = write_files(tmp_path / "mod", {"sounds/squeak.wav": every_byte})
    assert run("cat", "sounds/squeak.wav", sample, mod, text=False).stdout == every_byte


@pytest.mark.parametrize(("options", "cost"), [([], 160), (["--mode", "sp"], 110)])
def test_cat_assembles_only_when_asked(options, cost, sql):
    command = ("cat", "set/multiplayer/units/common.set", SAMPLES / "gem", *options)
    assert "(include" in run(*command).stdout
    assembled = run(*command, "--assemble").stdout
    assert "(include" not in assembled
    assert sql.value("SELECT sdl_int(?, 'units/skater/cost')", assembled) == cost


def test_cat_assembles_no_other_game(sample):
    assert "Gem RTS" in run("cat", "units/gnpea.fbi", sample, "--assemble", status=2).stderr


def test_cat_suggests_the_path_of_a_bare_name(sample):
    done = run("cat", "gnpea.fbi", sample, status=2)
    assert "did you mean units/gnpea.fbi?" in done.stderr
    assert done.stdout == ""


def test_cat_names_a_missing_file_or_source(sample, tmp_path):
    assert "no file units/fox.fbi" in run("cat", "units/fox.fbi", sample, status=2).stderr
    assert "absent" in run("cat", "units/gnpea.fbi", tmp_path / "absent", status=2).stderr
