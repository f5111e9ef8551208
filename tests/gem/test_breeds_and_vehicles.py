"""Soldiers and vehicles, and the weapons that units get through them."""

import pytest

from support.gem import (
    block,
    breed,
    entry,
    file,
    gun,
    item,
    mount,
    places,
    roster,
    top_speed,
    unit,
    vehicle,
)

GUNS = gun("wren.weapon", range="30 45") | gun("pike", range=120, tag='"long"')


def weapons(db, name):
    return sorted(db.column("SELECT weapon FROM unit_weapons WHERE unit = ?", name))


def test_a_breed_is_named_by_its_path(load):
    db = load(breed("mp/oak/scout", skin='"green"', nationality="oak"))
    assert db.rows("SELECT breed, nationality, skin, incomplete FROM gem_breeds") == [
        ("mp/oak/scout", "oak", "green", 0)
    ]


def test_a_soldiers_weapons_are_the_items_of_a_weapon_type(load):
    db = load(
        GUNS
        | item("wren.ammo", "bullet")
        | breed("mp/oak/scout", "WEAPON wren", "ammo wren", "long")
        | roster(entry("mp/oak/scout", "{breed}"))
    )
    assert weapons(db, "mp/oak/scout") == ["pike", "wren.weapon"]
    assert unit(db, "mp/oak/scout", "kind, range") == ("soldier", 120)


def test_a_squad_has_the_weapons_of_its_soldiers(load):
    db = load(
        GUNS
        | breed("mp/oak/scout", "wren")
        | breed("mp/oak/hunter", "pike")
        | roster(entry("patrol", content='"mp/oak/scout:3 mp/oak/hunter mp/oak/scout"'))
    )
    assert weapons(db, "patrol") == ["pike", "wren.weapon"]
    assert unit(db, "patrol", "kind, range") == ("squad", 120)


def test_a_crews_weapons_are_listed_but_give_the_vehicle_no_range(load):
    db = load(
        GUNS
        | breed("mp/oak/hunter", "pike")
        | vehicle("boar", mount("turret", "wren"), top_speed(33))
        | roster(entry("boar", content='"* ( mp/oak/hunter:2)"'))
    )
    assert weapons(db, "boar") == ["pike", "wren.weapon"]
    assert unit(db, "boar", "kind, range, speed") == ("vehicle", 45, 33)


def test_a_convoy_moves_at_the_speed_of_its_slowest_vehicle(load):
    vehicles = vehicle("boar", top_speed(33)) | vehicle("mule", top_speed(18))
    assert unit(load(vehicles | roster(entry("tow", content='"boar mule"'))), "tow", "speed") == 18


def test_a_towed_gun_with_no_speed_does_not_slow_its_tractor(load):
    vehicles = vehicle("mule", top_speed(18)) | vehicle("tube")
    assert unit(load(vehicles | roster(entry("tow", content='"mule tube"'))), "tow", "speed") == 18


def test_a_mortars_range_is_its_max_range_and_is_traced_to_that_key(load):
    mortar = gun("lob", maxRange=135) | vehicle("tube", mount("barrel", "lob"))
    db = load(mortar | roster(entry("tube")))
    assert unit(db, "tube", "range") == 135
    assert db.rows("SELECT id, key FROM input WHERE kind = 'weapon'") == [("lob", "maxRange")]


def test_all_who_ride_in_a_lorry_are_its_crew(load):
    lorry = entry("mule", content='"* ( mp/oak/hunter:9 )"')
    db = load(GUNS | breed("mp/oak/hunter", "pike") | vehicle("mule") | roster(lorry))
    assert unit(db, "mule", "kind, range") == ("vehicle", None)


def test_a_vehicle_overrides_its_template_and_repeated_blocks_merge(load):
    template = file(
        "properties/hull.ext",
        '{mass 900} {props "slow" "open"}',
        "{chassis {locomotion {maxSpeed 10}} {fuelBag {volume 80}}}",
        mount("turret", "pike"),
    )
    boar = vehicle(
        "boar",
        '(include "/properties/hull.ext")',
        "{Chassis {Locomotion {MaxSpeed 27}}}",
        mount("turret", "wren"),
        props='"-slow" "low"',
    )
    db = load(GUNS | template | boar | roster(entry("boar")))
    assert db.rows("SELECT mass, max_speed, fuel, props FROM gem_vehicles") == [
        (900, 27, 80, "open low")
    ]
    assert weapons(db, "boar") == ["wren.weapon"]


def test_a_supplement_changes_only_what_it_repeats(load):
    patch = file("entity/-vehicle/tank/boar/boar+.def", block("game_entity", mass=950))
    db = load(vehicle("boar", top_speed(27), mass=900), patch)
    assert db.rows("SELECT vehicle, mass, max_speed FROM gem_vehicles") == [("boar", 950, 27)]


@pytest.mark.parametrize(
    ("folder", "nation", "kind"),
    [("car", None, "car"), ("oakland/car", "oakland", "car")],
)
def test_the_folders_give_the_nation_and_class(load, folder, nation, kind):
    db = load(vehicle("boar", folder=folder))
    assert db.rows("SELECT nation, class FROM gem_vehicles") == [(nation, kind)]


def test_the_folder_of_wrecks_does_not_turn_a_class_into_a_nation(load):
    db = load(vehicle("boar", folder="car") | vehicle("boar_x", folder="car/x"))
    assert db.rows("SELECT nation, class FROM gem_vehicles") == [(None, "car")] * 2


def test_armour_has_a_base_and_faces_which_later_blocks_override_singly(load):
    first = '{volume "hull" {thickness 14 {front 42} {rear 9}}}'
    db = load(vehicle("boar", first, '{Volume "hull" {Thickness {front 48}}}', '{volume "seat"}'))
    assert db.rows("SELECT volume, face, mm FROM gem_armor ORDER BY 2") == [
        ("hull", "base", 14),
        ("hull", "front", 48),
        ("hull", "rear", 9),
    ]


def test_a_mount_that_finds_no_item_is_null_with_a_warning(load):
    files = GUNS | vehicle("boar", mount("turret", "heron")) | roster(entry("boar"))
    db = load(files)
    assert unit(db, "boar", "weapon, written", "unit_weapons") == (None, "heron")
    assert db.diagnostics("unknown-weapon") == places(files, "heron")


def test_of_two_entities_with_one_name_one_is_ignored_with_a_warning(load):
    db = load(vehicle("boar", folder="car") | vehicle("BOAR", folder="tank"))
    ((ignored,),) = db.diagnostics("entity-repeated", "file")
    assert {ignored, db.value("SELECT file FROM gem_vehicles")} == {
        "entity/-vehicle/car/boar/boar.def",
        "entity/-vehicle/tank/BOAR/BOAR.def",
    }
