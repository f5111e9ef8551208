"""Rules that multiply: many armours, many heirs and many losing lines."""

import os
import subprocess
import sys

import pytest

from support import COMMAND, Database, write_files
from support.ts import listing, section, yuri_rules

IS_SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")

# A process inherits its parent's peak, so a small one must start the command.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

ARMORS = section("ArmorTypes", *(f"a{n}=50%" for n in range(980)))


def units(count, text):
    names = [f"V{n}" for n in range(count)]
    return listing("VehicleTypes", *names) + "".join(map(text.format, names))


@pytest.fixture
def within_512_mib(tmp_path):
    def load(*sections):
        source = write_files(tmp_path / "game", yuri_rules(*sections))
        command = [sys.executable, "-c", MEASURE, COMMAND, "import", tmp_path / "game.db", source]
        kibibytes = int(subprocess.check_output(command))
        assert kibibytes < 512 * 1024 or IS_SANITIZED
        return Database(tmp_path / "game.db")

    return load


def limit_of(db):
    ((message,),) = db.diagnostics("limit-exceeded", "message")
    return message


def test_3000_armed_units_have_a_figure_for_each_of_980_armours(within_512_mib):
    gun = section("Gun", Damage=10, ROF=15, Warhead="Thud")
    db = within_512_mib(ARMORS, units(3000, "[{}]\nPrimary=Gun\n"), gun)
    assert db.diagnostics("limit-exceeded") == []
    assert db.property("unit", "V2999", "dps/a979") == 5


def test_past_a_limit_the_later_armours_have_no_figures(within_512_mib):
    gun = section("Gun", Damage=10, ROF=15, Warhead="Thud")
    db = within_512_mib(ARMORS, units(49_998, ""), section("V0", Primary="Gun"), gun)
    assert "more than 5000000 figures" in limit_of(db)
    assert db.value("SELECT count(*) FROM weapon_damage") == 100


def test_inheritance_has_a_limit(within_512_mib):
    parent = section("Base", *(f"k{n}=1" for n in range(20_000)))
    assert "more than 1500000 lines" in limit_of(within_512_mib(parent, units(99, "[{}]:[Base]\n")))


def test_one_entitys_properties_have_a_limit(within_512_mib):
    db = within_512_mib(units(1, ""), section("V0", *(f"k{n}=1" for n in range(210_000)), Cost=5))
    assert "more than 200000 properties" in limit_of(db)
    assert db.property("unit", "V0", "Cost") == 5


def test_losing_values_have_a_limit(within_512_mib):
    lines = ["Verses=1,1,1,1,1,1,1,1,1,1,1"] * 40_000
    db = within_512_mib(listing("Warheads", "Thud"), section("Thud", *lines))
    assert "more than 400000 values lose" in limit_of(db)
