"""import, list and remove, as a user sees them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support import Database, run, write_files


def listed(db, column="install"):
    return [row[column] for row in json.loads(run("list", db, "--format", "json").stdout)]


def test_import_reports_what_it_loaded_and_counts_the_warnings(sample, tmp_path):
    done = run("import", tmp_path / "new.db", sample)
    assert done.stdout == "Imported ta (ta): 12 units, 9 weapons, 9 menu entries, 2 maps\n"
    assert done.stderr.startswith("0 errors, 3 warnings")


def test_the_sample_has_its_marked_slips_and_no_others(sample, db):
    marked = [
        (path.relative_to(sample).as_posix(), number)
        for path in sample.rglob("*.*")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if "// A slip" in line
    ]
    faults = "SELECT file, line FROM diagnostics WHERE severity <> 'note'"
    assert sorted(Database(db).rows(faults)) == sorted(marked)


def test_the_name_defaults_to_the_real_name_of_the_last_source(sample, patch, db):
    run("import", db, sample, ".", cwd=patch)
    assert listed(db) == ["spring", "patch"]


def test_the_same_content_again_does_nothing_wherever_it_lies(sample, db, tmp_path):
    moved = shutil.copytree(sample, tmp_path / "elsewhere" / "ta")
    before = db.read_bytes()
    for arguments in ([sample], [moved], [sample, "--replace"]):
        assert run("import", db, *arguments, "--as", "spring").stdout == "spring is unchanged\n"
        assert db.read_bytes() == before


@pytest.mark.parametrize("name", ["spring", "SPRING"])
def test_other_content_is_refused_without_replace(name, sample, patch, db):
    before = db.read_bytes()
    assert "--replace" in run("import", db, sample, patch, "--as", name, status=2).stderr
    assert db.read_bytes() == before


def test_even_a_new_comment_is_other_content(sample, db, tmp_path):
    edited = shutil.copytree(sample, tmp_path / "ta")
    with open(edited / "units/gnsun.fbi", "a") as file:
        file.write("// Water daily.\n")
    assert "--replace" in run("import", db, edited, "--as", "spring", status=2).stderr


def test_a_replaced_install_keeps_its_place(sample, patch, db):
    run("import", db, sample, "--as", "autumn")
    done = run("import", db, sample, patch, "--as", "spring", "--replace")
    assert done.stdout.startswith("Replaced spring")
    costs = (
        "SELECT install, position, cost FROM installs JOIN units USING (install)"
        " WHERE unit = 'MODIG' ORDER BY position"
    )
    assert Database(db).rows(costs) == [("spring", 1, 85), ("autumn", 2, 60)]


def test_list_counts_each_install_and_names_its_sources(sample, patch, db):
    run("import", db, sample, patch, "--as", "autumn")
    assert listed(db) == ["spring", "autumn"]
    assert listed(db, "units") == [12, 13]
    assert listed(db, "warnings") == [3, 4]  # no menu offers the scout
    assert listed(db, "sources") == ["ta", "ta + patch"]


def test_remove_takes_a_name_in_any_case(db):
    run("remove", db, "SPRING")
    assert listed(db) == []


def test_removing_an_unknown_install_changes_nothing(db):
    before = db.read_bytes()
    assert "winter" in run("remove", db, "winter", status=2).stderr
    assert db.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("units/gnaaa.fbi", "[UNITINFO]\n{\nUnitName=GNAAA;\n", "syntax-error"),
        ("weapons/wide.tdf", "[HOE]{ID=9;}".encode("utf-16"), "nul-byte"),
        ("torn.ufo", b"HAPI\x00\x00\x01\x00\xff", "unreadable-archive"),
    ],
)
def test_a_broken_file_is_named_and_costs_nothing_else(name, content, code, sample, db, tmp_path):
    done = run("import", db, sample, write_files(tmp_path / "mod", {name: content}))
    assert any(line.startswith(name) and f"[{code}]" in line for line in done.stderr.splitlines())
    assert listed(db, "units") == [12, 12]
    assert listed(db, "weapons") == [9, 9]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["absent"], "cannot read absent"),
        (["patch", "absent"], "cannot read absent"),
        (["letters"], "--game"),
        (["letters", "--game", "ta"], "nothing loads"),
        (["patch", "--game", "croquet"], "unknown game"),
        (["patch", "--encoding", "runes"], "runes"),
        (["patch", "--as", ""], "needs a name"),
    ],
)
def test_a_failed_import_leaves_no_trace(arguments, complaint, patch, db, tmp_path):
    write_files(tmp_path, {"letters/aunt.txt": "The moles are back."})
    before = db.read_bytes(), sorted(tmp_path.iterdir())
    for target in (db, "new.db"):
        done = run("import", target, *arguments, status=2, cwd=tmp_path)
        assert complaint in done.stderr
        assert done.stdout == ""
    assert (db.read_bytes(), sorted(tmp_path.iterdir())) == before


@pytest.mark.parametrize("arguments", [["list"], ["query", "SELECT 1"], ["remove", "spring"]])
def test_only_import_creates_a_database(arguments, tmp_path):
    command, *rest = arguments
    assert "absent.db" in run(command, tmp_path / "absent.db", *rest, status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("start", "script", "complaint"),
    [
        (b"", "CREATE TABLE recipe (name)", "not an rtsql database"),
        (b"", "PRAGMA application_id = 7", "not an rtsql database"),
        (b"Sow peas in March.\n" * 40, "", "not an rtsql database"),
        (None, "PRAGMA user_version = 1000", "newer rtsql"),
    ],
    ids=["foreign tables", "foreign id", "not SQLite", "newer"],
)
def test_a_database_that_is_not_ours_is_refused_untouched(start, script, complaint, sample, db):
    if start is not None:
        db.write_bytes(start)
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)
    before = db.read_bytes()
    for command, *rest in (["import", sample], ["list"], ["query", "SELECT 1"], ["remove", "x"]):
        assert complaint in run(command, db, *rest, status=2).stderr
        assert db.read_bytes() == before
