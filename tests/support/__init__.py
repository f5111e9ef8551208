"""Runs the built command and extension, and makes installs for them to read."""

import os
import sqlite3
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RTSQL_BUILD", ROOT / "build"))
SAMPLES = ROOT / "tests" / "samples"
COMMAND = BUILD / "rtsql"
EXTENSION = BUILD / "librtsql"


def run(*arguments, status=0, text=True, **options):
    """Runs rtsql and checks its exit status."""
    # Python is excused from leak checks under the sanitizers, but the command is not.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=1:exitcode=99"}
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8" if text else None,
        env=environment,
        timeout=120,
        **options,
    )
    assert done.returncode == status, done.stderr
    return done


def write_files(folder, files):
    """Writes {path: content} below a folder. Text is saved as Windows-1252."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode("cp1252") if isinstance(content, str) else content)
    return Path(folder)


class Queries:
    def __init__(self, connection):
        self.connection = connection

    def rows(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

    def column(self, sql, *parameters):
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql, *parameters):
        """The only value of the only row."""
        ((value,),) = self.rows(sql, *parameters)
        return value

    def work(self, sql):
        """A query's rows, and how many instructions SQLite ran for them."""
        self.rows(sql)
        steps = []
        self.connection.set_progress_handler(lambda: steps.append(1), 1)
        rows = self.rows(sql)
        self.connection.set_progress_handler(None, 1)
        return sorted(rows, key=repr), len(steps)


class Database(Queries):
    """A database as any reader sees it: read-only, untrusted, and with no extension loaded."""

    def __init__(self, path):
        self.path = Path(path)
        super().__init__(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True))
        self.connection.execute("PRAGMA trusted_schema = OFF")

    def property(self, kind, name, key, columns="value"):
        sql = f"SELECT {columns} FROM properties WHERE kind = ? AND id = ? AND key = ?"
        (row,) = self.rows(sql, kind, name, key)
        return row if len(row) > 1 else row[0]

    def diagnostics(self, code, columns="file, line"):
        return self.rows(f"SELECT {columns} FROM diagnostics WHERE code = ?", code)


def load_extension(entry_point="sqlite3_rtsql_init"):
    connection = sqlite3.connect(":memory:")
    connection.enable_load_extension(True)
    connection.execute("SELECT load_extension(?, ?)", (str(EXTENSION), entry_point))
    return Queries(connection)
