"""Where Kingdoms differs from Total Annihilation."""

import pytest

from support.ta import gamedata, ota, section, starts, unit, units, values, weapon, weapons


@pytest.fixture
def kingdoms(load):
    return lambda files: load(files, options=["--game", "tak"])


def grant(builder, product, priority):
    return {f"canbuild/{builder}/{product}.tdf": section("Menu", Priority=priority)}


def test_there_is_one_resource_priced_by_buildcost(kingdoms):
    db = kingdoms(unit("OGRE", buildcost=420, BuildCostMetal=7, BuildCostEnergy=8))
    assert db.rows("SELECT cost, cost_energy FROM units") == [(420, None)]


def test_a_units_armor_is_its_damage_category(kingdoms):
    db = kingdoms(unit("OGRE", damagecategory="Brute") | unit("WISP"))
    assert dict(db.rows("SELECT unit, armor FROM units")) == {"OGRE": "Brute", "WISP": None}


def test_total_annihilation_reads_none_of_the_kingdoms_keys(load):
    files = unit("OGRE", weapon("WEAPON1", 9), buildcost=420, damagecategory="Brute")
    db = load(files, options=["--game", "ta"])
    assert db.rows("SELECT cost, armor, dps FROM units") == [(0, None, None)]


def test_heal_time_is_a_fraction_and_experience_defaults_to_666(kingdoms):
    db = kingdoms(unit("OGRE", healtime=0.75))
    assert values(db, "unit", "OGRE", "healtime", "experiencepoints") == [0.75, 666]


def test_weapons_are_sections_beside_unitinfo_and_have_no_id(kingdoms):
    club = weapon("WEAPON1", 60, reloadtime=2, range=30, type="Melee")
    rock = weapon("weapon3", 20, reloadtime=4, range=280, minrange=50)
    db = kingdoms(unit("OGRE", club, rock, weapon("WEAPON4", 1), weapon("EXPLODEAS", 500)))
    assert db.rows(
        "SELECT slot, weapon_id, damage FROM unit_weapons JOIN weapons USING (weapon) ORDER BY slot"
    ) == [("ExplodeAs", None, 500), ("Weapon1", None, 60), ("Weapon3", None, 20)]
    assert db.rows("SELECT dps, range FROM units") == [(30 + 5, 280)]
    assert db.property("weapon", "OGRE/Weapon1", "type") == "Melee"
    assert db.property("weapon", "OGRE/Weapon3", "minrange") == 50


def test_each_unit_has_its_own_weapons(kingdoms):
    db = kingdoms(
        unit("OGRE", weapon("WEAPON1", 60, reloadtime=1))
        | unit("WISP", weapon("WEAPON1", 4, reloadtime=1))
    )
    assert dict(db.rows("SELECT unit, dps FROM units")) == {"OGRE": 60, "WISP": 4}


def test_a_damage_key_is_a_factor_for_a_damage_category(kingdoms):
    db = kingdoms(unit("OGRE", weapon("WEAPON1", {"default": 60, "Stone": 0.25})))
    assert db.property("weapon", "OGRE/Weapon1", "DAMAGE/Stone") == 0.25
    assert dict(db.rows("SELECT target, damage FROM weapon_damage")) == {"default": 60, "Stone": 15}
    assert db.diagnostics("damage-without-unit") == []


def test_there_is_no_weapons_folder(kingdoms):
    db = kingdoms(unit("OGRE") | weapons(weapon("CLUB", ID=4)))
    assert db.rows("SELECT * FROM weapons") == []
    assert db.diagnostics("file-not-read", "file") == [("weapons/guns.tdf",)]


def test_a_file_in_canbuild_grants_a_build_and_lower_priority_comes_first(kingdoms):
    grants = grant("cave", "imp", 30) | grant("cave", "ogre", 4) | grant("cave", "wisp", 12)
    db = kingdoms(unit("CAVE", Builder=1) | units("IMP", "OGRE", "WISP") | grants)
    assert db.rows("SELECT builder, unit, source FROM menu_entries ORDER BY position") == [
        ("CAVE", name, "canbuild") for name in ("OGRE", "WISP", "IMP")
    ]


def test_a_grant_needs_a_known_builder_and_a_known_unit(kingdoms):
    db = kingdoms(unit("CAVE", Builder=1) | grant("cave", "elf", 1) | grant("hut", "cave", 1))
    assert db.rows("SELECT * FROM menu_entries") == []
    assert db.diagnostics("menu-unknown-unit") == [("canbuild/cave/elf.tdf", 1)]
    assert db.diagnostics("menu-unknown-builder") == [("canbuild/hut/cave.tdf", 1)]


def test_there_may_be_more_than_five_sides_and_units_name_theirs_by_prefix(kingdoms):
    sides = [section(f"SIDE{n}", name=f"REALM{n}", nameprefix=f"RE{n}") for n in range(8)]
    db = kingdoms(gamedata("sidedata", *sides) | unit("OGRE", side="RE7"))
    assert db.value("SELECT count(*) FROM sides") == 8
    assert db.value("SELECT side FROM units") == "REALM7"


def test_sound_classes_have_a_folder_of_their_own(kingdoms):
    db = kingdoms(unit("OGRE") | gamedata("soundclasses/brutes", section("GRUNT", select="ugh")))
    assert db.rows("SELECT class, event, sound FROM ta_sounds") == [("GRUNT", "select", "ugh")]


@pytest.mark.parametrize("file", ["maps/Moor.ota", "missions/Moor.ota"])
def test_a_map_has_one_map_data_section_in_place_of_schemas(kingdoms, file):
    db = kingdoms(ota(section("Map Data", starts(3)), file=file, kingdom="Fen"))
    assert db.rows("SELECT map, schema, start_count FROM schemas") == [("Moor", 0, 3)]
    assert db.property("map", "Moor", "kingdom") == "Fen"
