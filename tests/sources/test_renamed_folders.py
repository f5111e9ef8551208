"""Mods whose patched game reads, say, unitsX/ in place of units/."""

import pytest

from support import hpi

MULE = "[UNITINFO]{UnitName=MULE;}"
HEN = "[UNITINFO]{UnitName=HEN;}"
BASE = {"units/mule.fbi": MULE}


def loaded(database):
    return database.column("SELECT file FROM files WHERE loaded ORDER BY file")


@pytest.mark.parametrize(
    ("standard", "renamed", "content"),
    [
        ("units/mule.fbi", "UnitsX/hen.fbi", HEN),
        ("weapons/old.tdf", "weaponX/new.tdf", "[PECK]{ID=1;}"),
        ("download/old.tdf", "downloadsX/new.tdf", "[ENTRY]{}"),
        ("gamedata/moveinfo.tdf", "gamedatX/moveinfo.tdf", "[CLASS0]{}"),
    ],
)
def test_a_renamed_folder_replaces_the_standard_one_in_every_source(
    load, standard, renamed, content
):
    database = load({standard: content}, {renamed: content})
    name = renamed.split("/")[0]
    assert loaded(database) == [renamed]
    assert database.diagnostics("folder-renamed", "file") == [(name,)]
    assert name in database.value("SELECT reason FROM files WHERE file = ?", standard)


def test_a_patch_archive_in_the_game_folder_renames_too(load):
    game = {"base.hpi": hpi.archive(BASE), "mod.gp3": hpi.archive({"unitsX/hen.fbi": HEN})}
    assert loaded(load(game)) == ["unitsX/hen.fbi"]


@pytest.mark.parametrize("game", [BASE, {"base.hpi": hpi.archive(BASE)}], ids=["loose", "packed"])
def test_a_spare_folder_beside_the_standard_one_only_gets_a_warning(load, game):
    database = load({**game, "units_old/hen.fbi": HEN})
    assert loaded(database) == list(BASE)
    ((message,),) = database.diagnostics("folder-not-read", "message")
    assert "--folder units=units_old" in message


def test_a_folder_without_such_files_renames_nothing(load):
    assert loaded(load(BASE, {"unitpics/hen.pcx": "", "unitnotes/hen.tdf": ""})) == list(BASE)


def test_the_folder_option_decides_between_two_candidates(load):
    mod = {"unitsA/hen.fbi": HEN, "unitsB/hen.fbi": HEN}
    assert loaded(load(BASE, mod)) == list(BASE)
    assert loaded(load(BASE, mod, options=["--folder", "units=UNITSB"])) == ["unitsB/hen.fbi"]


def test_the_folder_option_takes_any_name(load):
    database = load({**BASE, "beasts/hen.fbi": HEN}, options=["--folder", "units=beasts"])
    assert loaded(database) == ["beasts/hen.fbi"]


def test_the_folder_option_finds_a_folder_of_any_name_in_a_mod(load):
    database = load(BASE, {"beasts/hen.fbi": HEN}, options=["--folder", "units=beasts"])
    assert loaded(database) == ["beasts/hen.fbi"]


def test_the_folder_option_refuses_a_folder_that_the_game_does_not_have(refusal, folder):
    assert "'barns'" in refusal(folder(BASE), "--folder", "barns=sheds")


def test_a_lone_file_goes_into_the_renamed_folder(load, lone):
    database = load({"unitsX/hen.fbi": HEN}, lone("mule.fbi", MULE))
    assert loaded(database) == ["unitsX/hen.fbi", "unitsX/mule.fbi"]
