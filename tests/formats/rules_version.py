"""Ties the version of the rules to what they derive. After raising RULES_VERSION, record it with:

PYTHONPATH=tests python3 -m formats.rules_version [CORPUS]
"""

import hashlib
import json
import re
import sys
import tempfile
from pathlib import Path

from formats.installs import FAULTY, INSTALLS, import_install

from support import SAMPLES, Database, run
from support.contents import layout, rows_of

RECORD = Path(__file__).with_suffix(".json")
REAL_TREES = [
    "ta/retail",
    "ta/kingdoms",
    "ts/tsclient-2026",
    "ts/yr-bf-phobos",
    "gem/as2-gamelogic-v1",
    "gem/goh-base-2022",
]
# These grow with the square of the units, and only select from what the others show.
PAIRWISE = {"time_to_kill", "changes", "key_changes", "uncompared_files"}


def digest(path: Path) -> str:
    """Stands for the schema and for the rows of every view, in whatever order they come."""
    database = Database(path)
    schema = database.column("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name")
    lines = [" ".join(re.sub("--.*", "", sql).split()) for sql in schema]
    for view, columns in layout(database, "view").items():
        columns = [name for name in columns if name not in ("fingerprint", "rules_version", "data")]
        # The last digits of a computed number may differ between machines.
        lines += sorted(
            ascii([f"{value:.9g}" if isinstance(value, float) else value for value in row])
            for row in ([] if view in PAIRWISE else rows_of(database, view, columns))
        )
    return hashlib.sha256("".join(lines).encode()).hexdigest()[:16]


def derive(scratch: Path, corpus: Path | None = None) -> tuple[int, str]:
    """The version of the rules, and a digest of what they make of the samples or the corpus."""
    path = scratch / "derived.db"
    if corpus:
        for tree in REAL_TREES:
            run("import", path, corpus / tree)
    else:
        for game in ("ta", "ts", "gem"):
            run("import", path, SAMPLES / game)
        for name in INSTALLS | FAULTY:
            import_install(path, name, scratch)
    return Database(path).value("SELECT DISTINCT rules_version FROM installs"), digest(path)


def recorded(inputs: str) -> tuple[int, str]:
    version, found = json.loads(RECORD.read_text())[inputs]
    return version, found


def record(inputs: str, corpus: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        version, found = derive(Path(scratch), corpus)
    if recorded(inputs)[0] >= version and recorded(inputs) != (version, found):
        sys.exit("The derived rows have changed: raise RULES_VERSION first, and build.")
    RECORD.write_text(
        json.dumps(json.loads(RECORD.read_text()) | {inputs: [version, found]}) + "\n"
    )


if __name__ == "__main__":
    record("samples", None)
    if sys.argv[1:]:
        record("corpus", Path(sys.argv[1]))
