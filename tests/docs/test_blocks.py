"""No example goes unrun: each block of the manual that is not `console` has a test of its own."""

import json
import os
import re
import shutil
import subprocess
from typing import NamedTuple

import pytest

from support import BUILD, ROOT, SAMPLES, hpi

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HEADING_OR_BLOCK = re.compile(
    r"^#+ (?P<heading>[^\n]*)"
    r"|^ *```(?P<language>\w*)\n(?P<fenced>.*?)^ *```$"
    r"|(?<=\n\n)(?P<indented>(?:    [^\n]*\n)+)",
    re.M | re.S,
)
# These name the reader's own game, and are run below with the samples in its place.
OWN_GAME = {("README.md", "Your own game"), ("installing.md", "Windows")}
WORKFLOW = ("check.md", "In GitHub Actions", "yaml")
# Each of these tests runs the first block in a language under a heading.
RUN_BY_CLIENTS = {
    ("loading.md", "Python", "python"): "test_hosts.py",
    ("loading.md", "Node", "js"): "test_hosts.py",
    ("loading.md", "Datasette", "sh"): "test_hosts.py",
    ("loading.md", "Linked into a C program", "c"): "test_hosts.py",
    ("loading.md", "Linked into a C program", "sh"): "test_hosts.py",
    ("dashboards.md", "pandas", "python"): "test_hosts.py",
    ("dashboards.md", "Importing while others read", "text"): "test_locked_database.py",
}
# The first is timed. The second needs root, so the packaging tests unpack the package instead.
NEVER_RUN = ("make bench", "sudo apt install ./rtsql_")


class Block(NamedTuple):
    page: str
    heading: str
    language: str
    text: str


def blocks_in(name, text):
    heading = ""
    for found in HEADING_OR_BLOCK.finditer(text):
        if found["heading"]:
            heading = found["heading"]
        else:
            yield Block(name, heading, found["language"], found["fenced"] or found["indented"])


BLOCKS = [block for page in PAGES for block in blocks_in(page.name, page.read_text())]


def is_run_by_ci_or_excused(line):
    command = line.partition("#")[0].strip()
    return command.startswith(NEVER_RUN) or command in (ROOT / ".ci/run").read_text().splitlines()


def is_run(block):
    place = block[:3]
    if place in RUN_BY_CLIENTS:
        test = (ROOT / "tests/clients" / RUN_BY_CLIENTS[place]).read_text()
        first = next(other for other in BLOCKS if other[:3] == place)
        return block == first and f'"{block.heading}"' in test
    # test_cookbook.py runs every script of its page, and has an answer for every question.
    if block.page == "cookbook.md" and block.language in ("sh", "sql"):
        return block.language == "sh" or block.heading.endswith("?")
    return (
        block.language == "console"
        or block[:2] in OWN_GAME
        or place == WORKFLOW
        or all(map(is_run_by_ci_or_excused, block.text.splitlines()))
    )


def test_every_block_is_run():
    assert [block for block in BLOCKS if not is_run(block)] == []


@pytest.mark.parametrize(
    "example", ["```sh\nrtsql list a.db\n```", "    rtsql list a.db", "```\nmake tea\n```"]
)
def test_an_example_that_nothing_runs_is_noticed(example):
    (block,) = blocks_in("new.md", f"# New\n\n{example}\n")
    assert not is_run(block)


def test_every_make_target_exists():
    makefiles = [ROOT / "Makefile", *ROOT.glob("packaging/*.mk"), *ROOT.glob("tests/*/*.mk")]
    targets = re.findall(r"^([a-z-]+):", "".join(path.read_text() for path in makefiles), re.M)
    manual = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"(?:`|^\$ |^    )make ([a-z-]+)", manual, re.M))
    assert "demo" in named
    assert named <= set(targets)


@pytest.fixture
def home(tmp_path):
    """A folder with a stand-in for each game, mod and map that the examples name."""
    games = {
        "TA": "ta",
        r"C:\Games\Total Annihilation": "ta",
        "TiberianSun": "ts",
        "GatesOfHell": "gem",
    }
    for name, sample in games.items():
        shutil.copytree(SAMPLES / sample, tmp_path / name)
    shutil.copy(SAMPLES / "ts/Maps/larder.map", tmp_path / "mymap.map")
    tank = (SAMPLES / "ta/units/modig.fbi").read_bytes().replace(b"MODIG", b"MYTANK")
    (tmp_path / "mymod.ufo").write_bytes(hpi.archive({"units/mytank.fbi": tank}))
    return tmp_path


@pytest.mark.parametrize(
    "block",
    [b for b in BLOCKS if b[:2] in OWN_GAME and b.language != "console"],
    ids=lambda b: b.page,
)
def test_examples_for_your_own_game_work_on_the_samples(block, home):
    environment = {
        **os.environ,
        "HOME": str(home),
        "PATH": f"{BUILD.resolve()}:{os.environ['PATH']}",
    }
    for command in block.text.splitlines():
        done = subprocess.run(
            command, shell=True, cwd=home, env=environment, capture_output=True, timeout=120
        )
        # No menu builds the mod's tank, so `check` has something to find.
        status = 1 if command.startswith("rtsql check") else 0
        assert done.returncode == status, (command, done.stderr)
        assert done.stdout or (home / command.split(" -o ")[1]).stat().st_size, command


def test_the_workflow_installs_what_the_build_needs_and_uploads_placed_findings(tmp_path):
    (workflow,) = [block.text for block in BLOCKS if block[:3] == WORKFLOW]
    group = re.search(
        r"^    build\)\n(.*?);;", (ROOT / "scripts/require.sh").read_text(), re.M | re.S
    )
    assert set(re.findall(r"need (\S+)", group[1])) - set(workflow.split()) == set()

    shutil.copytree(SAMPLES / "ta", tmp_path / "mod")
    command = re.search(r"run: (rtsql .*)", workflow)[1]
    environment = {**os.environ, "PATH": f"{BUILD.resolve()}:{os.environ['PATH']}"}
    assert subprocess.run(command, shell=True, cwd=tmp_path, env=environment).returncode == 1
    log = json.loads((tmp_path / re.search(r"sarif_file: (.*)", workflow)[1]).read_text())
    places = [result["locations"][0]["physicalLocation"] for result in log["runs"][0]["results"]]
    assert len(places) == 3
    assert all((tmp_path / place["artifactLocation"]["uri"]).is_file() for place in places)
