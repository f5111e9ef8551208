"""Multiplayer maps, their missions and start positions."""

import pytest

from support.gem import block, file, places


def point(name, team, position="{Position 1 2}", visor="SpawnPoint", head='Entity "map_point"'):
    extender = f'{{Extender "map_point" {{name {name}}} {{team {team}}} {{visor {visor}}}}}'
    return f"{{{head} 0x8001 {position} {extender}}}"


def mission(name, *entities):
    return file(f"map/multi/ford/{name}.mi", block("mission", *entities))


def info(name, players):
    return file(f"map/multi/ford/{name}.info", block("map", maxPlayers=players))


def starts(db):
    return db.rows("SELECT slot, x, z, team FROM start_positions ORDER BY slot")


def test_a_map_is_a_folder_and_each_mission_a_schema(load):
    db = load(mission("duel", point("a1", "a"), point("b1", "b")) | mission("siege"))
    assert db.rows("SELECT map, players FROM maps") == [("ford", None)]
    assert db.rows("SELECT map, schema, start_count FROM schemas ORDER BY 2") == [
        ("ford", "duel", 2),
        ("ford", "siege", 0),
    ]


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_start_positions_are_read_with_or_without_all(load, options):
    files = mission(
        "duel",
        '(include "absent.inc")',
        point("a1", "a", "{Position -40.5 610 7}"),
        point("b1", "b", "{Position 900 -15}"),
    )
    db = load(files, options=options)
    assert starts(db) == [(0, -40.5, 610, "a"), (1, 900, -15, "b")]
    where = db.rows("SELECT file, line FROM start_positions ORDER BY slot")
    assert where == places(files, "name a1", "name b1")


def test_the_visor_and_not_the_entitys_name_makes_a_start_position(load):
    flag = point("f1", "a", visor="MapPoint")
    disabled = point("a1", "a", head='## Entity "map_point"')
    db = load(mission("duel", flag, disabled, point("b1", "b", head='#+ Entity "gate"')))
    assert starts(db) == [(0, 1, 2, "b")]


def test_a_start_without_a_position_has_null_coordinates(load):
    assert starts(load(mission("duel", point("a1", "a", "")))) == [(0, None, None, "a")]


def test_slots_do_not_depend_on_the_order_of_saving(load):
    points = [point(f"a{n}", "a", f"{{Position {n} 0}}") for n in (10, 1, 2)]
    assert [x for _, x, _, _ in starts(load(mission("duel", *points)))] == [1, 2, 10]


def test_the_maps_own_player_count_beats_that_of_a_mode(load):
    modes = mission("duel") | info("duel", 2) | info("siege", 2)
    assert load(modes).value("SELECT players FROM maps") == "2"
    assert load(modes | info("map", 6)).value("SELECT players FROM maps") == "6"


def test_shared_scripts_and_single_player_missions_are_not_maps(load):
    elsewhere = file("map/multi/tools.mi", "{mission}") | file("map/single/raid/0.mi", "{mission}")
    assert load(mission("duel") | elsewhere).column("SELECT map FROM maps") == ["ford"]
