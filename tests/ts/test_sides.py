"""Sides, and the countries on them."""

from support.ta import places
from support.ts import layer, listing, registered, rules, section

COUNTRIES = listing("Houses", "Dune", "Reef", "Fen")


def sides(**lists):
    return section("Sides", **lists)


def members(db, side):
    return db.column("SELECT member FROM side_members WHERE side = ? ORDER BY position", side)


def side_of(db, name):
    return db.value("SELECT side FROM countries WHERE country = ?", name)


def test_the_key_is_the_side_and_the_value_lists_its_countries(load):
    db = load(rules(sides(Wet="Fen,reef", Dry="Dune"), COUNTRIES))
    assert registered(db, "Sides") == ["Wet", "Dry"]
    assert db.rows("SELECT position, side FROM sides ORDER BY 1") == [(0, "Wet"), (1, "Dry")]
    assert members(db, "Wet") == ["Fen", "Reef"]
    assert [side_of(db, name) for name in ("Dune", "Reef", "Fen")] == ["Dry", "Wet", "Wet"]


def test_a_side_may_be_called_by_a_number(load):
    assert side_of(load(rules(COUNTRIES, section("Sides", "7=Dune"))), "Dune") == "7"


def test_a_country_may_be_registered_by_an_earlier_file(load):
    db = load(rules(COUNTRIES) | layer("FIRESTRM.INI", sides(Dry="Dune")))
    assert members(db, "Dry") == ["Dune"]


def test_a_country_that_only_a_later_file_registers_is_skipped(load):
    files = rules(COUNTRIES, sides(Dry="Mesa,Dune"))
    db = load(files | layer("FIRESTRM.INI", listing("Houses", "Mesa")))
    assert members(db, "Dry") == ["Dune"]
    assert side_of(db, "Mesa") is None
    assert db.diagnostics("unknown-country") == places(files, "Dry=")


def test_a_country_with_a_leading_space_is_skipped_and_does_not_join(load):
    files = rules(COUNTRIES, sides(Wet="Reef, Fen"))
    db = load(files)
    assert members(db, "Wet") == ["Reef"]
    assert side_of(db, "Fen") is None
    assert db.diagnostics("unknown-country") == places(files, "Wet=")


def test_a_country_is_also_found_by_a_name_that_an_earlier_file_gave_it(load):
    first = rules(COUNTRIES, section("Dune", Name="Nomads"), sides(Early="Nomads"))
    db = load(first | layer("FIRESTRM.INI", sides(Late="nomads")))
    assert (members(db, "Early"), members(db, "Late")) == ([], ["Dune"])


def test_a_name_that_has_passed_to_another_country_finds_that_one(load):
    files = rules(COUNTRIES, section("Dune", Name="Nomads"))
    files |= layer("LANGRULE.INI", section("Dune", Name="Settlers"), section("Fen", Name="Nomads"))
    db = load(files | layer("FIRESTRM.INI", sides(Wet="Nomads")))
    assert members(db, "Wet") == ["Fen"]


def test_a_later_file_replaces_the_list_of_an_existing_side(load):
    later = layer("FIRESTRM.INI", sides(wet="Dune"))
    db = load(rules(COUNTRIES, sides(Wet="Reef,Fen")) | later)
    assert registered(db, "Sides") == ["Wet"]
    assert members(db, "Wet") == ["Dune"]


def test_a_country_left_out_of_the_new_list_keeps_the_side_it_had(load):
    files = rules(COUNTRIES, sides(Wet="Reef,Fen")) | layer("FIRESTRM.INI", sides(Wet="Fen"))
    db = load(files)
    assert side_of(db, "Reef") == "Wet"
    assert db.diagnostics("country-left-out") == places(files, "Wet=Fen")


def test_a_country_that_two_sides_list_ends_on_the_later(load):
    assert side_of(load(rules(COUNTRIES, sides(Wet="Fen", Dry="Fen"))), "Fen") == "Dry"


def test_a_countrys_own_side_key_is_ignored_while_its_side_lists_it(load):
    files = rules(COUNTRIES, sides(Wet="Fen", Dry="Dune"), section("Fen", Side="Dry"))
    db = load(files)
    assert side_of(db, "Fen") == "Wet"
    assert db.diagnostics("side-key-ignored") == places(files, "Side=Dry")


def test_an_unlisted_country_joins_the_side_that_its_own_key_names(load):
    db = load(rules(COUNTRIES, sides(Wet="Fen"), section("Reef", Side="wet")))
    assert side_of(db, "Reef") == "Wet"
    assert members(db, "Wet") == ["Fen", "Reef"]


def test_a_countrys_own_side_key_declares_no_side(load):
    files = rules(COUNTRIES, section("Reef", Side="Deep"))
    db = load(files)
    assert (registered(db, "Sides"), side_of(db, "Reef")) == ([], None)
    assert db.diagnostics("unknown-side") == places(files, "Side=Deep")
