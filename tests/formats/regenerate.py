"""Writes the stored database of today's format, and a digest of each of its views.

    PYTHONPATH=tests python3 -m formats.regenerate

A format's files never change once it is released.
"""

import hashlib
import json
import lzma
import tempfile
from pathlib import Path

from formats.installs import INSTALLS, import_install

from support import Database
from support.contents import layout, rows_of

HERE = Path(__file__).parent


def digest(database, view, columns):
    """Stands for the rows of a view, whatever their order and whatever other columns it has."""
    # The last digits of a computed number may differ between machines.
    rows = sorted(
        ascii([f"{value:.9g}" if isinstance(value, float) else value for value in row])
        for row in rows_of(database, view, columns)
    )
    return f"{len(rows)} rows, {hashlib.sha256(''.join(rows).encode()).hexdigest()[:16]}"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "stored.db")
        for name in INSTALLS:
            import_install(path, name, Path(scratch))
        database = Database(path)
        stem = HERE / f"format-{database.value('PRAGMA user_version')}"
        lines = [
            f"{json.dumps(view)}: {json.dumps([digest(database, view, columns), columns])}"
            for view, columns in layout(database, "view").items()
        ]
        stem.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
        stem.with_suffix(".db.xz").write_bytes(lzma.compress(path.read_bytes(), preset=9))


if __name__ == "__main__":
    main()
