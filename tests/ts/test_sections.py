"""Every section is accounted for, whether or not the dictionary knows its keys."""

import pytest

from support import Database, run, write_files
from support.ts import building, country, ids, layer, listing, rules, section, vehicle, yuri_rules


@pytest.fixture
def changes(tmp_path):
    """The rows of `changes` after one replacement in the text of some files."""

    def changes(files, old, new, columns="kind, id, key"):
        edited = {name: text.replace(old, new) for name, text in files.items()}
        for name, version in (("old", files), ("new", edited)):
            run("import", tmp_path / "both.db", write_files(tmp_path / name, version))
        return Database(tmp_path / "both.db").rows(
            f"""SELECT {columns} FROM changes WHERE old_install = 'old' AND new_install = 'new'
                ORDER BY kind, id, key"""
        )

    return changes


@pytest.mark.parametrize("name", ["General", "AudioVisual", "Powerups", "Rough", "Area Guard"])
def test_a_fixed_section_is_a_global(changes, name):
    assert changes(rules(section(name, Hue="red")), "red", "blue") == [("global", name, "Hue")]


def test_an_unknown_key_is_text_and_changes_no_figure(load):
    db = load(
        rules(
            country("Ash"),
            vehicle("CART", Owner="Ash", TechLevel=1, ForbiddenHouses="Ash", Factory="UnitType"),
        )
    )
    assert db.property("unit", "CART", "ForbiddenHouses", "value, known") == ("Ash", 0)
    assert db.value("SELECT buildable FROM units") == 1


def test_what_an_unknown_key_names_may_be_read_and_so_may_what_that_names(load):
    db = load(
        yuri_rules(
            vehicle("CART", "Ability.Weapons=Pea, Bean"),
            section("Bean", Damage=1, Warhead="Thud"),
            section("Thud", Verses="1%"),
            section("Glow", Hue="red"),
            section("Stray", Damage=2, Warhead="Lost"),
            section("Lost", Verses="2%"),
            section("Burn", Verses="3%"),
        )
        | layer("artmd.ini", section("FIRE", Warhead="Burn", Cameo="Stray"))
    )
    assert ids(db, "section") == ["Bean", "Burn", "Glow", "Thud"]
    assert db.property("section", "Bean", "Damage", "value, known") == ("1", 0)
    unread = db.diagnostics("section-unregistered", "message")
    assert [text.split(",")[0].split()[-1] for (text,) in unread] == ["Stray", "Lost"]


def test_such_a_section_follows_the_layers(load):
    db = load(rules(section("Glow", A=1, B=2)) | layer("FIRESTRM.INI", section("Glow", B=3)))
    assert db.rows("SELECT key, value, file FROM properties WHERE id = 'Glow' ORDER BY key") == [
        ("A", "1", "RULES.INI"),
        ("B", "3", "FIRESTRM.INI"),
    ]


def test_an_inherited_change_has_its_parent_as_the_cause(changes):
    files = yuri_rules(vehicle("CART", "$Inherits=Base"), section("Base", Hue="red"))
    assert changes(files, "red", "blue", "kind, id, cause") == [
        ("section", "Base", None),
        ("unit", "CART", "section/Base/Hue"),
    ]


def test_an_appended_line_does_not_change_when_it_moves(changes):
    files = yuri_rules(section("ShieldTypes", "+=Dome"))
    assert changes(files, "[ShieldTypes]", "\n[ShieldTypes]\n+=Veil") == [
        ("global", "ShieldTypes", "+=Veil")
    ]


def test_an_animation_has_its_keys_from_the_art_and_other_art_is_its_own(load):
    db = load(
        rules(listing("Animations", "PUFF"), building("SHED", Cost=1))
        | layer("ART.INI", section("PUFF", Rate=3), section("SHED", Cameo="ICON"))
    )
    assert db.property("animation", "PUFF", "Rate", "value, file") == ("3", "ART.INI")
    assert db.property("art", "SHED", "Cameo") == "ICON"
    assert ids(db, "art") == ["SHED"]


MAP = (
    rules(vehicle("CART", Cost=1))
    | layer(
        "fen.map",
        section("Lighting", Ambient="0.5"),
        section("CART", Cost="77"),
        section("Waypoints", "0=20030", "9=40050"),
        section("Terrain", "1001=OAK", "1002=ELM"),
        listing("TeamTypes", "Raid"),
        section("Raid", Max="several"),
        section("IsoMapPack5", "1=AAAA"),
    )
    | layer(
        "a.pkt",
        listing("MultiMaps", "fen", "bog"),
        section("fen", Description="Wet"),
        section("bog", Description="Absent"),
        section("GameModes", "0=Duel"),
    )
)


@pytest.mark.parametrize(
    ("old", "new", "row"),
    [
        ("0.5", "0.6", ("map", "fen", "Lighting/Ambient")),
        ("77", "78", ("map", "fen", "CART/Cost")),
        ("20030", "20031", ("map", "fen", "start/0/0")),
        ("40050", "40051", ("map", "fen", "Waypoints")),
        ("OAK", "FIR", ("map", "fen", "Terrain")),
        ("several", "many", ("map", "fen", "TeamTypes")),
        ("AAAA", "AAAB", ("map", "fen", "IsoMapPack5")),
        ("Wet", "Dry", ("map", "fen", "MultiMaps/Description")),
        ("Absent", "Gone", ("section", "a.pkt", "bog/Description")),
        ("Duel", "Brawl", ("section", "a.pkt", "GameModes/0")),
    ],
)
def test_each_edit_to_a_map_or_its_list_is_one_change(changes, old, new, row):
    assert changes(MAP, old, new) == [row]


def test_a_scenarios_own_sections_stay_with_its_map(load):
    assert ids(load(MAP, options=["--scenario", "fen.map"]), "section") == ["a.pkt"]


def test_the_engines_settings_are_an_entity(changes):
    files = rules(vehicle("CART")) | layer("OPENTS.INI", section("Video", Mode="wide"))
    assert changes(files, "wide", "tall") == [("section", "OPENTS.INI", "Video/Mode")]
