"""Runs the manual's examples, and follows its links.

An example is a `console` block. `$ ` starts a command, which runs on while a quote is open or a
line ends in a backslash; the lines after it are its exact output, standard error included. A page's
commands run in order, in one temporary folder that looks like a checkout, with build/ on the PATH.
Any time stamp matches any other.
"""

import os
import re
import shlex
import subprocess

import pytest

from support import BUILD, ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TIME_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
# The tests are given a finished build, so they take only the last step of this target.
STAND_INS = {"make demo": "scripts/demo.sh build"}


def is_complete(command):
    try:
        shlex.split(command)
    except ValueError:
        return False
    return True


def examples_in(text):
    """Yields each command with its output."""
    for block in re.findall(r"^```console\n(.*?)^```$", text, re.M | re.S):
        assert block.startswith("$ "), block
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, output = example.partition("\n")
            while not is_complete(command):
                assert output, f"this command never ends: {command}"
                line, _, output = output.partition("\n")
                command += "\n" + line
            yield command, output


def make_checkout(folder):
    links = {
        "build/rtsql": BUILD / "rtsql",
        "build/librtsql.so": BUILD / "librtsql.so",
        "tests/samples": SAMPLES,
        "scripts": ROOT / "scripts",
    }
    for name, target in links.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).symlink_to(target.resolve())


def output_of(command, checkout):
    return subprocess.run(
        ["sh", "-c", STAND_INS.get(command, command)],
        cwd=checkout,
        env={**os.environ, "PATH": f"{checkout / 'build'}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_examples_print_what_the_page_shows(page, tmp_path):
    make_checkout(tmp_path)
    examples = list(examples_in(page.read_text()))
    assert examples
    for command, shown in examples:
        printed = output_of(command, tmp_path)
        assert TIME_STAMP.sub("TIME", printed) == TIME_STAMP.sub("TIME", shown), command


def test_the_demo_can_be_run_again(tmp_path):
    make_checkout(tmp_path)
    first = output_of("make demo", tmp_path)
    assert "Imported" in first
    assert re.search(r"^# Patch notes: .*\n(?:\n|[# -].*\n)+\Z", first, re.M)
    assert output_of("make demo", tmp_path) == first


def links_in(page):
    """Yields the file and the anchor of each link within the project."""
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in links_in(page):
            assert target.exists(), page.name
            assert not anchor or anchor in anchors_in(target), page.name


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert set(others) <= {target for target, _ in links_in(readme)}
