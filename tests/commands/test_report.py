"""rtsql report, as far as it can be seen without a browser."""

import csv
import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from support import COMMAND, SAMPLES, run, ta, write_files

MARKUP = "</script><img src=x onerror=alert(1)>"
FORMULA = "=1+1"
CONTROLS = "a\x1b[2Jb\x07c"


@pytest.fixture
def report(tmp_path):
    def report(*arguments):
        assert run("report", *arguments, "-o", tmp_path / "page.html").stdout == ""
        return (tmp_path / "page.html").read_text()

    return report


def data_in(page):
    return json.loads(re.search(r'id="data">(.*?)</script', page, re.S)[1])


def units_in(page, column):
    data = data_in(page)
    index = data["columns"]["units"].split().index(column)
    return {row[0]: row[index] for _, _, row in data["runs"]["units"]}


def test_the_same_database_gives_the_same_page_and_is_left_alone(db, report):
    before = db.read_bytes()
    assert report(db) == report(db)
    assert db.read_bytes() == before


def test_a_source_can_stand_for_the_database(db, sample, patch, report):
    assert report(sample, "--as", "spring") == report(db)
    assert units_in(report(patch, "--base", sample), "cost")["MODIG"] == 85


def test_an_empty_database_gives_a_page_with_no_installs(db, report):
    run("remove", db, "spring")
    assert data_in(report(db))["installs"] == []


def test_fifty_versions_share_what_did_not_change(report, tmp_path):
    """Each moves every line of the rules down, and changes one price."""
    game = shutil.copytree(SAMPLES / "ts", tmp_path / "game")
    rules = (game / "INI/Rules.ini").read_text()
    database = tmp_path / "many.db"
    for version in range(50):
        edited = "\n" * version + rules.replace("Cost=600", f"Cost={600 + version}")
        run("import", database, write_files(game, {"INI/Rules.ini": edited}), "--as", version)
    page = report(database)
    data = data_in(page)
    assert len(data["installs"]) == 50
    assert len(data["runs"]["units"]) == 8 + 50  # the units that stay, and each price of the other
    assert len(page) < 500_000


def rows_in(page, dataset):
    """Those of the last install."""
    data = data_in(page)
    columns, last = data["columns"][dataset].split(), data["installs"][-1]["position"]
    return [
        dict(zip(columns, row, strict=True)) for _, to, row in data["runs"][dataset] if to == last
    ]


@pytest.mark.parametrize(
    ("game", "title", "measure"),
    [
        ("ta", "Total Annihilation", "pixels"),
        ("ts", "Tiberian Sun", "cells"),
        ("gem", "Gem RTS", None),
    ],
)
def test_an_install_has_its_games_title_and_measure_of_maps(game, title, measure, report):
    (install,) = data_in(report(SAMPLES / game))["installs"]
    assert (install["title"], install["map_unit"]) == (title, measure)


def test_unknown_keys_are_counted_and_crowd_out_no_change_to_balance(report, tmp_path):
    for version, (cost, hit_points) in enumerate([(100, 30000), (50, 29999)]):
        notes = {f"note{number}": version for number in range(4000)}
        files = ta.unit("ANT", **notes, BuildCostMetal=cost, MaxDamage=hit_points)
        run("import", tmp_path / "a.db", write_files(tmp_path / str(version), files))
    page = report(tmp_path / "a.db")
    changes = rows_in(page, "changes")
    gains = {row["key"]: row["gain"] for row in changes if row["tier"] == 0}
    assert gains == {"BuildCostMetal": 50, "MaxDamage": -0.1}
    assert len(changes) < 2000
    assert rows_in(page, "pairs") == [{"old": "0", "count": 4002}]
    (card,) = rows_in(page, "properties")
    assert {"BuildCostMetal", "MaxDamage"} <= {key for key, *_ in card["values"]}
    assert len(card["values"]) < 10 < 4000 <= card["others"]


@pytest.mark.parametrize("name", ["lawn.db", "copy.html", "link.html"])
def test_a_database_is_never_overwritten(name, db, tmp_path):
    shutil.copy(db, tmp_path / "copy.html")
    (tmp_path / "link.html").symlink_to(db)
    before = db.read_bytes()
    assert "would overwrite" in run("report", db, "-o", tmp_path / name, status=2).stderr
    assert (tmp_path / name).read_bytes() == before


def test_the_output_must_be_named_and_writable(db, tmp_path):
    assert "-o report.html" in run("report", db, status=2).stderr
    path = tmp_path / "absent" / "page.html"
    assert f"cannot write {path}: " in run("report", db, "-o", path, status=2).stderr


def test_a_failure_keeps_the_previous_page(db, report, tmp_path):
    page = report(db)
    run("report", tmp_path / "absent.db", "-o", tmp_path / "page.html", status=2)
    assert (tmp_path / "page.html").read_text() == page


@pytest.mark.parametrize(
    "files",
    [
        ta.unit("ANT", MaxVelocity="1e999", Acceleration="-1e999"),
        ta.unit("ANT", Weapon1="JAW")
        | ta.weapons(ta.weapon("JAW", 7, ID=1, reloadtime="1e999", weaponvelocity="1e999")),
        {
            "rules.ini": "[VehicleTypes]\n0=ANT\n[ANT]\nPrimary=Jaw\nWeight=1e999\n"
            "[Jaw]\nDamage=5\nRange=1e999\nWarhead=Nip\n[Nip]\nVerses=1e999,1,1,1,1\n"
        },
        {
            "set/multiplayer/units/common.set": '{units {"ANT" {cost 1e999} {button "a"}}}',
            "set/stuff/gun/jaw": '{weapon {range 1 1e999} {parameters "p" '
            "{projectileDamageTable {1 1e999} {1e999 2}}}}",
        },
    ],
)
def test_numbers_too_large_to_hold_do_not_spoil_the_page(files, report, tmp_path):
    assert "ANT" in units_in(report(write_files(tmp_path / "mod", files)), "name")


# ---- Names that would be code somewhere else ----


@pytest.fixture
def hostile(tmp_path):
    """Two installs, between which three units get odd names."""
    path = tmp_path / "hostile.db"
    for install, names in [("old", ["Ant", "Bee", "Cow"]), ("new", [MARKUP, FORMULA, CONTROLS])]:
        rules = "[VehicleTypes]\n0=ANT\n1=BEE\n2=COW\n"
        for unit, name in zip(["ANT", "BEE", "COW"], names, strict=True):
            rules += f"[{unit}]\nName={name}\nPrimary={name}\n"
        run("import", path, write_files(tmp_path / install, {"rules.ini": rules}))
    return path


def test_names_reach_the_page_only_as_data(hostile, report):
    run("remove", hostile, "old")
    page = report(hostile)
    assert units_in(page, "name") == {"ANT": MARKUP, "BEE": FORMULA, "COW": CONTROLS}
    assert "<img src=x" not in page


NAMING_COMMANDS = [["query", "SELECT name FROM units"], ["diff", "old", "new"]]


@pytest.mark.parametrize("command", NAMING_COMMANDS, ids=lambda command: command[0])
def test_names_stay_text_in_markdown(command, hostile):
    output = run(command[0], hostile, *command[1:], "--format", "markdown").stdout
    assert "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;" in output
    assert "<" not in output


@pytest.mark.parametrize("command", NAMING_COMMANDS, ids=lambda command: command[0])
def test_names_stay_text_in_csv(command, hostile):
    output = run(command[0], hostile, *command[1:], "--format", "csv").stdout
    cells = [cell for row in csv.reader(output.splitlines()) for cell in row]
    assert f"'{FORMULA}" in cells
    assert FORMULA not in cells


def on_a_terminal(*arguments):
    reader, terminal = pty.openpty()
    output = b""
    with subprocess.Popen([COMMAND, *arguments], stdout=terminal, stderr=terminal):
        os.close(terminal)
        try:
            while chunk := os.read(reader, 65536):
                output += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(reader)
    return output


@pytest.mark.parametrize(
    "command",
    [
        *[[*NAMING_COMMANDS[0], "--format", style] for style in ("table", "csv", "json")],
        *[[*NAMING_COMMANDS[1], "--format", style] for style in ("markdown", "csv", "json")],
        NAMING_COMMANDS[1],
        ["explain", "COW"],
        ["check"],
    ],
    ids=" ".join,
)
def test_control_bytes_never_reach_a_terminal(command, hostile):
    output = on_a_terminal(command[0], hostile, *command[1:])
    assert b"[2Jb" in output
    assert not re.search(rb"[\x1b\x07]", output)
