"""Which engine an install is taken to run on."""

import pytest

from support import hpi, ta

MOLE = ta.units("MOLE")


@pytest.mark.parametrize(
    ("files", "evidence"),
    [
        (ta.unit("MOLE", file="unitsE/MOLE.fbi"), "renamed folders"),
        (MOLE | {"mod.gp3": hpi.archive(MOLE)}, "mod.gp3"),
        (MOLE | {"TDraw.dll": b"MZ"}, "TDraw.dll"),
        (MOLE | {"ta.ini": "[Preferences]\nUnitType=16000;\n"}, "ta.ini"),
    ],
)
def test_a_sign_of_the_patch_is_named(load, files, evidence):
    db = load(files)
    assert db.value("SELECT engines ->> 0 FROM installs") == "patched"
    assert evidence in db.value("SELECT message FROM diagnostics WHERE code = 'engine-chosen'")


@pytest.mark.parametrize(
    "files",
    [
        {"rev31.gp3": hpi.archive(MOLE)},
        {"totala.ini": "[Preferences]\nUnitLimit=500;\n"},
        ta.weapons(ta.weapon("CLAW", ID=300)),
    ],
)
def test_anything_else_is_retail(load, files):
    db = load(MOLE | files)
    assert db.value("SELECT engines ->> 0 FROM installs") == "retail"
    assert db.diagnostics("engine-chosen") == []


@pytest.mark.parametrize(("engine", "known"), [("retail", 0), ("patched", 1)])
def test_a_key_of_the_patch_is_never_a_misspelling(load, engine, known):
    db = load(ta.weapons(ta.weapon("CLAW", ID=1, notairweapon=1)), options=["--engine", engine])
    assert db.property("weapon", "CLAW", "notairweapon", "known") == known
    assert len(db.diagnostics("key-of-other-engine")) == 1 - known
    assert db.diagnostics("key-misspelt") == []
