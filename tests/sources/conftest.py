import itertools
import json
import zipfile

import pytest

from support import run, write_files, zips


@pytest.fixture
def folder(tmp_path):
    """Writes {path: content} into a new folder."""
    numbers = itertools.count()
    return lambda files: write_files(tmp_path / f"folder{next(numbers)}", files)


@pytest.fixture
def lone(folder):
    """Writes one file into a new folder, and gives the file."""
    return lambda name, content: folder({name: content}) / name


@pytest.fixture
def zipped():
    """Packs {path: content} as the bytes of a zip."""
    return lambda files, method=zipfile.ZIP_DEFLATED: zips.archive(files, method)


@pytest.fixture
def winners(sql):
    """The winning files of stacked sources, as {path: bytes}, without the archives themselves."""
    query = """SELECT file, data FROM game_files(?)
               WHERE lower(substr(file, -4)) NOT IN ('.hpi', '.ufo', '.ccx', '.gp3', '.kmp')"""
    return lambda *sources: dict(sql.rows(query, json.dumps(list(map(str, sources)))))


@pytest.fixture
def refusal(tmp_path):
    """The message of an import that must fail, and leave no database behind."""

    def refusal(*arguments):
        message = run("import", tmp_path / "refused.db", *arguments, status=2).stderr
        assert not list(tmp_path.glob("refused.db*"))
        return message

    return refusal
