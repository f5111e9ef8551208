"""A filter on a column of numbers works if its value is bound as text, as Datasette binds it."""

import re

import pytest

from support import ROOT, SAMPLES, Database, run

VIEWS = [
    view
    for path in sorted(ROOT.glob("schema/views/*.sql"))
    for view in re.findall(r"^CREATE VIEW (?!stored_)(\w+)", path.read_text(), re.M)
]
# These hold text in other rows, which a numeric affinity would take for numbers.
MIXED = {"value", "old_value", "new_value", "default_value"}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    path = tmp_path_factory.mktemp("affinity") / "samples.db"
    for sources in (["ta"], ["ta", "ta-update"], ["ts"], ["gem"]):
        run("import", path, *(SAMPLES / source for source in sources))
    return Database(path)


def numbers_by_column(database, view):
    names = database.column("SELECT name FROM pragma_table_info(?)", view)
    columns = zip(*database.rows(f"SELECT * FROM {view}"), strict=True)
    known = {
        name: sorted(set(values) - {None}, key=str)
        for name, values in zip(names, columns, strict=False)
    }
    return {
        name: sorted(values)
        for name, values in known.items()
        if values and name not in MIXED and all(isinstance(v, int | float) for v in values)
    }


def misfiltered(database, view):
    wrong = []
    for column, numbers in numbers_by_column(database, view).items():
        # The shortest, as SQLite can read the last of 17 digits otherwise than Python does.
        number = min(numbers, key=lambda each: len(str(each)))
        for operator in ("=", ">"):
            sql = f'SELECT * FROM {view} WHERE "{column}" {operator} ?'
            as_number, as_text = (database.rows(sql, bound) for bound in (number, str(number)))
            assert as_number or operator == ">"
            if sorted(as_text, key=repr) != sorted(as_number, key=repr):
                wrong.append(f"{column} {operator} '{number}'")
    return wrong


@pytest.mark.parametrize("view", VIEWS)
def test_a_number_bound_as_text_gives_the_same_rows(samples, view):
    assert misfiltered(samples, view) == []


def test_a_column_without_affinity_would_be_found(samples):
    samples.rows("CREATE TEMP VIEW sums AS SELECT line, line + 0 AS sum FROM units")
    assert [each.split()[:2] for each in misfiltered(samples, "sums")] == [
        ["sum", "="],
        ["sum", ">"],
    ]
