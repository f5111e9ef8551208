"""Which copy of a file wins, within one source and in a stack of them."""

import pytest

from support import hpi

PATH = "units/mule.fbi"
MULE = "[UNITINFO]{UnitName=MULE;}"
MOUNT_ORDER = ["zz.gp3", "rev31.gp3", "y.ccx", "a.ufo", "B.ufo", "_.ufo", "0.hpi", "1.HPI"]


def signed(name, **options):
    """An archive whose only file holds the archive's name."""
    return {name: hpi.archive({PATH: name}, **options)}


@pytest.mark.parametrize("first", MOUNT_ORDER)
def test_archives_mount_by_extension_and_then_by_upper_cased_name(winners, folder, first):
    game = {}
    for name in MOUNT_ORDER[MOUNT_ORDER.index(first) :]:
        game |= signed(name)
    assert winners(folder(game)) == {PATH: first.encode()}


def test_a_loose_file_beats_every_archive_whatever_its_case(winners, folder):
    game = folder({**signed("rev31.gp3"), "UNITS/Mule.FBI": "loose"})
    assert winners(game) == {"UNITS/Mule.FBI": b"loose"}


def test_an_empty_file_hides_an_archived_one(winners, folder):
    assert winners(folder({**signed("base.hpi"), PATH: ""})) == {PATH: b""}


def test_a_listing_has_sorted_loose_files_and_then_each_archive_in_stored_order(winners, folder):
    game = {
        "a.hpi": hpi.archive({"units/a.fbi": ""}),
        "b.ufo": hpi.archive({"units/z.fbi": "", "units/b.fbi": ""}),
        **{f"units/{name}.fbi": "" for name in "_Yx"},
    }
    assert list(winners(folder(game))) == [f"units/{name}.fbi" for name in "xY_zba"]


def test_more_than_ten_archives_are_all_mounted(winners, folder):
    game = {f"{n}.hpi": hpi.archive({f"units/{n}.fbi": ""}) for n in range(14)}
    assert len(winners(folder(game))) == 14


def test_archives_in_subfolders_and_in_archives_are_not_opened(winners, folder):
    game = {"outer.hpi": hpi.archive({**signed("inner.ufo"), "a.txt": ""}), **signed("old/x.ufo")}
    assert winners(folder(game)) == {"a.txt": b""}


def test_a_hidden_copy_is_kept_with_the_reason(load):
    database = load({"base.hpi": hpi.archive({PATH: "old"}), "mod.ufo": hpi.archive({PATH: MULE})})
    hidden, loaded = database.rows("SELECT origin, data, reason FROM files ORDER BY loaded")
    assert loaded == ("mod.ufo", MULE.encode(), None)
    assert hidden[:2] == ("base.hpi", b"old") and "mod.ufo" in hidden[2]


def test_a_later_archive_beats_earlier_loose_files_and_is_listed_first(winners, folder):
    stack = winners(folder({PATH: "loose", "units/hen.fbi": "hen"}), folder(signed("mod.hpi")))
    assert list(stack.items()) == [(PATH, b"mod.hpi"), ("units/hen.fbi", b"hen")]


def test_a_later_archive_replaces_one_of_the_same_name_whole(winners, folder, lone):
    update = lone("MOD.ufo", hpi.archive({"units/hen.fbi": "hen"}))
    assert winners(folder(signed("mod.ufo")), update) == {"units/hen.fbi": b"hen"}


def test_a_source_that_contributes_nothing_gets_a_warning(load, lone):
    database = load({PATH: MULE}, lone("art.ufo", hpi.archive({"art/sky.pcx": ""})))
    ((message,),) = database.diagnostics("source-unused", "message")
    assert "art.ufo" in message


# ---- Kingdoms ----

KINGDOMS = {"canbuild/smith/mule.tdf": "[Menu]{Priority=1;}"}


@pytest.mark.parametrize(("ufo_date", "winner"), [(9, b"z.hpi"), (10, b"z.hpi"), (11, b"a.ufo")])
def test_in_kingdoms_the_newest_entry_wins_and_an_hpi_on_a_tie(winners, folder, ufo_date, winner):
    archives = signed("z.hpi", version=2, date=10) | signed("a.ufo", version=2, date=ufo_date)
    assert winners(folder(KINGDOMS | archives))[PATH] == winner


def test_in_kingdoms_a_map_archive_beats_the_loose_map(winners, folder):
    game = {"maps/moor.kmp": hpi.archive({"kmap/moor.ota": "packed"}, 2), "maps/moor.ota": "loose"}
    assert winners(folder(game)) == {"maps/moor.ota": b"packed"}
