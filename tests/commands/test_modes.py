"""--mode and --scenario as options: what is recorded, and what is refused."""

import json

import pytest

from support import SAMPLES, run

PANTRY = SAMPLES / "ts"


def test_modes_are_recorded(load):
    database = load(PANTRY, options=["--mode", "campaign", "--mode", "no-firestorm"])
    assert json.loads(database.value("SELECT modes FROM installs")) == ["campaign", "no-firestorm"]


@pytest.mark.parametrize("option", ["--mode=campaign", "--scenario=Maps/larder.map"])
def test_another_mode_or_scenario_is_other_content(option, tmp_path):
    db = tmp_path / "pantry.db"
    run("import", db, PANTRY)
    assert "--replace" in run("import", db, PANTRY, option, status=2).stderr
    run("import", db, PANTRY, option, "--replace")
    assert run("import", db, PANTRY, option).stdout == "ts is unchanged\n"


@pytest.mark.parametrize(
    ("game", "option", "complaint"),
    [
        ("ts", "--mode=siege", "--mode takes: campaign no-firestorm"),
        ("ts", "--scenario=cellar.map", "neither a file nor a path inside the game"),
        ("ts", "--folder=units=unitsE", "OPENTS.INI"),
        ("ta", "--mode=campaign", "no mode 'campaign'"),
        ("ta", "--scenario=maps/Croquet Lawn.ota", "no scenarios"),
    ],
)
def test_an_option_that_does_not_fit_the_game_is_refused(game, option, complaint, tmp_path):
    db = tmp_path / "refused.db"
    assert complaint in run("import", db, SAMPLES / game, option, status=2).stderr
    assert not db.exists()
