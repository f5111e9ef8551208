"""The folders and databases that one game's rows need, each made when it is first asked for."""

import csv
import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from bench.games import Game
from bench.measure import BenchError, run, time_command

from support import write_files

CROWD_SIZE = 50
LAST_PAIR = (f"mod{CROWD_SIZE - 1}", f"mod{CROWD_SIZE}")
SEED = 0
HEAVY_RUNS = 2


@dataclass
class Workload:
    game: Game
    build: Path
    corpus: Path | None
    scratch: Path
    runs: int

    @property
    def few_runs(self) -> int:
        """For the rows that would otherwise take most of the benchmark's time."""
        return min(self.runs, HEAVY_RUNS)

    @property
    def program(self) -> Path:
        return self.build / "rtsql"

    def import_command(self, database: Path, name: str, *sources: Path) -> list[str | Path]:
        return [self.program, "import", database, *sources, "--as", name]

    def new_database(self, name: str) -> Path:
        path = self.scratch / f"{name}.db"
        path.unlink(missing_ok=True)
        return path

    def imported(self, name: str, source: Path) -> Path:
        """A new database whose only install is named 'subject'."""
        database = self.new_database(name)
        run(*self.import_command(database, "subject", source))
        return database

    def time_import(self, source: Path) -> float:
        return time_command(*self.import_command(self.new_database("timed"), "timed", source))

    def on(self, source: Path) -> "Workload":
        """A workload whose large install is another folder."""
        scratch = self.scratch / f"on-{source.name}"
        scratch.mkdir()
        game = replace(self.game, corpus=source.name)
        return Workload(game, self.build, source.parent, scratch, self.runs)

    def invent(self, name: str, scale: float) -> Path:
        folder = self.scratch / name
        self.game.write(folder, scale, SEED)
        return folder

    def connect(self, database: Path) -> sqlite3.Connection:
        connection = sqlite3.connect(database)
        connection.enable_load_extension(True)
        connection.load_extension(str(self.build / "librtsql"))
        return connection

    @cached_property
    def invented(self) -> Path:
        return self.invent("invented", 1)

    @cached_property
    def tenfold(self) -> Path:
        """Always invented: copies of real files would be stored only once."""
        return self.invent("tenfold", 10)

    @cached_property
    def loose(self) -> Path:
        return self.corpus / self.game.corpus if self.corpus else self.invented

    @cached_property
    def packed(self) -> Path:
        assert self.game.pack
        folder = self.scratch / "packed"
        folder.mkdir()
        self.game.pack(self.loose, folder)
        if count_keys(self.imported("packed", folder)) != count_keys(self.database):
            raise BenchError("the packed install does not load the same keys as the loose one")
        return folder

    @cached_property
    def releases(self) -> tuple[Path, Path]:
        assert self.game.releases
        if self.corpus:
            old, new = (self.corpus / name for name in self.game.releases.corpus)
        else:
            old, new = self.scratch / "old", self.scratch / "new"
            self.game.releases.write(old, new)
        return old, new

    @cached_property
    def database(self) -> Path:
        return self.imported("loose", self.loose)

    @cached_property
    def small_file(self) -> tuple[str, bytes]:
        """The path and content of one unit file, map or breed of the large install."""
        sql = """SELECT file, data FROM files
                 WHERE loaded AND file LIKE ? AND file IN (SELECT file FROM keys) ORDER BY file"""
        with closing(sqlite3.connect(self.database)) as connection:
            path, content = connection.execute(sql, (self.game.value_files,)).fetchone()
        return path, content

    @cached_property
    def one_file_mod(self) -> Path:
        path, content = self.small_file
        return write_files(self.scratch / "one-file", {path: content + b"\r\n"})

    @cached_property
    def keys_csv(self) -> Path:
        return export_keys(self.database)

    @cached_property
    def documents(self) -> Path:
        """A table of the game's documents, and one of the same content as compact JSON."""
        path = self.new_database("documents")
        with closing(self.connect(path)) as connection:
            connection.execute("ATTACH ? AS install", (str(self.database),))
            parameters = {"source": str(self.loose)}
            connection.execute(f"CREATE TABLE data AS {self.game.documents}", parameters)
            connection.executescript(f"""
                CREATE TABLE json AS SELECT {self.game.format}_json(doc) AS doc FROM data;
                CREATE TABLE lookup AS
                SELECT doc FROM data WHERE file LIKE '{self.game.value_files}';
            """)
        return path

    @cached_property
    def subject(self) -> Path:
        """The install that queries ask about."""
        return self.releases[0] if self.game.releases else self.loose

    @cached_property
    def alone(self) -> Path:
        return self.imported("alone", self.subject)

    @cached_property
    def unit(self) -> str:
        """The subject's dearest unit, as `explain` takes it."""
        sql = """SELECT 'unit:' || coalesce(roster || '/', '') || unit FROM units
                 ORDER BY cost DESC, 1"""
        with closing(sqlite3.connect(self.alone)) as connection:
            return str(connection.execute(sql).fetchone()[0])

    @cached_property
    def crowd(self) -> Path:
        """The subject, midway among others that each lay a different mod over it."""
        database = self.new_database("crowd")
        for position in range(1, CROWD_SIZE + 1):
            name, sources = "subject", [self.subject]
            if position != CROWD_SIZE // 2:
                name = f"mod{position}"
                sources.append(self.scratch / name)
                self.game.write_mod(sources[-1], position)
            run(*self.import_command(database, name, *sources))
        return database

    @cached_property
    def last_pair(self) -> Path:
        """The crowd's last two installs, by themselves."""
        database = self.crowd.with_name("last-pair.db")
        for name in LAST_PAIR:
            run(*self.import_command(database, name, self.subject, self.scratch / name))
        return database


def export_keys(database: Path) -> Path:
    path = database.with_suffix(".csv")
    with (
        closing(sqlite3.connect(database)) as connection,
        path.open("w", encoding="utf-8", newline="") as file,
    ):
        rows = connection.execute("SELECT file, section, key, value, line FROM keys")
        csv.writer(file, lineterminator="\n").writerows(rows)
    return path


def csv_import_command(database: Path, keys_csv: Path) -> list[str | Path]:
    """Like rtsql, the shell gets a new file, one transaction and full durability."""
    return [
        *("sqlite3", "-bail", "-init", os.devnull, database),
        "BEGIN",
        "CREATE TABLE keys(file TEXT, section TEXT, key TEXT, value TEXT, line INTEGER)",
        f".import --csv '{keys_csv}' keys",
        "CREATE INDEX keys_by_key ON keys(key)",
        "COMMIT",
    ]


def count_keys(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM keys").fetchone()[0]
