"""Runs the cookbook's queries and scripts. The answers are worked out from the samples' files."""

import os
import re
import shutil
import subprocess
from unittest.mock import ANY

import pytest

from support import BUILD, ROOT, SAMPLES, Database

PAGE = (ROOT / "docs" / "cookbook.md").read_text()
SET_UP, IMPORT_TAGS = re.findall(r"^```sh\n(.*?)^```$", PAGE, re.M | re.S)
QUERIES = dict(re.findall(r"^## (.*\?)\n\n(?:.+\n)+\n```sql\n([^`]+)```$", PAGE, re.M))


def near(value):
    return pytest.approx(value, abs=0.05)


ANSWERS = {
    "Which units deal the most damage for their price?": [
        ("GNPEA", "Pea Shooter", 50, near(9 * 3 * 30 / 19), near(9 * 3 * 30 / 19 / 0.5)),
        ("MODIG", "Digger", 60, 22 / 0.5, near(44 / 0.6)),
        ("GNBEE", "Bumblebee", 150, 150 / 3, near(50 / 1.5)),
        ("GNBARROW", "War Barrow", 220, 260 / 4, near(65 / 2.2)),
        ("MOCLOD", "Clod Hopper", 180, 120 / 2.5, near(48 / 1.8)),
    ],
    "Which units are the toughest for their price?": [
        ("SCULLION", "Scullion", 100, 110, 1.1),
        ("NIBBLER", "Nibbler", 80, 70, 0.88),
        ("TROLLEY", "Tea Trolley", 850, 380, 0.45),
        ("SKATE", "Roller Skate", 450, 190, 0.42),
        ("WHISK", "Whirling Whisk", 900, 300, 0.33),
    ],
    "How do the sides compare?": [
        ("GNOME", 4, (2000 + 50 + 220 + 150) / 4, 3000 + 240 + 1100 + 180),
        ("MOLE", 3, round((2000 + 60 + 180) / 3), 3400 + 420 + 800),
    ],
    "What kills a unit fastest?": [
        ("GNHEAD", "GARDEN_HOSE", 5000, 1, 0),
        ("GNBARROW", "MARROW_MORTAR", 260, 10, 9 * 4),
        ("GNHEAD", "TROWEL", 60, 44, 43 * 1),
        ("GNBEE", "POLLEN_BOMB", 150, 18, 17 * 3),
        ("MOCLOD", "CLOD", 120, 22, 21 * 2.5),
    ],
    "Who wins a duel?": [
        ("SCULLION", "NIBBLER", near(4 * 22 / 15)),
        ("NIBBLER", "SCULLION", near(13 * 11 / 15)),
    ],
    "What outranges a unit?": [("GNBARROW", 620, 420), ("MOCLOD", 540, 340), ("GNBEE", 320, 120)],
    "How does a weapon fare against each armour?": [
        (armor, damage, near(damage * 2 * 15 / 42))
        for armor, damage in dict(none=35, wood=28, light=21, heavy=12, concrete=5).items()
    ],
    "Which units share a weapon?": [("CLAW", 3, "MOBADGER,MODIG,MOQUEEN")],
    "Which weapons does no unit have?": [("Currants", "INI/Rules.ini", 183)],
    "Which weapon IDs are free?": [(7, 19, 13), (23, 255, 233)],
    "How deep in the build tree is each unit?": [
        (0, "MOQUEEN", None, 2000),
        (1, "MOHILL", "MOQUEEN", 550),
        (1, "MOWORM", "MOQUEEN", 110),
        (2, "MOCLOD", "MOHILL", 180),
        (2, "MODIG", "MOHILL", 60),
    ],
    "Which units can no player build?": [("MOBADGER", "Hired Badger", "units/mobadger.fbi")],
    "How long does each builder take?": [
        ("GNPEA", 1200 / 120),
        ("GNBARROW", 3600 / 120),
        ("GNBEE", 4800 / 120),
    ],
    "What does a unit need before it can be built?": [
        ("POWER", "STOVE or WHEEL"),
        ("TOASTER", "TOASTER"),
    ],
    "Where does a value come from?": [
        ("Ammo", -1, "default", None, None),
        ("Cost", 850, "file", "INI/Firestrm.ini", 19),
    ],
    "Why is my edit ignored?": [
        ("gamedata/sidedata.tdf", 38, "menu-gap", ANY),
        ("units/gnbarrow.fbi", 18, "number-misread", ANY),
        ("units/moclod.fbi", 20, "unknown-weapon", ANY),
    ],
    "Which maps seat four players?": [("Croquet Lawn", 1, 4)],
    "Which guns get through a vehicle's front?": [
        ("sling_65", "pebble", 160),
        ("sling_65", "thorn", 80),
        ("sling_40", "thorn", 10),
    ],
    "Which prices come through a macro?": [
        (f"common/{unit}", price, "set/multiplayer/units/prices.inc", 15)
        for unit, price in [("skater", 160), ("snail", 560), ("terrapin", 420)]
    ],
    "How has a value moved from release to release?": [
        ("lawn-war", 480, None),
        ("lawn-war-2", 540, 60),
    ],
    "What did a release change directly?": [
        ("unit", "MOBADGER", "BuildCostMetal", 480, 540, 13),
        ("unit", "MOBADGER", "MaxDamage", 2600, 2400, -8),
        ("weapon", "MARROW_MORTAR", "DAMAGE/MOHILL", 520, 400, -23),
        ("weapon", "PEA_VOLLEY", "reloadtime", near(19 / 30), 0.5, -21),
    ],
    "Which units moved because of an edit elsewhere?": [
        ("GNPEA", "dps", near(9 * 3 * 30 / 19), 9 * 3 / 0.5, "weapon/PEA_VOLLEY/reloadtime"),
    ],
    "Which files did a release edit?": [("units/mobadger.fbi", 2), ("weapons/garden.tdf", 2)],
}


def shell(script, folder):
    """Runs a script with rtsql on the PATH, and with none of the user's git settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {
        "PATH": f"{BUILD.resolve()}:{os.environ['PATH']}",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
    }
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "rtsql:" not in done.stderr.replace("rtsql: note:", "")


@pytest.fixture(scope="module")
def cookbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    (folder / "tests").symlink_to(SAMPLES.parent)
    shell(SET_UP, folder)
    return Database(folder / "cookbook.db")


def test_every_question_has_one_query_and_an_answer():
    assert re.findall(r"^## (.*\?)$", PAGE, re.M) == list(QUERIES) == list(ANSWERS)
    assert PAGE.count("```sql") == len(QUERIES)


@pytest.mark.parametrize("question", ANSWERS)
def test_the_query_answers_its_question(cookbook, question):
    assert cookbook.rows(QUERIES[question]) == ANSWERS[question]


def test_the_recipe_imports_each_tag_in_version_order_and_can_be_run_again(tmp_path):
    repository = shutil.copytree(SAMPLES / "ta", tmp_path / "mod")
    badger = repository / "units/mobadger.fbi"
    original = badger.read_bytes()
    shell("git init && git config user.name Mole && git config user.email mole@lawn", repository)

    def release(tag, cost):
        badger.write_bytes(original.replace(b"Metal=480;", b"Metal=%d;" % cost))
        shell(f"git add . && git commit -m {tag} && git tag {tag}", repository)

    release("v1.9", 64)
    release("v1.10", 75)
    shell(IMPORT_TAGS, repository)
    release("v2.0", 70)
    badger.write_bytes(original)
    shell(IMPORT_TAGS, repository)

    history = QUERIES["How has a value moved from release to release?"]
    assert Database(tmp_path / "releases.db").rows(history) == [
        ("v1.9", 64, None),
        ("v1.10", 75, 11),
        ("v2.0", 70, -5),
    ]
    assert badger.read_bytes() == original
