"""What `upgrade` keeps and replaces, and what the other commands do with an outdated database."""

import sqlite3
from contextlib import closing

import pytest
from formats.frozen import thaw, thaw_sources
from formats.installs import INSTALLS, import_install

from support import SAMPLES, Database, run, ta, write_files
from support.contents import tables, views


def execute(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)


@pytest.fixture
def old(tmp_path):
    return thaw("format-1", tmp_path / "old.db")


@pytest.fixture
def lawn(tmp_path):
    path = tmp_path / "lawn.db"
    run("import", path, SAMPLES / "ta", "--as", "spring")
    run("import", path, SAMPLES / "ta", SAMPLES / "ta-update", "--as", "summer")
    return path


def derive_by_older_rules(path):
    """As if an earlier release had had another rule, view and dictionary."""
    execute(
        path,
        """UPDATE install SET rules_version = rules_version - 1, fingerprint = 'other';
           UPDATE unit SET cost = -1; DELETE FROM field;
           DROP VIEW weapons; CREATE VIEW weapons AS SELECT 'stale' AS weapon;""",
    )


def test_older_rules_are_replaced_with_their_views_and_dictionaries(lawn):
    expected, fields = views(Database(lawn), "summer"), Database(lawn).rows("SELECT * FROM fields")
    derive_by_older_rules(lawn)
    assert "2 installs" in run("upgrade", lawn).stdout
    assert views(Database(lawn), "summer") == expected
    assert Database(lawn).rows("SELECT * FROM fields") == fields
    assert run("import", lawn, SAMPLES / "ta", "--as", "spring").stdout == "spring is unchanged\n"


def test_what_came_from_files_without_stored_bytes_is_kept(tmp_path):
    extras = {"ta.ini": "[Preferences]\nUnitType=16000;\n", "objects3d/wasp.3do": b"\1"}
    source = write_files(tmp_path / "hive", ta.unit("WASP", Objectname="wasp") | extras)
    path = tmp_path / "hive.db"
    run("import", path, source)
    expected = views(Database(path), "hive")
    derive_by_older_rules(path)
    run("upgrade", path)
    assert Database(path).column("SELECT engines FROM installs") == ['["patched"]']
    assert views(Database(path), "hive") == expected
    assert run("import", path, source).stdout == "hive is unchanged\n"


def test_installs_of_different_rules_are_never_compared(lawn):
    derive_by_older_rules(lawn)
    assert "Upgraded" in run("import", lawn, SAMPLES / "ta", "--as", "again").stderr
    assert run("diff", lawn, "spring", "again", "--exit-code").stdout == ""
    assert len(Database(lawn).column("SELECT DISTINCT rules_version FROM installs")) == 1


def test_a_current_database_is_not_written(lawn):
    before = lawn.read_bytes()
    assert "up to date" in run("upgrade", lawn).stdout
    assert lawn.read_bytes() == before


def test_newer_rules_are_refused(lawn):
    execute(
        lawn, "UPDATE install SET rules_version = 999; UPDATE own_object SET rules_version = 999"
    )
    before = lawn.read_bytes()
    for command, *rest in (["upgrade"], ["list"], ["import", SAMPLES / "ts"], ["remove", "spring"]):
        assert "a newer rtsql" in run(command, lawn, *rest, status=2).stderr
    assert lawn.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["list"], "gem-packed"),
        (["query", "SELECT name FROM units WHERE install = 'ta-greek'"], "Μπιζέλι"),
        (["query", "SELECT DISTINCT 'today' FROM installs WHERE rules_version > 1"], "today"),
        (["diff", "ta-greek", "ta-chosen"], "GNPEA"),
        (["explain", "TROLLEY", "--install", "ts-campaign"], "siege.ini"),
        (["report", "-o", "-"], "gem-packed"),
    ],
)
def test_a_reading_command_answers_from_a_copy_and_names_upgrade(arguments, expected, old):
    before = old.read_bytes()
    command, *rest = arguments
    done = run(command, old, *rest)
    assert expected in done.stdout and "rtsql upgrade" in done.stderr
    assert old.read_bytes() == before and list(old.parent.iterdir()) == [old]


def test_remove_upgrades_what_is_left(old):
    done = run("remove", old, "ta-greek")
    assert done.stdout == "Removed ta-greek\n" and "9 installs" in done.stderr
    database = Database(old)
    kept = [name for name in INSTALLS if name != "ta-greek"]
    assert database.rows("SELECT position, install FROM installs") == list(enumerate(kept, 1))
    assert database.value("SELECT count(DISTINCT hash) FROM files") == database.value(
        "SELECT count(*) FROM content"
    )


def test_removing_an_unknown_install_upgrades_nothing(old):
    before = old.read_bytes()
    assert "ta-greek" in run("remove", old, "ta-roman", status=2).stderr
    assert old.read_bytes() == before


def test_other_content_does_not_complete_an_upgraded_install(old, tmp_path):
    arguments = thaw_sources("format-1", tmp_path)["ta-chosen"]
    write_files(tmp_path / "ta-chosen/game/armoury", {"ash.fbi": "[UNITINFO]{UnitName=ASH;}"})
    assert "--replace" in run("import", old, *arguments, cwd=tmp_path, status=2).stderr


def test_the_install_imported_last_stays_the_default(lawn):
    run("import", lawn, SAMPLES / "ts", "--as", "spring", "--replace")
    derive_by_older_rules(lawn)
    run("upgrade", lawn)
    assert "Strength" in run("explain", lawn, "TROLLEY").stdout


def test_the_users_own_objects_are_kept(old):
    execute(
        old,
        """CREATE TABLE note (install REFERENCES install, text);
           INSERT INTO note VALUES (99, 'mine');
           CREATE INDEX by_text ON note (text);
           CREATE VIEW dear AS SELECT unit FROM units WHERE install = 'ta-chosen';
           CREATE VIEW broken AS SELECT * FROM nowhere;
           CREATE INDEX by_cost ON unit (cost);""",
    )
    run("upgrade", old)
    run("remove", old, "ta-greek")
    database = Database(old)
    assert database.rows("SELECT * FROM note") == [(99, "mine")]
    assert database.column("SELECT * FROM dear") == ["MODIG"]
    names = database.column("SELECT name FROM sqlite_master")
    assert {"by_text", "broken", "by_cost"} <= set(names)


@pytest.mark.parametrize(
    "definition",
    [
        "CREATE TABLE Unread AS SELECT 7 AS n",
        "CREATE VIEW Unread AS SELECT 7 AS n",
        'CREATE VIEW IF NOT EXISTS main."Unread" (n) AS SELECT 7',
        "create  view [Unread] as select 7 as n",
    ],
)
def test_one_whose_name_is_needed_is_renamed_for_all_that_use_it(definition, old):
    execute(
        old,
        f"""{definition}; CREATE VIEW broken AS SELECT * FROM nowhere;
            CREATE VIEW twice AS SELECT 2 * unread.n FROM unread""",
    )
    assert "Unread is now Unread_user" in run("upgrade", old).stdout
    assert Database(old).value("SELECT n FROM unread_user") == 7
    assert Database(old).value("SELECT * FROM twice") == 14


def test_a_new_name_that_is_taken_too_is_passed_over(old):
    execute(old, "CREATE TABLE unread_user (n); CREATE UNIQUE INDEX unread ON unread_user (n)")
    assert "unread is now unread_user_user" in run("upgrade", old).stdout
    assert Database(old).column("SELECT name FROM pragma_index_list('unread_user')") == [
        "unread_user_user"
    ]


def test_an_index_that_no_longer_fits_is_reported_with_its_sql(old):
    execute(old, "ALTER TABLE unit ADD COLUMN mine; CREATE INDEX by_mine ON unit (mine)")
    assert "CREATE INDEX by_mine ON unit (mine)" in run("upgrade", old).stdout


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("UPDATE option SET value = 'dusk' WHERE name = 'mode' AND value = 'campaign'", "dusk"),
        ("UPDATE option SET value = 'RUNES' WHERE name = 'encoding'", "RUNES"),
        ("UPDATE option SET value = 'gone.map' WHERE value = 'larder.map'", "gone.map"),
        ("UPDATE file SET member = 'x.txt' WHERE install = 5", "nothing loads"),
    ],
)
def test_what_would_be_refused_today_becomes_a_diagnostic(change, complaint, old):
    count = "SELECT count(*) FROM files WHERE data IS NOT NULL"
    execute(old, change)
    stored = Database(old).value(count)
    run("upgrade", old)
    ((message,),) = Database(old).diagnostics("import-refused", "message")
    assert complaint in message
    assert Database(old).value(count) == stored


def test_files_that_are_no_longer_mounted_stay_through_every_upgrade(old):
    execute(old, "UPDATE container SET member = 'old/' || member WHERE member = 'lawn.hpi'")
    sql = "SELECT file, data FROM files WHERE origin = 'lawn.hpi' ORDER BY 1"
    stored = Database(old).rows(sql)
    for _ in range(2):
        run("upgrade", old)
        assert stored and Database(old).rows(sql) == stored
        assert Database(old).value("SELECT sum(loaded) FROM files WHERE origin = 'lawn.hpi'") == 0
        derive_by_older_rules(old)


def test_stored_settings_are_dropped_only_when_asked(tmp_path):
    path = thaw("format-1-faulty", tmp_path / "old.db")
    run("upgrade", path)
    assert b"invented-secret" in path.read_bytes()
    run("upgrade", path, "--drop-settings")
    assert b"invented-" not in path.read_bytes()
    played = "SELECT file, bytes > 0 FROM files WHERE install = 'played' ORDER BY file"
    assert Database(path).rows(played) == [
        ("INI/Game Options/Cheap.ini", 1),
        ("Launcher/account.ini", None),
        ("rules.ini", 1),
        ("SUN.INI", None),
    ]


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_a_dashboard_that_has_the_file_open_sees_the_new_database(mode, old):
    execute(old, f"PRAGMA journal_mode = {mode}")
    dashboard = Database(old)
    with pytest.raises(sqlite3.OperationalError, match="rules_version"):
        dashboard.rows("SELECT rules_version FROM installs")
    run("upgrade", old)
    assert dashboard.value("SELECT count(*) FROM installs WHERE rules_version > 1") == len(INSTALLS)
    assert dashboard.value("PRAGMA journal_mode") == mode


def test_an_outdated_database_without_installs_gets_todays_views(tmp_path):
    path = tmp_path / "bare.db"
    run("import", path, write_files(tmp_path / "mod", ta.units("OAK")))
    run("remove", path, "mod")
    execute(path, "UPDATE own_object SET rules_version = 1; DROP VIEW weapons")
    run("upgrade", path)
    assert Database(path).rows("SELECT * FROM weapons") == []


def test_removing_installs_leaves_as_much_as_never_importing_them(tmp_path):
    pruned, fresh = tmp_path / "pruned.db", tmp_path / "fresh.db"
    for name in INSTALLS:
        import_install(pruned, name, tmp_path)
    for number, name in enumerate(INSTALLS):
        if number % 2:
            import_install(fresh, name, tmp_path)
        else:
            run("remove", pruned, name)

    def sizes(path):
        return {table: len(rows) for table, rows in tables(path).items() if table != "key"}

    assert sizes(pruned) == sizes(fresh)
    pruned, fresh = Database(pruned), Database(fresh)
    for name in list(INSTALLS)[1::2]:
        assert views(pruned, name) == views(fresh, name)
    # Runs of keys are shared only within one import, so their number depends on the history.
    in_use = """SELECT count(DISTINCT k.id) FROM section
                CROSS JOIN key k ON k.id >= first_key AND k.id < first_key + key_count"""
    assert pruned.value(in_use) == pruned.value("SELECT count(*) FROM key")
