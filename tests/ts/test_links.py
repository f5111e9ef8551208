"""What keys refer to, and which engine an install is taken for."""

import json

import pytest

from support.ts import building, country, layer, listing, rules, section, vehicle, yuri_rules


def links(db, name, key):
    sql = "SELECT target_kind, target, resolved FROM links WHERE id = ? AND key = ?"
    return db.rows(sql, name, key)


def test_a_list_links_to_what_the_game_drops_too(load):
    db = load(
        rules(
            country("Ash"),
            building("SHED", Cost=1),
            vehicle("CART", Owner="ash,Elm", Prerequisite="shed,power,BARN", Armor="tin"),
        )
    )
    assert links(db, "CART", "Owner") == [("country", "Ash", 1), ("country", "Elm", 0)]
    assert links(db, "CART", "Prerequisite") == [
        ("unit", "SHED", 1),
        ("unit", "POWER", 1),
        ("unit", "BARN", 0),
    ]
    assert links(db, "CART", "Armor") == [("armor", "tin", 0)]
    assert db.column("SELECT code FROM diagnostics ORDER BY 1") == [
        "unknown-armor",
        "unknown-country",
        "unknown-prerequisite",
    ]


def test_nothing_is_missing_without_the_main_rules(load):
    db = load(layer("FIRESTRM.INI", building("SHED", Owner="Ash", SuperWeapon="Zap")))
    assert links(db, "SHED", "Owner") == [("country", "Ash", None)]
    assert links(db, "SHED", "SuperWeapon") == [("superweapon", "Zap", None)]
    assert db.column("SELECT code FROM diagnostics") == ["missing-file"]


def test_a_type_that_the_game_may_create_is_not_missing(load):
    db = load(
        rules(building("SHED", FreeUnit="RAFT", PowersUpBuilding="BARN"), section("RAFT", Cost=1))
    )
    assert links(db, "SHED", "FreeUnit") == [("unit", "RAFT", None)]
    assert links(db, "SHED", "PowersUpBuilding") == [("unit", "BARN", 0)]
    assert db.column("SELECT code FROM diagnostics") == ["unknown-type"]


def test_an_image_is_known_only_with_an_art_file(load):
    files = rules(vehicle("CART", Image="WAIN"), vehicle("DRAY", Image="SLED"))
    assert links(load(files), "CART", "Image") == [("art", "WAIN", None)]
    db = load(files | layer("ART.INI", section("WAIN", Voxel="yes")))
    assert links(db, "CART", "Image") + links(db, "DRAY", "Image") == [
        ("art", "WAIN", 1),
        ("art", "SLED", 0),
    ]


def test_an_include_links_to_its_file(load):
    db = load(yuri_rules(listing("#include", "a.ini", "b.ini")) | layer("a.ini", vehicle("CART")))
    assert db.rows("SELECT target, resolved FROM links WHERE target_kind = 'file' ORDER BY 1") == [
        ("a.ini", 1),
        ("b.ini", 0),
    ]
    assert len(db.diagnostics("include-missing")) == 1


CART = vehicle("CART", Cost=1)


@pytest.mark.parametrize(
    ("files", "engines", "is_noted"),
    [
        (rules(CART), ["opents"], False),
        (rules(CART) | {"Game.exe": "x"}, ["retail"], True),
        (rules(CART, listing("Weapons", "Pea")) | {"game.exe": "x"}, ["opents"], False),
        (rules(CART) | {"game.exe": "x", "MPLAYER.INI": CART}, ["opents"], False),
        (rules(CART) | {"game.exe": "x", "vinifera.dll": "x"}, ["vinifera"], True),
        (rules(CART, listing("ArmorTypes", "hull")), ["vinifera"], True),
        (yuri_rules(CART, "; [#include]\n"), ["retail"], False),
        (yuri_rules(CART) | {"Ares.dll": "x"}, ["ares"], True),
        (yuri_rules(section("VehicleTypes", "+=CART")), ["ares"], True),
        (yuri_rules(CART, "[DRAY]:[CART]\n"), ["ares"], True),
        (yuri_rules(CART, section("DRAY", "$Inherits=CART")), ["ares", "phobos"], True),
    ],
)
def test_the_engine_goes_by_the_evidence(load, files, engines, is_noted):
    db = load(files)
    assert json.loads(db.value("SELECT engines FROM installs")) == engines
    assert len(db.diagnostics("engine-chosen")) == is_noted


def test_a_key_of_another_engine_is_no_slip(load):
    db = load(yuri_rules(building("SHED", AIBaseNormal="no")))
    assert db.column("SELECT code FROM diagnostics") == ["key-of-other-engine"]
