"""The names that refer to something, and the findings about them."""

import pytest

from support import ta, write_files, zips
from support.ta import section

BASE = ta.gamedata("moveinfo", section("CLASS0", Name="DIG"), section("CLASS1")) | ta.gamedata(
    "sidedata", section("SIDE0", name="SOIL", commander="KING")
)
KING = ta.unit("KING", Builder=1)
WORLD = (
    BASE
    | KING
    | ta.weapons(ta.weapon("CLAW", ID=1))
    | ta.features(section("HILL"))
    | ta.gamedata("sound", section("SQUEAK"))
)


def links(db, key):
    return db.rows("SELECT target_kind, target, resolved FROM links WHERE key = ?", key)


@pytest.mark.parametrize(
    ("key", "kind", "name", "finding"),
    [
        ("Weapon1", "weapon", "CLAW", ("warning", "unknown-weapon")),
        ("ExplodeAs", "weapon", "CLAW", ("warning", "unknown-weapon")),
        ("Corpse", "feature", "HILL", ("warning", "unknown-corpse")),
        ("MovementClass", "movement_class", "DIG", ("warning", "unknown-movement-class")),
        ("SoundCategory", "sound_class", "SQUEAK", ("warning", "unknown-sound-class")),
        ("Side", "side", "SOIL", ("note", "unknown-side")),
    ],
)
def test_a_units_name_resolves_or_is_reported_once(load, key, kind, name, finding):
    db = load(WORLD | ta.unit("MOLE", **{key: name}) | ta.unit("VOLE", **{key: "GHOST"}))
    assert links(db, key) == [(kind, name, 1), (kind, "GHOST", 0)]
    assert db.rows("SELECT severity, code FROM diagnostics WHERE message LIKE '%GHOST%'") == [
        finding
    ]


def test_a_movement_class_is_not_found_by_its_heading(load):
    db = load(WORLD | ta.unit("MOLE", MovementClass="CLASS1"))
    assert links(db, "MovementClass") == [("movement_class", "CLASS1", 0)]


@pytest.mark.parametrize("key", ["MovementClass", "SoundCategory", "Side"])
def test_a_name_is_unknown_without_the_file_that_would_define_it(load, key):
    db = load(ta.unit("MOLE", **{key: "GHOST"}))
    assert [resolved for _, _, resolved in links(db, key)] == [None]
    assert db.rows("SELECT code FROM diagnostics WHERE message LIKE '%GHOST%'") == []


@pytest.mark.parametrize("damage", ["file", "archive"])
def test_a_name_is_unknown_if_what_could_define_it_is_unreadable(load, tmp_path, damage):
    files = WORLD | ta.unit("MOLE", Corpse="GHOST") | ta.canbuild(ta.build_list("KING", "GHOST"))
    if damage == "archive":
        files |= {"more.ufo": b"HAPI"}
    else:
        files |= ta.unit("GHOST", Fur=777) | {"features/b.tdf": section("GHOST", Fur=777)}
    torn = zips.archive(files).replace(b"Fur=777", b"Fur=778")
    db = load(write_files(tmp_path, {"mod.zip": torn}) / "mod.zip")
    assert links(db, "Corpse") == [("feature", "GHOST", None)]
    assert db.rows("SELECT code FROM diagnostics WHERE message LIKE '%called GHOST%'") == []


def test_a_kingdoms_side_is_found_by_its_prefix(load):
    sides = ta.gamedata("sidedata", section("SIDE0", name="SOIL", nameprefix="SO"))
    db = load(sides | ta.unit("MOLE", Side="SO"), options=["--game", "tak"])
    assert links(db, "Side") == [("side", "SOIL", 1)]


def test_damage_and_menus_name_units_in_their_keys(load):
    db = load(
        WORLD
        | ta.weapons(ta.weapon("CLAW", {"KING": 1, "GHOST": 2}, ID=1))
        | ta.download("a", ta.menu_entry("KING", "KING"))
    )
    assert links(db, "DAMAGE/KING") == links(db, "menu/KING") == [("unit", "KING", 1)]
    assert links(db, "DAMAGE/GHOST") == [("unit", "GHOST", 0)]


@pytest.mark.parametrize(("base", "resolved"), [(BASE, 0), ({}, None)], ids=["whole", "mod"])
def test_a_model_is_missing_only_where_the_base_game_is_there(load, base, resolved):
    files = ta.unit("MOLE", Objectname="Snout.3DO") | ta.units("VOLE")
    db = load(base | files | {"objects3d/snout.3do": b"x"})
    assert links(db, "Objectname") == [
        ("file", "objects3d/Snout.3do", 1),
        ("file", "objects3d/VOLE.3do", resolved),
    ]


def test_each_placed_name_is_counted_and_linked_at_its_first_line(load):
    hills = [section("f", Featurename=name, XPos=1, ZPos=1) for name in ("HILL", "TOR", "tor")]
    units = [section("u", Unitname=name) for name in ("GHOST", "KING", "ghost")]
    fjord = ta.ota(ta.schema(0, "Easy", section("features", *hills), section("units", *units)))
    db = load(WORLD | fjord)
    counts = ta.values(db, "schema", "Fjord/0", "features/HILL", "features/TOR", "units/GHOST")
    assert counts == [1, 2, 2]
    assert db.diagnostics("unknown-feature") == ta.places(fjord, "=TOR")
    assert db.diagnostics("unknown-unit") == ta.places(fjord, "=GHOST")


def test_features_and_meteors_name_features_and_weapons(load):
    files = ta.features(
        section("A", featuredead="B", burnweapon="FIRE"), section("B", featureburnt="C")
    )
    files |= ta.ota(ta.schema(0, "Easy", MeteorWeapon="HAIL"))
    db = load(WORLD | files)
    assert db.diagnostics("unknown-feature") == ta.places(files, "=C;")
    assert db.diagnostics("unknown-weapon") == ta.places(files, "FIRE", "HAIL")


def test_two_units_on_one_button_are_reported_once(load):
    entries = [
        ta.menu_entry("KING", name, MENU=2, BUTTON=button)
        for name, button in (("VOLE", 1), ("MOLE", 1), ("VOLE", 1), ("KING", 2), ("KING", 2))
    ]
    db = load(WORLD | ta.units("MOLE", "VOLE") | ta.download("a", *entries))
    assert db.diagnostics("menu-button-shared", "line, message") == [
        (1, "MOLE and VOLE are both on MENU=2 BUTTON=1 of KING, so one hides the other")
    ]


def test_only_an_unbuildable_unit_that_a_mod_adds_is_a_warning(load):
    db = load(WORLD | ta.units("MOLE", "SHREW"), ta.units("MOLE", "VOLE"))
    assert db.diagnostics("unit-unbuildable", "file, severity") == [
        ("units/MOLE.fbi", "note"),
        ("units/SHREW.fbi", "note"),
        ("units/VOLE.fbi", "warning"),
    ]


@pytest.mark.parametrize(("players", "count"), [("2, 3", 0), ("2-4", 1)])
def test_a_map_needs_a_start_for_each_player(load, players, count):
    schemas = ta.schema(0, "Network 1", ta.starts(3)), ta.schema(1, "Easy", ta.starts(4))
    assert (
        len(load(ta.ota(*schemas, numplayers=players)).diagnostics("map-too-few-starts")) == count
    )
