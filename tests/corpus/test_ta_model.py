"""Real trees against the `keys` view: no line of anything that loads is left out."""

import random
import re
import shutil
from collections import defaultdict, namedtuple

import pytest

from support import Database, run
from support.explaining import unexplained

Line = namedtuple("Line", "file line path key value live")

CLASS_KEYS = r"footprint[xz]|(max|min)waterdepth|(max|bad)(water)?slope"
# An edit to one of these makes it, or other lines, lose.
DECIDING_KEYS = (
    r"(ID|Builder|UnitName|UnitMenu|specialwhat|MovementClass|SoundCategory|YardMap"
    r"|Weapon\d|ExplodeAs|SelfDestructAs)$"
)
# What one property summarises.
LISTS = r"maps/.*:GlobalHeader/Schema \d+/(units|features)|gamedat./los.tdf:TABLE\d"


def matches(pattern, text):
    return re.match(pattern, text, re.I)


def is_listed(line):
    return matches(LISTS, f"{line.file}:{line.path}")


def lines_of(db):
    return [Line(*row) for row in db.rows("SELECT file, line, path, key, value, live FROM keys")]


def counting_lines(db):
    """The live lines of loaded things whose values are a whole number or plain words."""
    lines = [line for line in lines_of(db) if line.live]
    units = {file.lower() for file in db.column("SELECT file FROM units")}
    with_class = {line.file for line in lines if line.key.lower() == "movementclass" and line.value}
    # The game drops some sections of these files, so a line's section must be one that loads.
    headings = {
        (file.lower(), line)
        for view in ("weapons", "ta_features", "ta_movement_classes", "sides", "maps")
        for file, line in db.rows(f"SELECT file, line FROM {view}")
    }
    loading = {
        (file, path.lower())
        for file, line, path in db.rows("SELECT file, line, path FROM sections")
        if (file.lower(), line) in headings
    }
    offered = {(file, line) for file, line in db.rows("SELECT file, line FROM menu_entries")}
    loading |= {
        (file, path.lower())
        for file, line, path in db.rows("SELECT file, line, path FROM sections")
        if (file, line) in offered
    }

    def counts(line):
        if not re.fullmatch(r"\d{1,9}|[A-Za-z][\w ]*", line.value, re.A):
            return False
        if matches(DECIDING_KEYS, line.key) or matches(r"(SIDE|CLASS)\d+/name$", line.path):
            return False
        # A maximum may be capped, and the game sets Downloadable and a cloaking distance of 0.
        if matches(r"(max|bad)(water)?slope|downloadable|mincloakdistance|meteor", line.key):
            return False
        if line.file.lower() in units:
            return not (line.file in with_class and matches(CLASS_KEYS, line.key))
        if matches(r"gamedat./(los|help|translate|category|version)", line.file):
            return True
        return (line.file, line.path.split("/")[0].lower()) in loading

    return [line for line in lines if counts(line)]


def edit(folder, line):
    """Adds one to a number, or a letter before words, and gives the new text."""
    path = folder / line.file
    text = path.read_bytes().split(b"\n")
    new = str(int(line.value) + 1) if line.value.isdigit() else f"Q{line.value}"
    pattern = rb"(%b\s*=\s*)%b" % (re.escape(line.key.encode()), line.value.encode())
    text[line.line - 1], count = re.subn(
        pattern, rb"\g<1>" + new.encode(), text[line.line - 1], count=1
    )
    assert count == 1, line
    path.write_bytes(b"\n".join(text))
    return new


@pytest.mark.parametrize("tree", ["redux-1.0.0", "kingdoms"])
def test_random_edits_all_reach_changes_and_definitions(corpus, imported, tmp_path, tree):
    old = imported(f"ta/{tree}")
    candidates = [line for line in counting_lines(old) if line.key.isidentifier()]
    # Maps have most of the lines, so each folder gets its share.
    by_folder = defaultdict(list)
    for line in candidates:
        by_folder[line.file.split("/")[0]].append(line)
    chance = random.Random(12)
    chosen = set()
    while len(chosen) < 300:
        chosen.add(chance.choice(by_folder[chance.choice(sorted(by_folder))]))

    copy = shutil.copytree(corpus / "ta" / tree, tmp_path / "edited", copy_function=shutil.copyfile)
    edited = {line: edit(copy, line) for line in sorted(chosen)}
    shutil.copyfile(old.path, tmp_path / "both.db")
    run("import", tmp_path / "both.db", copy)
    db = Database(tmp_path / "both.db")
    changed = set(
        db.rows(
            """SELECT kind, lower(id), lower(key) FROM changes
               WHERE old_install = ? AND new_install = 'edited'""",
            tree,
        )
    )
    winners = defaultdict(set)
    for file, number, written, *subject in db.rows(
        """SELECT file, line, written, kind, lower(id), lower(key) FROM definitions
           WHERE install = 'edited' AND outcome = 'won'"""
    ):
        winners[file, number, written].add(tuple(subject))

    def is_reported(line, new):
        if not is_listed(line):
            subjects = winners[line.file, line.line, new]
            return subjects and subjects & changed
        name = line.file.lower().split("/")[1].rpartition(".")[0]
        steps = line.path.lower().split("/")
        if steps[0] == "globalheader":
            return ("schema", f"{name}/{steps[1].split()[1]}", steps[2]) in changed
        return ("settings", name, steps[0]) in changed

    assert [line for line, new in edited.items() if not is_reported(line, new)] == []
    assert unexplained(db, "edited", {(line.file, line.line) for line in edited}) == []


STACKS = [("retail", "redux-1.0.0"), ("escalation",), ("xta-2011",), ("kingdoms", "kingdoms-tmod")]


@pytest.fixture(params=STACKS, ids="+".join)
def db(imported, request):
    return imported(*(f"ta/{name}" for name in request.param))


def test_every_line_in_a_section_is_a_definition(db):
    defined = set(db.rows("SELECT file, line, written FROM definitions"))
    lines = [line for line in lines_of(db) if "/" in line.path and not is_listed(line)]
    assert len(lines) > 5000
    assert [line for line in lines if (line.file, line.line, line.value) not in defined] == []


def test_a_line_has_one_fate_and_a_reason_if_it_loses(db):
    query = """SELECT kind, id, key, file, line FROM definitions
               GROUP BY kind, id, key, file, origin, line, start HAVING count(*) > 1"""
    assert db.rows(query) == []
    lost = db.rows("SELECT reason, explanation FROM definitions WHERE outcome <> 'won'")
    assert lost and all(reason and explanation for reason, explanation in lost)


@pytest.mark.parametrize("tree", ["retail", "xta-2011"])
def test_what_is_set_again_is_set_further_down(imported, tree):
    db = imported(f"ta/{tree}")
    dead = {(line.file, line.line, line.value): line for line in lines_of(db) if not line.live}
    last = {(line.file, line.path.lower()): line.line for line in lines_of(db) if line.live}
    again = db.rows("SELECT file, line, written FROM definitions WHERE reason = 'set-again'")
    assert len(again) > 10
    for line in (dead[place] for place in again):
        assert last[line.file, re.sub(r"#\d+$", "", line.path.lower())] >= line.line


def test_a_weapon_that_is_read_later_is(corpus, load):
    """The base is listed after the mod, so its weapons take the IDs of a copy under a new name."""
    files = sorted((corpus / "ta/retail/weapons").iterdir())
    db = load(corpus / "ta/retail", {f"weapons/z{file.name}": file.read_bytes() for file in files})
    ids = db.rows(
        """SELECT k.file, s.line, k.value
           FROM keys k JOIN sections s USING (install, file, section_id)
           WHERE k.file LIKE 'weapons/%' AND k.key = 'ID' AND k.live"""
    )
    id_at = {f"{file}:{line}": int(value) for file, line, value in ids}
    lost = db.rows(
        """SELECT file, written, explanation FROM definitions
           WHERE key = 'ID' AND explanation LIKE '%read later%'"""
    )
    assert len(lost) == len(ids) - db.value("SELECT count(*) FROM weapons")
    for file, written, explanation in lost:
        winner = re.search(r" at (weapons/.+:\d+) has ID", explanation)[1]
        assert id_at[winner] == int(written)
        assert file.startswith("weapons/z") and not winner.startswith("weapons/z")


def test_a_span_holds_the_written_value(db):
    files = {
        (file, origin): data
        for file, origin, data in db.rows("SELECT file, origin, data FROM files")
    }
    rows = db.rows("SELECT file, origin, start, size, written FROM definitions WHERE written <> ''")
    assert len(rows) > 5000

    def is_right(file, origin, start, size, written):
        raw = files[file, origin][start : start + size]
        # A comment inside a value is blanked.
        raw = re.sub(rb"//[^\n]*|/\*.*?\*/", lambda found: b" " * len(found[0]), raw, flags=re.S)
        # Windows-1252 leaves five bytes unassigned, which stand for themselves.
        text = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in raw)
        return text == written

    assert [row for row in rows if row[2] is None or not is_right(*row)] == []
