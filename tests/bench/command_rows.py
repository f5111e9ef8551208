"""The rows that time each command, from process start to exit."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.measure import BenchError, Result, compare, run, time_command
from bench.workload import LAST_PAIR, Workload

# Runs a command on a database that holds the last pair of installs, and returns its seconds.
Command = Callable[[Workload, Path], float]

OLD, NEW = LAST_PAIR


def time_list(work: Workload, database: Path) -> float:
    return time_command(work.program, "list", database)


def time_query(work: Workload, database: Path) -> float:
    sql = work.game.queries["unit ranking"].replace("'subject'", f"'{NEW}'")
    return time_command(work.program, "query", database, sql)


def time_diff(work: Workload, database: Path) -> float:
    return time_command(work.program, "diff", database, OLD, NEW)


def time_explain(work: Workload, database: Path) -> float:
    return time_command(work.program, "explain", database, work.unit, "--install", NEW)


def time_check(work: Workload, database: Path) -> float:
    """Status 1 only says that there are findings."""
    start = time.perf_counter()
    done = subprocess.run([work.program, "check", database, NEW], capture_output=True)
    if done.returncode not in (0, 1):
        raise BenchError(f"check exited with {done.returncode}: {done.stderr!r}")
    return time.perf_counter() - start


def time_report(work: Workload, database: Path) -> float:
    return time_command(work.program, "report", database, "-o", work.scratch / "report.html")


def copy_of(work: Workload, database: Path) -> Path:
    copy = shutil.copyfile(database, work.new_database("copy"))
    # Otherwise the command's own sync would pay for writing the copy.
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
    return copy


def time_remove(work: Workload, database: Path) -> float:
    return time_command(work.program, "remove", copy_of(work, database), NEW)


COMMANDS: dict[str, Command] = {
    "list": time_list,
    "query": time_query,
    "diff": time_diff,
    "explain": time_explain,
    "check": time_check,
    "report": time_report,
    "remove": time_remove,
}


def against_import(command: Command, work: Workload) -> Result:
    baseline = partial(work.time_import, work.subject)
    return compare(partial(command, work, work.last_pair), baseline, work.few_runs)


def command_in_crowd(command: Command, work: Workload) -> Result:
    timer = partial(command, work)
    runs = 1 if command is time_report else work.few_runs  # it reads every install
    return compare(partial(timer, work.crowd), partial(timer, work.last_pair), runs)


def cat(work: Workload) -> Result:
    job = partial(time_command, work.program, "cat", work.small_file[0], work.loose)
    return compare(job, partial(work.time_import, work.loose), work.few_runs)


def upgrading(work: Workload) -> Result:
    outdated = work.imported("outdated", work.loose)
    run("sqlite3", outdated, "UPDATE install SET rules_version = rules_version - 1")

    def time_upgrade() -> float:
        return time_command(work.program, "upgrade", copy_of(work, outdated))

    return compare(time_upgrade, partial(work.time_import, work.loose), work.runs)
