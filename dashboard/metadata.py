"""Usage: metadata.py DATABASE

Prints Datasette's metadata for an rtsql database. The descriptions come from docs/views.md and the
canned queries from docs/cookbook.md, so the dashboard cannot fall behind the manual.
"""

import json
import re
import sqlite3
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
VIEW_SECTION = re.compile(r"^### `(\w+)`\n\n(.*?)\n\n(.*?)(?=^#|\Z)", re.M | re.S)
COLUMN_ROW = re.compile(r"^\| (`.*?) \| (.*) \|$", re.M)
RECIPE = re.compile(r"^## (.*\?)\n\n((?:.+\n)+)\n```sql\n([^`]+)```$", re.M)
# Columns with few enough values to pick from a list.
FACETS = {
    *("install", "old_install", "new_install", "game", "format", "loaded", "severity", "code"),
    *("kind", "source", "change", "side", "roster", "armor", "buildable", "role", "registry"),
    *("outcome", "known", "resolved", "target_kind", "topic", "engine"),
}


def page(name: str) -> str:
    return (DOCS / name).read_text(encoding="utf-8")


def plain(markdown: str) -> str:
    """One line of text, without links, code marks or emphasis."""
    unlinked = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)
    return " ".join(re.sub(r"`|\*\*", "", unlinked).split())


def names(database: sqlite3.Connection, query: str, parameter: str) -> list[str]:
    return [name for (name,) in database.execute(query, (parameter,))]


def column_meanings(table: str) -> dict[str, str]:
    """Columns that share a row of the manual's table are named in it, to tell its parts apart."""
    meanings: dict[str, str] = {}
    for cell, meaning in COLUMN_ROW.findall(table):
        columns = re.findall(r"`(\w+)`", cell)
        text = meaning if len(columns) == 1 else f"({cell}) {meaning}"
        meanings |= dict.fromkeys(columns, plain(text))
    return meanings


def views(database: sqlite3.Connection) -> dict[str, object]:
    described: dict[str, object] = {}
    for view, summary, table in VIEW_SECTION.findall(page("views.md")):
        columns = names(database, "SELECT name FROM pragma_table_info(?)", view)
        meanings = {"install": "The install's name"} | column_meanings(table)
        described[view] = {
            "description": plain(summary),
            "columns": {column: meanings[column] for column in columns if column in meanings},
            "facets": [column for column in columns if column in FACETS],
        }
    return described


def hidden_tables(database: sqlite3.Connection) -> dict[str, object]:
    """The views are the interface, so the tables beneath them stay off the front page."""
    tables = names(database, "SELECT name FROM sqlite_master WHERE type = ?", "table")
    return {table: {"hidden": True} for table in tables}


def hidden_views(database: sqlite3.Connection) -> dict[str, object]:
    """Datasette lists a view even if it is marked hidden, but not one whose page is closed."""
    query = "SELECT name FROM sqlite_master WHERE type = 'view' AND name GLOB ?"
    return {view: {"hidden": True, "allow": False} for view in names(database, query, "stored_*")}


def canned_queries() -> dict[str, object]:
    return {
        "-".join(re.findall(r"[\w']+", question.lower())).replace("'", ""): {
            "title": question,
            "description": plain(note),
            "sql": sql.strip(),
        }
        for question, note, sql in RECIPE.findall(page("cookbook.md"))
    }


def metadata(path: Path) -> dict[str, object]:
    database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    return {
        "title": "rtsql",
        "description": "What each game install really loads, and which line is responsible.",
        "databases": {
            path.stem: {
                "tables": hidden_tables(database) | hidden_views(database) | views(database),
                "queries": canned_queries(),
            }
        },
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(json.dumps(metadata(Path(sys.argv[1])), indent=2))
    except sqlite3.Error as error:
        sys.exit(f"cannot use the database {sys.argv[1]}: {error}")
