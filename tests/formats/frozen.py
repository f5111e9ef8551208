"""Databases that a release wrote, each kept with its sources. To add those of a new release:

PYTHONPATH=tests python3 -m formats.frozen format-2
"""

import json
import lzma
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from formats.installs import FAULTY, INSTALLS, write_sources

from support import run

HERE = Path(__file__).parent
STEMS = sorted(path.name.removesuffix(".db.xz") for path in HERE.glob("*.db.xz"))


def thaw(stem: str, path: Path) -> Path:
    path.write_bytes(lzma.decompress((HERE / f"{stem}.db.xz").read_bytes()))
    return path


def thaw_sources(stem: str, folder: Path) -> dict[str, list[str]]:
    """Unpacks the sources, and gives the arguments that import each install from `folder`."""
    with tarfile.open(HERE / f"{stem}.sources.tar.xz") as archive:
        archive.extractall(folder)
    imports: dict[str, list[str]] = json.loads((folder / "imports.json").read_text())
    return imports


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


def freeze(stem: str, names: Iterable[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, database = Path(scratch, "sources"), Path(scratch, "stored.db")
        imports = {name: write_sources(name, folder) for name in names}
        for arguments in imports.values():
            run("import", database, *arguments, cwd=folder)
        (folder / "imports.json").write_text(json.dumps(imports))
        (HERE / f"{stem}.db.xz").write_bytes(lzma.compress(database.read_bytes(), preset=9))
        with tarfile.open(HERE / f"{stem}.sources.tar.xz", "w:xz") as archive:
            archive.add(folder, ".", filter=anonymous)


if __name__ == "__main__":
    freeze(sys.argv[1], INSTALLS | FAULTY)
