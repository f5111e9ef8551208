"""Runs the manual's example for each program that loads the extension or reads the database."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from clients.hosts import example, tool
from support import BUILD, ROOT, SAMPLES, Database, run

# The sample's greatest MaxDamage.
TOUGHEST = "units/moqueen.fbi|3400\n"


@pytest.fixture
def checkout(tmp_path):
    """A folder that looks like the top of a built checkout."""
    (tmp_path / "build").symlink_to(BUILD.resolve())
    for name in ("dashboard", "ext", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    return tmp_path


@pytest.fixture(params=["system", "current"])
def shell(request):
    return "sqlite3" if request.param == "system" else tool("sqlite3")


def output_of(command, folder, **environment):
    return subprocess.check_output(
        command, cwd=folder, env=os.environ | environment, text=True, timeout=300
    )


def test_the_shell(shell, checkout):
    examples = example("loading.md", "The sqlite3 shell", "console").split("$ ")[1:]
    assert len(examples) == 2
    for text in examples:
        command, shown = text.rstrip().rsplit("\n", 1)
        arguments = shlex.split(command)[1:]
        assert output_of([shell, "-init", os.devnull, *arguments], checkout) == f"{shown}\n"


def test_the_shell_counts_the_same_rows_in_every_view_with_nothing_loaded(shell, tmp_path):
    for game in ("ta", "ts", "gem"):
        run("import", tmp_path / "all.db", SAMPLES / game)
    database = Database(tmp_path / "all.db")
    views = database.column("SELECT name FROM sqlite_master WHERE type = 'view'")
    counts = [f"SELECT count(*) FROM {view}" for view in views]
    command = [shell, "-init", os.devnull, "all.db", "PRAGMA trusted_schema = OFF", *counts]
    assert output_of(command, tmp_path).split() == [str(database.value(sql)) for sql in counts]


def test_python(checkout):
    script = example("loading.md", "Python", "python")
    assert output_of([sys.executable, "-c", script], checkout) == TOUGHEST


def test_node(checkout):
    command = ["node", "--eval", example("loading.md", "Node", "js")]
    assert output_of(command, checkout, NODE_PATH=str(tool("better-sqlite3"))) == TOUGHEST


def test_datasette(checkout):
    command = ["sh", "-ec", example("loading.md", "Datasette", "sh")]
    path = f"{tool('datasette').parent}:{os.environ['PATH']}"
    assert json.loads(output_of(command, checkout, PATH=path)) == [{"reach": 7}]


def test_a_c_program_needs_no_library_of_ours(checkout):
    heading = "Linked into a C program"
    (checkout / "build").unlink()
    (checkout / "toughest.c").write_text(example("loading.md", heading, "c"))
    assert output_of(["sh", "-ec", example("loading.md", heading, "sh")], checkout) == TOUGHEST


def test_pandas(tmp_path):
    run("import", tmp_path / "cookbook.db", SAMPLES / "ta", "--as", "lawn-war")
    script = example("dashboards.md", "pandas", "python")
    assert output_of([sys.executable, "-c", script], tmp_path).split() == [
        "side,hit_points",
        f"GNOME,{3000 + 240 + 1100 + 180}",
        f"MOLE,{3400 + 420 + 800}",
    ]
