"""Maps, their start positions, and what they override."""

import pytest

from support.ta import places, values
from support.ts import country, layer, listing, rules, section, vehicle

RULES = rules(vehicle("MOLE", Cost=1), country("Dune", Cost=1))
MULTIPLAYER = section("Basic", MultiplayerOnly="yes")
STARTS = "SELECT slot, x, z FROM start_positions ORDER BY slot"
TWO_STARTS = section("Waypoints", "0=20030", "1=61052")


def fen(*sections):
    return layer("Maps/fen.map", *sections)


def test_maps_are_those_of_the_game_folder_and_of_all_below_maps(load):
    files = ("top.mpr", "Maps/fen.map", "Maps/Coop/Hard/bog.map", "Saves/old.map")
    db = load(RULES | dict.fromkeys(files, MULTIPLAYER))
    assert db.column("SELECT map FROM maps ORDER BY 1") == ["bog", "fen", "top"]


def test_maps_of_one_name_keep_their_folder(load):
    db = load(RULES | dict.fromkeys(("Maps/Duel/fen.map", "Maps/Coop/fen.map"), MULTIPLAYER))
    assert db.column("SELECT map FROM maps ORDER BY 1") == ["Coop/fen", "Duel/fen"]


def test_a_maps_settings_have_defaults(load):
    db = load(RULES | fen(section("Basic", Name="The Fen"), section("Map", Size="0,0,40,60")))
    assert db.rows("SELECT map, name, players FROM maps") == [("fen", "The Fen", None)]
    keys = ("Map/Size", "Map/Theater", "Basic/Official")
    assert values(db, "map", "fen", *keys) == ["0,0,40,60", "TEMPERATE", 0]


def test_a_waypoint_is_a_thousand_times_the_row_plus_the_column(load):
    db = load(RULES | fen(MULTIPLAYER, TWO_STARTS))
    assert db.rows(STARTS) == [(0, 30, 20), (1, 52, 61)]
    assert db.rows("SELECT schema, start_count FROM schemas") == [(0, 2)]
    assert db.rows("SELECT players, schema FROM schema_choices ORDER BY 1") == [(1, 0), (2, 0)]


def test_only_placed_waypoints_0_to_7_in_plain_decimal_are_starts(load):
    waypoints = section("Waypoints", "0=0", "01=5005", "2=6006", "7=7007", "8=8008")
    assert load(RULES | fen(MULTIPLAYER, waypoints)).rows(STARTS) == [(2, 6, 6), (7, 7, 7)]


def test_the_waypoints_of_a_campaign_map_are_not_starts(load):
    db = load(RULES | fen(section("Basic", Player="Dune"), TWO_STARTS))
    assert db.column("SELECT map FROM maps") == ["fen"]
    assert db.rows(STARTS) == db.rows("SELECT * FROM schemas") == []


@pytest.mark.parametrize(
    ("file", "name"), [("MISSIONS.PKT", "FEN"), ("INI/MPMaps.ini", r"Maps\fen")]
)
def test_a_map_list_makes_a_map_multiplayer_and_gives_its_lobby_text(load, file, name):
    entry = section(name, Description="Muddy duel", MinPlayers=2, MaxPlayers=4)
    db = load(RULES | fen(TWO_STARTS) | layer(file, listing("MultiMaps", name), entry))
    assert db.rows("SELECT description, players FROM maps") == [("Muddy duel", "2-4")]
    assert len(db.rows(STARTS)) == 2


def test_a_multiplayer_map_without_starts_is_unplayable(load):
    db = load(RULES | fen(MULTIPLAYER))
    assert db.diagnostics("map-unplayable", "file") == [("Maps/fen.map",)]


def test_a_map_based_on_another_needs_no_starts_of_its_own(load):
    db = load(RULES | fen(MULTIPLAYER, section("INISystem", BasedOn="bog.map")))
    assert db.diagnostics("map-based-on", "file") == [("Maps/fen.map",)]
    assert db.diagnostics("map-unplayable") == []


def test_a_maps_overrides_are_its_keys_in_sections_of_the_rules(load):
    files = fen(
        section("MOLE", Cost=5),
        section("General", BuildSpeed=2),
        section("CrateRules", CrateMaximum=9),
        vehicle("VOLE", Strength=6),
        section("Dune", Credits=50, Armor=3),
        section("Lighting", Ambient=1),
        section("mole", Cost=7),
    )
    db = load(RULES | files)
    assert db.rows("SELECT kind, section, key, value FROM ts_map_overrides ORDER BY line") == [
        ("unit", "MOLE", "Cost", "5"),
        ("global", "General", "BuildSpeed", "2"),
        ("global", "CrateRules", "CrateMaximum", "9"),
        ("registry", "VehicleTypes", "VOLE", "VOLE"),
        ("unit", "VOLE", "Strength", "6"),
        ("country", "Dune", "Armor", "3"),
    ]
    where = "SELECT file, line FROM ts_map_overrides WHERE section = 'MOLE'"
    assert db.rows(where) == places(files, "Cost=5")


@pytest.mark.parametrize("pack", ["IsoMapPack5", "OverlayPack", "OverlayDataPack", "PreviewPack"])
def test_packed_terrain_is_one_key_whose_hash_follows_its_content(load, pack):
    def stored(*lines):
        db = load(RULES | fen(MULTIPLAYER, listing(pack, *lines)))
        return db.value("SELECT value FROM keys WHERE section = ?", pack)

    assert stored("QUJD", "REVG") == stored("QUJD", "REVG") != stored("QUJD", "REVH")
