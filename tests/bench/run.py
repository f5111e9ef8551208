"""Times rtsql against its baselines and prints a Markdown table. See docs/performance.md."""

import argparse
import sqlite3
import sys
import tempfile
from pathlib import Path

# Run as a script, this finds its own package and `support` as pytest would.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bench.games import GAMES, Game
from bench.measure import BenchError, Result
from bench.rows import Row, rows_of
from bench.workload import Workload

LINE = "| {:<42} | {:>11} | {:>11} | {:>7} | {:>7} | {:>7} | {:<7} |"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--corpus", type=Path, help="real game files, in place of invented ones")
    parser.add_argument(
        "--only", action="append", metavar="TEXT", help="rows with this in their title; may repeat"
    )
    parser.add_argument("--runs", type=int, default=5, help="how many timings to take the best of")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not any(chosen_rows(game, options) for game in GAMES):
        parser.error("--only matches no row")
    return options


def chosen_rows(game: Game, options: argparse.Namespace) -> list[Row]:
    only, corpus = options.only, options.corpus
    rows = (row._replace(title=f"{game.name}: {row.title}") for row in rows_of(game, corpus))
    return [row for row in rows if not only or any(text in row.title for text in only)]


def verdict(row: Row, result: Result) -> str:
    if not row.limits:
        return ""
    if result.score > row.limits.must:
        return "MISSED"
    return "aim" if result.score <= row.limits.aim else "must"


def format_amount(amount: float | None, unit: str) -> str:
    if amount is None:
        return ""
    return f"{amount:.0f} {unit}" if amount >= 100 else f"{amount:.3g} {unit}"


def format_row(row: Row, result: Result) -> str:
    is_ratio = result.baseline is not None
    suffix = "×" if is_ratio else f" {result.unit}"
    return LINE.format(
        row.title,
        format_amount(result.amount, result.unit),
        format_amount(result.baseline, result.unit),
        f"{result.score:.3g}×" if is_ratio else "",
        *([f"{limit:g}{suffix}" for limit in row.limits] if row.limits else ["", ""]),
        verdict(row, result),
    )


def print_row(row: Row, work: Workload) -> bool:
    """Whether the row ran, and meets any must that it has."""
    try:
        result = row.measure(work)
    except (BenchError, OSError, sqlite3.Error) as error:
        print(LINE.format(row.title, *[""] * 5, "FAILED"), flush=True)
        print(error, file=sys.stderr)
        return False
    print(format_row(row, result), flush=True)
    return verdict(row, result) != "MISSED"


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    print(f"Input: {options.corpus or 'generated'}. Best of {options.runs}.", end=" ")
    print(f"SQLite {sqlite3.sqlite_version}.\n")
    print(LINE.format("Row", "rtsql", "Baseline", "Ratio", "Must", "Aim", "Meets"))
    print(LINE.format("---", *["--:"] * 5, "---"), flush=True)
    met = []
    for game in GAMES:
        # Not the system's temporary folder: that may be in memory, where durability is free.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as scratch:
            work = Workload(game, build, options.corpus, Path(scratch), options.runs)
            met += [print_row(row, work) for row in chosen_rows(game, options)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
