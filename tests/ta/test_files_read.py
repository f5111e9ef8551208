"""Which files the game reads, and which it passes over."""

import pytest

from support.hpi import archive
from support.ta import gamedata, ota, schema, section, unit, weapon, weapons

MOLE = unit("MOLE")
ENTITIES = "SELECT DISTINCT kind, id FROM properties"


def test_folders_and_extensions_ignore_case(load):
    db = load(
        unit("MOLE", file="UNITS/mole.FBI", Weapon1="SLING")
        | weapons(weapon("SLING", ID=4), file="Weapons/Guns.TDF")
    )
    assert db.rows("SELECT unit, weapon FROM unit_weapons") == [("MOLE", "SLING")]


@pytest.mark.parametrize(
    "stray",
    [
        unit("VOLE", file="units/old/VOLE.fbi"),
        unit("VOLE", file="units/VOLE.tdf"),
        weapons(weapon("SLING", ID=4), file="weapons/old/guns.tdf"),
        weapons(weapon("SLING", ID=4), file="weapons/guns.fbi"),
        ota(schema(0, "Easy"), file="maps/old/Fjord.ota"),
        {"download/old/vole.tdf": section("MENUENTRY1")},
    ],
    ids=lambda files: next(iter(files)),
)
def test_subfolders_and_other_extensions_are_not_read(load, stray):
    (path,) = stray
    db = load(MOLE | stray)
    assert db.rows(ENTITIES) == [("unit", "MOLE")]
    assert db.column("SELECT file FROM files WHERE NOT loaded AND reason IS NOT NULL") == [path]
    assert db.diagnostics("file-not-read") == [(path, None)]


@pytest.mark.parametrize("name", ["weapons", "unitview", "buildinfo"])
def test_leftovers_in_gamedata_are_never_opened(load, name):
    db = load(MOLE | gamedata(name, weapon("SLING", ID=4), ";"))
    assert db.rows(ENTITIES) == [("unit", "MOLE")]
    assert db.column("SELECT file FROM files WHERE NOT loaded") == [f"gamedata/{name}.tdf"]
    assert db.rows("SELECT * FROM diagnostics WHERE file LIKE 'gamedata/%'") == []


@pytest.mark.parametrize(
    "path", ["gamedata/los.tdf", "gamedata/translate.tdf", "camps/war.tdf", "camps/useonly/a.tdf"]
)
def test_files_with_no_bearing_on_balance_are_still_loaded(load, path):
    db = load(MOLE | {path: section("ENTRY", size=3)})
    assert db.rows("SELECT path, value FROM keys WHERE file = ?", path) == [("ENTRY/size", "3")]


@pytest.mark.parametrize(
    ("present", "missing"), [("sidedata", "moveinfo"), ("moveinfo", "sidedata")]
)
def test_the_game_needs_sidedata_and_moveinfo_but_no_other_file(load, present, missing):
    db = load(MOLE | gamedata(present, section("EMPTY")))
    ((file, line, message),) = db.diagnostics("missing-file", "file, line, message")
    assert (file, line) == (None, None)
    assert f"gamedata/{missing}.tdf" in message


def test_an_empty_file_hides_the_file_beneath_it(load):
    base = MOLE | unit("VOLE") | weapons(weapon("SLING", ID=4))
    db = load(base, {"units/vole.fbi": "", "weapons/guns.tdf": ""})
    assert db.rows(ENTITIES) == [("unit", "MOLE")]
    assert db.rows("SELECT * FROM diagnostics WHERE severity = 'error'") == []


def test_a_file_is_replaced_whole_and_never_merged(load):
    db = load(unit("MOLE", MaxDamage=10, BuildCostMetal=20), unit("MOLE", MaxDamage=30))
    assert db.rows("SELECT hit_points, cost FROM units") == [(30, 0)]


def test_loose_units_and_weapons_beside_archives_are_read_with_one_warning(load):
    loose = MOLE | weapons(weapon("SLING", ID=4))
    db = load(loose | {"extra.ufo": archive(unit("VOLE"))})
    assert db.column("SELECT unit FROM units ORDER BY unit") == ["MOLE", "VOLE"]
    assert db.diagnostics("loose-files") in ([(path, None)] for path in loose)
    assert load(loose).diagnostics("loose-files") == []
