"""What each row of the table measures, and against what."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.command_rows import COMMANDS, against_import, cat, command_in_crowd, upgrading
from bench.diff_rows import PAIR_QUERIES, pair_in_crowd, release_diff
from bench.function_rows import assembling, compare_on_documents, function_queries, reading_files
from bench.games import Game, Limits
from bench.input_rows import mod_over_base, mostly_art, shape_growth, shapes_of
from bench.measure import BenchError, Result, compare, peak_mib, run, time_command, time_query
from bench.workload import CROWD_SIZE, Workload, count_keys, csv_import_command

TENFOLD_LIMITS = Limits(12, 10)

TREE_LIMITS = Limits(1, 0.5)

# The trees of the corpus with 1 MB of text, besides the one that is each game's large install.
OTHER_TREES = {
    "ta": ("retail", "packed", "redux-base", "redux-1.0.0", "xta-2011"),
    "ts": ("tsclient-6.00", "dta-1.194i", "yr-bf-phobos"),
    "gem": ("as2-gamelogic-v1", "as2-gamelogic-v2", "as2-reloaded", "goh-codex"),
}


class Row(NamedTuple):
    title: str
    limits: Limits | None  # None where there is no target
    measure: Callable[[Workload], Result]


def rows_of(game: Game, corpus: Path | None) -> Iterator[Row]:
    yield from rows_with_targets(game)
    if corpus:
        for tree in OTHER_TREES[game.name]:
            measure = partial(other_import, corpus / game.name / tree)
            yield Row(f"import tree {tree}", TREE_LIMITS, measure)
    yield from rows_without_targets(game)


def rows_with_targets(game: Game) -> Iterator[Row]:
    yield Row("import loose", game.import_limits, lambda work: whole_import(work, work.loose))
    if game.pack:
        yield Row("import packed", TREE_LIMITS, lambda work: whole_import(work, work.packed))
    yield Row("upgrade", Limits(1.2, 0.7), upgrading)
    if game.releases:
        yield Row("second release, time", Limits(0.5, 0.25), second_import_time)
        yield Row("second release, bytes", Limits(0.05, 0.02), second_import_bytes)
        yield Row("diff of two releases", Limits(0.1, 0.04), release_diff)
    yield Row(f"parse {game.format}", game.parse_limits, parsing)
    yield Row(f"{game.format}_tree", Limits(0.5, 0.35), tree_walk)
    yield Row(f"{game.format}_value, ten calls", Limits(2, 1.3), ten_values)
    if game.format == "sdl":
        yield Row("sdl_assemble, 100 files", Limits(3, 1.5), assembling)
    for name, sql in game.queries.items():
        title = f"query among {CROWD_SIZE}, {name}"
        yield Row(title, Limits(1.5, 1.1), partial(query_in_crowd, sql))
    for name, sql in PAIR_QUERIES.items():
        yield Row(f"pair among {CROWD_SIZE}, {name}", Limits(1.5, 1.1), partial(pair_in_crowd, sql))
    yield Row("tenfold input, time", TENFOLD_LIMITS, tenfold_time)
    yield Row("tenfold input, memory", Limits(256, 128), tenfold_memory)
    for shape in shapes_of(game):
        title = f"shape, {shape.count:,} {shape.name.removeprefix(f'{game.name} ')}"
        yield Row(title, TENFOLD_LIMITS, partial(shape_growth, shape))


def rows_without_targets(game: Game) -> Iterator[Row]:
    yield Row("one-file mod, alone", None, lambda work: other_import(work.one_file_mod, work))
    yield Row("one-file mod, over its base", None, mod_over_base)
    yield Row("500 MB of art", None, mostly_art)
    for title, sql, baseline_sql in function_queries(game):
        yield Row(title, None, partial(compare_on_documents, sql, baseline_sql))
    yield Row("game_files", None, reading_files)
    yield Row("command, cat", None, cat)
    for name, command in COMMANDS.items():
        yield Row(f"command, {name}", None, partial(against_import, command))
        yield Row(f"command among {CROWD_SIZE}, {name}", None, partial(command_in_crowd, command))


def time_csv_import(work: Workload) -> float:
    database = work.new_database("baseline")
    seconds = time_command(*csv_import_command(database, work.keys_csv))
    if count_keys(database) != count_keys(work.database):
        raise BenchError("the baseline did not store the same number of keys")
    return seconds


def whole_import(work: Workload, source: Path) -> Result:
    return compare(lambda: work.time_import(source), lambda: time_csv_import(work), work.runs)


def other_import(source: Path, work: Workload) -> Result:
    return whole_import(work.on(source), source)


def second_import_time(work: Workload) -> Result:
    old, new = work.releases

    def time_second() -> float:
        return time_command(*work.import_command(work.imported("pair", old), "new", new))

    return compare(time_second, lambda: work.time_import(old), work.runs)


def second_import_bytes(work: Workload) -> Result:
    old, new = work.releases
    database = work.imported("pair", old)
    first = database.stat().st_size
    run(*work.import_command(database, "new", new))
    return Result((database.stat().st_size - first) / 1024, first / 1024, "KiB")


def parsing(work: Workload) -> Result:
    def time_parser(parser: str, table: str) -> float:
        program = work.build / "bench" / "parse"
        return float(run(program, parser, work.documents, f"SELECT doc FROM {table}"))

    ours = partial(time_parser, work.game.format, "data")
    return compare(ours, partial(time_parser, *work.game.parse_baseline), work.runs)


def tree_walk(work: Workload) -> Result:
    tree = f"{work.game.format}_tree"
    return compare_on_documents(
        f"SELECT count(name), count(value), count(path) FROM data, {tree}(data.doc)",
        "SELECT count(key), count(atom), count(fullkey) FROM json, json_tree(json.doc)",
        work,
    )


def ten_values(work: Workload) -> Result:
    calls = [f"count({work.game.format}_value(doc, '{path}'))" for path in work.game.value_paths]
    return compare_on_documents(
        f"SELECT {', '.join(calls)} FROM lookup", f"SELECT {calls[0]} FROM lookup", work
    )


def query_in_crowd(sql: str, work: Workload) -> Result:
    with closing(work.connect(work.crowd)) as crowd, closing(work.connect(work.alone)) as alone:
        answer = alone.execute(sql).fetchall()
        if not answer or answer != crowd.execute(sql).fetchall():
            raise BenchError("the answer is empty, or other installs change it")
        return compare(partial(time_query, crowd, sql), partial(time_query, alone, sql), work.runs)


def tenfold_time(work: Workload) -> Result:
    timer = work.time_import
    return compare(partial(timer, work.tenfold), partial(timer, work.invented), work.runs)


def tenfold_memory(work: Workload) -> Result:
    command = work.import_command(work.new_database("timed"), "timed", work.tenfold)
    return Result(peak_mib(*command), None, "MiB")
