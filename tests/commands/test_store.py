"""What the database promises, whatever has been imported into it and removed from it."""

import itertools
import subprocess
from collections import Counter

import pytest

from support import Database, run, write_files

# One name twice, wherever a file can do that; and names that look like the ones rtsql makes up.
REPEATS = {
    "weapons/twins.tdf": """
        [HOE] { ID=40; range=1; RANGE=2; range#1=3; [DAMAGE] { default=1; GNPEA=2; gnpea=3; } }
        [hoe] { ID=41; DAMAGE/default=4; [DAMAGE] { default=5; } [DAMAGE] { default=6; } }
        [HOE#2] { ID=42; }
    """,
    "features/twins.tdf": "[cabbage] { metal=1; } [CABBAGE] { metal=2; }",
    "units/copy.fbi": "[UNITINFO] { UnitName=gnpea; }",
    "gamedata/moveinfo.tdf": "[CLASS0] { Name=PAWS; } [CLASS1] { Name=paws; }",
    "gamedata/sound.tdf": "[HUM] { ok=a; OK=b; } [hum] { ok=c; }",
}


@pytest.fixture
def stacks(sample, patch, tmp_path):
    """The sources of three installs that share most of their rows."""
    repeats = write_files(tmp_path / "repeats", REPEATS)
    return {"spring": [sample], "summer": [sample, patch], "autumn": [sample, patch, repeats]}


@pytest.fixture
def crowded(stacks, db):
    for name in ("summer", "autumn"):
        run("import", db, *stacks[name], "--as", name)
    return Database(db)


def names_of(database, kind):
    return database.column("SELECT name FROM sqlite_master WHERE type = ?", kind)


def row_counts(database, kind="table"):
    names = names_of(database, kind)
    return {name: database.value(f"SELECT count(*) FROM {name}") for name in names}


def snapshot(database, install):
    """All that the views say of an install, but for what depends on when it was imported."""
    rows = {}
    for view in set(names_of(database, "view")) - {"fields", "installs"}:
        columns = database.column(
            "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('section_id', 'parent_id')",
            view,
        )
        sql = f"SELECT {', '.join(columns)} FROM {view} WHERE install = ?"
        rows[view] = Counter(database.rows(sql, install))
    assert rows["units"]
    return rows


def assert_sound(database):
    assert database.value("PRAGMA integrity_check") == "ok"
    assert database.rows("PRAGMA foreign_key_check") == []


def test_the_file_says_whose_it_is(db):
    assert Database(db).value("PRAGMA application_id").to_bytes(4, "big") == b"RTSQ"
    assert Database(db).value("PRAGMA user_version") == 1


def test_files_keep_their_exact_bytes(sample, db):
    on_disk = {p.relative_to(sample).as_posix(): p.read_bytes() for p in sample.rglob("*.*")}
    assert dict(Database(db).rows("SELECT file, data FROM files")) == on_disk


def test_the_paths_of_sources_are_not_recorded(crowded, tmp_path):
    assert bytes(tmp_path) not in crowded.path.read_bytes()


def test_content_is_stored_once(stacks, crowded):
    sources = itertools.chain(*stacks.values())
    distinct = {path.read_bytes() for source in sources for path in source.rglob("*.*")}
    assert sorted(crowded.column("SELECT data FROM content")) == sorted(distinct)


def test_a_second_name_for_the_same_content_adds_no_shared_rows(sample, db):
    database = Database(db)
    before = row_counts(database)
    run("import", db, sample, "--as", "twin")
    for table, count in row_counts(database).items():
        columns = database.column("SELECT name FROM pragma_table_info(?)", table)
        is_shared = "install" not in [table, *columns]
        assert count == before[table] * (1 if is_shared else 2), table


def test_sharing_rows_does_not_change_what_an_install_holds(stacks, crowded, load):
    for name, sources in stacks.items():
        assert snapshot(crowded, name) == snapshot(load(*sources, options=["--as", name]), name)


@pytest.mark.parametrize("order", itertools.permutations(["spring", "summer", "autumn"]), ids=str)
def test_remove_leaves_the_others_whole_and_at_last_nothing(order, crowded):
    remaining = {name: snapshot(crowded, name) for name in order}
    for removed in order:
        run("remove", crowded.path, removed)
        del remaining[removed]
        assert_sound(crowded)
        assert {name: snapshot(crowded, name) for name in remaining} == remaining
    assert set(row_counts(crowded).values()) == {0}


def test_replace_leaves_the_others_whole_and_nothing_of_the_old(stacks, crowded, tmp_path):
    run("import", crowded.path, *stacks["spring"], "--as", "autumn", "--replace")
    fresh = tmp_path / "fresh.db"
    for name, sources in {**stacks, "autumn": stacks["spring"]}.items():
        run("import", fresh, *sources, "--as", name)
        assert snapshot(crowded, name) == snapshot(Database(fresh), name)
    assert row_counts(crowded) == row_counts(Database(fresh))
    assert_sound(crowded)


def test_an_import_after_a_removal_is_whole(stacks, crowded):
    before = {name: snapshot(crowded, name) for name in stacks}
    run("remove", crowded.path, "autumn")
    run("import", crowded.path, *stacks["autumn"], "--as", "autumn")
    assert {name: snapshot(crowded, name) for name in stacks} == before


def test_joins_never_multiply(crowded):
    unique = {
        "keys": "file, path",
        "sections": "file, path",
        "properties": "kind, id, key",
        "units": "unit",
        "weapons": "weapon",
        "unit_weapons": "unit, slot",
        "weapon_damage": "weapon, target",
        "menu_entries": "builder, position",
        "start_positions": "map, schema, slot",
        "ta_features": "feature",
        "ta_movement_classes": "class",
        "ta_sounds": "class, event",
    }
    for view, columns in unique.items():
        sizes = crowded.column(f"SELECT count(*) FROM {view} GROUP BY install, {columns}")
        assert set(sizes) == {1}, view


def test_the_one_that_the_engine_finds_keeps_the_name(crowded):
    weapons = dict(crowded.rows("SELECT weapon_id, weapon FROM weapons WHERE weapon_id >= 40"))
    assert (weapons[40], weapons[41]) == ("HOE", "hoe#2")
    assert crowded.value("SELECT value FROM keys WHERE path = 'hoe/range'") == "2"


def test_the_stock_shell_reads_every_view_with_nothing_loaded(crowded):
    for view, count in row_counts(crowded, "view").items():
        script = ["PRAGMA trusted_schema = OFF", ".separator , <end>", f"SELECT * FROM {view}"]
        done = subprocess.run(["sqlite3", "-readonly", crowded.path, *script], capture_output=True)
        assert (done.returncode, done.stderr) == (0, b""), view
        assert done.stdout.count(b"<end>") == count, view
