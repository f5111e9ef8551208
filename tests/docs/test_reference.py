"""The manual's tables list what the product has: no more and no less."""

import re
import sqlite3

from support import ROOT, SAMPLES, run
from support.contents import names_of

# A code is the one kind of string in the C source that is wholly lower-case
# words and hyphens.
CODE = r"[a-z][a-z0-9]*(?:-[a-z0-9]+)+"
NOT_CODES = {"utf-8", "windows-1252", "no-firestorm", "exit-code", "drop-settings", "with-base"}
PAGES_OF_REASONS = ["explain.md", "total-annihilation.md", "tiberian-sun.md", "gem-rts.md"]


def page(name):
    return (ROOT / "docs" / name).read_text()


def first_cells(text):
    return re.findall(r"^\| (`.*?) \|", text, re.M)


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def codes_in(text):
    return re.findall(rf"^\| `({CODE})` \|", text, re.M)


def test_every_code_of_a_finding_or_a_ruling_is_listed():
    sources = [*ROOT.glob("ext/**/*.[ch]"), *ROOT.glob("import/**/*.[ch]")]
    in_source = {code for path in sources for code in re.findall(f'"({CODE})"', path.read_text())}
    dictionaries = "".join(path.read_text() for path in ROOT.glob("dictionaries/*/*.tsv"))
    in_source.update(re.findall(rf"\t(?:error|warning|note) ({CODE}) ", dictionaries))
    findings = codes_in(page("diagnostics.md"))
    reasons = [code for name in PAGES_OF_REASONS for code in codes_in(page(name))]
    assert len(set(findings)) == len(findings)
    assert {*findings, *reasons} == in_source - NOT_CODES


def test_every_view_is_listed_with_its_columns(load):
    database = load(SAMPLES / "ta")
    in_database = {
        view: sorted(database.column("SELECT name FROM pragma_table_info(?)", view))
        for view in names_of(database, "view")
    }
    sections = re.findall(r"^### `(\w+)`\n(.*?)(?=^#|\Z)", page("views.md"), re.M | re.S)
    listed = {view: quoted(" ".join(first_cells(text))) for view, text in sections}
    # The page describes `install` once, for all the views that have it.
    for view in listed.keys() - {
        "installs",
        "fields",
        "changes",
        "key_changes",
        "uncompared_files",
    }:
        listed[view].append("install")
    assert {view: sorted(columns) for view, columns in listed.items()} == in_database


def test_every_sql_function_is_listed(sql):
    names = "SELECT name FROM pragma_function_list UNION SELECT name FROM pragma_module_list"
    built_in = sqlite3.connect(":memory:").execute(names).fetchall()
    added = set(sql.column(names)) - {name for (name,) in built_in}
    listed = re.findall(r"`(?:FROM )?(\w+)\(", " ".join(first_cells(page("functions.md"))))
    assert set(listed) == added


def test_every_command_and_option_is_listed():
    commands = re.findall(r"^  rtsql (\w+)", run("--help").stdout, re.M)
    helps = "".join(run(command, "--help").stdout for command in commands)
    cells = " ".join(first_cells(page("commands.md")))
    assert commands
    assert re.findall(r"`rtsql (\w+)", cells) == commands
    assert set(re.findall(r"`(--[a-z-]+)", cells)) == set(re.findall(r"^  (--\S+)", helps, re.M))


def test_the_changelog_starts_with_this_version():
    newest = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]
    assert run("--version").stdout == f"rtsql {newest}\n"
