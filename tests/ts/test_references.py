"""Types that a key creates by naming them, and the order of passes within a file."""

import pytest

from support.ta import places, values
from support.ts import (
    aircraft,
    building,
    infantry,
    layer,
    listing,
    registered,
    rules,
    section,
    superweapon,
    vehicle,
    weapon,
)

AIRBURST = (
    weapon("Mortar", Projectile="Canister")
    + section("Canister", AirburstWeapon="Pellet")
    + section("Pellet", Damage=12)
)


def origin(db, name):
    return db.value("SELECT origin FROM registered_types WHERE id = ?", name)


def test_a_projectile_is_created_by_the_first_key_that_names_it_and_reads_its_section(load):
    guns = weapon("Sling", Projectile="Stone") + weapon("Onager", Projectile="STONE")
    db = load(rules(guns, section("Stone", AA="yes", AG="no", ROT=6)))
    assert registered(db, "Projectiles") == ["Stone"]
    assert origin(db, "Stone") == "referenced"
    assert db.rows("SELECT hits_air, hits_ground, rot FROM ts_projectiles") == [(1, 0, 6)]
    assert db.column("SELECT projectile FROM ts_weapons") == ["Stone", "Stone"]


def test_projectiles_have_no_registration_section(load):
    db = load(rules(vehicle("MOLE", Cost=1), listing("Projectiles", "Stone")))
    assert registered(db, "Projectiles") == []


@pytest.mark.parametrize(
    "mention",
    [
        pytest.param(vehicle("MOLE", Primary="Sling"), id="Primary"),
        pytest.param(vehicle("MOLE", Secondary="Sling"), id="Secondary"),
        pytest.param(vehicle("MOLE", Elite="Sling"), id="Elite"),
        pytest.param(superweapon("Doom", WeaponType="Sling"), id="WeaponType"),
        pytest.param(section("General", DropPodWeapon="Sling"), id="DropPodWeapon"),
    ],
)
def test_an_unlisted_weapon_is_created_by_a_key_that_names_it(load, mention):
    db = load(rules(section("Sling", Damage=12), mention))
    assert db.rows("SELECT weapon, damage FROM weapons") == [("Sling", 12)]
    assert origin(db, "Sling") == "referenced"


def test_a_weapon_that_only_airburstweapon_names_misses_its_section_in_that_file(load):
    files = rules(AIRBURST)
    db = load(files)
    assert registered(db, "Weapons") == ["Mortar", "Pellet"]
    assert db.property("weapon", "Pellet", "Damage", "value, source") == (0, "default")
    assert db.diagnostics("section-too-early") == places(files, "[Pellet]")


def test_an_airburst_weapon_reads_its_section_in_a_later_file(load):
    db = load(rules(AIRBURST) | layer("FIRESTRM.INI", section("Pellet", ROF=7)))
    assert values(db, "weapon", "Pellet", "Damage", "ROF") == [0, 7]


def test_listing_an_airburst_weapon_lets_it_read_its_section(load):
    db = load(rules(AIRBURST, listing("Weapons", "Pellet")))
    assert db.property("weapon", "Pellet", "Damage") == 12
    assert db.diagnostics("section-too-early") == []


def test_a_key_in_an_unregistered_section_creates_nothing(load):
    db = load(rules(vehicle("MOLE", Cost=1), section("VOLE", Primary="Sling")))
    assert registered(db, "Weapons") == []


def test_weapons_take_positions_in_the_order_of_passes_and_not_of_sections(load):
    db = load(
        rules(
            infantry("HARE", Elite="Ninth", Secondary="Eighth", Primary="Seventh"),
            vehicle("MOLE", Primary="Sixth"),
            aircraft("KITE", Primary="Fifth"),
            building("DEN", Primary="Fourth"),
            superweapon("Doom", WeaponType="Third"),
            section("General", DropPodWeapon="Second"),
            listing("Weapons", "First"),
        )
    )
    expected = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth"
    assert registered(db, "Weapons") == expected.split()


@pytest.mark.parametrize(
    ("owner", "key", "registry"),
    [
        ("MOLE", "Dock", "BuildingTypes"),
        ("MOLE", "DeploysInto", "BuildingTypes"),
        ("MOLE", "UndeploysInto", "VehicleTypes"),
        ("MOLE", "Explosion", "Animations"),
        ("Sling", "Warhead", "Warheads"),
        ("Sling", "Anim", "Animations"),
        ("Doom", "AuxBuilding", "BuildingTypes"),
        ("AI", "BuildPower", "BuildingTypes"),
        ("General", "BaseUnit", "VehicleTypes"),
        ("General", "PadAircraft", "AircraftTypes"),
        ("General", "Pilot", "InfantryTypes"),
        ("CombatDamage", "C4Warhead", "Warheads"),
        ("SpecialWeapons", "NukeDown", "Projectiles"),
    ],
)
def test_other_keys_create_the_types_that_they_name(load, owner, key, registry):
    known = vehicle("MOLE") + weapon("Sling") + superweapon("Doom")
    db = load(rules(known, section(owner, f"{key}=Novel")))
    assert db.value("SELECT registry FROM registered_types WHERE id = 'Novel'") == registry


@pytest.mark.parametrize("key", ["Prerequisite", "Owner", "SuperWeapon"])
def test_some_keys_only_look_up(load, key):
    db = load(rules(building("DEN", f"{key}=Novel")))
    assert db.column("SELECT id FROM registered_types WHERE origin <> 'default'") == ["DEN"]


def test_a_pass_reads_the_types_that_are_added_while_it_runs(load):
    db = load(rules(building("DEN", Dock="PIER"), section("PIER", Cost=30)))
    assert db.property("unit", "PIER", "Cost") == 30


def test_a_building_that_a_vehicle_creates_has_missed_the_pass_for_buildings(load):
    db = load(rules(vehicle("MOLE", DeploysInto="DEN"), section("DEN", Cost=30)))
    assert db.property("unit", "DEN", "Cost") == 0


@pytest.mark.parametrize(("more", "spread"), [("", 1), (section("SpecialWeapons", Any=1), 6)])
def test_a_warhead_created_late_is_read_only_if_the_file_has_specialweapons(load, more, spread):
    db = load(rules(section("CombatDamage", C4Warhead="Thud"), section("Thud", Spread=6), more))
    assert db.property("warhead", "Thud", "Spread") == spread


def test_reading_warheads_twice_reports_a_fault_once(load):
    thud = listing("Warheads", "Thud") + section("Thud", Spread="wide")
    files = rules(thud, section("SpecialWeapons", Any=1))
    assert load(files).diagnostics("number-misread") == places(files, "wide")
