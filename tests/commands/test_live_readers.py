"""A reader that keeps the database open sees the old state or the new, never a mix."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support import Database, run

# One statement, over rows that an import writes at different moments.
STATE = """
    SELECT (SELECT count(*) FROM installs),
           (SELECT cost FROM units WHERE unit = 'MODIG'),
           (SELECT count(*) FROM units WHERE unit = 'MOSHREW'),
           (SELECT count(*) FROM files WHERE file = 'units/moshrew.fbi')
"""
OLD, NEW = (1, 60, 0, 0), (1, 85, 1, 1)


def state(reader):
    (row,) = reader.rows(STATE)
    return row


def replace(db, *sources):
    run("import", db, *sources, "--as", "spring", "--replace")


def set_journal_mode(db, mode):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute(f"PRAGMA journal_mode = {mode}").fetchall() == [(mode,)]


def wait_until_it_wants_to_commit(importing, db):
    """A writer that is waiting for readers to leave turns new ones away."""
    # Connections of one process share their locks, so the newcomer has to be another process.
    newcomer = ["sqlite3", "-init", "/dev/null", "-readonly", db, "SELECT 1 FROM installs"]
    while "locked" not in subprocess.run(newcomer, capture_output=True, text=True).stderr:
        assert not importing.done(), importing.result()


@pytest.fixture(params=["delete", "wal"])
def mode(request, db):
    set_journal_mode(db, request.param)
    return request.param


def test_an_idle_reader_holds_nothing_up_and_sees_each_change(db, mode, sample, patch):
    reader = Database(db)
    assert state(reader) == OLD
    replace(db, sample, patch)
    assert state(reader) == NEW
    run("remove", db, "spring")
    assert state(reader) == (0, None, 0, 0)
    assert Database(db).value("PRAGMA journal_mode") == mode


def test_a_busy_reader_never_sees_a_mix(db, mode, sample, patch):
    reader = Database(db)
    with ThreadPoolExecutor() as pool:
        for sources, expected in [([sample, patch], NEW), ([sample], OLD)] * 3:
            importing = pool.submit(replace, db, *sources)
            while not importing.done():
                assert state(reader) in (OLD, NEW)
            importing.result()
            assert state(reader) == expected


def test_an_import_waits_for_a_transaction_and_then_goes_through(db, sample, patch):
    reader = Database(db)
    reader.rows("BEGIN")
    assert state(reader) == OLD
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(replace, db, sample, patch)
        wait_until_it_wants_to_commit(importing, db)
        assert state(reader) == OLD
        reader.rows("COMMIT")
        importing.result()
    assert state(reader) == NEW


def test_with_wal_an_import_passes_a_transaction_which_keeps_the_old_state(db, sample, patch):
    set_journal_mode(db, "wal")
    reader = Database(db)
    reader.rows("BEGIN")
    assert state(reader) == OLD
    replace(db, sample, patch)
    assert (state(reader), state(Database(db))) == (OLD, NEW)
    assert "MOSHREW" in run("query", db, "SELECT unit FROM units").stdout
    reader.rows("COMMIT")
    assert state(reader) == NEW


def test_wal_is_not_the_default(db):
    assert Database(db).value("PRAGMA journal_mode") == "delete"
    assert list(db.parent.glob(f"{db.name}*")) == [db]
