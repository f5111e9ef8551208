"""Properties, rulings and spans of real Gem RTS trees, against the `keys` view and the bytes."""

import random
import re
import shutil
from collections import defaultdict

import pytest

from support import Database, run
from support.explaining import unexplained

SQUAD = "gem/as2-gamelogic-v1"
HELL = "gem/goh-base-2022"
RELOADED = "gem/as2-reloaded"

# The roots that are only summarised.
BULK = re.compile(r"interface/|set/environment/|set/talk\.set|entity/fx/", re.IGNORECASE)
FIGURE = re.compile(r"\d+(\.\d+)?")
# A line of a file with nothing on it but one key and its one figure.
PLAIN_LINE = re.compile(rb'\s*\{"?([^\s"{}]+)"?\s+([\d.]+)\s*\}\s*(;.*)?')


def texts(db):
    rows = db.rows("SELECT file, CAST(data AS BLOB) FROM files WHERE loaded")
    return {path: data for path, data in rows}


def plain_lines(db):
    """(file, line, key) of each figure that a root writes itself, and that nothing replaces."""
    lines = {path: data.split(b"\n") for path, data in texts(db).items()}
    rows = db.rows("SELECT file, line, key, path, value FROM keys WHERE live ORDER BY file, line")
    ignored = {path for (path,) in db.diagnostics("entity-repeated", "file")}
    last = {}
    for file, line, key, path, value in rows:
        # Blocks of one name merge, so only the last of a path is sure to count.
        last[file, re.sub(r"#\d+", "", path).lower()] = (file, line, key, value)
    for file, line, key, value in last.values():
        found = PLAIN_LINE.fullmatch(lines[file][line - 1])
        is_own = found and (found[1].decode(), found[2].decode()) == (key, value)
        # A table's rows are part of its value, and a later table replaces them all.
        if is_own and not (FIGURE.fullmatch(key) or BULK.match(file) or file in ignored):
            yield file, line, key


@pytest.mark.parametrize("tree", [SQUAD, RELOADED])
def test_300_random_edits_all_reach_changes_and_definitions(imported, corpus, tmp_path, tree):
    edited = shutil.copytree(corpus / tree, tmp_path / "new", copy_function=shutil.copyfile)
    candidates = [
        row for row in plain_lines(imported(tree)) if (edited / "resource" / row[0]).exists()
    ]
    edits = {}
    for number, (file, line, _) in enumerate(random.Random(12).sample(sorted(candidates), 300)):
        path = edited / "resource" / file
        lines = path.read_bytes().split(b"\n")
        start, end = PLAIN_LINE.fullmatch(lines[line - 1]).span(2)
        value = 7_000_000 + number
        lines[line - 1] = lines[line - 1][:start] + b"%d" % value + lines[line - 1][end:]
        path.write_bytes(b"\n".join(lines))
        edits[str(value)] = (file, line)
    database = tmp_path / "pair.db"
    run("import", database, corpus / tree, "--as", "old")
    run("import", database, edited, "--as", "new")
    db = Database(database)

    won = db.rows("""SELECT written, file, line FROM definitions
                     WHERE install = 'new' AND outcome = 'won' AND written GLOB '7000???'""")
    assert {value: (file, line) for value, file, line in won} == edits
    changed = db.column(
        "SELECT new_value FROM changes WHERE old_install = 'old' AND new_install = 'new'"
    )
    assert set(edits) <= set(map(str, changed))
    assert unexplained(db, "new", set(edits.values())) == []


@pytest.mark.parametrize("tree", [HELL, RELOADED])
def test_every_key_of_every_root_is_in_definitions(imported, tree):
    db = imported(tree)
    # Includes and macros have other lines in `keys`, so those are found by name and value.
    by_line, by_value = set(), set()
    for key, written, file, line in db.rows("SELECT key, written, file, line FROM definitions"):
        by_line.add((file, line))
        by_value.add((re.split(r"[=#]", re.split(r"(?<!\\)/", key)[-1])[0].lower(), written))
    lines = {path: data.split(b"\n") for path, data in texts(db).items()}
    absent = []
    keys = db.rows("SELECT file, line, key, value, section FROM keys WHERE section IS NOT NULL")
    for file, line, key, value, section in keys:
        is_row = re.fullmatch(r"-?[\d.]+", key)
        is_entry = file.startswith("set/multiplayer/units/") and section.lower() == "units"
        if is_row or is_entry or not section or BULK.match(file):
            continue
        if b"(" not in lines[file][line - 1]:
            if (file, line) not in by_line:
                absent.append((file, line, key))
        elif (key.lower(), value) not in by_value and re.fullmatch(r"\w+", key):
            absent.append((file, line, key))
    assert len(keys) > 10_000
    assert absent == []


@pytest.mark.parametrize("trees", [[HELL], [SQUAD, RELOADED]])
def test_each_loser_has_a_reason_that_is_true(imported, trees):
    db = imported(*trees)
    sql = "SELECT kind, id, key, outcome, reason, explanation, file, line, start FROM definitions"
    by_key = defaultdict(list)
    for kind, name, key, *rest in db.rows(sql):
        by_key[kind, name, key.lower()].append(rest)
    own_file = dict(db.rows("SELECT item, file FROM gem_items"))
    hidden = set(db.column("SELECT file FROM files WHERE NOT loaded"))
    read_later = 0
    for (_, name, _), rows in by_key.items():
        read = [row[3:] for row in rows if row[1] != "file-hidden"]
        assert len({tuple(place) for place in read}) == len(read)
        winners = [row for row in rows if row[0] == "won" and row[1] is None]
        for outcome, reason, explanation, file, line, start in rows:
            assert outcome == "won" or (reason and explanation)
            if reason == "file-hidden":
                assert file in hidden
            if reason == "parent-value":
                assert file != own_file[name]
            if reason == "set-again":
                ((*_, later_file, later_line, later_start),) = winners
                if later_file == file:
                    read_later += 1
                    assert (later_line, later_start or 0) > (line, start or 0)
    assert read_later > 500


@pytest.mark.parametrize("trees", [[HELL], [SQUAD, RELOADED]])
def test_a_span_is_the_written_value(imported, trees):
    db = imported(*trees)
    data = texts(db)
    rows = db.rows("""SELECT DISTINCT file, line, start, size, written FROM definitions
                      WHERE start IS NOT NULL AND reason IS NOT 'file-hidden'""")
    assert len(rows) > 10_000
    for file, _, start, size, written in rows:
        found = data[file][start : start + size].decode()
        # Several values are written out one space apart.
        assert found == written or words(found) == words(written)


def words(text):
    return [word for word in re.findall(r'"[^"]*"|;.*|[^\s";=]+', text) if word[0] != ";"]


@pytest.mark.parametrize("tree", [SQUAD, HELL, RELOADED, "gem/goh-2026", "gem/goh-codex"])
def test_no_real_key_is_taken_for_a_misspelling(imported, tree):
    assert imported(tree).diagnostics("key-misspelt", "message") == []
