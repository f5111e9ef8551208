"""Real trees against an independent reading: no line of anything that loads is left out."""

import random
import re
import shutil
from collections import defaultdict, namedtuple

import pytest

from support import Database, run
from support.explaining import unexplained
from support.ts import read_ini

Line = namedtuple("Line", "file line section key value live")

LAYERS = ("rules.ini", "rulesmd.ini", "firestrm.ini")
ART = ("art.ini", "artmd.ini", "artfs.ini")
GLOBALS = {"General", "AI", "AudioVisual", "CombatDamage", "CrateRules", "IQ", "Clear", "Guard"}
REGISTRIES = r".*Types|Houses|Countries|Sides|Animations|VoxelAnims|Weapons|Warheads|Tiberiums"
REGISTRIES += r"|Particles|ParticleSystems|[#$][Ii]nclude"
FIXED = r"(GAWALL|NAWALL|GAFSDF)/(Cost|GuardRange)|E2/Explodes"
MAP_SETTINGS = {"Basic", "Map", "Lighting", "SpecialFlags"}


def name_of(file):
    return file.rpartition("/")[2].lower()


def lines_of(db):
    return [Line(*row) for row in db.rows("SELECT file, line, section, key, value, live FROM keys")]


def type_ids(db):
    sql = "SELECT id FROM registered_types WHERE registry NOT IN ('Animations', 'Sides')"
    return set(db.column(sql))


def counting_lines(db):
    """The live lines of loaded things whose values are a small whole number, yes or no."""
    ids = type_ids(db) | GLOBALS
    spellings = {key.lower(): key for key in db.column("SELECT key FROM fields")}
    last = {}
    for line in sorted(lines_of(db), key=lambda line: "f" in name_of(line.file)):
        name = name_of(line.file)
        if name.endswith(".map"):
            counts = line.section in MAP_SETTINGS | ids | {"Waypoints"}
        else:
            counts = name in ART or (name in LAYERS and line.section in ids)
        if counts and line.live:
            # Firestorm's files, with an f in their names, come last and win.
            group = line.file if name.endswith(".map") else name in ART
            last[group, line.section, line.key] = line
    return [
        line
        for line in last.values()
        if re.fullmatch(r"[2-9]|[1-8]\d|[1-9]\d{2,5}|yes|no", line.value)
        and spellings.get(line.key.lower(), line.key) == line.key
        and not re.fullmatch(FIXED, f"{line.section}/{line.key}")
        and not (line.key == "Speed" and len(line.value) > 2)
        and line.key not in ("WeaponCount", "MultiplayerOnly")
    ]


def edit(folder, line):
    """Adds one to a number, or turns a flag over, and gives the new text."""
    path = folder / line.file
    text = path.read_bytes().split(b"\n")
    new = {"yes": "no", "no": "yes"}.get(line.value) or str(int(line.value) + 1)
    text[line.line - 1], count = re.subn(
        rb"(=\s*)" + line.value.encode(), rb"\g<1>" + new.encode(), text[line.line - 1], count=1
    )
    assert count == 1, line
    path.write_bytes(b"\n".join(text))
    return new


def with_second(first, path, source):
    shutil.copyfile(first.path, path)
    run("import", path, source, "--as", "new")
    db = Database(path)
    sql = "SELECT kind, lower(id), lower(key) FROM changes WHERE new_install = 'new'"
    return db, set(db.rows(f"{sql} AND old_install <> 'new'"))


@pytest.mark.parametrize("tree", ["tsclient-2026", "yr"])
def test_random_edits_all_reach_changes_and_definitions(corpus, imported, tmp_path, tree):
    old = imported(f"ts/{tree}")
    copy = shutil.copytree(corpus / "ts" / tree, tmp_path / "edited", copy_function=shutil.copyfile)
    chosen = random.Random(12).sample(sorted(counting_lines(old)), 300)
    edited = {line: edit(copy, line) for line in chosen}
    db, changed = with_second(old, tmp_path / "both.db", copy)
    winners = defaultdict(set)
    for file, number, written, *subject in db.rows(
        """SELECT file, line, written, kind, lower(id), lower(key) FROM definitions
           WHERE install = 'new' AND outcome = 'won'"""
    ):
        winners[file, number, written].add(tuple(subject))

    def is_reported(line, new):
        subjects = winners[line.file, line.line, new]
        if line.section == "Waypoints" and not subjects:
            return ("map", name_of(line.file).removesuffix(".map"), "waypoints") in changed
        return subjects & changed

    assert [line for line, new in edited.items() if not is_reported(line, new)] == []
    assert unexplained(db, "new", {(line.file, line.line) for line in edited}) == []


def merged(folder, names):
    """The keys of the files of these names, the later winning."""
    paths = {path.name.lower(): path for path in folder.rglob("*")}
    return {
        place: value
        for name in names
        if name in paths
        for place, value in read_ini(paths[name]).items()
    }


def meaning(text):
    """What is the same to the game, whatever the key: 1 and yes, 50% and .5, ORCA and Orca."""
    text = str(text).lower()
    if re.fullmatch(r"-?[\d.]+%?", text):
        return float(text.rstrip("%")) / (100 if "%" in text else 1)
    return {"yes": 1, "true": 1, "no": 0, "false": 0, "none": "", "<none>": ""}.get(text, text)


@pytest.mark.parametrize(
    ("old_tree", "new_tree", "least"),
    [("tsclient-6.00", "tsclient-2026", 400), ("ts-1.08", "ts-2.03", 1000)],
)
def test_no_edit_between_two_releases_is_missing(
    corpus, imported, tmp_path, old_tree, new_tree, least
):
    folders = [corpus / "ts" / tree for tree in (old_tree, new_tree)]
    db, changed = with_second(imported(f"ts/{old_tree}"), tmp_path / "both.db", folders[1])
    reported = {(name, key and key.partition("/")[0]) for _, name, key in changed}
    defaults = defaultdict(set)
    for key, value in db.rows("SELECT key, default_value FROM fields"):
        defaults[key].add(meaning(value))
    unread = set(db.column("SELECT id FROM definitions WHERE reason = 'section-unregistered'"))
    unread -= type_ids(db)

    def matters(section, key, old, new):
        if re.fullmatch(REGISTRIES, section) or re.fullmatch(FIXED, f"{section}/{key}"):
            return False
        # [Sides] lists every country of these releases, so the game ignores their own key.
        if key == "Side":
            return False
        if old is None or new is None:
            implied = {section.lower()} if key in ("Name", "Image") else defaults[key]
            return meaning(old or new) not in implied
        if key in ("Owner", "Prerequisite"):
            return set(meaning(old).split(",")) != set(meaning(new).split(","))
        return meaning(old) != meaning(new)

    edits = []
    for names in (LAYERS, ART):
        old, new = (merged(folder, names) for folder in folders)
        edits += [
            (section.lower(), key.lower())
            for section, key in old.keys() | new.keys()
            if (names == ART or section not in unread)
            and matters(section, key, old.get((section, key)), new.get((section, key)))
        ]
    assert len(edits) > least
    assert [edit for edit in edits if not {edit, (edit[0], None)} & reported] == []


STACKS = [("ts-2.03", "tsclient-2026"), ("dta-1.194i",), ("yr-coldai-ares",), ("yr-bf-phobos",)]


@pytest.fixture(params=STACKS, ids="+".join)
def db(imported, request):
    return imported(*(f"ts/{name}" for name in request.param))


def test_every_line_of_the_rules_the_art_and_a_maps_settings_is_a_definition(db):
    defined = set(db.rows("SELECT file, line FROM definitions"))
    lines = [
        line
        for line in lines_of(db)
        if (line.section in MAP_SETTINGS or line.file.lower().endswith(".ini"))
        and name_of(line.file) != "mpmaps.ini"
        and not re.fullmatch(REGISTRIES, line.section)
    ]
    assert len(lines) > 5000
    assert [line for line in lines if (line.file, line.line) not in defined] == []


def test_a_line_has_one_fate_and_a_reason_if_it_loses(db):
    query = """SELECT kind, id, key, file, line FROM definitions
               GROUP BY kind, id, key, file, origin, line HAVING count(*) > 1"""
    assert db.rows(query) == []
    lost = db.rows("SELECT reason, explanation FROM definitions WHERE outcome <> 'won'")
    assert lost and all(reason and explanation for reason, explanation in lost)


def test_what_is_read_later_is_a_later_layer_and_wins(imported):
    db = imported("ts/ts-2.03-de")
    order = ["RULES.INI", "LANGRULE.INI", "FIRESTRM.INI", "LANGFS.INI"]
    sql = "SELECT kind, id, key, file, explanation FROM definitions WHERE"
    winners = {row[:3]: row[3] for row in db.rows(f"{sql} outcome = 'won'")}
    lost = db.rows(f"{sql} explanation LIKE '%read later%'")
    assert len(lost) > 300
    for *subject, file, explanation in lost:
        named = re.search(r"(\S+) is read later", explanation)[1]
        assert named == winners[tuple(subject)]
        assert order.index(named) > order.index(file)


def test_a_span_holds_the_written_value(db):
    files = {row[:2]: row[2] for row in db.rows("SELECT file, origin, data FROM files")}
    rows = db.rows("SELECT file, origin, start, size, written FROM definitions")
    assert len(rows) > 5000

    def is_right(file, origin, start, size, written):
        raw = files[file, origin][start : start + size]
        return written in (raw.decode("utf-8", "replace"), raw.decode("cp1252", "replace"))

    assert [row for row in rows if not is_right(*row)] == []


def test_no_real_key_is_taken_for_a_slip(db):
    assert db.diagnostics("key-misspelt", "message") == []
