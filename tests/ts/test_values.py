"""How a written value becomes an effective one."""

import pytest

from support.ta import places, values
from support.ts import (
    aircraft,
    building,
    country,
    infantry,
    layer,
    rules,
    section,
    superweapon,
    vehicle,
    warhead,
    weapon,
)

EARLIER = {"Cost": 77, "Weight": 3, "Turret": "yes", "GuardRange": 9, "Speed": 4, "Armor": "heavy"}


@pytest.fixture
def rewrite(load):
    """What a key comes to when a second layer writes it again, and that layer's diagnostics."""

    def rewrite(key, written):
        later = layer("MPLAYER.INI", section("MOLE", f"{key}={written}"))
        db = load(rules(vehicle("MOLE", **EARLIER)) | later)
        codes = db.column("SELECT code FROM diagnostics WHERE file = 'MPLAYER.INI' AND line = 2")
        return db.property("unit", "MOLE", key), *codes

    return rewrite


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("-35", (-35,)),
        ("$2B", (43,)),
        ("1Ah", (26,)),
        ("8.75", (8, "fraction-dropped")),
        ("3,400", (3, "number-misread")),
        ("60%", (60, "number-misread")),
        ("0x2B", (0, "number-misread")),
        ("free", (0, "number-misread")),
        ("much", (77, "value-ignored")),
    ],
)
def test_whole_numbers_are_hex_or_decimal_and_only_failed_hex_keeps_the_old_value(
    rewrite, written, expected
):
    assert rewrite("Cost", written) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (".25", (0.25,)),
        ("37.5%", (0.375,)),
        ("2,5", (2, "number-misread")),
        ("light", (3, "value-ignored")),
    ],
)
def test_real_numbers_may_be_percentages_and_words_keep_the_old_value(rewrite, written, expected):
    assert rewrite("Weight", written) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("False", (0,)),
        ("n", (0,)),
        ("never", (0, "number-misread")),
        ("01", (0, "number-misread")),
        ("off", (1, "value-ignored")),
    ],
)
def test_only_the_first_character_of_a_flag_counts(rewrite, written, expected):
    assert rewrite("Turret", written) == expected


@pytest.mark.parametrize(("written", "cells"), [("6.25", 6.25), ("2.3", 588 / 256), ("-1", 9)])
def test_distances_are_cut_to_256ths_of_a_cell_and_minus_one_keeps_the_old(rewrite, written, cells):
    assert rewrite("GuardRange", written) == (cells,)


@pytest.mark.parametrize(
    ("written", "expected"),
    [("100", (100,)), ("140", (100, "speed-clamped")), ("-6", (0, "speed-clamped")), ("-1", (4,))],
)
def test_speeds_stay_within_0_to_100_and_minus_one_keeps_the_old(rewrite, written, expected):
    assert rewrite("Speed", written) == expected


def test_armour_matches_in_any_case_and_an_unknown_one_becomes_none(rewrite):
    assert rewrite("Armor", "LIGHT") == ("light",)
    assert rewrite("Armor", "tin") == ("none", "unknown-armor")


def test_a_name_keeps_48_characters(rewrite):
    assert rewrite("Name", "n" * 48) == ("n" * 48,)
    assert rewrite("Name", "n" * 49) == ("n" * 48, "text-cut")


def test_name_and_image_default_to_the_id(load):
    db = load(rules(vehicle("MOLE", Cost=1), country("Dune", Cost=1), superweapon("Doom")))
    assert values(db, "unit", "MOLE", "Name", "Image") == ["MOLE", "MOLE"]
    assert db.property("country", "Dune", "Name", "value, source") == ("Dune", "default")
    assert db.property("superweapon", "Doom", "Name") == "Doom"


def test_a_key_in_the_wrong_case_is_ignored(load):
    files = rules(vehicle("MOLE", strength=90))
    db = load(files)
    assert db.property("unit", "MOLE", "Strength", "value, source") == (0, "default")
    assert db.diagnostics("key-case") == places(files, "strength=90")


@pytest.mark.parametrize(("written", "left"), [("", ["Sling"]), ("none", []), ("<NONE>", [])])
def test_none_clears_a_reference_and_an_empty_value_does_not(load, written, left):
    later = layer("MPLAYER.INI", section("MOLE", Primary=written, Cost=1))
    db = load(rules(vehicle("MOLE", Primary="Sling")) | later)
    assert db.column("SELECT weapon FROM unit_weapons") == left


def test_a_list_skips_empty_items_is_not_trimmed_and_replaces_the_earlier_one(load):
    later = layer("MPLAYER.INI", section("MOLE", Dock="PIER,, QUAY"))
    db = load(rules(vehicle("MOLE", Dock="DEN")) | later)
    assert db.property("unit", "MOLE", "Dock") == "PIER, QUAY"


def test_units_have_built_in_defaults(load):
    db = load(rules(vehicle("MOLE"), building("DEN")))
    keys = ("TechLevel", "Ammo", "BuildLimit", "Weight", "Selectable", "Cloakable")
    assert values(db, "unit", "MOLE", *keys) == [255, -1, 2**31 - 1, 1, 1, 0]
    assert values(db, "unit", "DEN", "Adjacent", "BaseNormal", "Power") == [3, 1, 0]


@pytest.mark.parametrize(
    ("define", "expected"),
    [
        (infantry, [1, 1, 0, 1]),
        (vehicle, [0, 0, 1, 1]),
        (aircraft, [0, 0, 1, 1]),
        (building, [0, 0, 1, 0]),
    ],
    ids=["infantry", "vehicle", "aircraft", "building"],
)
def test_some_defaults_depend_on_the_kind_of_unit(load, define, expected):
    db = load(rules(define("MOLE", Cost=1)))
    assert values(db, "unit", "MOLE", "Crushable", "Sensors", "Repairable", "Trainable") == expected


def test_other_kinds_and_global_sections_have_built_in_defaults(load):
    db = load(rules(weapon("Sling", Projectile="Stone"), warhead("Thud"), superweapon("Doom")))
    assert values(db, "weapon", "Sling", "Burst", "BurstDelay2") == [1, -1]
    assert db.property("weapon", "Sling", "ProjectileRange") == 100000 / 256
    assert values(db, "projectile", "Stone", "AG", "AA", "Cluster", "Acceleration") == [1, 0, 1, 3]
    assert values(db, "warhead", "Thud", "Spread", "ProneDamage") == [1, 1]
    assert values(db, "superweapon", "Doom", "RechargeTime", "IsPowered") == [5, 1]
    assert values(db, "global", "General", "BuildSpeed", "VeteranRatio") == [1, 10]
    assert values(db, "global", "CombatDamage", "MinDamage", "MaxDamage") == [1, 1000]
    assert values(db, "global", "MultiplayerDefaults", "Money", "TechLevel") == [3000, 10]


@pytest.mark.parametrize(
    ("first", "then", "kept"), [("yes", "no", "Track"), ("no", "yes", "Wheel")]
)
def test_the_default_speed_type_follows_crusher_at_the_first_read(load, first, then, kept):
    later = layer("MPLAYER.INI", section("MOLE", Crusher=then))
    db = load(rules(vehicle("MOLE", Crusher=first)) | later)
    assert db.property("unit", "MOLE", "SpeedType") == kept


def test_a_recharge_time_of_zero_keeps_the_old_value(load):
    later = layer("MPLAYER.INI", section("Doom", RechargeTime=0))
    db = load(rules(superweapon("Doom", RechargeTime=8)) | later)
    assert db.property("superweapon", "Doom", "RechargeTime") == 8


def test_a_difficulty_section_resets_every_key_that_it_lacks(load):
    first = rules(section("Easy", Cost=0.5, ROF=2), section("Difficult", Cost=4))
    db = load(first | layer("MPLAYER.INI", section("Easy", ROF=3)))
    assert values(db, "global", "Easy", "Cost", "ROF") == [1, 3]
    assert db.property("global", "Difficult", "Cost") == 4
    assert db.diagnostics("key-reset") == [("MPLAYER.INI", 1)]


@pytest.mark.parametrize("name", ["GAWALL", "NAWALL", "GAFSDF"])
def test_the_code_fixes_the_cost_and_guard_range_of_walls(load, name):
    files = rules(building(name, Cost=15))
    db = load(files)
    assert db.property("unit", name, "Cost", "value, written, source") == (250, "15", "engine")
    assert db.property("unit", name, "GuardRange") == 5
    assert db.diagnostics("value-fixed") == places(files, "Cost=15")


def test_walls_are_fixed_only_in_their_exact_case_and_when_their_section_is_read(load):
    db = load(rules(building("GaWall", Cost=15), building("NAWALL")))
    assert dict(db.rows("SELECT unit, cost FROM units")) == {"GaWall": 15, "NAWALL": 0}


def test_the_code_makes_e2_explode_in_any_case(load):
    assert load(rules(infantry("e2", Explodes="no"))).property("unit", "e2", "Explodes") == 1
