"""What a unit comes to: its weapons, owners, prerequisites and build time."""

import pytest

from support.ta import places
from support.ts import building, layer, listing, rules, section, vehicle, weapon

HOUSES = listing("Houses", "Dune", "Reef", "Fen") + section("Sides", Dry="Dune", Wet="Reef,Fen")
NEEDS = "SELECT prerequisite, building FROM ts_prerequisites ORDER BY position, building"
BASE = listing("BuildingTypes", "DEN", "MILL", "DAM")


def gun(name, damage, reach):
    """A weapon that fires once a second."""
    return weapon(name, Damage=damage, ROF=15, Range=reach, Warhead="Thud", Projectile="Stone")


def test_a_unit_has_a_row_of_its_main_figures(load):
    db = load(rules(vehicle("MOLE", Strength=300, Armor="light", Cost=650, Speed=6, Sight=7)))
    row = db.rows("SELECT kind, hit_points, armor, cost, speed, sight, dps, roster FROM units")
    assert row == [("vehicle", 300, "light", 650, 6, 7, None, None)]


def test_a_units_dps_is_that_of_its_best_regular_weapon_and_not_a_sum(load):
    guns = gun("Sling", 10, 8) + gun("Bow", 30, 5) + gun("Lance", 90, 9)
    db = load(rules(guns, vehicle("MOLE", Primary="Sling", Secondary="bow", Elite="Lance")))
    assert db.rows("SELECT dps, range FROM units") == [(30, 8)]
    assert db.rows("SELECT slot, weapon, written FROM unit_weapons ORDER BY slot") == [
        ("Elite", "Lance", "Lance"),
        ("Primary", "Sling", "Sling"),
        ("Secondary", "Bow", "bow"),
    ]


@pytest.mark.parametrize(
    ("where", "line", "role", "dps"),
    [
        ("Sling", "IsLaser=yes", "ordinary", 10),
        ("Stone", "Dropping=yes", "bomb", 10),
        ("Sling", "Damage=-10", "healing", None),
        ("Sling", "Warhead=none", "none", None),
        ("Thud", "EMEffect=yes", "emp", None),
        ("Thud", "Webby=yes", "web", None),
        ("Sling", "IsSonic=yes", "ambient", None),
        ("Sling", "UseFireParticles=yes", "ambient", None),
        ("Sling", "AmbientDamage=40", "ambient", None),
        ("Stone", "Airburst=yes", "airburst", None),
    ],
)
def test_only_ordinary_weapons_and_bombs_count_toward_a_units_dps(load, where, line, role, dps):
    db = load(rules(gun("Sling", 10, 8), vehicle("MOLE", Primary="Sling"), section(where, line)))
    assert db.value("SELECT role FROM weapons") == role
    assert db.rows("SELECT dps, range FROM units") == [(dps, 8)]


@pytest.mark.parametrize(
    ("owner", "side", "sides"),
    [
        ("reef,Fen", "Wet", ["Wet"]),
        ("Fen,Dune", None, ["Dry", "Wet"]),
        ("Dune, Fen", "Dry", ["Dry"]),
        ("Wet", None, []),
    ],
)
def test_owners_are_countries_and_give_a_unit_its_sides(load, owner, side, sides):
    db = load(rules(HOUSES, vehicle("MOLE", Owner=owner)))
    assert db.value("SELECT side FROM units") == side
    assert db.column("SELECT side FROM unit_sides ORDER BY 1") == sides


def test_an_owner_is_found_by_the_name_that_the_same_file_gives_it(load):
    db = load(rules(vehicle("MOLE", Owner="Nomads"), HOUSES, section("Dune", Name="Nomads")))
    assert db.property("unit", "MOLE", "Owner") == "Dune"


def test_only_the_first_32_countries_can_own(load):
    files = rules(
        listing("Houses", *(f"C{n}" for n in range(33))), vehicle("MOLE", Owner="C31,C32")
    )
    db = load(files)
    assert db.property("unit", "MOLE", "Owner") == "C31"
    assert db.diagnostics("owner-out-of-range") == places(files, "Owner=")


@pytest.mark.parametrize(("mode", "sides"), [("no-firestorm", 2), ("campaign", 1)])
def test_a_double_owned_unit_belongs_to_every_country_outside_campaigns(load, mode, sides):
    files = rules(HOUSES, vehicle("MOLE", Owner="Dune", DoubleOwned="yes"))
    assert load(files, options=["--mode", mode]).value("SELECT count(*) FROM unit_sides") == sides


@pytest.mark.parametrize(
    ("change", "buildable"),
    [
        ({}, 1),
        ({"TechLevel": 7}, 0),
        ({"TechLevel": -1}, 0),
        ({"TechLevel": None}, 0),
        ({"BuildLimit": 0}, 0),
        ({"Owner": None}, 0),
    ],
)
def test_a_buildable_unit_is_within_the_tech_level_and_has_an_owner(load, change, buildable):
    mole = vehicle("MOLE", **{"TechLevel": 6, "Owner": "Dune", **change})
    db = load(rules(HOUSES, section("MultiplayerDefaults", TechLevel=6), mole))
    assert db.value("SELECT buildable FROM units") == buildable


@pytest.mark.parametrize(
    ("cost", "general", "steps"),
    [
        (1000, {}, 16),
        (1000, {"BuildSpeed": 0.5}, 8),
        (1000, {"GameSpeedBias": 2}, 33),
        (10, {}, 1),
        (90000, {}, 255),
    ],
)
def test_build_time_is_54_steps_of_1_to_255_frames(load, cost, general, steps):
    db = load(rules(vehicle("MOLE", Cost=cost), section("General", **general)))
    assert db.value("SELECT build_time FROM units") == 54 * steps


def test_a_prerequisite_is_a_building_or_a_group_that_any_of_its_buildings_meets(load):
    groups = section("General", PrerequisitePower="MILL,DAM")
    db = load(rules(BASE, groups, vehicle("MOLE", Prerequisite="den,power,RADAR")))
    assert db.rows(NEEDS) == [("DEN", "DEN"), ("POWER", "DAM"), ("POWER", "MILL"), ("RADAR", None)]


def test_a_group_beats_a_building_of_the_same_id(load):
    groups = section("General", PrerequisiteTech="DEN")
    db = load(rules(BASE, building("TECH"), groups, vehicle("MOLE", Prerequisite="TECH")))
    assert db.rows(NEEDS) == [("TECH", "DEN")]


def test_a_prerequisite_that_is_unknown_at_that_moment_is_dropped(load):
    files = rules(BASE, vehicle("MOLE", Prerequisite="KILN,DEN"))
    db = load(files | layer("FIRESTRM.INI", building("KILN")))
    assert db.rows(NEEDS) == [("DEN", "DEN")]
    assert db.diagnostics("unknown-prerequisite") == places(files, "KILN")


def test_none_empties_the_prerequisites(load):
    later = layer("MPLAYER.INI", section("MOLE", Prerequisite="none"))
    db = load(rules(BASE, vehicle("MOLE", Prerequisite="DEN")) | later)
    assert db.rows(NEEDS) == []
    assert db.diagnostics("unknown-prerequisite") == []
