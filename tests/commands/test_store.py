"""What the database promises, whatever has been imported into it and removed from it."""

import itertools
import sqlite3
import subprocess
from collections import Counter

import pytest

from support import ROOT, SAMPLES, Database, run, write_files
from support.contents import names_of

# One name twice, wherever a file can do that; and names that look like the ones rtsql makes up.
TA_REPEATS = {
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
TS_REPEATS = {
    "INI/MPlayer.ini": """
        [Houses]
        0=mice
        [Sides]
        kitchen=Chefs,chefs,Bakers
        [InfantryTypes]
        0=TROLLEY
        1=trolley#2
        2=AVeryLongHandledFeatherDuster
        3=AVeryLongHandledFeatherDuster
        [Warheads]
        0=AVeryLongHandledFeatherDuster
        1=AVeryLongHandledFeatherDuster
        [AVeryLongHandledFeatherD]
        Owner=Mice,mice,Chefs,Bakers
        Prerequisite=POWER,power,STOVE
        Primary=AVeryLongHandledFeatherDuster
        Secondary=AVeryLongHandledFeatherDuster
        Projectile=AVeryLongHandledFeatherDuster
        Cost=1
        cost=2
        Cost#1=3
        [averylonghandledfeatherd]
        Cost=4
        [AVeryLongHandledFeatherD]
        Cost=5
    """,
    "Maps/Spare/larder.map": "[Basic]\nMultiplayerOnly=1\n[Waypoints]\n0=5005\n0=6006\n00=7007",
    "Maps/larder.mpr": "[MOTH]\nCost=1\nCost=2\n[MOTH]\nCost=3",
}
TS_PATCH = {"INI/LangRule.ini": "[SKATE]\nName=Patin\n[VehicleTypes]\n0=SLEDGE"}
GEM_REPEATS = {
    "set/multiplayer/units/spare/common.set": """{units
        {"terrapin" {cost 1} {tags frog Frog newt} {content "snail Snail ( mp/newt/wader:2 )"}}
        {"Terrapin" {cost 2} {cost 3} {content "terrapin terrapin"}}
        {"terrapin#2" {cost 4}} {"terrapin" {cp 5}} {##"terrapin" {cp 6}}
    }""",
    "set/stuff/spare/sling_40": """
        (define "far" {range 9}) (define "FAR" {maxRange 9})
        {from "sling pattern" ("far") ("FAR") (define "far" {mass 1}) ("far")
            {parameters "thorn" {projectileDamage 1}} {parameters "Thorn" {projectileDamage 2}}
            {parameters "default" {projectileDamage 3}} {projectileDamage 4}
        }
    """,
    "entity/-vehicle/tank/snail/snail.def": "{game_entity {mass 1}}",
    "entity/-vehicle/car/leech/leech.def": """{game_entity
        {volume "skin" {thickness 1 {top 2} {Top 3}}} {Volume "Skin" {thickness 4}}
    }""",
    "map/multi/spare/millpond/lily_grab.mi": "{mission {Entity a {Extender b {visor SpawnPoint}}}}",
}
GEM_PATCH = {"set/stuff/gun/sling_65+": '{from "sling pattern" ("reload" per_minute(10))}'}
REPEATS = {"ta": TA_REPEATS, "ts": TS_REPEATS, "gem": GEM_REPEATS}
PATCHES = {"ts": TS_PATCH, "gem": GEM_PATCH}

PAIR_VIEWS = ["changes", "key_changes", "uncompared_files"]

# The columns that tell a view's rows apart within an install.
UNIQUE_IN_EVERY_GAME = {
    "keys": "file, path",
    "sections": "file, path",
    "properties": "kind, id, key",
    "units": "roster, unit",
    "unit_sides": "roster, unit, side",
    "weapons": "weapon",
    "unit_weapons": "roster, unit, slot",
    "sides": "side",
    "maps": "map",
    "start_positions": "map, schema, slot",
}
UNIQUE = {
    "ta": {
        "weapon_damage": "weapon, target",
        "menu_entries": "builder, position",
        "ta_features": "feature",
        "ta_movement_classes": "class",
        "ta_sounds": "class, event",
    },
    "ts": {
        "weapon_damage": "weapon, target",
        "registered_types": "registry, position",
        "side_members": "side, position",
        "countries": "country",
        "ts_weapons": "weapon",
        "ts_warheads": "warhead",
        "ts_verses": "warhead, armor",
        "ts_projectiles": "projectile",
        "ts_theaters": "theater",
        "ts_prerequisites": "unit, position, building",
        "ts_map_overrides": "map, section, key",
    },
    "gem": {
        "gem_units": "roster, unit",
        "gem_members": "roster, unit, position",
        "gem_breeds": "breed",
        "gem_vehicles": "vehicle",
        "gem_armor": "vehicle, volume, face",
        "gem_items": "item",
        "gem_penetration": "weapon, ammo, distance",
        "gem_macro_values": "kind, id, key, macro",
    },
}


@pytest.fixture(params=["ta", "ts", "gem"])
def game(request):
    return request.param


@pytest.fixture
def stacks(game, patch, tmp_path):
    """The sources of three installs that share most of their rows."""
    sample = SAMPLES / game
    if game in PATCHES:
        patch = write_files(tmp_path / "mod", PATCHES[game])
    repeats = write_files(tmp_path / "repeats", REPEATS[game])
    return {"spring": [sample], "summer": [sample, patch], "autumn": [sample, patch, repeats]}


@pytest.fixture
def crowded(stacks, tmp_path):
    path = tmp_path / "crowded.db"
    for name, sources in stacks.items():
        run("import", path, *sources, "--as", name)
    return Database(path)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def row_counts(database, kind="table"):
    names = names_of(database, kind)
    return {name: database.value(f"SELECT count(*) FROM {name}") for name in names}


def snapshot(database, install):
    """All that the views say of an install, but for what depends on when it was imported."""
    rows = {}
    for view in set(names_of(database, "view")) - {"fields", "installs", "history", *PAIR_VIEWS}:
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
    assert Database(db).value("PRAGMA user_version") == 2


def test_files_keep_their_exact_bytes(game, load):
    sample = SAMPLES / game
    top = sample / "resource" if game == "gem" else sample
    on_disk = {path.relative_to(top).as_posix(): path.read_bytes() for path in files_in(top)}
    assert dict(load(sample).rows("SELECT file, data FROM files")) == on_disk


def test_the_paths_of_sources_are_not_recorded(crowded, tmp_path):
    assert bytes(tmp_path) not in crowded.path.read_bytes()


def test_content_is_stored_once(stacks, crowded):
    sources = itertools.chain(*stacks.values())
    distinct = {path.read_bytes() for source in sources for path in files_in(source)}
    assert sorted(crowded.column("SELECT data FROM content")) == sorted(distinct)


def test_a_second_name_for_the_same_content_adds_no_shared_rows(game, load):
    database = load(SAMPLES / game)
    before = row_counts(database)
    run("import", database.path, SAMPLES / game, "--as", "twin")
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
    assert [table for table, count in row_counts(crowded).items() if count] == ["own_object"]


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


def test_joins_never_multiply(game, crowded):
    for view, columns in (UNIQUE_IN_EVERY_GAME | UNIQUE[game]).items():
        sizes = crowded.column(f"SELECT count(*) FROM {view} GROUP BY install, {columns}")
        assert set(sizes) == {1}, view


@pytest.mark.parametrize("game", ["ts", "gem"])
def test_two_games_share_a_database_and_leave_it_one_by_one(game, db, load):
    database = Database(db)
    lawn, counts = snapshot(database, "spring"), row_counts(database)
    run("import", db, SAMPLES / game)
    assert snapshot(database, "spring") == lawn
    assert snapshot(database, game) == snapshot(load(SAMPLES / game), game)
    run("remove", db, game)
    assert row_counts(database) == counts


def test_the_samples_fill_every_view(db):
    run("import", db, SAMPLES / "ts")
    run("import", db, SAMPLES / "gem")
    empty = [view for view, count in row_counts(Database(db), "view").items() if not count]
    assert empty == ["uncompared_files"]


@pytest.mark.parametrize("game", ["ta"])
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


def test_the_views_are_stored_as_sqlite_itself_would_store_them(db):
    views = "SELECT name, tbl_name, rootpage, sql FROM sqlite_master WHERE type = 'view'"
    model = sqlite3.connect(":memory:")
    for path in sorted(ROOT.glob("schema/views/*.sql")):
        model.executescript(path.read_text())
    assert sorted(Database(db).rows(views)) == sorted(model.execute(views))
