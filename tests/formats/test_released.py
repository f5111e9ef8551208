"""A database that a release wrote upgrades without its sources, to what a fresh import gives."""

import json
from types import SimpleNamespace

import pytest
from formats.frozen import HERE, STEMS, thaw, thaw_sources

from support import Database, run
from support.contents import known_in_format_1, layout, views

KEPT_BYTES = "SELECT install, file, origin, data FROM files WHERE data IS NOT NULL"


@pytest.fixture(scope="module", params=STEMS)
def release(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("release")
    old, upgraded = (thaw(request.param, scratch / name) for name in ("old.db", "upgraded.db"))
    run("upgrade", upgraded)
    imports = thaw_sources(request.param, scratch / "sources")
    for arguments in imports.values():
        run("import", scratch / "fresh.db", *arguments, cwd=scratch / "sources")
    return SimpleNamespace(
        old=Database(old),
        upgraded=Database(upgraded),
        fresh=Database(scratch / "fresh.db"),
        imports=imports,
        sources=scratch / "sources",
    )


def test_each_install_equals_a_fresh_import(release):
    for name in release.imports:
        expected = known_in_format_1(release.fresh, name)
        assert expected["keys"]
        assert known_in_format_1(release.upgraded, name) == expected, name


def test_names_order_dates_and_bytes_are_kept(release):
    installs = "SELECT install, position, game, sources, modes, imported_at FROM installs"
    assert release.upgraded.rows(installs) == release.old.rows(installs)
    assert set(release.old.rows(KEPT_BYTES)) <= set(release.upgraded.rows(KEPT_BYTES))
    assert release.upgraded.value("PRAGMA integrity_check") == "ok"
    assert release.upgraded.rows("PRAGMA foreign_key_check") == []


def test_it_has_the_schema_of_a_new_database_and_nothing_else(release):
    schema = "SELECT type, name FROM sqlite_master ORDER BY name"
    assert release.upgraded.rows(schema) == release.fresh.rows(schema)
    assert layout(release.upgraded, "table") == layout(release.fresh, "table")


def test_every_view_keeps_its_columns(release):
    today = layout(release.upgraded, "view")
    for view, columns in json.loads((HERE / "format-1.json").read_text()).items():
        assert today[view][: len(columns)] == columns


def test_the_same_sources_complete_it_with_no_replace(release, tmp_path):
    path = tmp_path / "completed.db"
    path.write_bytes(release.old.path.read_bytes())
    for name, arguments in release.imports.items():
        assert f"Completed {name}" in run("import", path, *arguments, cwd=release.sources).stdout
        assert views(Database(path), name) == views(release.fresh, name)
        assert "unchanged" in run("import", path, *arguments, cwd=release.sources).stdout
    dates = "SELECT install, imported_at FROM installs"
    assert Database(path).rows(dates) == release.old.rows(dates)


@pytest.mark.parametrize(
    ("name", "sql", "expected"),
    [
        ("ta-packed", "count(*) > 2 FROM files WHERE reason LIKE 'hidden%'", 1),
        ("ta-greek", "name FROM units WHERE unit = 'GNPEA'", "Μπιζέλι"),
        ("ta-detected", "count(*) FROM units WHERE file LIKE 'unitsG/%'", 12),
        ("ta-chosen", "file FROM units WHERE 1", "armoury/x.fbi"),
        ("tak-dated", "origin FROM files WHERE loaded", "b.hpi"),
        ("ts-packed", "cost FROM units WHERE unit = 'NIBBLER'", 55),
        ("ts-campaign", "cost FROM units WHERE unit = 'TROLLEY'", 10),
        ("yr-included", "cost FROM units WHERE unit = 'TROLLEY'", 11),
        ("gem-packed", "count(*) FROM files WHERE reason LIKE 'deleted%'", 2),
        ("gem-packed", "count(*) FROM files WHERE loaded AND file LIKE '%+'", 2),
        ("gem-included", "value FROM keys WHERE file LIKE '%fork.item'", "4"),
        ("torn-archive", "file FROM diagnostics WHERE code = 'unreadable-archive'", "torn.ufo"),
        ("torn-member", "message LIKE '%CRC%' FROM diagnostics WHERE severity = 'error'", 1),
        ("root-by-archive", "unit FROM units WHERE 1", "OAK"),
        ("no-wrapper", "file FROM units WHERE 1", "UnitPack/oak.fbi"),
        ("namesakes", "unit FROM units WHERE 1", "OAK"),
        ("art-only", "count(*) FROM diagnostics WHERE code = 'source-unused'", 0),
        ("unused", "count(*) FROM diagnostics WHERE code = 'source-unused'", 1),
        ("played", "count(*) FROM files WHERE instr(data, 'invented')", 2),
        ("yr-by-content", "hit_points FROM units WHERE 1", 10),
    ],
)
def test_each_install_shows_what_it_is_there_for(name, sql, expected, upgraded):
    database = next(d for d in upgraded if name in d.column("SELECT install FROM installs"))
    assert database.value(f"SELECT {sql} AND install = ?", name) == expected


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    paths = [thaw(stem, tmp_path_factory.mktemp("upgraded") / "old.db") for stem in STEMS]
    for path in paths:
        run("upgrade", path)
    return [Database(path) for path in paths]
