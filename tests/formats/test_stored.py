"""A database of each released format still opens, says the same, and takes changes."""

import json
import lzma

import pytest
from formats.rebuild import rebuild
from formats.regenerate import HERE, digest

from support import SAMPLES, Database, run


@pytest.fixture(params=["format-1"])
def stem(request):
    return HERE / request.param


@pytest.fixture
def stored(stem, tmp_path):
    path = tmp_path / "stored.db"
    path.write_bytes(lzma.decompress(stem.with_suffix(".db.xz").read_bytes()))
    return path


def test_its_views_keep_their_rows_through_an_import_and_a_removal(stem, stored):
    for game in ("ta", "ts", "gem"):
        run("import", stored, SAMPLES / game)
    for game in ("ta", "ts", "gem"):
        run("remove", stored, game)
    expected = json.loads(stem.with_suffix(".json").read_text())
    database = Database(stored)
    assert database.value("PRAGMA integrity_check") == "ok"
    found = {view: [digest(database, view, names), names] for view, (_, names) in expected.items()}
    assert found == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["list"], "gem-packed"),
        (["query", "SELECT name FROM units WHERE install = 'ta-greek'"], "Μπιζέλι"),
        (["diff", "ta-greek", "ta-chosen"], "GNPEA"),
        (["explain", "TROLLEY", "--install", "ts-campaign"], "siege.ini"),
    ],
)
def test_commands_read_it(arguments, expected, stored):
    command, *rest = arguments
    assert expected in run(command, stored, *rest).stdout


@pytest.mark.parametrize("name", ["ta-packed", "ts-packed", "gem-packed"])
def test_its_installs_can_be_rebuilt(name, stored, tmp_path):
    """Only the files are compared, as the rules may have improved since."""
    rebuild(Database(stored), name, tmp_path / "rebuilt.db", tmp_path)
    sql = "SELECT file, origin, data, loaded FROM files WHERE install = ? ORDER BY 1, 2, 3, 4"
    assert Database(tmp_path / "rebuilt.db").rows(sql, name) == Database(stored).rows(sql, name)
