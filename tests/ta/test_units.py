"""Which units exist, and the values that the game works out for them."""

import pytest

from support.ta import COPYRIGHT, places, section, unit, units, values

NAMES = "SELECT unit FROM units ORDER BY unit"
CATEGORIES = "SELECT category FROM ta_categories"


def test_one_fbi_describes_one_unit(load):
    costs = {"BuildCostMetal": 135, "BuildCostEnergy": 910, "BuildTime": 1750}
    body = {"MaxDamage": 840, "MaxVelocity": 1.7, "SightDistance": 265}
    db = load(unit("MOLE", Name="Mole", Side="DUNE", **costs, **body))
    columns = "unit, name, side, cost, cost_energy, build_time, hit_points, speed, sight"
    assert db.rows(f"SELECT {columns}, roster, default_roster, file, line FROM units") == [
        ("MOLE", "Mole", "DUNE", 135, 910, 1750, 840, 1.7, 265, None, 1, "units/MOLE.fbi", 1)
    ]


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"BMcode": 0, "CanMove": 1}, "building"),
        ({"BMcode": 1}, "ground"),
        ({"BMcode": 1, "CanFly": 1}, "aircraft"),
        ({"BMcode": 1, "CanHover": 1}, "hovercraft"),
        ({"BMcode": 1, "MinWaterDepth": 9}, "ship"),
    ],
)
def test_bmcode_and_not_canmove_tells_buildings_from_mobile_units(load, keys, kind):
    assert load(unit("MOLE", **keys)).value("SELECT kind FROM units") == kind


def test_only_the_first_unitinfo_is_read(load):
    files = unit("MOLE", section("unitinfo", UnitName="VOLE", MaxDamage=2), MaxDamage=1)
    db = load(files)
    assert db.rows("SELECT unit, hit_points FROM units") == [("MOLE", 1)]
    assert db.diagnostics("section-repeated") == places(files, "[unitinfo]")


def test_keys_of_a_nested_section_are_not_the_units_own(load):
    text = section("UNITINFO", section("SOUNDS", MaxDamage=9), UnitName="MOLE", MaxDamage=70)
    assert load({"units/mole.fbi": text}).value("SELECT hit_points FROM units") == 70


@pytest.mark.parametrize("name", [None, ""])
def test_a_unit_needs_a_name(load, name):
    db = load(unit("MOLE") | unit("VOLE", UnitName=name))
    assert db.column(NAMES) == ["MOLE"]
    assert db.diagnostics("unit-without-name") == [("units/VOLE.fbi", 1)]


def test_a_version_from_3_2_up_is_flagged_but_the_unit_is_kept(load):
    files = unit("MOLE", Version="3.19") | unit("SHREW") | unit("VOLE", Version="3.2")
    db = load(files)
    assert db.column(NAMES) == ["MOLE", "SHREW", "VOLE"]
    assert db.diagnostics("unit-version") == places(files, "Version=3.2")


def test_the_copyright_year_is_any_four_bytes(load):
    db = load(unit("MOLE", Copyright=COPYRIGHT.replace("2001", "soon")))
    assert db.diagnostics("unit-copyright") == []


@pytest.mark.parametrize(
    "text", ["Mine", COPYRIGHT.lower(), COPYRIGHT.replace("2001", "01"), COPYRIGHT + "!", None]
)
def test_any_other_copyright_is_flagged_but_the_unit_is_kept(load, text):
    files = unit("MOLE", Copyright=text)
    db = load(files)
    assert db.column(NAMES) == ["MOLE"]
    assert db.diagnostics("unit-copyright") == places(files, "Copyright=" if text else "[UNITINFO]")


def test_a_file_without_unitinfo_loses_every_unit_listed_after_it(load):
    db = load(units("ANT", "yak", "ZEBU") | {"units/Notes.fbi": section("TODO", item=1)})
    assert db.column(NAMES) == ["ANT"]
    assert db.diagnostics("missing-unitinfo", "severity, file, line") == [
        ("error", "units/Notes.fbi", 1)
    ]
    assert set(db.diagnostics("unit-not-reached")) == {("units/yak.fbi", 1), ("units/ZEBU.fbi", 1)}


def test_an_empty_file_does_not_stop_the_listing(load):
    db = load(units("ANT", "ZEBU") | {"units/MOLE.fbi": ""})
    assert db.column(NAMES) == ["ANT", "ZEBU"]
    assert db.diagnostics("missing-unitinfo") == []


def test_a_unit_with_no_file_of_its_name_keeps_only_names_side_model_and_costs(load):
    kept = {"Name": "Mole", "Side": "DUNE", "Objectname": "digger"}
    kept |= {"BuildCostMetal": 60, "BuildCostEnergy": 700}
    lost = {"MaxDamage": 500, "BuildTime": 900, "Builder": 1, "MaxVelocity": 2}
    db = load(unit("MOLE", file="units/draft.fbi", **kept, **lost))
    assert values(db, "unit", "MOLE", *kept) == list(kept.values())
    assert values(db, "unit", "MOLE", *lost, "StandingFireOrder") == [0] * 5
    assert db.rows("SELECT hit_points, speed FROM units") == [(0, 0)]
    assert db.diagnostics("unit-file-name") == [("units/draft.fbi", 1)]


def test_statistics_come_from_the_file_named_after_the_unit(load):
    db = load(
        unit("MOLE", file="units/draft.fbi", MaxDamage=1)
        | unit("VOLE", file="units/mole.fbi", MaxDamage=2)
    )
    assert db.property("unit", "MOLE", "MaxDamage", "value, file") == (2, "units/mole.fbi")


@pytest.mark.parametrize("other", ["units/a_copy.fbi", "units/z_copy.fbi"])
def test_of_two_files_with_one_unit_name_the_one_named_after_it_wins(load, other):
    db = load(unit("MOLE", MaxDamage=1) | unit("mole", file=other, MaxDamage=2))
    assert db.rows("SELECT unit, hit_points, file FROM units") == [("MOLE", 1, "units/MOLE.fbi")]
    assert db.diagnostics("unit-repeated", "file") == [(other,)]


def test_when_neither_is_named_after_the_unit_the_first_listed_wins(load):
    files = unit("MOLE", file="units/a.fbi") | unit("Mole", file="units/B.fbi")
    db = load(files)
    assert db.column("SELECT file FROM units") == ["units/a.fbi"]
    assert db.diagnostics("unit-repeated") == places(files, "UnitName=Mole")


@pytest.mark.parametrize(("count", "expected"), [(511, []), (512, [(None, None)])])
def test_categories_have_room_for_511_units_and_a_dummy(load, count, expected):
    db = load(units(*(f"U{n}" for n in range(count))))
    assert db.value("SELECT count(*) FROM units") == count
    assert db.diagnostics("too-many-units") == expected


def test_the_english_name_and_description_come_before_the_plain_ones(load):
    english = {"EnglishName": "Mole", "EnglishDescription": "Digs"}
    db = load(unit("MOLE", **english, Name="Talpa", Description="Fodit", GermanName="Maulwurf"))
    assert values(db, "unit", "MOLE", "Name", "Description") == ["Mole", "Digs"]


def test_categories_split_at_any_white_space_and_every_unit_is_in_all(load):
    db = load(unit("MOLE", Category="DIGGER  SMALL\tBLIND\r\nFURRY small"))
    assert sorted(db.column(CATEGORIES)) == ["ALL", "BLIND", "DIGGER", "FURRY", "SMALL"]


def test_a_comma_does_not_split_categories(load):
    files = unit("MOLE", Category="DIGGER,SMALL BLIND")
    db = load(files)
    assert sorted(db.column(CATEGORIES)) == ["ALL", "BLIND", "DIGGER,SMALL"]
    assert db.diagnostics("category-comma") == places(files, "Category=")


def test_the_category_list_is_cut_to_99_bytes_before_it_is_split(load):
    db = load(unit("MOLE", Category="X" * 95 + " DIGGER SMALL"))
    assert sorted(db.column(CATEGORIES)) == ["ALL", "DIG", "X" * 95]


def test_the_no_chase_key_names_one_category(load):
    db = load(unit("MOLE", NoChaseCategory="BIRD FISH"))
    assert db.property("unit", "MOLE", "NoChaseCategory") == "BIRD FISH"


def test_absent_keys_take_their_defaults(load):
    defaults = {
        "MaxDamage": 0,
        "Description": "",
        "Objectname": "MOLE",
        "DamageModifier": 1,
        "BankScale": 1,
        "PitchScale": 0,
        "SelfDestructCountdown": 5,
        "StandingMoveOrder": 2,
        "StandingFireOrder": 2,
        "MinCloakDistance": 0,
        "NoChaseCategory": "none",
        "wpri_badTargetCategory": "none",
        "wsec_badTargetCategory": "none",
        "wspe_badTargetCategory": "none",
    }
    db = load(unit("MOLE"))
    found = {key: db.property("unit", "MOLE", key, "value, source") for key in defaults}
    assert found == {key: (value, "default") for key, value in defaults.items()}


@pytest.mark.parametrize(("moving", "expected"), [(None, 35), (90, 90), (0, 0)])
def test_cloaking_on_the_move_costs_the_same_unless_stated(load, moving, expected):
    db = load(unit("MOLE", CloakCost=35, CloakCostMoving=moving))
    assert db.property("unit", "MOLE", "CloakCostMoving") == expected


@pytest.mark.parametrize(("distance", "expected"), [(None, 80), (0, 80), (45, 45)])
def test_a_unit_that_can_cloak_has_a_cloak_distance_of_80_in_place_of_0(load, distance, expected):
    db = load(unit("MOLE", CloakCost=1, MinCloakDistance=distance))
    assert db.property("unit", "MOLE", "MinCloakDistance") == expected


def test_move_rates_default_to_twice_the_top_speed(load):
    db = load(unit("MOLE", MaxVelocity=1.25, MoveRate2=4))
    assert values(db, "unit", "MOLE", "MoveRate1", "MoveRate2") == [2.5, 4]


@pytest.mark.parametrize(
    ("written", "cells"),
    [("oc. Gyw", "oc.Gyw"), ("oC", "oCCCCC"), ("gFo-f#Y O", "ofYOOO")],
    ids=["one code a cell", "the last code repeats", "other bytes are skipped"],
)
def test_a_yard_map_fills_the_footprint(load, written, cells):
    db = load(unit("DEN", FootprintX=3, FootprintZ=2, YardMap=written))
    assert db.property("unit", "DEN", "YardMap") == cells
    assert db.diagnostics("yard-map-cut") == []


def test_surplus_yard_codes_are_dropped(load):
    files = unit("DEN", FootprintX=1, FootprintZ=2, YardMap="oyc")
    db = load(files)
    assert db.property("unit", "DEN", "YardMap") == "oy"
    assert db.diagnostics("yard-map-cut") == places(files, "YardMap=")


def test_a_mobile_unit_has_no_yard_map(load):
    db = load(unit("MOLE", BMcode=1, FootprintX=1, FootprintZ=1, YardMap="o"))
    assert db.property("unit", "MOLE", "YardMap") == ""


def test_hit_points_above_32767_are_kept_but_flagged(load):
    files = unit("MOLE", MaxDamage=32767) | unit("YAK", MaxDamage=32768)
    db = load(files)
    assert db.property("unit", "YAK", "MaxDamage") == 32768
    assert db.diagnostics("hit-points-overflow") == places(files, "32768")


def test_a_builder_with_less_than_30_build_power_is_flagged(load):
    files = unit("ANT", Builder=1, WorkerTime=29) | unit("BEE", Builder=1, WorkerTime=30)
    db = load(files | unit("MOLE", WorkerTime=5))
    assert db.diagnostics("builder-too-weak") == places(files, "WorkerTime=29")
