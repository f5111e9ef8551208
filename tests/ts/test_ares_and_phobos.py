"""The includes, inheritance and added types of the two Yuri's Revenge extensions."""

import pytest

from support.ta import places, values
from support.ts import (
    building,
    layer,
    listing,
    registered,
    rules,
    section,
    vehicle,
    verses,
    warhead,
    yuri_rules,
)

MOLE = listing("VehicleTypes", "MOLE")
HALVED = ",".join(["50%"] * 11)


def include(*files):
    return listing("#include", *files)


def child(name, parent, *lines):
    return "".join(f"{line}\n" for line in (f"[{name}]:[{parent}]", *lines))


@pytest.mark.parametrize("heading", ["#include", "$Include"])
def test_an_included_file_is_merged_after_the_one_that_names_it(load, heading):
    files = yuri_rules(listing(heading, r"Parts\more.ini"), vehicle("MOLE", Cost=1, Strength=2))
    db = load(files | layer("Parts/more.ini", section("MOLE", Cost=3)))
    assert values(db, "unit", "MOLE", "Cost", "Strength") == [3, 2]
    assert db.property("unit", "MOLE", "Cost", "file, line") == ("Parts/more.ini", 2)


def test_includes_load_in_order_and_depth_first(load):
    files = yuri_rules(include("a.ini", "c.ini"), vehicle("MAIN")) | layer("b.ini", vehicle("B"))
    files |= layer("a.ini", include("b.ini"), vehicle("A")) | layer("c.ini", vehicle("C"))
    assert registered(load(files), "VehicleTypes") == ["MAIN", "A", "B", "C"]


def test_included_files_are_one_layer_so_their_registry_keys_collide(load):
    files = yuri_rules(include("a.ini"), MOLE, section("VOLE", Cost=8))
    db = load(files | layer("a.ini", listing("VehicleTypes", "VOLE")))
    assert db.rows("SELECT unit, cost FROM units") == [("VOLE", 8)]


def test_a_missing_or_circular_include_is_reported_and_the_rest_loads(load):
    files = yuri_rules(include("gone.ini", "a.ini")) | layer("a.ini", include("rulesmd.ini"), MOLE)
    db = load(files)
    assert registered(db, "VehicleTypes") == ["MOLE"]
    assert db.diagnostics("include-missing") == places(files, "gone.ini")
    assert db.diagnostics("include-repeated") == places(files, "rulesmd.ini")


def test_the_phobos_include_turns_the_ares_one_off(load):
    files = yuri_rules(include("a.ini"), listing("$Include", "b.ini"))
    db = load(files | layer("a.ini", vehicle("A")) | layer("b.ini", vehicle("B")))
    assert registered(db, "VehicleTypes") == ["B"]


def test_tiberian_sun_has_no_includes_appending_or_inheritance(load):
    appended = section("VehicleTypes", "+=VOLE", "+=MOLE")
    files = rules(
        include("a.ini"), appended, section("BASE", Cost=4), child("MOLE", "BASE", "ROT=1")
    )
    db = load(files | layer("a.ini", vehicle("A")))
    assert db.rows("SELECT unit, cost FROM units") == [("MOLE", 0)]
    assert db.diagnostics("include-ignored") == places(files, "#include")


def test_appended_lines_accumulate_within_and_across_files(load):
    files = yuri_rules(include("a.ini"), section("VehicleTypes", "+=A", "0=B", "+=C"))
    db = load(files | layer("a.ini", section("VehicleTypes", "+=D")))
    assert registered(db, "VehicleTypes") == ["A", "B", "C", "D"]


def test_a_child_section_copies_the_keys_that_its_parent_has_at_that_point(load):
    files = yuri_rules(
        MOLE,
        section("BASE", Cost=4, Strength=5),
        child("MOLE", "BASE", "Strength=6"),
        section("BASE", Sight=7),
    )
    db = load(files)
    assert values(db, "unit", "MOLE", "Cost", "Strength", "Sight") == [4, 6, 0]
    assert db.property("unit", "MOLE", "Cost", "source") == "inherited"
    assert [db.property("unit", "MOLE", "Cost", "file, line")] == places(files, "Cost=4")
    assert db.diagnostics("section-unregistered") == []


def test_a_child_keeps_a_value_that_its_parent_changes_afterwards(load):
    parts = section("BASE", Cost=4), child("MOLE", "BASE"), section("BASE", Cost=9)
    assert load(yuri_rules(MOLE, *parts)).property("unit", "MOLE", "Cost") == 4


def test_a_parent_that_comes_later_gives_nothing(load):
    files = yuri_rules(MOLE, child("MOLE", "BASE", "ROT=1"), section("BASE", Cost=4))
    db = load(files)
    assert db.property("unit", "MOLE", "Cost") == 0
    assert db.diagnostics("unknown-parent") == places(files, "[MOLE]:")


def test_inherits_seeks_a_key_in_the_first_parent_then_its_parents_then_the_second(load):
    db = load(
        yuri_rules(
            vehicle("MOLE", "$Inherits=FIRST,SECOND", Cost=1),
            section("FIRST", "$Inherits=ELDER", Cost=2, Strength=2),
            section("ELDER", Cost=3, Strength=3, Sight=3),
            section("SECOND", Cost=4, Strength=4, Sight=4, Speed=4),
        )
    )
    assert values(db, "unit", "MOLE", "Cost", "Strength", "Sight", "Speed") == [1, 2, 3, 4]


def test_inherits_survives_a_circle_and_reports_an_unknown_parent(load):
    base = section("BASE", "$Inherits=MOLE,GHOST", Cost=4)
    files = yuri_rules(vehicle("MOLE", "$Inherits=BASE"), base)
    db = load(files)
    assert db.property("unit", "MOLE", "Cost") == 4
    assert db.diagnostics("unknown-parent") == places(files, "GHOST")


def test_inherits_turns_the_ares_form_off(load):
    parts = section("BASE", Cost=4), child("MOLE", "BASE"), section("VOLE", "$Inherits=BASE")
    assert load(yuri_rules(MOLE, *parts)).property("unit", "MOLE", "Cost") == 0


def test_a_line_of_ancestors_has_a_limit(load):
    chain = [section(f"P{n}", f"$Inherits=P{n + 1}") for n in range(300)]
    files = yuri_rules(vehicle("MOLE", "$Inherits=P0"), *chain, section("P300", ROT=1))
    assert places(files, "[MOLE]")[0] in load(files).diagnostics("limit-exceeded")


def test_an_added_armour_follows_another_or_has_a_percentage_and_a_warhead_may_override_it(load):
    armors = section("ArmorTypes", bark="wood", slime="15%", shell="wood")
    thud = warhead("Thud", "Versus.shell=70%", Verses=HALVED)
    db = load(yuri_rules(armors, thud, vehicle("MOLE", Armor="Slime")))
    assert [verses(db, "Thud")[name] for name in ("bark", "slime", "shell")] == [0.5, 0.15, 0.7]
    assert db.value("SELECT armor FROM units") == "slime"


def test_added_armours_have_a_limit(load):
    db = load(yuri_rules(MOLE, section("ArmorTypes", *(f"a{n}=wood" for n in range(990)))))
    assert db.diagnostics("limit-exceeded", "severity") == [("error",)]


def test_generic_prerequisites_add_groups(load):
    groups = building("MILL") + section("GenericPrerequisites", GRAIN="MILL")
    db = load(yuri_rules(groups, vehicle("MOLE", Prerequisite="grain")))
    assert db.rows("SELECT prerequisite, building FROM ts_prerequisites") == [("GRAIN", "MILL")]


def test_weapontypes_registers_weapons(load):
    db = load(yuri_rules(listing("WeaponTypes", "Sling"), section("Sling", Damage=9)))
    assert db.rows("SELECT weapon, damage FROM weapons") == [("Sling", 9)]
