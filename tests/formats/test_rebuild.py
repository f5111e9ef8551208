"""The stored bytes and options are all that an install needs, so a later format can be made."""

import pytest
from formats.installs import INSTALLS, import_install
from formats.rebuild import lasting_views, rebuild

from support import Database, run
from support.contents import tables, views


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("original")
    for name in INSTALLS:
        import_install(scratch / "all.db", name, scratch)
    return Database(scratch / "all.db")


@pytest.fixture(scope="module")
def rebuilt(original, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("rebuilt")
    for name in INSTALLS:
        rebuild(original, name, scratch / "all.db", scratch / name)
    return Database(scratch / "all.db")


@pytest.mark.parametrize("name", INSTALLS)
def test_a_rebuilt_install_has_the_same_views(name, original, rebuilt):
    expected = lasting_views(original, name)
    assert expected["keys"]
    assert lasting_views(rebuilt, name) == expected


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
    ],
)
def test_each_install_shows_what_it_is_there_for(name, sql, expected, original):
    assert original.value(f"SELECT {sql} AND install = ?", name) == expected


def test_removing_installs_leaves_as_much_as_never_importing_them(original, tmp_path):
    pruned, fresh = tmp_path / "pruned.db", tmp_path / "fresh.db"
    pruned.write_bytes(original.path.read_bytes())
    for number, name in enumerate(INSTALLS):
        if number % 2:
            import_install(fresh, name, tmp_path)
        else:
            run("remove", pruned, name)

    def sizes(path):
        return {table: len(rows) for table, rows in tables(path).items() if table != "key"}

    assert sizes(pruned) == sizes(fresh)
    pruned, fresh = Database(pruned), Database(fresh)
    for name in list(INSTALLS)[1::2]:
        assert views(pruned, name) == views(fresh, name)
    # Runs of keys are shared only within one import, so their number depends on the history.
    in_use = """SELECT count(DISTINCT k.id) FROM section
                CROSS JOIN key k ON k.id >= first_key AND k.id < first_key + key_count"""
    assert pruned.value(in_use) == pruned.value("SELECT count(*) FROM key")
