import itertools

import pytest

from support import Database, load_extension, run, write_files


@pytest.fixture
def load(tmp_path):
    """Imports sources, each a path or a {path: content} dict, into a new database."""
    numbers = itertools.count()

    def load(*sources, options=()):
        paths = [
            write_files(tmp_path / f"source{next(numbers)}", source)
            if isinstance(source, dict)
            else source
            for source in sources
        ]
        database = tmp_path / f"{next(numbers)}.db"
        run("import", database, *paths, *options)
        return Database(database)

    return load


@pytest.fixture
def sql():
    """An empty connection with the extension loaded."""
    return load_extension()
