import functools
import os
from pathlib import Path

import pytest

from support import Database, run


@pytest.fixture(scope="session")
def corpus():
    """The folder of real game files."""
    folder = os.environ.get("RTSQL_CORPUS")
    if not folder:
        pytest.skip("needs real game files: make test-corpus CORPUS=...")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def imported(corpus, tmp_path_factory):
    """Imports a stack of sources, named by their paths in the corpus. Each is imported once."""

    @functools.cache
    def imported(*sources):
        database = tmp_path_factory.mktemp("corpus") / "install.db"
        run("import", database, *(corpus / source for source in sources))
        return Database(database)

    return imported
