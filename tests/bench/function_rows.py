"""The rows for the remaining SQL functions, each against the nearest thing to it."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from bench.games import Game
from bench.measure import BenchError, Result, compare, run, time_command, time_query
from bench.workload import Workload

ASSEMBLED_FILES = 100

# A key of the `lookup` documents that reads as an integer, a real and a truth value.
NUMBER_PATHS = {
    "tdf": "UNITINFO/MaxDamage",
    "ini": "Basic/MultiplayerOnly",
    "sdl": "breed/icon_priority",
}


def function_queries(game: Game) -> Iterator[tuple[str, str, str]]:
    """Each row's title, query and baseline query."""
    family, path = game.format, NUMBER_PATHS[game.format]
    one_value = f"SELECT count({family}_value(doc, '{path}')) FROM lookup"
    every_value = f"SELECT count(value) FROM lookup, {family}_value(lookup.doc, '*/*')"
    yield f"{family}_value as a table", every_value, one_value
    for name in (f"{family}_int", f"{family}_real", f"{family}_bool"):
        yield name, f"SELECT count({name}(doc, '{path}')) FROM lookup", one_value
    yield (
        f"{family}_errors",
        f"SELECT count(*) FROM data LEFT JOIN {family}_errors(data.doc)",
        "SELECT sum(json_valid(doc)) FROM json",
    )
    yield (
        f"{family}_json",
        f"SELECT count({family}_json(doc)) FROM data",
        "SELECT count(json(doc)) FROM json",
    )
    if family == "sdl":
        yield "sdl_choose", f"SELECT count(sdl_choose(doc, '{path}', 'wet')) FROM lookup", one_value


def compare_on_documents(sql: str, baseline_sql: str, work: Workload) -> Result:
    with closing(work.connect(work.documents)) as connection:
        for query in (sql, baseline_sql):
            if not all(connection.execute(query).fetchone()):
                raise BenchError(f"a count is zero in: {query}")
        timer = partial(time_query, connection)
        return compare(partial(timer, sql), partial(timer, baseline_sql), work.runs)


def quoted_source(work: Workload) -> str:
    return "'{}'".format(str(work.loose).replace("'", "''"))


def reading_files(work: Workload) -> Result:
    """Both run in the shell, since only it has `fsdir`."""
    load = f".load '{work.build / 'librtsql'}'"
    ours, baseline = (
        (
            *("sqlite3", "-bail", "-init", os.devnull, ":memory:", load),
            f"SELECT total(length(data)) FROM {table}({quoted_source(work)})",
        )
        for table in ("game_files", "fsdir")
    )
    if not float(run(*ours)) or not float(run(*baseline)):
        raise BenchError("no bytes were read")
    return compare(partial(time_command, *ours), partial(time_command, *baseline), work.runs)


def assembling(work: Workload) -> Result:
    """The source comes from a column, for which SQLite itself keeps nothing between rows."""

    def query(count: int) -> str:
        return f"""SELECT sum(length(sdl_assemble(source, file)))
                   FROM (SELECT {quoted_source(work)} || substr(file, 1, 0) AS source, file
                         FROM data WHERE file LIKE '{work.game.value_files}' LIMIT {count})"""

    return compare_on_documents(query(ASSEMBLED_FILES), query(1), work)
