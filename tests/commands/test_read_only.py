"""The SQL of `query` and of --rules cannot create or change any file."""

import shutil

import pytest

from support import run

ATTACH = "ATTACH 'kept.db' AS old;"
WRITES = [
    "ATTACH 'new.db' AS new",
    "ATTACH 'new' || '.db' AS new",
    "ATTACH 'file:new.db?mode=rwc' AS new",
    "ATTACH 'file:new.db?mode=rwc&vfs=unix-dotfile' AS new",
    "ATTACH 'file:kept.db?mode=rw' AS old; DELETE FROM old.install",
    "ATTACH 'empty.db' AS old; CREATE TABLE old.mine (a)",
    f"{ATTACH} PRAGMA query_only = 0; DELETE FROM old.install",
    f"{ATTACH} PRAGMA old.journal_mode = WAL",
    f"{ATTACH} PRAGMA old.user_version = 9",
    f"{ATTACH} VACUUM old",
    f"{ATTACH} ANALYZE old",
    "VACUUM INTO 'new.db'",
    "VACUUM INTO 'empty.db'",
    "PRAGMA journal_mode = WAL",
    "PRAGMA writable_schema = ON",
    "PRAGMA query_only = 0; UPDATE install SET name = 'mine'",
    "UPDATE sqlite_master SET sql = ''",
    "ALTER TABLE install RENAME TO mine",
    "CREATE TABLE mine (a)",
    "CREATE VIEW mine AS SELECT 1",
    "CREATE TEMP TABLE a (b); CREATE TEMP TRIGGER c AFTER INSERT ON a BEGIN DELETE FROM install;"
    " END; INSERT INTO a VALUES (1)",
]


@pytest.fixture(params=["database", "source"])
def operand(request, db, sample, tmp_path):
    shutil.copy(db, tmp_path / "kept.db")
    (tmp_path / "empty.db").touch()
    return db if request.param == "database" else sample


@pytest.mark.parametrize("sql", WRITES)
def test_sql_that_would_write_fails_and_changes_no_file(sql, operand, tmp_path):
    (tmp_path / "ours.sql").write_text(sql)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    run("query", operand, sql, status=2, cwd=tmp_path)
    run("check", operand, "--rules", "ours.sql", status=2, cwd=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("sql", "answer"),
    [
        (f"{ATTACH} SELECT count(*) FROM old.units", "12"),
        ("ATTACH 'kept' || '.db' AS old; SELECT count(*) FROM old.units; DETACH old", "12"),
        ("ATTACH 'file:kept.db?mode=ro' AS old; SELECT install FROM old.installs", "spring"),
        ("CREATE TEMP TABLE a AS SELECT unit FROM units; SELECT count(*) FROM a", "12"),
        ("CREATE TEMP VIEW a AS SELECT 7; SELECT * FROM a; DROP VIEW a", "7"),
        ("BEGIN; SELECT count(*) FROM json_each('[1, 2]'); COMMIT", "2"),
        ("SELECT name FROM pragma_table_info('units') LIMIT 1", "install"),
        ("PRAGMA application_id", str(int.from_bytes(b"RTSQ", "big"))),
        ("PRAGMA integrity_check", "ok"),
        ("PRAGMA case_sensitive_like = ON; SELECT 'a' LIKE 'A'", "0"),
        (
            "PRAGMA temp_store = FILE; PRAGMA temp.cache_size = 1;"
            " CREATE TEMP TABLE a AS SELECT zeroblob(5000000) AS b; SELECT length(b) FROM a",
            "5000000",
        ),
    ],
)
def test_reading_and_temporary_tables_work(sql, answer, operand, tmp_path):
    done = run("query", operand, sql, "--format", "csv", cwd=tmp_path)
    assert done.stdout.splitlines()[1:] == [answer]


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("ATTACH 'kpet.db' AS old", "kpet.db: No such file or directory"),
        ("VACUUM INTO 'new.db'", "query only reads"),
        ("PRAGMA user_version = 2", "query only reads"),
    ],
)
def test_the_message_gives_the_cause(sql, complaint, operand, tmp_path):
    assert complaint in run("query", operand, sql, status=2, cwd=tmp_path).stderr
