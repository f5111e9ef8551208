"""make install, uninstall, dist and deb, and what they put on a user's machine."""

import os
import re
import subprocess
import tarfile

import pytest

from support import BUILD, ROOT, SAMPLES, load_extension, run

VERSION = run("--version").stdout.split()[1]


def output(*command, **options):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    return subprocess.check_output([*map(str, command)], text=True, env=environment, **options)


def make(*arguments):
    output("make", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    stage = tmp_path_factory.mktemp("staged here")
    make("install", f"DESTDIR={stage}", "PREFIX=/opt/games")
    return stage / "opt/games"


def test_the_command_and_the_extension_give_one_version():
    assert load_extension().value("SELECT rtsql_version()") == VERSION
    assert f"## {VERSION}\n" in (ROOT / "CHANGELOG.md").read_text()


def test_uninstall_removes_every_file_that_install_made(tmp_path):
    make("install", f"DESTDIR={tmp_path}")
    assert (tmp_path / "usr/local/lib/librtsql.so").is_file()
    make("uninstall", f"DESTDIR={tmp_path}")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_the_manual_page_has_each_command_and_option(prefix):
    page = (prefix / "share/man/man1/rtsql.1").read_text().replace("\\-", "-")
    for command in re.findall(r"^  rtsql (\w+)", run("--help").stdout, re.M):
        (section,) = [part for part in page.split(".SS ") if part.startswith(f'"rtsql {command} ')]
        options = re.findall(r"^  (--[\w-]+)", run(command, "--help").stdout, re.M)
        assert re.findall(r"^\.B (--[\w-]+)", section, re.M) == options


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("ex", ["explain"]),
        ("diff --e", ["--exit-code", "--engine", "--encoding"]),
        ("check --format s", ["sarif"]),
        ("diff lawn.db sp", ["spring\\ \\$\\(1\\)"]),
        ("import lawn.db sp", []),
    ],
)
def test_completion(prefix, tmp_path, line, choices):
    run("import", tmp_path / "lawn.db", SAMPLES / "ta", "--as", "spring $(1)")
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _rtsql "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
    completion = prefix / "share/bash-completion/completions/rtsql"
    words = [prefix / "bin/rtsql", *line.split()]
    offered = output("bash", "-c", script, completion, *words, cwd=tmp_path)
    assert list(filter(None, offered.splitlines())) == choices


def test_the_tarball_builds_and_runs_outside_git(tmp_path):
    make("dist")
    with tarfile.open(BUILD / f"rtsql-{VERSION}.tar.gz") as tarball:
        tarball.extractall(tmp_path)
    assert "# Patch notes" in output(
        "make", "demo", "CFLAGS=-O0", cwd=tmp_path / f"rtsql-{VERSION}"
    )


def test_the_debian_package_declares_its_libraries_and_needs_no_checkout(tmp_path):
    make("deb")
    (package,) = BUILD.glob(f"rtsql_{VERSION}_*.deb")
    depends = output("dpkg-deb", "--field", package, "Depends")
    for library in ("libc6", "libsqlite3-0 (>= 3.40", "libzip", "libgcrypt20", "zlib1g"):
        assert library in depends
    output("dpkg-deb", "--extract", package, tmp_path)
    output(tmp_path / "usr/bin/rtsql", "report", SAMPLES / "ta", "-o", "page.html", cwd=tmp_path)
    assert "Hired Badger" in (tmp_path / "page.html").read_text()
