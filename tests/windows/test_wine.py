"""The Windows zip, unpacked and run under Wine, against the build for this system."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from formats.frozen import thaw
from formats.installs import INSTALLS

from support import ROOT, SAMPLES, Database, hpi, run, write_files
from support.contents import views

AWKWARD = "Spiele für Ёжик 1"
CORPUS = os.environ.get("RTSQL_CORPUS")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / AWKWARD
    zipfile.ZipFile(os.environ["RTSQL_WINDOWS_ZIP"]).extractall(folder)
    (top,) = folder.iterdir()
    return top


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    environment = {
        **os.environ,
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(tmp_path_factory.mktemp("wine")),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
    }
    # Wine's own background programs would hold a test's pipes open, so they start here.
    quietly = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
    subprocess.run(["wine", "wineboot", "--init"], check=True, timeout=600, **quietly)

    def wine(*arguments, status=0, **options):
        command = ["wine", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, env=environment, timeout=300, **options)
        assert done.returncode == status, done.stderr
        return done.stderr if status == 2 else done.stdout

    wine.environment = environment
    yield wine
    subprocess.run(["wineserver", "--kill"], **quietly)
    shutil.rmtree(environment["WINEPREFIX"], ignore_errors=True)


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def compare(wine, unpacked, tmp_path):
    def compare(source):
        theirs, ours = tmp_path / f"{AWKWARD}.db", tmp_path / "native.db"
        wine(unpacked / "rtsql.exe", "import", on_drive(theirs), on_drive(source))
        run("import", ours, source)
        assert Database(ours).value("SELECT count(*) FROM units") > 0
        assert views(Database(theirs), source.name) == views(Database(ours), source.name)
        theirs.unlink()
        ours.unlink()

    return compare


@pytest.mark.parametrize("game", ["ta", "ts", "gem"])
def test_a_sample_gives_the_same_rows_from_a_path_with_any_letters(compare, tmp_path, game):
    compare(shutil.copytree(SAMPLES / game, tmp_path / AWKWARD))


def test_an_archive_in_a_zip_gives_the_same_rows(compare, tmp_path):
    sample = SAMPLES / "ta"
    files = {str(path.relative_to(sample)): path.read_bytes() for path in sample.rglob("*.*")}
    files["units/odd.fbi"] = b"[UNITINFO]{UnitName=ODD; Name=M\xe4her \x81;}"
    with zipfile.ZipFile(tmp_path / "mod.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("lawn.hpi", hpi.archive(files))
    compare(tmp_path / "mod.zip")


@pytest.mark.skipif(not CORPUS, reason="needs real game files: make test-windows CORPUS=...")
def test_real_archives_give_the_same_rows(compare):
    sources = [*Path(CORPUS, "ta", "packed").iterdir(), Path(CORPUS, "ts", "ts-2.03-de")]
    assert len(sources) > 1
    for source in sources:
        compare(source)


def test_output_is_utf8_with_the_same_bytes(wine, unpacked):
    for arguments in (
        ["query", "ta", f"SELECT '{AWKWARD}' AS name, count(*), max(dps) FROM units"],
        ["diff", "ta", "ta-update", "--base", "ta", "--format", "markdown"],
        ["cat", "units/modig.fbi", "ta"],
    ):
        expected = run(*arguments, cwd=SAMPLES, text=False).stdout
        assert expected
        assert wine(unpacked / "rtsql.exe", *arguments, cwd=SAMPLES) == expected


def test_the_report_is_the_same(wine, unpacked, tmp_path):
    wine(unpacked / "rtsql.exe", "report", SAMPLES / "ts", "-o", f"{AWKWARD}.html", cwd=tmp_path)
    run("report", SAMPLES / "ts", "-o", tmp_path / "native.html")
    assert (tmp_path / f"{AWKWARD}.html").read_bytes() == (tmp_path / "native.html").read_bytes()


def test_an_output_file_is_replaced_whole_or_not_at_all(wine, unpacked, tmp_path):
    query = [unpacked / "rtsql.exe", "query", SAMPLES / "ta"]
    path = tmp_path / f"{AWKWARD}.csv"
    for name in ("Mäher", "Ёжик"):
        wine(*query, f"SELECT '{name}' AS name", "-o", on_drive(path))
    wine(*query, "SELECT 1; SELECT girth", "-o", on_drive(path), status=2)
    assert wine(*query, "SELECT 1", "-o", "NUL", cwd=tmp_path) == b""
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == "\ufeffname\nЁжик\n".encode()


def interrupt(wine, command, folder):
    """Sends Ctrl-C once the command has made a second file in its working folder."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=folder,
        env=wine.environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while len(os.listdir(folder)) == 1:
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        try:
            process.wait(20)
        finally:
            process.kill()
    # Wine's server closes a program's files a moment after it has ended.
    deadline = time.monotonic() + 10
    while len(os.listdir(folder)) > 1 and time.monotonic() < deadline:
        time.sleep(0.01)


def test_ctrl_c_leaves_the_old_output_file_and_no_other(wine, unpacked, tmp_path):
    endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c"
    (tmp_path / "n.csv").write_text("old")
    command = [unpacked / "rtsql.exe", "query", SAMPLES / "ta", endless, "-o", "n.csv"]
    interrupt(wine, command, tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"n.csv": "old"}


def test_ctrl_c_undoes_an_import_and_leaves_no_journal(wine, unpacked, tmp_path):
    rocks = {
        f"features/{file}.tdf": "".join(f"[R{file}_{n}]{{metal={n};}}" for n in range(10_000))
        for file in range(40)
    }
    source = write_files(tmp_path / "quarry", rocks)
    path = tmp_path / "shelf" / "lawn.db"
    path.parent.mkdir()
    run("import", path, SAMPLES / "ta")
    before = path.read_bytes()
    command = [unpacked / "rtsql.exe", "import", path.name, SAMPLES / "ta", source]
    interrupt(wine, command, path.parent)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_a_released_database_upgrades_to_the_same_rows(wine, unpacked, tmp_path):
    theirs, ours = (thaw("format-1", tmp_path / name) for name in ("theirs.db", "ours.db"))
    wine(unpacked / "rtsql.exe", "upgrade", on_drive(theirs))
    run("upgrade", ours)
    for name in INSTALLS:
        assert views(Database(theirs), name) == views(Database(ours), name)


@pytest.mark.parametrize("name", ["OURS.TXT", "hard.txt", r"MOD\Units\modig.fbi", "mod/new.ufo."])
def test_an_output_replaces_no_input_or_game_file(name, wine, unpacked, tmp_path):
    shutil.copytree(SAMPLES / "ta", tmp_path / "mod")
    (tmp_path / "ours.txt").write_text("SELECT 1")
    os.link(tmp_path / "ours.txt", tmp_path / "hard.txt")
    arguments = ["check", "mod", "--rules", "ours.txt", "-o", name]
    said = wine(unpacked / "rtsql.exe", *arguments, cwd=tmp_path, status=2)
    assert re.search(b"is read by this command|name of a game's file", said)


def test_a_query_creates_no_file(wine, unpacked, tmp_path):
    for sql in ("ATTACH 'new.db' AS new", "VACUUM INTO 'new.db'"):
        wine(unpacked / "rtsql.exe", "query", SAMPLES / "ta", sql, cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []


def test_sarif_has_forward_slashes(wine, unpacked):
    arguments = ["check", on_drive(SAMPLES / "ta"), "--format", "sarif"]
    log = json.loads(wine(unpacked / "rtsql.exe", *arguments, cwd=SAMPLES, status=1))
    (location,) = log["runs"][0]["results"][0]["locations"]
    assert location["physicalLocation"]["artifactLocation"]["uri"] == "ta/gamedata/sidedata.tdf"


@pytest.mark.parametrize(
    ("line", "path"),
    [
        (r'import a.db "My Mod\" --as x', "My Mod"),
        (r'check "My Mod\"', "My Mod"),
        (r'diff "C:\Old Mod\" "C:\New Mod\"', r"C:\Old Mod"),
    ],
)
def test_a_path_that_swallowed_its_quote_is_explained(line, path, wine, unpacked, tmp_path):
    shutil.copytree(SAMPLES / "ta", tmp_path / "My Mod")
    shutil.copy(unpacked / "rtsql.exe", tmp_path)
    (tmp_path / "typed.bat").write_text(f"@rtsql.exe {line}\r\n")
    said = wine("cmd", "/c", "typed.bat", cwd=tmp_path, status=2).decode()
    assert f'leave out that backslash, as in "{path}"' in said


def test_quotes_in_sql_are_no_mistake(wine, unpacked):
    sql = r"""SELECT 'a\b" c' AS "x" """
    printed = wine(unpacked / "rtsql.exe", "query", SAMPLES / "ta", sql, "--format", "json")
    assert json.loads(printed) == [{"x": r'a\b" c'}]


def test_a_failed_import_leaves_no_database(wine, unpacked, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "mole.gaf").write_bytes(b"art")
    arguments = ["import", f"{AWKWARD}.db", "art", "--game", "ta"]
    wine(unpacked / "rtsql.exe", *arguments, cwd=tmp_path, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["art"]


def test_the_dll_loads_in_the_sqlite3_shell(wine, unpacked, tmp_path):
    shell = subprocess.check_output([ROOT / "scripts/tools.sh", "sqlite3.exe"], text=True).strip()
    source = shutil.copytree(SAMPLES / "ta", tmp_path / AWKWARD)
    script = (
        ".load ./rtsql\n"
        "SELECT file, max(tdf_int(data, 'UNITINFO/MaxDamage')), count(*)"
        f" FROM game_files('{on_drive(source)}', 'units/mo*.fbi');\n"
    )
    moles = len(list(source.glob("units/mo*.fbi")))
    output = wine(shell, "-bail", "-list", "-noheader", input=script.encode(), cwd=unpacked)
    assert output.decode().strip() == f"units/moqueen.fbi|3400|{moles}"


@pytest.mark.parametrize("name", ["rtsql.exe", "rtsql.dll"])
def test_nothing_but_windows_itself_is_needed(unpacked, name):
    headers = subprocess.check_output(
        ["x86_64-w64-mingw32-objdump", "-p", unpacked / name], text=True
    )
    needed = set(re.findall(r"dll name: (\w+)", headers.lower()))
    assert "kernel32" in needed
    assert needed <= {"kernel32", "msvcrt", "advapi32", "shell32", "user32", "ws2_32"}
    exported = set(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.M))
    assert exported == (
        {"sqlite3_rtsql_init", "sqlite3_rtsqlnofs_init"} if name == "rtsql.dll" else set()
    )


def test_each_library_has_its_licence(unpacked):
    licences = {path.stem for path in (unpacked / "licences").iterdir() if path.stat().st_size}
    assert licences >= {"sqlite", "libzip", "zlib", "libgcrypt", "libiconv", "xxhash", "chart.js"}
