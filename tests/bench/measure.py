"""Times commands and queries, and compares a job with its baseline."""

import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# Does a job once and returns its seconds, leaving out whatever it had to set up.
Trial = Callable[[], float]

SHORTEST_SAMPLE_SECONDS = 0.02

# A child's peak memory starts from its parent's, so a small interpreter stands in between.
PRINT_PEAK_KIB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class BenchError(Exception):
    """A job failed, or did not do the work that it is timed for."""


@dataclass(frozen=True)
class Result:
    """Without a baseline, the amount itself is held to the limits."""

    amount: float
    baseline: float | None
    unit: str

    @property
    def score(self) -> float:
        return self.amount if self.baseline is None else self.amount / self.baseline


def run(*command: str | Path) -> str:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode != 0:
        raise BenchError(f"{command[0]} exited with {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def time_command(*command: str | Path) -> float:
    start = time.perf_counter()
    run(*command)
    return time.perf_counter() - start


def peak_mib(*command: str | Path) -> float:
    return int(run(sys.executable, "-S", "-c", PRINT_PEAK_KIB, *command)) / 1024


def time_query(connection: sqlite3.Connection, sql: str) -> float:
    """The mean of as many runs as it takes to be measurable."""
    runs, elapsed, start = 0, 0.0, time.perf_counter()
    while elapsed < SHORTEST_SAMPLE_SECONDS:
        connection.execute(sql).fetchall()
        runs += 1
        elapsed = time.perf_counter() - start
    return elapsed / runs


def compare(job: Trial, baseline: Trial, runs: int) -> Result:
    """The best time of each. They take turns, so that a busy spell falls on both."""
    job_times, baseline_times = zip(*((job(), baseline()) for _ in range(runs)), strict=True)
    return Result(min(job_times) * 1000, min(baseline_times) * 1000, "ms")
