"""Folders and files that only look like part of the game, and must not take over an import."""

import zipfile

import pytest

from support import Database, hpi, run, write_files
from support.ta import features, section, unit, weapon, weapons

GAME = {**unit("MULE"), **weapons(weapon("KICK", 5, ID=1))}
HEN = unit("HEN", MaxDamage=99)["units/HEN.fbi"]


def names(database, view, column):
    return database.column(f"SELECT {column} FROM {view} ORDER BY 1")


def test_a_wrapping_folder_that_starts_like_units_is_not_a_renamed_one(load, tmp_path):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
        archive.writestr("UnitPack/HEN.fbi", HEN)
    assert names(load(GAME, tmp_path / "pack.zip"), "units", "unit") == ["HEN", "MULE"]


def test_backup_folders_beside_the_archives_are_not_read(load):
    backups = {"units_old/HEN.fbi": HEN, "weapons_old/a.tdf": weapon("PECK", ID=2)}
    database = load({"base.hpi": hpi.archive(GAME), **backups})
    assert names(database, "units", "unit") == ["MULE"]
    assert names(database, "weapons", "weapon") == ["KICK"]
    assert len(database.diagnostics("folder-not-read")) == 2


def test_a_backup_folder_in_a_mod_with_standard_names_leaves_the_base_alone(load):
    database = load(GAME, {**unit("HEN"), "weapons_backup/a.tdf": weapon("PECK", ID=2)})
    assert names(database, "weapons", "weapon") == ["KICK"]


def test_a_language_folder_is_not_a_renamed_one(load):
    assert names(load(GAME, {"units-german/HEN.fbi": HEN}), "units", "unit") == ["MULE"]


def test_a_flat_folder_beats_the_backup_inside_it(load):
    old = unit("HEN", file="old/units/HEN.fbi", MaxDamage=1)
    database = load({"HEN.fbi": HEN, **old})
    assert database.rows("SELECT unit, hit_points FROM units") == [("HEN", 99)]
    assert database.diagnostics("file-not-read", "file") == [("old/units/HEN.fbi",)]


def test_a_flat_folder_may_mix_lone_files_and_add_on_archives(load):
    database = load({"HEN.fbi": HEN, "mule.ufo": hpi.archive(GAME)})
    assert names(database, "units", "unit") == ["HEN", "MULE"]


def test_a_stray_kingdoms_map_does_not_change_the_game(load):
    assert load({**GAME, "maps/vale.kmp": "junk"}).value("SELECT game FROM installs") == "ta"


def test_a_features_folder_is_a_source(load, tmp_path):
    files = {"bog/a.tdf": section("REED"), "weapons/b.tdf": section("SPEAR")}
    database = load(write_files(tmp_path / "features", files))
    assert names(database, "ta_features", "feature") == ["REED", "SPEAR"]


def test_features_may_be_grouped_under_the_name_of_another_folder(load):
    database = load(features(section("SPEAR"), file="features/weapons/b.tdf"))
    assert names(database, "ta_features", "feature") == ["SPEAR"]


def test_an_archive_in_a_subfolder_is_reported(load):
    database = load({**GAME, "units/hen.ufo": hpi.archive(unit("HEN"))})
    assert database.diagnostics("file-not-read", "file") == [("units/hen.ufo",)]


def test_a_later_archive_of_the_same_name_replaces_the_earlier_whole(load):
    database = load({"mod.ufo": hpi.archive(GAME)}, {"mod.ufo": hpi.archive(unit("HEN"))})
    assert names(database, "units", "unit") == ["HEN"]
    assert database.diagnostics("archive-replaced", "file") == [("mod.ufo",)]


@pytest.mark.parametrize(
    ("option", "message"),
    [("--folder=units=unitsQ", "no source has"), ("--encoding=utf-16le", "does not extend ASCII")],
)
def test_an_option_that_cannot_be_meant_is_refused(tmp_path, option, message):
    game = write_files(tmp_path / "game", GAME)
    assert message in run("import", tmp_path / "t.db", game, option, status=2).stderr


def test_removing_a_broken_archive_is_a_change(tmp_path):
    game = write_files(tmp_path / "game", {**GAME, "bad.ufo": "junk"})
    run("import", tmp_path / "t.db", game)
    (game / "bad.ufo").unlink()
    run("import", tmp_path / "t.db", game, "--replace")
    assert Database(tmp_path / "t.db").diagnostics("unreadable-archive") == []
