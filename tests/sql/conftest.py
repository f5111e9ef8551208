import pytest


@pytest.fixture
def values(sql):
    """A document's live keys, as {path: value}."""
    query = "SELECT path, value FROM tdf_tree(?) WHERE kind = 'key' AND live"
    return lambda doc: dict(sql.rows(query, doc))


@pytest.fixture
def faults(sql):
    """A document's diagnostics, as (severity, code, line)."""
    return lambda doc: sql.rows("SELECT severity, code, line FROM tdf_errors(?)", doc)


@pytest.fixture
def blocks(sql):
    """An SDL document's enabled blocks that have no others inside, as (name, value)."""
    query = "SELECT name, value FROM sdl_tree(?) WHERE kind = 'key' AND live"
    return lambda doc: sql.rows(query, doc)


@pytest.fixture
def sdl_faults(sql):
    """An SDL document's diagnostics, as (severity, code, line)."""
    return lambda doc: sql.rows("SELECT severity, code, line FROM sdl_errors(?)", doc)
