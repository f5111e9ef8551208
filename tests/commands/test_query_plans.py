"""A question about one install, or a pair, costs the same however many others are stored."""

import re
from itertools import product

import pytest

from support import ROOT, SAMPLES, Database, run, write_files
from support.contents import names_of
from support.versions import sample_files

COOKBOOK = (ROOT / "docs" / "cookbook.md").read_text()
RECIPES = dict(re.findall(r"^## (.*\?)\n\n(?:.+\n)+\n```sql\n([^`]+)```$", COOKBOOK, re.M))
VIEWS = [
    view
    for path in sorted((ROOT / "schema" / "views").glob("*.sql"))
    for view in re.findall(r"^CREATE VIEW (\w+)", path.read_text(), re.M)
    if not view.startswith("stored_")
]
PAIR_VIEWS = ["changes", "key_changes", "uncompared_files"]
NOT_BY_INSTALL = ["fields"]

# The cookbook's installs.
SUBJECTS = {
    "lawn-war": ["ta"],
    "lawn-war-2": ["ta", "ta-update"],
    "skirmish": ["ts"],
    "versus": ["gem"],
}
GAMES = ["ta", "ts", "gem"]
FEW, MANY = 1, 5


def add_editions(database, numbers):
    """Imports copies of the samples in which every file differs from the other editions'."""
    for number, game in product(numbers, GAMES):
        files = {path: text + "\n" * number for path, text in sample_files(game).items()}
        run("import", database, write_files(database.parent / f"{game}{number}", files))


def shelf(folder, editions):
    """The subjects, with that many editions before them and after them. Even the few need some,
    since a search takes one more step when its rows are not the last of their table."""
    database = folder / "shelf.db"
    add_editions(database, range(1, editions + 1))
    for name, samples in SUBJECTS.items():
        run("import", database, *(SAMPLES / sample for sample in samples), "--as", name)
    add_editions(database, range(editions + 1, 2 * editions + 1))
    return Database(database)


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    return [shelf(tmp_path_factory.mktemp("shelf"), editions) for editions in (FEW, MANY)]


def extra_steps(shelves, sql):
    """How many more instructions SQLite runs among many installs, for as many rows."""
    (few_rows, few_steps), (rows, steps) = (database.work(sql) for database in shelves)
    assert len(rows) == len(few_rows)
    return steps - few_steps


def test_the_measure_notices_a_scan_of_the_installs(shelves):
    sql = "SELECT install FROM installs WHERE install || '' = 'versus'"
    assert extra_steps(shelves, sql) >= 2 * (MANY - FEW) * len(GAMES)


def test_no_view_or_recipe_is_missed(shelves):
    stored = names_of(shelves[0], "view")
    assert sorted(stored) == sorted(VIEWS)
    assert len(RECIPES) == COOKBOOK.count("```sql")


@pytest.mark.parametrize("view", sorted({*VIEWS} - {*PAIR_VIEWS, *NOT_BY_INSTALL}))
def test_a_view_of_one_install_ignores_the_others(shelves, view):
    queries = [f"SELECT * FROM {view} WHERE install = '{name}'" for name in SUBJECTS]
    assert any(shelves[0].rows(sql) for sql in queries)
    for sql in queries:
        assert extra_steps(shelves, sql) <= 0, sql


@pytest.mark.parametrize("view", PAIR_VIEWS)
def test_a_view_of_a_pair_ignores_the_others(shelves, view):
    sql = f"SELECT * FROM {view} WHERE old_install = 'lawn-war' AND new_install = 'lawn-war-2'"
    assert bool(shelves[0].rows(sql)) == (view != "uncompared_files")
    assert extra_steps(shelves, sql) <= 0


# `history` is there to read every install.
@pytest.mark.parametrize("question", [q for q, sql in RECIPES.items() if "FROM history" not in sql])
def test_a_recipe_ignores_the_installs_that_it_does_not_name(shelves, question):
    assert shelves[0].rows(RECIPES[question])
    assert extra_steps(shelves, RECIPES[question]) <= 0


def test_positions_are_stored_and_still_close_up_after_a_removal(db, sample):
    for name in ("summer", "autumn"):
        run("import", db, sample, "--as", name)
    run("remove", db, "spring")
    run("import", db, sample, "--as", "winter")
    positions = Database(db).rows("SELECT install, position FROM installs")
    assert positions == [("summer", 1), ("autumn", 2), ("winter", 3)]
