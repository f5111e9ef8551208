"""An import's two threads give the same rows however they are scheduled.

`make test-threads` runs this under ThreadSanitizer.
"""

import os
import random
import resource

import pytest

from support import SAMPLES, gem, run, ta, ts, write_files
from support.contents import tables

# Enough that many buffers pass between the threads, and that each has to wait for the other.
NAMES = [f"N{number}" for number in range(400)]
NOTES = {f"note{number}": "x" * 200 + str(number) for number in range(10)}
MODS = {
    "ta": ta.units(*NAMES, **NOTES),
    "ts": ts.layer("INI/MPlayer.ini", *(ts.vehicle(name, **NOTES) for name in NAMES)),
    "gem": {k: v for name in NAMES for k, v in gem.gun(name, mass=name[1:], **NOTES).items()},
}


def on_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.mark.parametrize("game", MODS)
def test_every_run_gives_the_same_rows(game, tmp_path):
    results = []
    for seed, prepare in enumerate([None, on_one_core, None]):
        # The order in which files are created changes the order in which a folder lists them.
        files = random.Random(seed).sample(list(MODS[game].items()), len(MODS[game]))
        mod = write_files(tmp_path / str(seed) / "mod", dict(files))
        path = tmp_path / f"{seed}.db"
        run("import", path, SAMPLES / game, "--as", "old", preexec_fn=prepare)
        run("import", path, SAMPLES / game, mod, "--as", "old", "--replace", preexec_fn=prepare)
        results.append(tables(path))
    assert len(results[0]["entity"]) > len(NAMES)
    assert results[0] == results[1] == results[2]


def test_the_reader_stops_when_the_writer_fails(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    mod = write_files(tmp_path / "mod", ta.units(*NAMES[:100], note="x" * 100_000))
    done = run("import", tmp_path / "full.db", mod, status=2, preexec_fn=limit)
    assert "cannot write the database" in done.stderr


def test_the_writer_stops_when_the_reader_fails(tmp_path):
    mod = write_files(tmp_path / "mod", {"units/empty.fbi": ""})
    assert "nothing loads" in run("import", tmp_path / "none.db", mod, status=2).stderr
