"""game_files as an SQL table. The tests of sources cover which file wins."""

import json
import sqlite3

import pytest

from support import hpi, write_files

PACKED = {"Units/Mule.FBI": b"[UNITINFO]{Name=Mul\xe9;}", "Units/Hen.FBI": b"old", "empty.txt": b""}


@pytest.fixture
def farm(tmp_path):
    files = {"farm.hpi": hpi.archive(PACKED), "units/hen.fbi": "new", "sounds/bray.wav": b"\0\xff"}
    return str(write_files(tmp_path / "farm", files))


def test_each_winning_file_of_any_kind_is_a_row_with_its_exact_bytes(sql, farm):
    assert sql.rows("SELECT * FROM game_files(?) WHERE file != 'FARM.HPI' ORDER BY file", farm) == [
        ("empty.txt", "farm.hpi", 0, b""),
        ("sounds/bray.wav", "farm", 2, b"\0\xff"),
        ("units/hen.fbi", "farm", 3, b"new"),
        ("Units/Mule.FBI", "farm.hpi", 22, PACKED["Units/Mule.FBI"]),
    ]


@pytest.mark.parametrize(
    ("glob", "files"),
    [
        ("units/*.fbi", ["units/hen.fbi", "Units/Mule.FBI"]),
        ("UNITS\\H??.FBI", ["units/hen.fbi"]),
        ("units/[k-n]*", ["Units/Mule.FBI"]),
        ("*.wav", ["sounds/bray.wav"]),
        ("units", []),
        ("", []),
        (None, []),
    ],
)
def test_a_glob_matches_whole_paths_without_case(sql, farm, glob, files):
    assert sql.column("SELECT file FROM game_files(?, ?) ORDER BY file", farm, glob) == files


def test_the_data_feeds_the_tdf_functions(sql, farm):
    query = "SELECT tdf_value(data, 'unitinfo/name') FROM game_files(?, '*mule*')"
    assert sql.value(query, farm) == "Mulé"


def test_a_json_array_stacks_sources(sql, farm, tmp_path):
    mod = str(write_files(tmp_path / "mod", {"units/hen.fbi": "modded"}))
    query = "SELECT data FROM game_files(?, 'units/hen.fbi')"
    assert sql.value(query, json.dumps([farm, mod])) == b"modded"
    assert sql.value(query, json.dumps([mod, farm])) == b"new"


def test_a_folder_whose_name_starts_with_a_bracket_is_one_source(sql, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"[beta] mod/note.txt": ""}))
    assert sql.column("SELECT file FROM game_files('[beta] mod')") == ["note.txt"]


def test_the_glob_may_change_on_every_row(sql, farm):
    query = """SELECT count(file) FROM json_each('["*.fbi", "*.ota", "*.wav"]') g
               LEFT JOIN game_files(?, g.value) GROUP BY g.key"""
    assert sql.column(query, farm) == [2, 0, 1]


def test_or_in_the_where_clause_keeps_the_glob(sql, farm):
    query = "SELECT file FROM game_files(?, 'units/*') WHERE bytes = 2 OR bytes > 3"
    assert sql.column(query, farm) == ["Units/Mule.FBI"]


def test_a_null_source_gives_no_rows(sql):
    assert sql.rows("SELECT * FROM game_files(NULL)") == []


@pytest.mark.parametrize(
    ("source", "message"),
    [("absent", "cannot read absent"), ('[".", "absent"]', "read absent"), ("[]", "no source")],
)
def test_a_source_that_is_not_there_is_an_error(sql, tmp_path, monkeypatch, source, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(sqlite3.Error, match=message):
        sql.rows("SELECT * FROM game_files(?)", source)


def test_a_file_over_the_length_limit_is_listed_but_not_unpacked(sql, tmp_path):
    folder = str(write_files(tmp_path, {"art.ufo": hpi.archive({"sky.pcx": bytes(9000)})}))
    sql.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 5000)
    assert sql.value("SELECT bytes FROM game_files(?, '*.pcx')", folder) == 9000
    with pytest.raises(sqlite3.Error, match="sky.pcx in art.ufo.*limit of 5000"):
        sql.rows("SELECT data FROM game_files(?, '*.pcx')", folder)
