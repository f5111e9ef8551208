"""A mod imported without the game that it builds on."""

from support.gem import (
    breed,
    copy,
    entry,
    file,
    gun,
    mount,
    roster,
    top_speed,
    unit,
    vehicle,
)

BASE = file("properties/hull.ext", '(define "engine" {chassis {locomotion {maxSpeed %0}}})')
NEEDS_BASE = ['(include "/properties/hull.ext")', '("engine" args 31)']
MOD = vehicle("boar", *NEEDS_BASE, mass=900) | vehicle("mule", *NEEDS_BASE) | vehicle("cart")


def fragment(path, *entries):
    return file(f"set/multiplayer/units/{path}", *entries)


def test_each_missing_include_and_macro_is_reported_at_each_place_with_a_hint(load):
    db = load(MOD)
    for code, name in [("include-missing", "hull.ext"), ("undefined-macro", "engine")]:
        files, messages = zip(*db.diagnostics(code, "file, message"), strict=True)
        assert sorted(file.rpartition("/")[2] for file in files) == ["boar.def", "mule.def"]
        (message,) = set(messages)
        assert name in message
        assert "base game" in message


def test_what_is_affected_is_incomplete_and_keeps_what_it_says_itself(load):
    db = load(MOD | roster(entry("boar", cost=5), entry("cart", cost=1)))
    assert db.rows("SELECT vehicle, mass, max_speed, incomplete FROM gem_vehicles ORDER BY 1") == [
        ("boar", 900, None, 1),
        ("cart", None, None, 0),
        ("mule", None, None, 1),
    ]
    assert dict(db.rows("SELECT unit, incomplete FROM gem_units")) == {"boar": 1, "cart": 0}


def test_the_base_as_the_first_source_completes_it(load):
    db = load(BASE, MOD)
    assert db.rows("SELECT max_speed, incomplete FROM gem_vehicles WHERE mass") == [(31, 0)]
    assert db.rows("SELECT code FROM diagnostics") == []


def test_a_gun_without_its_pattern_is_still_a_weapon_and_its_copies_are_incomplete(load):
    db = load(copy("wren", "pattern carbine", rechargeTime=2) | copy("lark", "wren"))
    assert db.column("SELECT reload_s FROM weapons") == [2, 2]
    assert db.rows("SELECT type, incomplete FROM gem_items") == [(None, 1)] * 2


def test_a_unit_is_incomplete_when_its_weapon_is(load):
    db = load(
        copy("wren", "pattern carbine", rechargeTime=2)
        | vehicle("boar", mount("turret", "wren"))
        | roster(entry("boar"))
    )
    assert unit(db, "boar", "incomplete", "gem_units") == 1


def test_a_squad_is_incomplete_when_one_of_its_breeds_is_absent(load):
    db = load(
        gun("wren", range=45)
        | breed("mp/oak/scout", "wren")
        | roster(entry("patrol", content='"mp/oak/scout mp/oak/hunter"'))
    )
    assert unit(db, "patrol", "incomplete", "gem_units") == 1


def test_a_convoys_speed_is_null_when_that_of_one_vehicle_is_lost(load):
    db = load(MOD | vehicle("hare", top_speed(60)) | roster(entry("tow", content='"hare mule"')))
    assert unit(db, "tow", "speed") is None


def test_a_unit_is_incomplete_and_has_no_speed_when_one_of_its_vehicles_is_absent(load):
    db = load(vehicle("hare", top_speed(60)) | roster(entry("tow", content='"hare heron"')))
    assert unit(db, "tow", "incomplete", "gem_units") == 1
    assert unit(db, "tow", "speed") is None


def test_an_entity_that_is_no_vehicle_is_not_absent(load):
    db = load(file("entity/works/fence/fence.def", "{game_entity}") | roster(entry("fence")))
    assert unit(db, "fence", "incomplete", "gem_units") == 0


def test_a_roster_fragment_gives_incomplete_units(load):
    db = load(fragment("oak.set", entry("boar", cost=300)))
    assert unit(db, "boar", "roster, written_cost, incomplete", "gem_units") == ("oak", 300, 1)


def test_a_fragments_entry_is_kept_when_all_of_its_keys_come_from_a_missing_macro(load):
    db = load(fragment("oak.set", entry("boar", cost=300), entry("patrol(oak)", '("squad" n(4))')))
    assert db.column("SELECT unit FROM units ORDER BY 1") == ["boar", "patrol(oak)"]


def test_fragments_of_one_name_in_two_folders_stay_apart(load):
    early = fragment("early/oak.set", entry("boar", cost=1))
    db = load(early | fragment("late/oak.set", entry("boar", cost=2)))
    assert db.rows("SELECT count(DISTINCT roster), sum(cost) FROM units") == [(2, 3)]
