"""What counts as a change, and which edit is named as its cause."""

import pytest

from support import ta, ts
from support.versions import compare, edited, sample_files

GUNS = "weapons/garden.tdf"
PEA = "units/gnpea.fbi"
SIDES = "gamedata/sidedata.tdf"
RULES = "INI/Rules.ini"
STUFF = "resource/set/stuff/"
ROSTERS = "resource/set/multiplayer/units/"


@pytest.fixture
def after(tmp_path):
    """The changes that one replacement in a sample makes: {kind/id/key: (old, new, cause)}."""

    def after(game, file, old, new):
        files = sample_files(game)
        return compare(tmp_path, files, edited(files, file, old, new)).changes()

    return after


@pytest.mark.parametrize(
    "edit",
    [
        ("ta", PEA, "MaxVelocity=2;", "maxvelocity = 2.0; // brisk"),
        ("ta", PEA, "Weapon1=PEA_VOLLEY", "Weapon1=pea_volley"),
        ("ta", PEA, "UnitName=GNPEA", "UnitName=gnpea"),
        ("ta", PEA, "BMcode=1;", "BMcode=1; CanFly=0;"),
        ("ta", PEA, "GNOME INFANTRY", "infantry   GNOME"),
        ("ta", GUNS, "reloadtime=0.65", "reloadtime=.650"),
        ("ta", GUNS, "MOHILL=520", "mohill=520"),
        ("ta", "gamedata/moveinfo.tdf", "[CLASS2]", "[CLASS7]"),
        ("ta", SIDES, "1=GNSUN;\n        canbuild2=GNSHED", "2=GNSUN;\n        canbuild1=GNSHED"),
        ("ts", RULES, "BuildSpeed=.7", "BuildSpeed = 70% ; as before"),
        ("ts", RULES, "Crusher=yes", "Crusher=True"),
        ("ts", RULES, "Armor=wood", "Armor=WOOD"),
        ("ts", RULES, "0=SCULLION\n1=NIBBLER", "9=SCULLION\nnext=NIBBLER"),
        ("ts", RULES, "Verses=100%,80%", "Verses=1,.8"),
        ("ts", RULES, "Cost=750", "Cost=1"),
        ("ts", RULES, "Scullion\nOwner=Bakers,Chefs", "Scullion\nOwner=Chefs,Bakers"),
        ("gem", STUFF + "gun/sling_40", "{calibre 40}", "{Calibre 40.0} ; bore"),
        ("gem", STUFF + "gun/sling_40", '("reload" per_minute(15))', "{rechargeTime 4}"),
        ("gem", ROSTERS + "prices.inc", "%army armour", "armour %army"),
    ],
    ids=lambda edit: edit[-1],
)
def test_an_edit_that_the_engine_cannot_see_is_no_change(edit, after):
    assert after(*edit) == {}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (
            ("ta", PEA, "Name=Pea Shooter", "Name=Pea shooter"),
            {"unit/GNPEA/Name": ("Pea Shooter", "Pea shooter")},
        ),
        (("ta", PEA, "BMcode=1;", "BMcode=1; Stealth=1;"), {"unit/GNPEA/Stealth": (0, 1)}),
        (
            ("ta", PEA, "GNOME INFANTRY", "GNOME INFANT"),
            {"unit/GNPEA/Category": ("GNOME INFANTRY", "GNOME INFANT")},
        ),
        (("ta", PEA, "SightDistance=280;", ""), {"unit/GNPEA/SightDistance": (280, 0)}),
        (("ta", GUNS, "MOBADGER=2;", ""), {"weapon/PEA_VOLLEY/DAMAGE/MOBADGER": (2, None)}),
        (("ta", GUNS, "ID=3;", "ID=77;"), {"weapon/PEA_VOLLEY/ID": (3, 77)}),
        (
            ("ta", "download/gnbee.tdf", "BUTTON=2", "BUTTON=4"),
            {"unit/GNSHED/menu/GNBEE": ("menu 2 button 2", "menu 2 button 4")},
        ),
        (
            ("ta", "maps/Croquet Lawn.ota", "XPos=256; ZPos=1792", "XPos=300; ZPos=1792"),
            {"map/Croquet Lawn/start/1/3": ("256, 1792", "300, 1792")},
        ),
        (("ts", RULES, "armor=light", "Armor=light"), {"unit/SKATE/Armor": ("none", "light")}),
        (
            ("ts", RULES, "0=SCULLION\n1=NIBBLER", "1=NIBBLER\n0=SCULLION"),
            {"unit/SCULLION/position": (0, 1), "unit/NIBBLER/position": (1, 0)},
        ),
        (
            ("ts", RULES, "Bakers,Chefs\nSkirting=Mice", "Bakers\nSkirting=Mice,Chefs"),
            {
                "side/Kitchen/countries": ("Bakers,Chefs", "Bakers"),
                "side/Skirting/countries": ("Mice", "Mice,Chefs"),
                "country/Chefs/Side": ("Kitchen", "Skirting"),
            },
        ),
        (
            ("ts", "Maps/larder.map", "2=28066", "2=29066"),
            {"map/larder/start/0/2": ("66, 28", "66, 29")},
        ),
        (
            ("gem", "resource/entity/-vehicle/frog/tank/terrapin/terrapin.def", "9000", "9500"),
            {"vehicle/terrapin/mass": (9000, 9500)},
        ),
    ],
    ids=lambda value: value[-1] or value[-2] if isinstance(value, tuple) else "",
)
def test_a_direct_edit_is_listed_with_no_cause(edit, expected, after):
    assert after(*edit) == {path: (*values, None) for path, values in expected.items()}


def test_a_gem_start_position_that_moves(after):
    changes = after("gem", "resource/map/multi/millpond/lily_grab.mi", "1380 460", "1380 470")
    ((path, (old, new, _)),) = changes.items()
    assert path.startswith("map/millpond/start/lily_grab/")
    assert ("1380, 460" in old, "1380, 470" in new) == (True, True)


def test_whole_entities_have_one_row_without_a_key(tmp_path):
    pair = compare(tmp_path, ta.units("ANT", "BUG"), ta.units("bug", "COW"))
    assert pair.select("id, key, change") == [("ANT", None, "removed"), ("COW", None, "added")]


def test_percent_is_a_share_of_the_old_size(tmp_path):
    old = ta.unit("ANT", MaxDamage=80, EnergyUse=-10, Name="Ant")
    new = ta.unit("ANT", MaxDamage=60, EnergyUse=-5, Name="Emmet", Stealth=1)
    percents = dict(compare(tmp_path, old, new).select("key, percent"))
    assert percents == {"MaxDamage": -25, "EnergyUse": 50, "Name": None, "Stealth": None}


def test_a_ta_weapon_moves_the_unit_that_carries_it(after):
    changes = after("ta", GUNS, "reloadtime=4;", "reloadtime=2;")
    cause = "weapon/MARROW_MORTAR/reloadtime"
    assert changes.pop(cause)[2] is None
    assert changes == {
        "weapon/MARROW_MORTAR/dps": (65, 130, cause),
        "unit/GNBARROW/dps": (65, 130, cause),
    }


def test_several_causes_are_sorted_and_an_unrelated_edit_is_not_one(tmp_path):
    def install(damage, reload, reach):
        gun = ta.weapon("GUN", damage, ID=1, reloadtime=reload, range=reach)
        return ta.weapons(gun) | ta.unit("ANT", Weapon1="GUN")

    changes = compare(tmp_path, install(10, 1, 100), install(40, 2, 90)).changes()
    assert changes["unit/ANT/dps"] == (10, 20, "weapon/GUN/DAMAGE/default; weapon/GUN/reloadtime")
    assert changes["unit/ANT/range"] == (100, 90, "weapon/GUN/range")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ID=4;", "", "weapon/MARROW_MORTAR"),
        ("ID=5;", "ID=4;", "weapon/MARROW_MORTAR"),
        ("ID=4;", "ID=0;", "weapon/MARROW_MORTAR/ID"),
    ],
)
def test_a_weapon_that_loses_its_id_disarms_its_unit(old, new, cause, after):
    changes = after("ta", GUNS, old, new)
    assert changes[cause][2] is None
    assert changes["unit/GNBARROW/Weapon1"] == ("MARROW_MORTAR", "", cause)
    assert changes["unit/GNBARROW/dps"] == (65, None, "unit/GNBARROW/Weapon1")


def test_a_movement_class_moves_its_units(after):
    changes = after("ta", "gamedata/moveinfo.tdf", "MaxWaterDepth=4", "MaxWaterDepth=6")
    cause = "movement_class/WHEEL/MaxWaterDepth"
    assert changes == {cause: (4, 6, None), "unit/GNBARROW/MaxWaterDepth": (4, 6, cause)}


def test_a_movement_class_that_goes_is_the_cause_for_its_units(after):
    changes = after("ta", "gamedata/moveinfo.tdf", "Name=WHEEL", "Name=TYRE")
    assert changes["unit/GNBARROW/MovementClass"] == ("WHEEL", "", "movement_class/WHEEL")
    assert changes["unit/GNBARROW/MaxWaterDepth"][2] == "unit/GNBARROW/MovementClass"


def test_a_menu_entry_decides_what_can_be_built(after):
    changes = after("ta", SIDES, "canbuild2=GNSHED;", "")
    assert changes == {
        "unit/GNHEAD/menu/GNSHED": ("canbuild", None, None),
        "unit/GNSHED/buildable": (1, 0, "unit/GNHEAD/menu/GNSHED"),
        "unit/GNPEA/buildable": (1, 0, "unit/GNSHED/buildable"),
        "unit/GNBARROW/buildable": (1, 0, "unit/GNSHED/buildable"),
        "unit/GNBEE/buildable": (1, 0, "unit/GNSHED/buildable"),
    }


def test_verses_moves_dps_against_that_armour_only(after):
    changes = after("ts", RULES, "90%,150%,50%", "90%,150%,100%")
    cause = "warhead/Gnaw/Verses/light"
    # A bite of 9 is cut to a whole 4 at half strength, and there are 1.5 bites a second.
    moved = ["weapon/Teeth", "unit/NIBBLER", "unit/SKATE"]
    assert changes == {cause: (0.5, 1, None)} | {f"{x}/dps/light": (6, 13.5, cause) for x in moved}


def test_a_global_moves_every_build_time(after):
    changes = after("ts", RULES, "BuildSpeed=.7", "BuildSpeed=1.4")
    del changes["global/General/BuildSpeed"]
    assert "unit/TROLLEY/build_time" in changes
    assert {cause for _, _, cause in changes.values()} == {"global/General/BuildSpeed"}


def test_a_default_that_follows_another_key(after):
    assert after("ts", RULES, "Crusher=yes\n", "") == {
        "unit/TROLLEY/Crusher": (1, 0, None),
        "unit/TROLLEY/SpeedType": ("Track", "Wheel", "unit/TROLLEY/Crusher"),
    }


def test_a_warhead_that_stops_a_weapon_from_counting(after):
    changes = after("ts", RULES, "[Gnaw]\n", "[Gnaw]\nEMEffect=yes\n")
    assert changes["unit/NIBBLER/dps"] == (13.5, None, "warhead/Gnaw/EMEffect")
    assert changes["unit/NIBBLER/dps/wood"][1:] == (None, "warhead/Gnaw/EMEffect")


def test_a_parent_item_moves_the_children_that_do_not_override_it(after):
    changes = after("gem", STUFF + "gun/sling.pattern", "{range 90 160}", "{range 90 170}")
    (cause,) = {cause for path, (*_, cause) in changes.items() if "/sling_40/" in path}
    assert changes[cause][2] is None
    assert "/sling.pattern/" in cause
    assert not [path for path in changes if "/sling_65/" in path]
    assert changes["unit/common/terrapin/range"][:2] == (160, 170)
    assert changes["unit/common/terrapin/range"][2].startswith("weapon/sling_40/")


def test_a_macro_moves_all_that_call_it(after):
    changes = after("gem", STUFF + "gun/.presets", "(/ 60 ", "(/ 120 ")
    cause = "macro/reload/set/stuff/gun/.presets"
    assert changes["weapon/sling_40/rechargeTime"] == (4, 8, cause)
    assert changes["weapon/sling_65/rechargeTime"] == (7.5, 15, cause)


def test_a_macros_argument_is_a_direct_edit_that_moves_the_squads(after):
    changes = after("gem", ROSTERS + "army_newt.set", "price(15)", "price(25)")
    assert changes["unit/common/mp/newt/wader/cost"] == (15, 25, None)
    assert changes["unit/common/patrol(newt)/price"] == (55, 90, "unit/common/mp/newt/wader/cost")


def test_each_direction_mirrors_the_other(tmp_path):
    pair = compare(tmp_path, sample_files("ta"), sample_files("ts"))
    forward = pair.rows(
        "SELECT kind, id, key, old_value, new_value FROM changes WHERE old_install = 'old'"
    )
    backward = pair.rows(
        "SELECT kind, id, key, new_value, old_value FROM changes WHERE old_install = 'new'"
    )
    assert forward
    assert set(forward) == set(backward)


def test_key_changes_has_keys_that_the_engine_ignores(tmp_path):
    old = ta.unit("ANT", Flavour="mint", Scent="pine", MaxDamage="5")
    new = ta.unit("ANT", maxdamage="5.0", Hue="red", flavour="mint")
    assert compare(tmp_path, old, new).key_changes() == [
        ("UNITINFO/Hue", "added", None, "red"),
        ("UNITINFO/maxdamage", "changed", "5", "5.0"),
        ("UNITINFO/Scent", "removed", "pine", None),
    ]


def test_letter_case_makes_another_key_in_ini(tmp_path):
    old, new = ts.rules(ts.vehicle("CART", Cost=5)), ts.rules(ts.vehicle("CART", cost=5))
    rows = compare(tmp_path, old, new).key_changes()
    assert sorted(row[:2] for row in rows) == [("CART/Cost", "removed"), ("CART/cost", "added")]


def test_letter_case_makes_another_key_in_a_roster(tmp_path):
    files = sample_files("gem")
    pair = compare(tmp_path, files, edited(files, ROSTERS + "army_newt.set", "{Cost", "{cost"))
    assert sorted(row[1:] for row in pair.key_changes()) == [
        ("added", None, "500"),
        ("removed", "500", None),
    ]


def test_one_key_inserted_among_repeats_is_one_row(tmp_path):
    files = sample_files("gem")
    hopper = "resource/set/breed/mp/frog/hopper.set"
    new = edited(files, hopper, "{inventory\n", '{inventory\n{item "bulrush"}\n')
    rows = compare(tmp_path, files, new).key_changes()
    assert [row[1:] for row in rows] == [("added", None, "bulrush")]


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (lambda key: ts.rules(ts.vehicle("CART", **{key: "oak"})), ["added", "removed"]),
        (lambda key: ta.unit("CART", **{key: "oak"}), []),
    ],
    ids=["ini", "tdf"],
)
def test_an_unknown_key_in_another_case_is_another_key_where_case_counts(write, expected, tmp_path):
    pair = compare(tmp_path, write("Timber"), write("timber"))
    assert sorted(change for (change,) in pair.select("change")) == expected


def test_the_lines_of_a_listed_map_that_is_absent_are_keys(tmp_path):
    def listing(path, players):
        text = f"[MultiMaps]\n0={path}\n[{path}]\nAuthor=Ann\nMaxPlayers={players}\n"
        return ts.rules(ts.vehicle("CART")) | {"INI/MPMaps.ini": text}

    pair = compare(tmp_path, listing(r"Maps\Fen", 2), listing(r"Maps\fen", 4))
    rows = [row for row in pair.select("key, old_value, new_value") if row[0] != "MultiMaps"]
    assert rows == [("Maps/fen/MaxPlayers", "2", "4")]
