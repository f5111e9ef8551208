"""The two registries with limits of their own."""

import pytest

from support.ta import places, values
from support.ts import layer, listing, registered, rules, section, vehicle

PLAIN = rules(vehicle("MOLE", Cost=1))
PAIR = ["TEMPERATE", "SNOW"]
SETTINGS = "SELECT theater, root, suffix, mm_suffix FROM ts_theaters ORDER BY position"


def theaters(*ids):
    return listing("Theaters", *ids)


def test_without_a_list_the_theaters_are_temperate_and_snow_with_their_settings(load):
    db = load(PLAIN)
    assert db.rows(SETTINGS) == [
        ("TEMPERATE", "TEMPERAT", "TEM", "MMT"),
        ("SNOW", "SNOW", "SNO", "MMS"),
    ]
    assert db.column("SELECT id FROM registered_types WHERE origin = 'default'") == PAIR


def test_a_list_that_registers_nothing_leaves_the_pair(load):
    assert registered(load(rules(theaters("none"))), "Theaters") == PAIR


@pytest.mark.parametrize("ids", [["TEMPERATE"], ["SNOW", "TEMPERATE"], ["MARSH"]])
def test_a_list_replaces_the_pair_so_it_may_drop_reorder_or_replace_them(load, ids):
    assert registered(load(rules(theaters(*ids))), "Theaters") == ids


def test_a_list_in_firestorms_rules_alone_replaces_the_pair(load):
    db = load(PLAIN | layer("FIRESTRM.INI", theaters("MARSH")))
    assert registered(db, "Theaters") == ["MARSH"]


def test_firestorms_theaters_count_when_it_is_installed_but_not_enabled(load):
    later = layer("FIRESTRM.INI", theaters("MARSH"), section("MARSH", Suffix="MAR"))
    db = load(rules(theaters("SNOW")) | later, options=["--mode", "no-firestorm"])
    assert db.rows("SELECT theater, suffix FROM ts_theaters ORDER BY position") == [
        ("SNOW", "SNO"),
        ("MARSH", "MAR"),
    ]


@pytest.mark.parametrize("file", ["LANGRULE.INI", "LANGFS.INI", "MPLAYER.INI", "MPLAYERFS.INI"])
def test_language_and_multiplayer_files_cannot_add_a_theater(load, file):
    db = load(PLAIN | layer("FIRESTRM.INI", vehicle("VOLE")) | layer(file, theaters("MARSH")))
    assert registered(db, "Theaters") == PAIR
    assert db.diagnostics("theaters-ignored") == [(file, 1)]


def test_a_map_cannot_add_a_theater(load, tmp_path):
    (tmp_path / "fen.map").write_text(theaters("MARSH"))
    db = load(PLAIN, options=["--scenario", tmp_path / "fen.map"])
    assert registered(db, "Theaters") == PAIR
    assert len(db.diagnostics("theaters-ignored")) == 1


def test_a_listed_original_starts_from_its_settings_and_its_section_overrides_them(load):
    db = load(rules(theaters("SNOW"), section("SNOW", Suffix="ICE")))
    assert db.rows(SETTINGS) == [("SNOW", "SNOW", "ICE", "MMS")]


def test_naming_a_theater_again_in_either_file_reuses_it(load):
    first = rules(theaters("SNOW", "MARSH", "snow"), section("SNOW", Suffix="ICE"))
    db = load(first | layer("FIRESTRM.INI", theaters("MESA", "SNOW")))
    assert registered(db, "Theaters") == ["SNOW", "MARSH", "MESA"]
    assert db.property("theater", "SNOW", "Suffix") == "ICE"


def test_at_most_four_tiberiums_register_over_all_files(load):
    files = rules(listing("Tiberiums", "Jade", "Onyx", "Opal"))
    files |= layer("FIRESTRM.INI", listing("Tiberiums", "Onyx", "Ruby", "none", "Zinc", "Jade"))
    db = load(files)
    assert registered(db, "Tiberiums") == ["Jade", "Onyx", "Opal", "Ruby"]
    assert db.diagnostics("too-many-tiberiums") == places(files, "Zinc")


def test_a_later_file_changes_a_tiberium_without_listing_it(load):
    first = rules(listing("Tiberiums", "Jade"), section("Jade", Value=10, Power=2))
    db = load(first | layer("MPLAYER.INI", section("Jade", Value=45)))
    assert values(db, "tiberium", "Jade", "Value", "Power", "GrowthPercentage") == [45, 2, 0.1]
