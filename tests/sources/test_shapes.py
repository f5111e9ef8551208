"""Whatever a modder would point at: zips, wrapped and flat folders, lone files and links."""

import os
import sqlite3
import zipfile

import pytest

from support import hpi

PATH = "units/mule.fbi"
MULE = b"[UNITINFO]{UnitName=MULE;}"
MOD = {PATH: MULE}

# ---- Zips and wrapping folders ----


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize(
    "name", [PATH, f"./{PATH}", f"Mod v2/{PATH}", f"a/b/{PATH}", r"Mod\units\mule.fbi"]
)
def test_a_zip_is_read_from_the_folder_that_holds_the_game(winners, lone, zipped, name, method):
    assert winners(lone("mod.ZIP", zipped({name: MULE}, method))) == MOD


def test_a_zip_with_a_wrapping_folder_imports(load, lone, zipped):
    source = lone("mod.zip", zipped({"Mod/": "", f"Mod/{PATH}": MULE, "readme.txt": ""}))
    assert load(source).rows("SELECT file, origin, loaded FROM files") == [(PATH, "mod.zip", 1)]


def test_the_clutter_of_macos_and_git_is_skipped(winners, folder, lone, zipped):
    clutter = [f"__MACOSX/Mod/{PATH}", "Mod/units/._mule.fbi", f"Mod/.git/{PATH}"]
    files = {f"Mod/{PATH}": MULE} | dict.fromkeys(clutter, "")
    assert winners(folder(files)) == winners(lone("mod.zip", zipped(files))) == MOD


def test_archives_inside_a_zip_are_mounted_in_order(winners, lone, zipped):
    files = {
        "Game/base.hpi": hpi.archive({PATH: "old", "a.txt": "a"}, method=hpi.LZ77, key=9),
        "Game/mod.ufo": hpi.archive(MOD, method=hpi.STORED, key=200),
    }
    assert winners(lone("game.zip", zipped(files))) == {**MOD, "a.txt": b"a"}


def test_a_truncated_zip_is_refused_by_name(refusal, lone, zipped):
    message = refusal(lone("mod.zip", zipped(MOD)[:-30]))
    assert "mod.zip" in message and "cut short" in message


def test_a_damaged_zip_member_costs_only_itself(load, lone, zipped):
    packed = zipped({**MOD, "units/hen.fbi": "[UNITINFO]{UnitName=HEN;}"}, zipfile.ZIP_STORED)
    database = load(lone("mod.zip", packed.replace(b"=HEN", b"=PEN")))
    assert database.diagnostics("unreadable-file", "file") == [("units/hen.fbi",)]
    assert database.column("SELECT file FROM files WHERE loaded") == [PATH]


def test_several_roots_are_listed_and_none_is_guessed(refusal, winners, folder):
    source = folder({f"spring/{PATH}": MULE, f"autumn/{PATH}": MULE})
    assert "autumn, spring" in refusal(source)
    with pytest.raises(sqlite3.Error, match="autumn, spring"):
        winners(source)


def test_a_copy_inside_the_game_is_not_a_second_root(winners, folder):
    files = {**MOD, f"backup/{PATH}": b"old"}
    assert winners(folder({f"Game/{path}": data for path, data in files.items()})) == files


# ---- Lone files and flat folders ----

PLACED = {
    "mule.fbi": (PATH, MULE),
    "moor.ota": ("maps/moor.ota", b"[GlobalHeader]{}"),
    "kick.tdf": ("weapons/kick.tdf", b"[KICK]{ID=7; [DAMAGE]{default=5;}}"),
    "menu.tdf": ("download/menu.tdf", b"[E]{UNITMENU=BARN; UNITNAME=MULE;}"),
    "hay.tdf": ("features/hay.tdf", b"[Hay]{footprintx=1; blocking=1;}"),
    "moveinfo.tdf": ("gamedata/moveinfo.tdf", b"[CLASS0]{Name=HOOF;}"),
    "my sides.tdf": ("gamedata/sidedata.tdf", b"[SIDE0]{name=FARM;}"),
}


@pytest.mark.parametrize("name", PLACED)
def test_a_lone_file_is_placed_by_extension_and_content(load, lone, name):
    path, content = PLACED[name]
    assert load(lone(name, content)).rows("SELECT file, loaded FROM files") == [(path, 1)]


def test_a_flat_folder_is_placed_file_by_file(winners, folder):
    flat = folder({name: content for name, (_, content) in PLACED.items()})
    assert winners(flat) == dict(PLACED.values())


def test_a_lone_file_replaces_its_namesake_in_the_base(winners, folder, lone):
    assert winners(folder({PATH: "old"}), lone("mule.fbi", MULE)) == MOD


def test_a_stray_file_in_a_game_folder_stays_where_it_is(winners, folder):
    files = {**MOD, "hen.fbi": MULE}
    assert winners(folder(files)) == files


# ---- Recognising the game ----


@pytest.mark.parametrize(
    ("files", "game"),
    [
        (MOD, "ta"),
        ({"base.hpi": hpi.archive(MOD)}, "ta"),
        ({**MOD, "canbuild/barn/mule.tdf": "[Menu]{}"}, "tak"),
        ({**MOD, "maps/moor.kmp": hpi.archive({}, 2)}, "tak"),
        ({PATH: MULE + b"[WEAPON1]{}"}, "tak"),
    ],
)
def test_the_game_is_recognised_by_its_files(load, files, game):
    assert load(files).value("SELECT game FROM installs") == game


def test_the_game_option_overrules_recognition(load):
    assert load(MOD, options=["--game", "tak"]).value("SELECT game FROM installs") == "tak"


@pytest.mark.parametrize("files", [{"letter.txt": ""}, {"art.ufo": hpi.archive({"sky.pcx": ""})}])
def test_with_nothing_to_load_the_error_says_what_was_looked_for(refusal, folder, files):
    message = refusal(folder(files))
    assert ".fbi" in message and "--game" in message


def test_a_missing_folder_is_refused_by_name(refusal, folder, tmp_path):
    assert "absent: No such file" in refusal(folder(MOD), tmp_path / "absent")


# ---- Links and special files ----


def test_a_source_may_be_a_link_and_links_within_it_are_followed(winners, folder, tmp_path):
    source = folder({"store/mule.txt": MULE, "units/hen.fbi": "hen"})
    (source / PATH).symlink_to("../store/mule.txt")
    (source / "docs").symlink_to("store")
    (tmp_path / "current").symlink_to(source)
    found = winners(tmp_path / "current")
    assert found[PATH] == found["docs/mule.txt"] == MULE


@pytest.mark.parametrize(
    ("target", "why"),
    [("absent", "nowhere"), ("..", "circles"), ("../../outside.fbi", "out of the source")],
)
def test_a_link_that_is_unsafe_to_follow_is_skipped_with_a_warning(load, folder, target, why):
    source = folder({f"mod/{PATH}": MULE, "outside.fbi": MULE}) / "mod"
    (source / "units/link.fbi").symlink_to(target)
    database = load(source)
    ((file, message),) = database.diagnostics("link-skipped", "file, message")
    assert file == "units/link.fbi" and why in message
    assert database.column("SELECT file FROM files") == [PATH]


def test_a_pipe_is_never_opened(load, refusal, folder):
    source = folder(MOD)
    os.mkfifo(source / "units/pipe.fbi")
    assert load(source).diagnostics("special-file", "file") == [("units/pipe.fbi",)]
    assert "neither a file nor a folder" in refusal(source / "units/pipe.fbi")


def test_importing_writes_nothing_to_a_source(load, folder):
    source = folder({**MOD, "base.hpi": hpi.archive(MOD)})

    def snapshot():
        return {path: path.stat().st_mtime_ns for path in [source, *source.rglob("*")]}

    before = snapshot()
    load(source)
    assert snapshot() == before
