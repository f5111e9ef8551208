"""Rules that derive other rows have another version, or stored installs would never catch up."""

import sqlite3
from contextlib import closing

from formats.rules_version import derive, digest, recorded

from support import SAMPLES, run


def test_the_version_is_raised_whenever_the_derived_rows_change(tmp_path):
    assert derive(tmp_path) == recorded("samples"), "see tests/formats/rules_version.py"


def test_the_digest_notices_one_value(tmp_path):
    path = tmp_path / "lawn.db"
    run("import", path, SAMPLES / "ta")
    before = digest(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "UPDATE weapon SET range = range + 1 WHERE state = (SELECT max(state) FROM weapon)"
        )
    assert digest(path) != before
