"""Build menus: [CANBUILD], then download/."""

import pytest

from support.ta import (
    build_list,
    canbuild,
    download,
    gamedata,
    menu_entry,
    places,
    section,
    unit,
    units,
)

CAST = unit("NEST", Builder=1) | units("ANT", "BEE", "FLY")
MENU = "SELECT unit FROM menu_entries ORDER BY position"
BUILDABLE = "SELECT unit FROM units WHERE buildable ORDER BY unit"


def test_a_build_list_is_read_by_number_and_names_ignore_case(load):
    files = canbuild(section("nest", CANBUILD2="ant", canbuild1="Bee"))
    rows = load(CAST | files).rows(
        "SELECT builder, unit, source, menu, button, file, line FROM menu_entries ORDER BY position"
    )
    first, second = places(files, "=Bee", "=ant")
    assert rows == [
        ("NEST", "BEE", "canbuild", None, None, *first),
        ("NEST", "ANT", "canbuild", None, None, *second),
    ]


def test_a_build_list_ends_at_its_first_absent_number(load):
    files = canbuild(section("NEST", canbuild1="ANT", canbuild02="BEE", canbuild3="FLY"))
    db = load(CAST | files)
    assert db.column(MENU) == ["ANT"]
    assert sorted(db.diagnostics("menu-gap")) == places(files, "canbuild02", "canbuild3")


def test_a_name_that_is_no_unit_is_skipped_and_the_list_goes_on(load):
    files = canbuild(build_list("NEST", "ANT", "GHOST", "", "FLY"))
    db = load(CAST | files)
    assert db.column(MENU) == ["ANT", "FLY"]
    assert sorted(db.diagnostics("menu-unknown-unit")) == places(files, "GHOST", "canbuild3")


def test_lists_of_unknown_units_and_non_builders_are_ignored(load):
    files = canbuild(build_list("GHOST", "ANT"), build_list("BEE", "ANT"))
    db = load(CAST | files)
    assert db.column(MENU) == []
    assert db.diagnostics("menu-unknown-builder") == places(files, "[GHOST]")
    assert db.diagnostics("menu-not-builder") == places(files, "[BEE]")


def test_only_a_builders_first_list_is_read(load):
    files = canbuild(build_list("NEST", "ANT"), build_list("nest", "BEE"))
    db = load(CAST | files)
    assert db.column(MENU) == ["ANT"]
    assert db.diagnostics("section-repeated") == places(files, "[nest]")


def test_a_download_file_of_any_name_adds_to_several_builders(load):
    entries = menu_entry("nest", "ant", MENU=4, BUTTON=1), menu_entry("HIVE", "ANT", MENU=2)
    db = load(CAST | unit("HIVE", Builder=1) | download("extras", *entries))
    assert db.rows("SELECT builder, unit, menu, button, source FROM menu_entries ORDER BY 1") == [
        ("HIVE", "ANT", 2, 0, "download"),
        ("NEST", "ANT", 4, 1, "download"),
    ]


def test_downloads_follow_the_build_list_in_file_order(load):
    db = load(
        CAST
        | download("Z", menu_entry("NEST", "ANT"))
        | download("a", menu_entry("NEST", "BEE"))
        | canbuild(build_list("NEST", "FLY"))
    )
    assert db.column(MENU) == ["FLY", "BEE", "ANT"]


def test_only_the_first_five_sections_are_read_whatever_their_names(load):
    titles = ["one", "MENUENTRY9", "one", "x y", "5", "MENUENTRY1"]
    entries = [menu_entry("NEST", "ANT", title, BUTTON=n) for n, title in enumerate(titles)]
    files = download("ant", *entries)
    db = load(CAST | files)
    assert db.column("SELECT button FROM menu_entries ORDER BY position") == [0, 1, 2, 3, 4]
    assert db.diagnostics("menu-file-full") == places(files, "[MENUENTRY1]")


def test_a_useless_section_still_takes_one_of_the_five_places(load):
    entries = [section("blank")] * 4 + [menu_entry("NEST", "ANT"), menu_entry("NEST", "BEE")]
    assert load(CAST | download("ant", *entries)).column(MENU) == ["ANT"]


@pytest.mark.parametrize(
    ("builder", "product", "code"),
    [
        ("GHOST", "ANT", "menu-unknown-builder"),
        ("BEE", "ANT", "menu-not-builder"),
        ("NEST", "GHOST", "menu-unknown-unit"),
    ],
)
def test_a_download_entry_needs_a_known_builder_and_a_known_unit(load, builder, product, code):
    files = download("ant", menu_entry("NEST", "FLY"), menu_entry(builder, product, "faulty"))
    db = load(CAST | files)
    assert db.column(MENU) == ["FLY"]
    assert db.diagnostics(code) == places(files, "[faulty]")


def test_menu_and_button_are_limited_to_8_bits(load):
    files = download("ant", menu_entry("NEST", "ANT", MENU=515, BUTTON=261))
    db = load(CAST | files)
    assert db.rows("SELECT menu, button FROM menu_entries") == [(3, 5)]
    assert sorted(db.diagnostics("number-overflow")) == places(files, "=515", "=261")


def test_a_menu_holds_31_entries_of_both_kinds_and_repeats_count(load):
    files = canbuild(build_list("NEST", *["ANT"] * 30))
    files |= download("more", menu_entry("NEST", "BEE"), menu_entry("NEST", "FLY", "late"))
    db = load(CAST | files)
    assert db.column(MENU) == ["ANT"] * 30 + ["BEE"]
    assert db.diagnostics("menu-full") == places(files, "[late]")


def test_a_build_list_alone_is_cut_at_31_and_skipped_names_take_no_room(load):
    files = canbuild(build_list("NEST", "GHOST", *["ANT"] * 31, "BEE"))
    db = load(CAST | files)
    assert db.column(MENU) == ["ANT"] * 31
    assert db.diagnostics("menu-full") == places(files, "=BEE")


def test_the_product_of_a_files_first_entry_becomes_downloadable(load):
    db = load(CAST | download("bee", menu_entry("NEST", "ANT"), menu_entry("NEST", "BEE")))
    assert db.column("SELECT id FROM properties WHERE key = 'Downloadable' AND value") == ["ANT"]


def test_buildable_means_that_menus_lead_to_it_from_a_commander(load):
    lists = [
        build_list("QUEEN", "NEST"),
        build_list("NEST", "ANT", "QUEEN"),
        build_list("RUIN", "FLY"),
    ]
    side = section("SIDE0", name="DUNE", commander="QUEEN")
    db = load(
        CAST
        | units("QUEEN", "RUIN", Builder=1)
        | gamedata("sidedata", side, section("CANBUILD", *lists))
        | download("bee", menu_entry("NEST", "BEE"))
    )
    assert db.column(BUILDABLE) == ["ANT", "BEE", "NEST", "QUEEN"]
    assert db.column("SELECT unit FROM units WHERE buildable = 0 ORDER BY unit") == ["FLY", "RUIN"]


def test_without_sides_units_flagged_as_commanders_stand_in(load):
    queen = unit("QUEEN", Builder=1, Commander=1)
    db = load(CAST | queen | download("ant", menu_entry("QUEEN", "ANT")))
    assert db.column(BUILDABLE) == ["ANT", "QUEEN"]


def test_without_any_commander_buildable_is_unknown(load):
    assert load(CAST).column("SELECT DISTINCT buildable FROM units") == [None]
