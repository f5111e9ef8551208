"""The lists that register types, and the sections that define them."""

import pytest

from support.ta import places, values
from support.ts import building, layer, listing, registered, rules, section, vehicle

REGISTRIES = [
    *("InfantryTypes", "Houses", "VehicleTypes", "AircraftTypes", "Theaters", "SuperWeaponTypes"),
    *("BuildingTypes", "TerrainTypes", "SmudgeTypes", "OverlayTypes", "Animations", "VoxelAnims"),
    *("Weapons", "Warheads", "Particles", "ParticleSystems", "Tiberiums"),
]
LONG = "AmphibiousSiegeCrawlerPrototype"
CUT = LONG[:24]


def vehicles(db):
    return registered(db, "VehicleTypes")


@pytest.mark.parametrize("registry", REGISTRIES)
def test_the_value_is_the_id_and_lines_register_in_order_whatever_their_keys(load, registry):
    db = load(rules(section(registry, "9=MOLE", "label=VOLE", "1=HARE")))
    assert registered(db, registry) == ["MOLE", "VOLE", "HARE"]


def test_the_id_names_the_section_that_defines_the_type(load):
    files = rules(section("VehicleTypes", VOLE="MOLE"), section("MOLE", Name="Digger", Strength=70))
    db = load(files)
    assert db.rows("SELECT unit, name, hit_points FROM units") == [("MOLE", "Digger", 70)]
    assert db.rows("SELECT file, line FROM units") == places(files, "[MOLE]")
    where = "SELECT file, line FROM registered_types WHERE id = 'MOLE' AND origin = 'listed'"
    assert db.rows(where) == places(files, "VOLE=MOLE")


def test_each_file_adds_to_the_types_of_earlier_files_even_under_the_same_key(load):
    later = layer("FIRESTRM.INI", listing("VehicleTypes", "VOLE"))
    assert vehicles(load(rules(listing("VehicleTypes", "MOLE")) | later)) == ["MOLE", "VOLE"]


def test_an_id_registered_by_an_earlier_line_keeps_its_place_in_any_case(load):
    files = rules(listing("VehicleTypes", "MOLE", "VOLE", "mole", "HARE"))
    db = load(files)
    assert vehicles(db) == ["MOLE", "VOLE", "HARE"]
    assert db.diagnostics("id-repeated") == places(files, "2=mole")


def test_an_id_registered_by_an_earlier_file_keeps_its_place(load):
    later = layer("FIRESTRM.INI", listing("VehicleTypes", "HARE", "MOLE"))
    db = load(rules(listing("VehicleTypes", "MOLE", "VOLE")) | later)
    assert vehicles(db) == ["MOLE", "VOLE", "HARE"]
    assert db.diagnostics("id-repeated") == []


@pytest.mark.parametrize("nothing", ["", "none", "<none>", "NONE", "<None>"])
def test_an_empty_value_or_none_registers_nothing_and_takes_no_position(load, nothing):
    db = load(rules(listing("VehicleTypes", "MOLE", nothing, "VOLE")))
    assert vehicles(db) == ["MOLE", "VOLE"]


def test_of_two_lines_with_one_key_only_the_later_registers_at_its_own_place(load):
    db = load(rules(section("VehicleTypes", "4=MOLE", "5=VOLE", "4=HARE")))
    assert vehicles(db) == ["VOLE", "HARE"]


def test_a_repeated_key_drops_the_earlier_line_across_a_repeated_heading(load):
    first = section("VehicleTypes", "4=MOLE", "5=VOLE")
    db = load(rules(first, section("VOLE", Cost=1), section("VehicleTypes", "4=HARE", "6=LYNX")))
    assert vehicles(db) == ["VOLE", "HARE", "LYNX"]


def test_keys_are_text_so_a_leading_zero_makes_another_key(load):
    assert vehicles(load(rules(section("VehicleTypes", "4=MOLE", "04=VOLE")))) == ["MOLE", "VOLE"]


def test_a_later_none_under_the_same_key_removes_the_earlier_line(load):
    db = load(rules(section("VehicleTypes", "4=MOLE", "5=VOLE", "4=none")))
    assert vehicles(db) == ["VOLE"]


def test_a_later_empty_value_under_the_same_key_removes_nothing_and_is_warned_of(load):
    db = load(rules(section("VehicleTypes", "4=MOLE", "4="), section("MOLE", Cost=1)))
    assert vehicles(db) == ["MOLE"]
    assert db.column("SELECT line FROM diagnostics WHERE severity = 'warning'") == [3]


def test_an_id_of_24_characters_is_kept_whole(load):
    db = load(rules(listing("VehicleTypes", CUT, CUT)))
    assert vehicles(db) == [CUT]
    assert db.diagnostics("id-cut") == []


def test_a_longer_id_is_cut_to_24_characters_and_reads_the_section_of_the_cut_name(load):
    files = rules(listing("VehicleTypes", LONG), section(LONG, Cost=1), section(CUT, Cost=2))
    db = load(files)
    assert db.rows("SELECT unit, cost FROM units") == [(CUT, 2)]
    assert db.diagnostics("id-cut") == places(files, f"0={LONG}")


def test_a_later_reference_to_the_full_id_creates_another_type_and_the_cut_id_finds_the_first(load):
    user = vehicle("MOLE", Primary=LONG, Secondary=CUT)
    db = load(rules(listing("Weapons", LONG), user, section(CUT, Damage=8)))
    assert registered(db, "Weapons") == [CUT, CUT]
    rows = db.rows("SELECT weapon_id, weapon, damage FROM weapons ORDER BY 1")
    assert rows == [(0, CUT, 8), (1, f"{CUT}#2", 8)]
    assert values(db, "unit", "MOLE", "Primary", "Secondary") == [f"{CUT}#2", CUT]


def test_a_section_that_names_its_own_long_id_does_not_make_types_for_ever(load):
    db = load(rules(listing("BuildingTypes", CUT), section(CUT, DeploysInto=LONG)))
    assert db.diagnostics("limit-exceeded", "severity") == [("error",)]


def test_an_id_without_a_section_is_registered_with_the_built_in_defaults(load):
    files = rules(listing("VehicleTypes", "MOLE"))
    db = load(files)
    assert db.rows("SELECT unit, name, hit_points, armor FROM units") == [
        ("MOLE", "MOLE", 0, "none")
    ]
    assert db.diagnostics("type-without-section") == places(files, "0=MOLE")


def test_a_section_that_nothing_registers_defines_nothing(load):
    files = rules(vehicle("MOLE", Cost=1), section("VOLE", Strength=5))
    db = load(files)
    assert db.column("SELECT unit FROM units") == ["MOLE"]
    assert db.diagnostics("section-unregistered") == places(files, "[VOLE]")


def test_two_kinds_may_share_an_id_and_both_read_its_section(load):
    db = load(rules(listing("VehicleTypes", "DEN"), building("DEN", Cost=40)))
    assert db.rows("SELECT kind, cost FROM units ORDER BY 1") == [("building", 40), ("vehicle", 40)]
    assert db.value("SELECT count(DISTINCT unit) FROM units") == 2


def test_a_section_must_match_the_first_spelling_of_its_id(load):
    files = rules(listing("VehicleTypes", "mole", "MOLE"), section("MOLE", Cost=9))
    db = load(files)
    assert db.rows("SELECT unit, cost FROM units") == [("mole", 0)]
    assert db.diagnostics("section-case") == places(files, "[MOLE]")


@pytest.mark.parametrize("heading", ["aircrafttypes", "GENERAL"])
def test_a_standard_heading_in_another_case_is_not_read(load, heading):
    files = rules(vehicle("MOLE", Cost=1), section(heading, Crew="VOLE"))
    db = load(files)
    assert db.column("SELECT unit FROM units") == ["MOLE"]
    assert db.diagnostics("section-case") == places(files, f"[{heading}]")


def test_a_section_is_never_read_for_a_type_that_only_a_later_file_registers(load):
    later = layer("FIRESTRM.INI", listing("VehicleTypes", "MOLE"))
    assert load(rules(section("MOLE", Cost=9)) | later).value("SELECT cost FROM units") == 0
