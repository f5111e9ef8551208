"""An import gives up on a reader that never leaves. Each case sits out the whole wait."""

import time

import pytest

from clients.hosts import example
from support import SAMPLES, Database, run, write_files

STATED_SECONDS = 10


# The large import outgrows SQLite's page cache, so it meets the lock long before it commits.
@pytest.mark.parametrize("more_keys", [0, 300_000], ids=["small", "large"])
def test_an_import_waits_then_says_who_to_close_and_changes_nothing(tmp_path, more_keys):
    keys = "".join(f"Seed{number}={number};\n" for number in range(more_keys // 100))
    files = {f"features/bed{n}.tdf": f"[Bed{n}]{{\n{keys}}}" for n in range(100)}
    path = tmp_path / "lawn.db"
    command = ["import", path, SAMPLES / "ta", write_files(tmp_path / "mod", files), "--as", "new"]
    run("import", path, SAMPLES / "ta", "--as", "old")
    before = path.read_bytes()

    reader = Database(path)
    reader.rows("BEGIN")
    assert reader.column("SELECT install FROM installs") == ["old"]
    start = time.monotonic()
    refused = run(*command, status=2)
    # Only the least wait is checked, which a slow machine cannot break.
    assert time.monotonic() - start >= STATED_SECONDS
    assert example("dashboards.md", "Importing while others read", "text") in refused.stderr
    assert f"after {STATED_SECONDS} seconds" in refused.stderr
    reader.rows("COMMIT")

    assert path.read_bytes() == before
    assert list(tmp_path.glob("lawn.db*")) == [path]
    run(*command)
    assert reader.column("SELECT install FROM installs ORDER BY position") == ["old", "new"]
