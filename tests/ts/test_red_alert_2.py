"""Where Red Alert 2 and Yuri's Revenge differ from Tiberian Sun."""

import pytest

from support.ta import places, values
from support.ts import (
    building,
    hits,
    infantry,
    layer,
    listing,
    registered,
    rules,
    section,
    vehicle,
    verses,
    yuri_rules,
)

COUNTRIES = listing("Countries", "Dune", "Reef") + section("Sides", Dry="Dune", Wet="Reef")
ARMORS = "none flak plate light medium heavy wood steel concrete special_1 special_2"


def slots(db):
    return dict(db.rows("SELECT slot, weapon FROM unit_weapons"))


def test_countries_replace_houses_and_tell_the_game_apart(load):
    db = load(rules(COUNTRIES, listing("Houses", "Fen")))
    assert db.value("SELECT game FROM installs") == "ra2"
    assert registered(db, "Countries") == ["Dune", "Reef"]
    assert db.value("SELECT count(*) FROM countries") == 2


def test_the_rules_of_yuris_revenge_are_complete_and_followed_only_by_the_language_file(load):
    files = rules(COUNTRIES, vehicle("OLD")) | yuri_rules(COUNTRIES, vehicle("MOLE"))
    db = load(files | layer("langrule.ini", vehicle("VOLE")) | layer("mplayer.ini", vehicle("NO")))
    assert db.value("SELECT game FROM installs") == "yr"
    assert registered(db, "VehicleTypes") == ["MOLE", "VOLE"]


@pytest.mark.parametrize(("define", "more"), [(rules, ""), (yuri_rules, "DESERT NEWURBAN LUNAR")])
def test_theaters_are_fixed_and_weapons_have_no_list(load, define, more):
    db = load(define(COUNTRIES, listing("Theaters", "MARSH"), listing("Weapons", "Sling")))
    assert registered(db, "Theaters") == ["TEMPERATE", "SNOW", "URBAN", *more.split()]
    assert db.column("SELECT weapon FROM weapons") == []


def test_verses_lists_eleven_armours_and_zero_percent_deals_nothing(load):
    thud = section("Thud", Verses=",".join(f"{10 * n}%" for n in range(11)))
    sling = section("Sling", Damage=200, Warhead="Thud")
    db = load(yuri_rules(vehicle("MOLE", Primary="Sling", Armor="Steel"), sling, thud))
    assert verses(db, "Thud") == {armor: n / 10 for n, armor in enumerate(ARMORS.split())}
    assert hits(db, "Sling") == {armor: 20 * n for n, armor in enumerate(ARMORS.split())}
    assert db.value("SELECT armor FROM units") == "steel"


def test_two_elite_slots_replace_the_one(load):
    db = load(yuri_rules(vehicle("MOLE", Elite="Old", ElitePrimary="Bow", EliteSecondary="Axe")))
    assert slots(db) == {"ElitePrimary": "Bow", "EliteSecondary": "Axe"}


def test_a_unit_with_turrets_reads_its_numbered_weapons_instead_of_the_usual_slots(load):
    numbered = {"Weapon1": "Bow", "Weapon2": "Axe", "EliteWeapon2": "Pike"}
    mole = vehicle(
        "MOLE", Primary="Sling", Weapon3="Club", **numbered, TurretCount=1, WeaponCount=2
    )
    files = yuri_rules(mole)
    db = load(files)
    assert slots(db) == numbered
    assert db.column("SELECT weapon FROM weapons ORDER BY 1") == ["Axe", "Bow", "Pike"]
    assert sorted(db.diagnostics("slot-not-read")) == places(files, "Sling", "Club")


def test_a_unit_without_turrets_ignores_numbered_weapons(load):
    db = load(yuri_rules(vehicle("MOLE", Primary="Sling", Weapon1="Bow", WeaponCount=1)))
    assert slots(db) == {"Primary": "Sling"}


def test_clearallweapons_empties_the_first_two_slots(load):
    later = layer("langrule.ini", section("MOLE", ClearAllWeapons="yes"))
    db = load(yuri_rules(vehicle("MOLE", Primary="Sling", Secondary="Bow")) | later)
    assert slots(db) == {}


@pytest.mark.parametrize("key", ["DeathWeapon", "OccupyWeapon", "EliteOccupyWeapon"])
def test_further_keys_create_weapons_that_do_not_count_toward_dps(load, key):
    sling = section("Sling", Damage=9, ROF=15, Warhead="Thud")
    db = load(yuri_rules(infantry("HARE", f"{key}=Sling"), sling))
    assert db.value("SELECT dps FROM weapons") == 9
    assert db.value("SELECT dps FROM units") is None


def test_a_shrapnel_weapon_is_created_too_late_to_read_its_section(load):
    chain = section("Sling", Projectile="Stone") + section("Stone", ShrapnelWeapon="Chip")
    db = load(yuri_rules(vehicle("MOLE", Primary="Sling"), chain, section("Chip", Damage=9)))
    assert db.property("weapon", "Chip", "Damage") == 0


@pytest.mark.parametrize("line", ["RequiredHouses=Reef", "ForbiddenHouses=Dune"])
def test_required_and_forbidden_houses_narrow_the_owners(load, line):
    db = load(yuri_rules(COUNTRIES, vehicle("MOLE", line, Owner="Dune,Reef")))
    assert db.column("SELECT side FROM unit_sides") == ["Wet"]


def test_proc_is_a_prerequisite_group_and_gdifactory_is_not(load):
    groups = building("MILL") + section("General", PrerequisiteProc="MILL")
    db = load(yuri_rules(groups, vehicle("MOLE", Prerequisite="PROC,GDIFACTORY")))
    assert db.rows("SELECT prerequisite, building FROM ts_prerequisites") == [("PROC", "MILL")]


def test_no_values_are_fixed_in_code(load):
    db = load(yuri_rules(building("GAWALL", Cost=15)))
    assert values(db, "unit", "GAWALL", "Cost", "GuardRange") == [15, 0]
