"""Everything that a database holds, in a form that can be compared."""

from collections import Counter

from support import Database

# Row numbers and the clock depend on when an install was imported.
INCIDENTAL = {"section_id", "parent_id", "imported_at"}


def columns_of(database, name):
    columns = database.column("SELECT name FROM pragma_table_info(?)", name)
    return [column for column in columns if column not in INCIDENTAL]


def rows_of(database, name, columns, condition="1", *parameters):
    listed = ", ".join(f'"{column}"' for column in columns)
    return database.rows(f'SELECT {listed} FROM "{name}" WHERE {condition}', *parameters)


def names_of(database, kind):
    sql = "SELECT name FROM sqlite_master WHERE type = ? AND name NOT GLOB 'stored_*' ORDER BY name"
    return database.column(sql, kind)


def layout(database, kind):
    """The columns of each table, or of each public view."""
    return {name: columns_of(database, name) for name in names_of(database, kind)}


def tables(path):
    """The rows of every table, in their stored order."""
    database = Database(path)
    assert database.value("PRAGMA integrity_check") == "ok"
    rows = {name: rows_of(database, name, c) for name, c in layout(database, "table").items()}
    database.connection.close()
    return rows


def views(database, install):
    """What the views say of one install."""
    return {
        view: Counter(rows_of(database, view, columns, "install = ?", install))
        for view, columns in layout(database, "view").items()
        if "install" in columns
    }


def known_in_format_1(database, install):
    """The same, less what format 1 could not hold, and the settings that only it held."""
    rows = views(database, install)
    columns = [name for name in columns_of(database, "installs") if name != "fingerprint"]
    rows["installs"] = rows_of(database, "installs", columns, "install = ?", install)
    definitions = "install = ? AND coalesce(reason, '') NOT LIKE '%settings%'"
    rows["files"] = Counter(
        rows_of(database, "files", columns_of(database, "files"), definitions, install)
    )
    return rows
