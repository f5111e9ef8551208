"""Armies, and the tags that put a unit in one."""

import pytest

from support.gem import army, block, entry, file, roster, unit

ARMIES = army("oak", 0) | army("elm", 1)


def sides(db, name):
    return db.column("SELECT side FROM unit_sides WHERE unit = ? ORDER BY 1", name)


@pytest.mark.parametrize("folder", ["set/multiplayer/armies", "set/side"])
def test_a_side_is_named_by_its_file(load, folder):
    db = load(file(f"{folder}/oak.set", block("army", id=3, title='"army/oak"')))
    assert db.rows("SELECT side, position FROM sides") == [("oak", 3)]
    assert db.property("side", "oak", "title") == "army/oak"


@pytest.mark.parametrize(
    ("tags", "side", "every"),
    [("heavy elm", "elm", ["elm"]), ("oak elm", None, ["elm", "oak"]), ("heavy", None, [])],
)
def test_a_units_sides_are_its_tags_that_name_armies(load, tags, side, every):
    db = load(ARMIES | roster(entry("boar(oak)", tags=f'"{tags}"')))
    assert unit(db, "boar(oak)", "side") == side
    assert sides(db, "boar(oak)") == every


@pytest.mark.parametrize(
    ("name", "content", "side"),
    [
        ("patrol(ash)", "*", "ash"),
        ("mp/ash/scout", "*", "ash"),
        ("boar", "* ( mp/ash/scout:2 )", "ash"),
        ("boar", "*", None),
    ],
)
def test_without_army_files_the_id_or_content_gives_the_side(load, name, content, side):
    assert unit(load(roster(entry(name, content=f'"{content}"'))), name, "side") == side


def test_no_player_can_buy_a_unit_whose_army_a_mod_deletes(load):
    base = ARMIES | roster(entry("boar", tags="oak", cost=5), entry("mule", tags="elm", cost=5))
    mod = {"mod.info": '{mod {name "Lone oak"} {delete "resource/set/multiplayer/armies/elm.set"}}'}
    db = load(base, mod | army("oak", 0))
    assert db.column("SELECT side FROM sides") == ["oak"]
    assert db.rows("SELECT unit, side, buildable FROM units ORDER BY 1") == [
        ("boar", "oak", 1),
        ("mule", None, 0),
    ]
