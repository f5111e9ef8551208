import pytest

from support import SAMPLES, run, write_files


@pytest.fixture
def sample():
    return SAMPLES / "ta"


@pytest.fixture
def patch(sample, tmp_path):
    """A mod for the sample: the Digger costs 85 metal and not 60, and the moles get a scout."""
    digger = (sample / "units/modig.fbi").read_bytes()
    files = {
        "units/modig.fbi": digger.replace(b"BuildCostMetal=60;", b"BuildCostMetal=85;"),
        "units/moshrew.fbi": digger.replace(b"MODIG", b"MOSHREW"),
    }
    return write_files(tmp_path / "patch", files)


@pytest.fixture
def db(sample, tmp_path):
    """The path of a database that holds the sample, as `spring`."""
    path = tmp_path / "lawn.db"
    run("import", path, sample, "--as", "spring")
    return path
