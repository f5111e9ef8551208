"""Whatever stops an import or an upgrade, the database is as it was before, or as it is after."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from formats.frozen import thaw

from support import COMMAND, SAMPLES, Database, run, ta, write_files
from support.contents import tables

KILLS = {"first": 34, "later": 33, "replace": 33, "upgrade": 50}
MEGABYTE = 1_000_000


@pytest.fixture(scope="module")
def bulky(tmp_path_factory):
    """More than SQLite's cache holds, so that the file is written to long before the commit."""
    files = {
        f"features/{n}.tdf": f"/*{'.' * (MEGABYTE // 4)}*/[F{n}]{{metal={n};}}" for n in range(20)
    }
    return write_files(tmp_path_factory.mktemp("bulky"), files | ta.units("OAK", "ELM"))


@pytest.fixture(params=KILLS)
def job(request, bulky, tmp_path):
    """An import, and the database as it is before and after an undisturbed run."""
    path = tmp_path / "lawn.db"
    job = SimpleNamespace(kind=request.param, path=path, journal=Path(f"{path}-journal"))
    job.arguments = ["import", path, bulky, "--as", "new", "--replace"]
    if job.kind == "upgrade":
        job.arguments = ["upgrade", thaw("format-1", path)]
    elif job.kind != "first":
        run("import", path, SAMPLES / "ta", "--as", "old")
    if job.kind == "replace":
        run("import", path, SAMPLES / "ta", SAMPLES / "ta-update", "--as", "new")
    job.before = contents(path)
    started = time.monotonic()
    run(*job.arguments)
    job.seconds, job.after, job.size = time.monotonic() - started, tables(path), path.stat().st_size
    reset(job)
    return job


def contents(path):
    return path.read_bytes() if path.exists() else b""


def reset(job):
    job.journal.unlink(missing_ok=True)
    job.path.unlink(missing_ok=True)
    if job.before:
        job.path.write_bytes(job.before)


def heed_signals():
    """A job in the background inherits the order to ignore these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [COMMAND, *arguments], stdout=pipe, stderr=pipe, text=True, preexec_fn=heed_signals
    )


def check_all_or_nothing(job):
    """Opens the database as a reader, which must undo an unfinished import."""
    listing = start("list", job.path)
    _, complaint = listing.communicate()
    if contents(job.path) == job.before:
        assert listing.returncode == (0 if job.before else 2), complaint
    else:
        assert listing.returncode == 0, complaint
        assert tables(job.path) == job.after


def test_a_kill_at_any_moment(job):
    dice = random.Random(job.kind)
    for _ in range(KILLS[job.kind]):
        reset(job)
        process = start(*job.arguments)
        time.sleep(dice.uniform(0, job.seconds))
        process.kill()
        process.communicate()
        check_all_or_nothing(job)


def stop_half_way(job):
    """Starts the import and freezes it with some of its pages in the file, but not committed."""
    for _ in range(50):
        reset(job)
        process = start(*job.arguments)
        while process.poll() is None and not (
            job.journal.exists() and job.path.stat().st_size > len(job.before)
        ):
            time.sleep(0.0002)
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.01)
        if job.journal.exists():
            return process
        process.kill()
        process.communicate()
    raise AssertionError("the import was never caught writing")


def test_a_kill_half_way_and_then_another_try(job):
    process = stop_half_way(job)
    process.kill()
    process.communicate()
    check_all_or_nothing(job)
    run(*job.arguments)
    assert tables(job.path) == job.after


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_journal_to_lock_out_readers(number, job):
    reset(job)
    process = start(*job.arguments)
    while process.poll() is None and not job.journal.exists():
        time.sleep(0.0002)
    process.send_signal(number)
    _, complaint = process.communicate()
    assert not job.journal.exists()
    # It may have come too late to undo anything.
    if contents(job.path) == job.before:
        assert (process.returncode, "interrupted" in complaint) == (-number, True)
        assert job.path.exists() == bool(job.before)
    else:
        assert tables(job.path) == job.after


def test_a_full_disk_is_reported_and_changes_nothing(job):
    dice = random.Random(job.kind)
    room = range(len(job.before), job.size)
    for size in (room[0], room[-1], *dice.sample(room, 4)):

        def limit(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        complaint = run(*job.arguments, status=2, preexec_fn=limit).stderr
        assert "File too large" in complaint or "disk full" in complaint
        assert list(job.path.parent.iterdir()) == ([job.path] if job.before else [])
        assert contents(job.path) == job.before


@pytest.mark.parametrize("job", ["first"], indirect=True)
def test_an_import_into_a_file_that_was_deleted_meanwhile_fails(job):
    process = stop_half_way(job)
    job.path.unlink()
    process.send_signal(signal.SIGCONT)
    _, complaint = process.communicate()
    assert (process.returncode, "deleted or moved" in complaint) == (2, True)


@pytest.mark.parametrize("attempt", range(3))
def test_imports_at_once_take_turns(attempt, tmp_path):
    path, games = tmp_path / "shared.db", ["ta", "ts", "gem"]
    for process in [start("import", path, SAMPLES / game) for game in games * 2]:
        _, complaint = process.communicate()
        assert process.returncode == 0, complaint
    order = Database(path).column("SELECT install FROM installs")
    assert sorted(order) == sorted(games)
    for game in order:
        run("import", tmp_path / "serial.db", SAMPLES / game)
    assert tables(path) == tables(tmp_path / "serial.db")


def test_the_space_of_a_removed_install_is_used_again(bulky, tmp_path):
    path = tmp_path / "lawn.db"
    run("import", path, bulky, "--as", "first")
    size = path.stat().st_size
    run("remove", path, "first")
    run("import", path, bulky, "--as", "second")
    assert path.stat().st_size == size


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_another_programs_unfinished_work_is_left_alone(mode, tmp_path):
    live, crashed = tmp_path / "live", tmp_path / "crashed"
    live.mkdir()
    with closing(sqlite3.connect(live / "recipes.db", isolation_level=None)) as connection:
        connection.executescript(
            f"""PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1; CREATE TABLE recipe (text);
                BEGIN; INSERT INTO recipe VALUES (zeroblob({MEGABYTE}))"""
        )
        shutil.copytree(live, crashed)
    before = {path: path.read_bytes() for path in crashed.iterdir()}
    assert len(before) > 1
    for command, *rest in (["import", SAMPLES / "ta"], ["list"], ["remove", "ta"]):
        done = run(command, crashed / "recipes.db", *rest, status=2)
        assert "not an rtsql database" in done.stderr
        assert {path: path.read_bytes() for path in crashed.iterdir()} == before


@pytest.mark.parametrize("locked", ["new database", "folder", "file"])
def test_a_lack_of_permission_is_called_that(locked, tmp_path):
    path = tmp_path / "lawn.db"
    if locked != "new database":
        run("import", path, SAMPLES / "ts")
    (path if locked == "file" else tmp_path).chmod(0o555)
    # Root writes anywhere, unless it gives that right up.
    plain_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*plain_user, COMMAND, "import", path, SAMPLES / "ta"]
    done = subprocess.run(command, capture_output=True, text=True)
    tmp_path.chmod(0o700)
    assert done.returncode == 2 and "permission" in done.stderr.lower(), done.stderr
