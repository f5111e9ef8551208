"""The command prints the same on the system's SQLite and on the newest."""

import os
import subprocess
from pathlib import Path

import pytest

from support import COMMAND, ROOT, SAMPLES, run, write_files

REALS = """SELECT 0.1 + 0.2 AS a, 1e15 AS b, round(2.675, 2) AS c, printf('%.1f', 0.35) AS d,
                  'is ' || (1.0 / 3) AS e"""


@pytest.fixture(scope="module")
def newest():
    shell = subprocess.check_output([ROOT / "scripts/tools.sh", "sqlite3"], text=True).strip()
    return {**os.environ, "LD_LIBRARY_PATH": str(Path(shell).parents[1] / "lib")}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("digits"), {"ours.sql": REALS})
    run("import", folder / "a.db", SAMPLES / "ts")
    run("import", folder / "a.db", SAMPLES / "gem")
    run("import", folder / "a.db", SAMPLES / "ta")
    run("import", folder / "a.db", SAMPLES / "ta", SAMPLES / "ta-update")
    return folder


def printed(words, folder, environment=None):
    command = [COMMAND, words[0], "a.db", *words[1:]]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout


def test_the_other_library_is_really_used(folder, newest):
    words = ["query", "SELECT sqlite_version()"]
    assert printed(words, folder, newest) not in (b"", printed(words, folder))


@pytest.mark.parametrize(
    "words",
    [
        *[["query", REALS, "--format", style] for style in ("table", "csv", "json", "markdown")],
        ["query", "SELECT * FROM units ORDER BY install, roster, unit"],
        ["query", "SELECT * FROM time_to_kill ORDER BY install, attacker, target, slot"],
        *[["diff", "ta", "ta-update", "--format", style] for style in ("text", "markdown", "json")],
        *[["check", "--rules", "ours.sql", "--format", style] for style in ("text", "sarif")],
        ["explain", "MOBADGER"],
        ["explain", "MOBADGER", "dps"],
        ["report", "-o", "-"],
    ],
    ids=lambda words: f"{words[0]} {words[-1][-12:]}",
)
def test_the_output_is_the_same(words, folder, newest):
    assert printed(words, folder, newest) == printed(words, folder) != b""
