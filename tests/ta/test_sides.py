"""Sides, their commanders, and the side of each unit."""

from support.ta import gamedata, places, section, unit

SIDES = "SELECT position, side FROM sides ORDER BY position"
DUNE = gamedata("sidedata", section("SIDE0", name="DUNE"))


def sides(*numbers):
    return gamedata("sidedata", *(section(f"Side{n}", name=f"CLAN{n}") for n in numbers))


def test_sides_are_found_by_number_until_one_is_missing(load):
    files = sides(1, 0, 3)
    db = load(files | unit("MOLE"))
    assert db.rows(SIDES) == [(0, "CLAN0"), (1, "CLAN1")]
    assert db.diagnostics("side-not-read") == places(files, "[Side3]")


def test_there_is_room_for_five_sides(load):
    files = sides(*range(6))
    db = load(files | unit("MOLE"))
    assert db.rows(SIDES) == [(n, f"CLAN{n}") for n in range(5)]
    assert db.diagnostics("side-not-read") == places(files, "[Side5]")


def test_the_first_section_of_a_number_counts(load):
    files = gamedata("sidedata", section("SIDE0", name="DUNE"), section("side0", name="REEF"))
    db = load(files | unit("MOLE"))
    assert db.rows(SIDES) == [(0, "DUNE")]
    assert db.diagnostics("side-not-read") == places(files, "[side0]")


def test_a_sides_commander_is_a_unit_named_in_any_case(load):
    files = gamedata(
        "sidedata",
        section("SIDE0", name="DUNE", commander="queen"),
        section("SIDE1", name="REEF", commander="GHOST"),
    )
    db = load(files | unit("QUEEN"))
    assert db.property("side", "DUNE", "commander") == "QUEEN"
    assert db.diagnostics("unknown-commander") == places(files, "GHOST")


def test_a_unit_belongs_to_the_side_that_it_names(load):
    db = load(DUNE | unit("MOLE", Side="DUNE") | unit("STRAY"))
    assert db.rows("SELECT unit, side FROM unit_sides") == [("MOLE", "DUNE")]
    assert db.value("SELECT side FROM units WHERE unit = 'STRAY'") is None


def test_a_side_in_another_case_works_but_not_for_the_computer_player(load):
    files = DUNE | unit("MOLE", Side="dune") | unit("VOLE", Side="DUNE")
    db = load(files)
    assert db.column("SELECT side FROM units") == ["DUNE", "DUNE"]
    assert db.property("unit", "MOLE", "Side") == "dune"
    assert db.diagnostics("side-case") == places(files, "Side=dune")


def test_a_unit_of_an_unknown_side_is_kept(load):
    files = DUNE | unit("MOLE", Side="REEF")
    db = load(files)
    assert db.column("SELECT side FROM units") == ["REEF"]
    assert db.diagnostics("unknown-side") == places(files, "Side=REEF")
