"""Real Gem RTS files, against figures that were counted without rtsql."""

import re
import zipfile

import pytest
from bench.measure import peak_mib

from support import COMMAND, Database
from support.gem import file, penetration

SQUAD = "gem/as2-gamelogic-v1"
HELL = "gem/goh-base-2022"
REALISM = "gem/as2-realism-v2"
RELOADED = "gem/as2-reloaded"
CODEX = "gem/goh-codex"


def count(db, rows):
    return db.value(f"SELECT count(*) FROM {rows}")


def common(db, name, columns, view="gem_units"):
    (row,) = db.rows(f"SELECT {columns} FROM {view} WHERE roster = 'common' AND unit = ?", name)
    return row


def failures(db):
    """How many lines lack an include, and how many a macro. Each does name what it lacks."""
    counts = []
    for code, name in [("include-missing", r"([^/ ]+) to include"), ("undefined-macro", '"(.*)"')]:
        found = db.diagnostics(code, "file, line, message")
        sql = "SELECT CAST(data AS BLOB) FROM files WHERE loaded AND file = ?"
        lines = {
            path: db.value(sql, path).lower().split(b"\n") for path in {row[0] for row in found}
        }
        for path, line, message in found:
            text = lines[path][line - 1]
            assert re.search(name, message)[1].lower().encode() in text or b"%" in text
        counts.append(len(found))
    return tuple(counts)


def test_assault_squad(imported):
    db = imported(SQUAD)
    assert [count(db, view) for view in ("sides", "gem_items", "gem_breeds")] == [5, 480, 235]
    assert count(db, "gem_items WHERE type = 'weapon_bullet'") == 219
    assert count(db, "units WHERE default_roster") == 607
    assert count(db, "units WHERE default_roster AND side IS NOT NULL") == 561
    assert count(db, "gem_units WHERE roster = 'common' AND instr(tags, '%s')") == 46
    assert common(db, "pz6e", "cost, side", "units") == (1250, "ger")
    assert common(db, "pz6e", "cp") == (30,)
    assert common(db, "pak40", "cost", "units") == (420,)


def test_a_mod_over_assault_squad(imported):
    db = imported(SQUAD, REALISM)
    assert count(db, "units WHERE default_roster") == 517
    assert common(db, "pz6e", "cost", "units") == (1650,)
    tank = db.rows("SELECT mass, max_speed FROM gem_vehicles WHERE vehicle = 'pz4h'")
    assert tank == [(25500, 39)]
    assert count(db, "diagnostics WHERE code = 'entity-repeated'") == 1
    before, after = (set(each.column("SELECT side FROM sides")) for each in (imported(SQUAD), db))
    assert before - after == {"eng", "jap", "usa"}


def test_two_versions_of_assault_squad(imported):
    versions = [imported(SQUAD), imported("gem/as2-gamelogic-v2")]
    assert [db.property("weapon", "90mm_m15", "rechargeTime") for db in versions] == [7, 0.1]
    old, new = (set(db.rows("SELECT file, hash FROM files")) for db in versions)
    assert len({path for path, _ in old ^ new}) == 86


def test_gates_of_hell(imported):
    db = imported(HELL)
    assert [count(db, view) for view in ("sides", "gem_items")] == [2, 627]
    assert db.rows("SELECT count(*), count(side) FROM units WHERE default_roster") == [(804, 804)]
    assert common(db, "panzer4h", "written_cost, cp") == (630, 25)
    by_distance = dict(penetration(db, "75mm_kwk40", "apcr"))
    assert [by_distance[20], by_distance[200]] == pytest.approx([173, 109.9])


def test_a_tank_in_gates_of_hell_is_priced_with_its_crew(imported):
    # 630, four men at 4 and a commander at 15 make 661, which is rounded to a multiple of 5.
    assert common(imported(HELL), "panzer4h", "cost", "units") == (660,)


@pytest.mark.parametrize("tree", [SQUAD, HELL])
def test_a_base_game_assembles_completely(load, corpus, tree):
    db = load(corpus / tree, options=["--all"])
    assert failures(db) == (0, 0)
    assert count(db, "diagnostics WHERE severity = 'error' OR code = 'base-missing'") == 0
    assert count(db, "gem_items WHERE incomplete OR type IS NULL") == 0


@pytest.mark.parametrize(
    ("trees", "includes", "macros"),
    [
        ([REALISM], 254, 1443),
        ([SQUAD, REALISM], 0, 1),
        ([RELOADED], 138, 842),
        ([SQUAD, RELOADED], 0, 44),
    ],
)
def test_what_a_mod_lacks_is_counted(load, corpus, trees, includes, macros):
    db = load(*(corpus / tree for tree in trees), options=["--all"])
    assert failures(db) == (includes, macros)


def test_a_forgotten_argument_is_captured_by_its_prefix(imported):
    ((message,),) = imported(SQUAD, RELOADED).diagnostics("prefix-capture", "message")
    assert "%c4" in message
    assert "304" in message


def test_assault_squad_has_no_folders_for_nations(imported):
    assert imported(SQUAD, REALISM).column("SELECT DISTINCT nation FROM gem_vehicles") == [None]


def test_a_pak_imports_as_its_unpacked_files_do(imported, load, corpus, tmp_path):
    (pak,) = (corpus / "gem/as2-fsw-pak").rglob("*.pak")
    with zipfile.ZipFile(pak) as archive:
        assert sum(not member.is_dir() for member in archive.infolist()) == 816
        archive.extractall(tmp_path / "loose/resource")
    packed, loose = imported("gem/as2-fsw-pak"), load(tmp_path / "loose")
    for query in ("roster, unit, cost, side FROM units", "weapon, reload_s, range FROM weapons"):
        rows = set(packed.rows(f"SELECT {query}"))
        assert rows
        assert rows == set(loose.rows(f"SELECT {query}"))


@pytest.mark.parametrize("tree", [RELOADED, CODEX])
def test_every_spawn_point_is_a_start_position(imported, corpus, tree):
    missions = list((corpus / tree).glob("resource/map/multi/*/*.mi"))
    spawns = sum(len(re.findall(rb'visor\s+"?SpawnPoint', path.read_bytes())) for path in missions)
    db = imported(tree)
    assert spawns > 0
    assert (count(db, "schemas"), count(db, "start_positions")) == (len(missions), spawns)


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_the_largest_expansion_imports_within_256_mib(corpus, tmp_path, options):
    path = tmp_path / "codex.db"
    assert peak_mib(COMMAND, "import", path, corpus / CODEX, *options) < 256
    db = Database(path)
    assert count(db, "gem_units WHERE incomplete") > 0
    if options:
        assert failures(db) == (4318, 9489)


def test_a_macro_that_doubles_sixty_times_is_refused_and_the_rest_imports(load, corpus):
    doublings = [f'(define "m{n + 1}" ("m{n}") ("m{n}"))' for n in range(60)]
    runaway = file("set/runaway.set", '(define "m0" {x 1})', *doublings, '("m60")')
    db = load(corpus / SQUAD, runaway)
    assert db.diagnostics("limit-exceeded", "severity, file") == [("error", "set/runaway.set")]
    assert count(db, "units WHERE default_roster") == 607
