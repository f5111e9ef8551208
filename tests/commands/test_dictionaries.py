"""The dictionaries are well formed, and `--engine` selects their rows."""

import json
import re
from collections import Counter

import pytest

from support import ROOT, SAMPLES, Database, gem, run, ts, write_files

FILES = sorted(ROOT.glob("dictionaries/*/*.tsv"))
MANUAL = (ROOT / "docs/dictionaries.md").read_text()
COLUMNS = re.findall(r"^\| `(\w+)` \|", MANUAL.split("| Column |")[1].split("| Trait |")[0], re.M)
TRAITS = {"quantity", "percent", "flag", "order", "list", "words", "set", "exact", "named"}


def rows_of(path):
    lines = [line.split("\t") for line in path.read_text().splitlines() if not line.startswith("#")]
    assert all(len(cells) <= len(COLUMNS) for cells in lines)
    return [dict(zip(COLUMNS, cells + [""] * len(COLUMNS), strict=False)) for cells in lines]


@pytest.fixture(params=FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def path(request):
    return request.param


def test_the_heading_is_that_of_the_manual(path):
    assert "# " + "\t".join(COLUMNS) in path.read_text().splitlines()


def test_each_cell_is_one_that_the_manual_allows(path):
    for row in rows_of(path):
        assert set(row["games"].split()) <= {"ta", "tak", "ts", "ra2", "yr", "gem"}, row
        assert set(row["traits"].split()) <= (TRAITS if row["key"] else {"minor", "hidden"}), row
        assert row["better"] in ("", "higher", "lower"), row
        assert row["topic"] in ("", "balance", "ai", "looks", "sound", "map"), row
        assert re.fullmatch(r"[^{}]*(\{[^{}]+\}[^{}]*)*", row["key"]), row
        assert re.fullmatch(r"((error|warning|note) [a-z-]+ .+)?", row["if_missing"]), row
        assert row["target"] or not row["if_missing"], row


def test_no_key_is_given_twice(path):
    keys = Counter(
        (game, kind, row["key"].lower())
        for row in rows_of(path)
        for game in row["games"].split()
        for kind in row["kinds"].split()
    )
    assert [key for key, count in keys.items() if count > 1] == []


def engines(database):
    return json.loads(database.value("SELECT engines FROM installs"))


@pytest.mark.parametrize(
    ("source", "usual"),
    [(SAMPLES / "ta", "retail"), (SAMPLES / "ts", "opents"), (gem.gun("bow", calibre=1), "as2")],
)
def test_the_usual_engine_needs_no_note(source, usual, load):
    database = load(source)
    assert (engines(database), database.diagnostics("engine-chosen")) == ([usual], [])


def test_engines_that_go_together_are_taken_in_any_order_and_case(load):
    options = ["--engine", "PHOBOS", "--engine", "ares", "--engine", "ares"]
    assert engines(load({"rulesmd.ini": "[General]\nA=1"}, options=options)) == ["ares", "phobos"]


@pytest.mark.parametrize(
    ("game", "given", "complaint"),
    [
        ("ta", ["ares"], "takes: retail patched"),
        ("ts", ["ares"], "takes: opents vinifera retail"),
        ("gem", ["as2", "goh"], "do not go together"),
    ],
)
def test_a_wrong_engine_is_refused(game, given, complaint):
    options = [word for engine in given for word in ("--engine", engine)]
    assert complaint in run("list", SAMPLES / game, *options, status=2).stderr


def test_another_engine_is_other_content_and_diff_says_so(tmp_path):
    path = tmp_path / "a.db"
    run("import", path, SAMPLES / "ts", "--as", "one")
    again = ("import", path, SAMPLES / "ts", "--engine", "vinifera", "--as")
    assert "--replace" in run(*again, "one", status=2).stderr
    run(*again, "two")
    assert "one was read for opents and two for vinifera" in run("diff", path, "one", "two").stderr


def test_a_key_of_another_engine_is_named_as_that_engines_once(tmp_path):
    (rules,) = ts.rules(
        *(ts.building(name, AIBaseNormal="no") for name in ("HUT", "SHED"))
    ).values()
    mod = write_files(tmp_path / "mod", {"rulesmd.ini": rules})
    for engine, known, notes in (("retail", 0, 1), ("ares", 1, 0)):
        run("import", tmp_path / f"{engine}.db", mod, "--engine", engine)
        database = Database(tmp_path / f"{engine}.db")
        assert database.property("unit", "SHED", "AIBaseNormal", "known") == known
        assert database.diagnostics("key-misspelt") == []
        messages = database.diagnostics("key-of-other-engine", "message")
        assert ["--engine ares" in message for (message,) in messages] == [True] * notes
