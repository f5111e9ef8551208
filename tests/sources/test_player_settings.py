"""A played copy holds private settings. They keep a row in `files`, and no bytes."""

import pytest

from support import run, write_files

RULES = "[Houses]\n0=GDI\n[VehicleTypes]\n0=CART\n[CART]\nStrength=10\n"
SECRET = "[General]\nName=me\n[GDI]\nColor=Red\n[Settings]\nTechLevel=7\nPassword=invented-secret"


@pytest.mark.parametrize(
    "path",
    [
        "SUN.INI",
        "spawn.ini",
        "account.ini",
        "INI/Lobby.ini",
        "Client/SkirmishSettings.ini",
        "Resources/ClientDefinitions.ini",
    ],
)
def test_settings_are_listed_and_not_stored(path, load):
    database = load({"rules.ini": RULES, path: SECRET}, {"rules.ini": RULES, path: SECRET})
    sql = "SELECT bytes, hash, data, loaded, reason LIKE '%settings%' FROM files WHERE file = ?"
    assert database.rows(sql, path) == [(None, None, None, 0, 1)] * 2
    assert b"invented-secret" not in database.path.read_bytes()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("ai.ini", "[TaskForces]"),
        ("Backup/rules.ini", RULES),
        ("INI/Game Options/No Crates.ini", "[Basic]\nCrates=no"),
        ("INI/Enhance.ini", "[CART]\nStrength=20"),
        ("INI/Fast.ini", "[General]\nBuildSpeed=.1"),
        ("tanks.ini", "[VehicleTypes]\n1=WAIN"),
        ("Maps/Missions/one.ini", "[Basic]"),
    ],
)
def test_definitions_are_stored_though_nothing_reads_them(path, text, load):
    database = load({"rules.ini": RULES, path: text})
    assert database.value("SELECT data FROM files WHERE file = ?", path) == text.encode()


def test_the_hidden_copy_of_an_included_file_is_stored(load):
    base = {"rulesmd.ini": "[#include]\n0=more.ini", "more.ini": "[Old]\nA=1"}
    database = load(base, {"artmd.ini": "[A]", "more.ini": "[New]\nA=2"})
    assert database.value("SELECT count(data) FROM files WHERE file = 'more.ini'") == 2


def test_settings_beside_a_lone_layer_are_no_layer(load):
    database = load({"rules.ini": RULES}, {"cheap.ini": "[CART]\nCost=1", "SUN.INI": SECRET})
    assert database.value("SELECT cost FROM units") == 1
    assert b"invented-secret" not in database.path.read_bytes()


def test_a_gem_players_profile_is_not_stored(load):
    profile = '{options {multiplayer {password "invented-secret"}}}'
    database = load({"set/stuff/spoon.item": "{item}", "profiles/7/options.set": profile})
    assert database.rows("SELECT bytes FROM files WHERE file LIKE 'profiles/%'") == [(None,)]
    assert b"invented-secret" not in database.path.read_bytes()


def test_playing_the_game_does_not_change_the_install(tmp_path):
    game = write_files(tmp_path / "game", {"rules.ini": RULES})
    run("import", tmp_path / "a.db", game)
    write_files(game, {"SUN.INI": SECRET})
    assert run("import", tmp_path / "a.db", game).stdout == "game is unchanged\n"
