"""--mode, --scenario and --all as options: what is recorded, and what is refused."""

import json

import pytest

from support import SAMPLES, run

PANTRY = SAMPLES / "ts"
POND = SAMPLES / "gem"


def test_modes_are_recorded(load):
    database = load(PANTRY, options=["--mode", "campaign", "--mode", "no-firestorm"])
    assert json.loads(database.value("SELECT modes FROM installs")) == ["campaign", "no-firestorm"]


def test_naming_the_default_mode_changes_nothing(load):
    database = load(POND)
    assert json.loads(database.value("SELECT modes FROM installs")) == ["mp"]
    assert run("import", database.path, POND, "--mode", "mp").stdout == "gem is unchanged\n"


def test_missions_have_keys_only_with_all(load):
    sql = "SELECT count(*) FROM keys WHERE file LIKE '%.mi' AND key = 'visor'"
    assert load(POND).value(sql) == 0
    assert load(POND, options=["--all"]).value(sql) == 5


@pytest.mark.parametrize(
    ("game", "option"),
    [
        ("ts", "--mode=campaign"),
        ("ts", "--scenario=Maps/larder.map"),
        ("gem", "--mode=sp"),
        ("gem", "--all"),
    ],
)
def test_another_option_is_other_content(game, option, tmp_path):
    command = ("import", tmp_path / "modes.db", SAMPLES / game)
    run(*command)
    assert "--replace" in run(*command, option, status=2).stderr
    run(*command, option, "--replace")
    assert run(*command, option).stdout == f"{game} is unchanged\n"


@pytest.mark.parametrize(
    ("game", "option", "complaint"),
    [
        ("ts", "--mode=siege", "--mode takes: campaign no-firestorm"),
        ("ts", "--scenario=cellar.map", "neither a file nor a path inside the game"),
        ("ts", "--folder=units=unitsE", "OPENTS.INI"),
        ("ta", "--mode=campaign", "no mode 'campaign'"),
        ("ta", "--scenario=maps/Croquet Lawn.ota", "no scenarios"),
        ("gem", "--scenario=map/multi/millpond/lily_grab.mi", "no scenarios"),
        ("gem", "--folder=units=unitsE", "for Total Annihilation"),
    ],
)
def test_an_option_that_does_not_fit_the_game_is_refused(game, option, complaint, tmp_path):
    db = tmp_path / "refused.db"
    assert complaint in run("import", db, SAMPLES / game, option, status=2).stderr
    assert not db.exists()
