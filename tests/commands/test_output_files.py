"""-o: a file is written whole or not at all, and never over what rtsql or a game reads."""

import json
import os
import resource
import shutil
import signal
import stat
import subprocess
import threading
import time

import pytest

from support import COMMAND, SAMPLES, hpi, run, write_files

ENDLESS = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c"
ONE = ["SELECT 1 AS n", "--format", "csv"]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def mod(sample, tmp_path):
    more = {"ai/default.txt": "plan easy", "objects3d/modig.3do": b"\1\0", "lawn.cfg": "wet=1"}
    return write_files(shutil.copytree(sample, tmp_path / "mod"), more)


@pytest.fixture(params=["list", "query", "diff", "check", "report"])
def command(request, db, sample, patch):
    """A command that has something to print, and its exit status."""
    run("import", db, sample, patch, "--as", "summer")
    more = {"query": ["SELECT * FROM units"], "diff": ["spring", "summer"]}
    return [request.param, db, *more.get(request.param, [])], int(request.param == "check")


@pytest.fixture
def refused(tmp_path):
    def refused(*arguments):
        before = snapshot(tmp_path)
        done = run(*arguments, status=2, cwd=tmp_path)
        assert snapshot(tmp_path) == before
        return done.stderr.splitlines()[-1]

    return refused


# ---- Whole or not at all ----


def test_a_file_gets_what_standard_output_would(command, tmp_path):
    words, status = command
    printed = run(*words, "-o", "-", status=status, cwd=tmp_path).stdout
    assert printed
    assert not (tmp_path / "-").exists()
    for _ in range(2):
        assert run(*words, "-o", "result", status=status, cwd=tmp_path).stdout == ""
        assert (tmp_path / "result").read_text() == printed


def test_a_failed_write_leaves_the_old_file_and_gives_its_cause(command, tmp_path):
    out = write_files(tmp_path / "out", {"old.txt": "old"})

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    for name in ("old.txt", "new.txt"):
        done = run(*command[0], "-o", name, status=2, cwd=out, preexec_fn=limit)
        assert done.stderr.endswith(f"rtsql: cannot write {name}: File too large\n")
    assert snapshot(out) == {out / "old.txt": b"old"}


def test_a_later_statement_that_fails_leaves_the_old_file(db, refused, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    assert "girth" in refused("query", db, "SELECT 1; SELECT girth", "-o", "out.csv")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_the_old_file_and_no_other(number, db, tmp_path):
    out = write_files(tmp_path / "out", {"n.csv": "old"})
    with subprocess.Popen(
        [COMMAND, "query", db, ENDLESS, "-o", out / "n.csv"],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while len(os.listdir(out)) == 1 and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(number)
    assert process.returncode in (-number, 128 + number)
    assert snapshot(out) == {out / "n.csv": b"old"}


def test_an_empty_diff_replaces_an_earlier_one(db, tmp_path):
    (tmp_path / "notes.md").write_text("old")
    run("diff", db, "spring", "spring", "-o", tmp_path / "notes.md")
    assert (tmp_path / "notes.md").read_bytes() == b""


def test_a_file_keeps_its_permissions_and_a_new_one_follows_the_umask(db, tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.touch()
    old.chmod(0o604)
    for path in (old, new):
        run("list", db, "-o", path, umask=0o027)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (old, new)] == [0o604, 0o640]


def test_a_link_is_followed_even_to_a_file_that_is_not_there_yet(db, tmp_path):
    (tmp_path / "site").mkdir()
    link = tmp_path / "latest.txt"
    link.symlink_to("site/1.txt")
    for number in (1, 2):
        run("query", db, f"SELECT {number} AS n", "-o", link)
        assert link.is_symlink()
        assert (tmp_path / "site/1.txt").read_text() == f"n\n-\n{number}\n"


def test_a_pipe_is_written_and_not_replaced(db, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    run("query", db, *ONE, "-o", pipe)
    reader.join(10)
    assert received == [b"n\n1\n"]
    assert pipe.is_fifo()


def test_devices_and_inherited_files_are_written_in_place(db, tmp_path):
    assert run("query", db, *ONE, "-o", "/dev/null").stdout == ""
    assert run("query", db, *ONE, "-o", "/dev/stdout").stdout == "n\n1\n"
    log = write_files(tmp_path, {"log": "earlier\n"}) / "log"
    with log.open("a") as appended:
        subprocess.run(
            [COMMAND, "query", db, *ONE, "-o", "/dev/stdout"], stdout=appended, check=True
        )
    assert log.read_text() == "earlier\nn\n1\n"


def test_an_endless_query_stops_at_a_full_device(db):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [COMMAND, "query", db, ENDLESS], stdout=full, stderr=subprocess.PIPE, timeout=60
        )
    assert done.stderr == b"rtsql: cannot write the output: No space left on device\n"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (".", "Is a directory"),
        ("absent/a.txt", "No such file or directory"),
        ("lawn.db/a.txt", "Not a directory"),
        ("loop", "Too many levels of symbolic links"),
    ],
)
def test_a_path_that_cannot_be_written_gives_its_cause(path, cause, db, refused, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert refused("list", db, "-o", path) == f"rtsql: cannot write {path}: {cause}"


# ---- Formats ----


def test_a_csv_file_starts_with_the_mark_that_excel_needs(db, tmp_path):
    sql = "SELECT 'Ёжик' AS name; SELECT 'Mäher' AS name"
    text = "name\nЁжик\nname\nMäher\n".encode()
    run("query", db, sql, "-o", tmp_path / "names.csv")
    assert (tmp_path / "names.csv").read_bytes() == b"\xef\xbb\xbf" + text
    assert run("query", db, sql, "--format", "csv", "-o", "-", text=False).stdout == text


@pytest.mark.parametrize(
    ("words", "start"),
    [
        (["n.JSON"], '[\n{"n":1}'),
        (["n.md"], "| n |"),
        (["n.txt"], "n\n-\n"),
        (["n.json", "--format", "markdown"], "| n |"),
    ],
)
def test_the_extension_chooses_the_format_unless_one_is_given(words, start, db, tmp_path):
    run("query", db, "SELECT 1 AS n", "-o", *words, cwd=tmp_path)
    assert (tmp_path / words[0]).read_text().startswith(start)


@pytest.mark.parametrize("name", ["faults.sarif", "faults.sarif.json"])
def test_sarif_has_two_extensions(name, db, tmp_path):
    run("check", db, "-o", tmp_path / name, status=1)
    assert json.loads((tmp_path / name).read_text())["version"] == "2.1.0"


# ---- What is never replaced ----


@pytest.mark.parametrize("name", ["lawn.db", "new.sqlite", "lawn.db-journal", "lawn.db-wal"])
def test_a_database_is_not_replaced(name, command, refused):
    assert "database" in refused(*command[0], "-o", name)


@pytest.mark.parametrize("spelling", ["./mod/../ours.txt", "soft.txt", "hard.txt"])
@pytest.mark.parametrize(
    "words",
    [
        ["check", "mod", "--rules", "ours.txt"],
        ["check", "lawn.db", "--rules", "ours.txt"],
        ["check", "mod", "--base", "ours.txt"],
        ["check", "ours.txt", "--base", "mod"],
        ["check", "mod", "--since", "ours.txt", "--base", "mod"],
        ["diff", "mod", "ours.txt", "--base", "mod"],
        ["diff", "mod", "mod", "--mod", "ours.txt"],
    ],
    ids=" ".join,
)
def test_an_input_is_not_replaced_under_any_name(words, spelling, db, mod, refused, tmp_path):
    ours = write_files(tmp_path, {"ours.txt": "SELECT 1"}) / "ours.txt"
    (tmp_path / "soft.txt").symlink_to(ours)
    os.link(ours, tmp_path / "hard.txt")
    assert "is read by this command" in refused(*words, "-o", spelling)


def test_a_scenario_is_not_replaced(refused, tmp_path):
    scenario = write_files(tmp_path, {"rain.ini": "[General]\nA=1\n"}) / "rain.ini"
    os.link(scenario, tmp_path / "hard.txt")
    words = ["list", SAMPLES / "ts", "--scenario", scenario, "-o", "hard.txt"]
    assert "is read by this command" in refused(*words)


@pytest.mark.parametrize("operand", ["mod", "lawn.db"])
@pytest.mark.parametrize(
    "name",
    [
        "mod/units/modig.fbi",
        "mod/units/new.FBI",
        "mod/more.ufo",
        "mod/new.hpi",
        "mod/objects3d/modig.3do",
        "mod/game.exe",
        "mod/ai/default.txt",
        "mod/ai/new.txt",
        "link.html",
    ],
)
def test_a_game_file_is_neither_replaced_nor_added(operand, name, db, mod, refused, tmp_path):
    write_files(mod, {"more.ufo": hpi.archive({"a.txt": b"a"}), "game.exe": b"MZ\0"})
    (tmp_path / "link.html").symlink_to(mod / "units/modig.fbi")
    assert "game" in refused("report", operand, "-o", name)


@pytest.mark.parametrize("operand", ["gem", "lawn.db"])
@pytest.mark.parametrize("name", ["stuff/gun/sling_40", "stuff/gun/new", "report.html"])
def test_gem_reads_files_of_any_name_under_set(operand, name, db, refused, tmp_path):
    shutil.copytree(SAMPLES / "gem", tmp_path / "gem")
    assert "game" in refused("report", operand, "-o", f"gem/resource/set/{name}")


def test_a_file_of_an_unknown_kind_in_a_source_is_not_replaced(mod, refused):
    assert "inside a source" in refused("report", "mod", "-o", "mod/lawn.cfg")


def test_a_hard_link_to_a_game_file_leaves_that_file_alone(mod, tmp_path):
    os.link(mod / "units/modig.fbi", tmp_path / "hard.html")
    before = snapshot(mod)
    run("report", mod, "-o", tmp_path / "hard.html")
    assert snapshot(mod) == before


@pytest.mark.parametrize("game", ["ta", "ts", "gem", "gem/resource"])
@pytest.mark.parametrize("name", ["report.html", "docs/report.html", "units.txt", "listing"])
def test_an_output_may_be_written_twice_in_a_mods_folder(game, name, tmp_path):
    folder = shutil.copytree(SAMPLES / game, tmp_path / game)
    (folder / "docs").mkdir()
    run("report", ".", "-o", name, cwd=folder)
    first = (folder / name).read_bytes()
    run("report", ".", "-o", name, cwd=folder)
    assert (folder / name).read_bytes() == first


@pytest.mark.parametrize("folder", ["ai", "set", "map"])
def test_a_folder_that_only_has_a_games_name_takes_output(folder, db, tmp_path):
    path = tmp_path / "work" / folder / "installs.txt"
    path.parent.mkdir(parents=True)
    run("list", db, "-o", path)
    assert "spring" in path.read_text()
