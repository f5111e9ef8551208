"""The rows that import unusual input: a single file, mostly art, or very many of one thing."""

import shutil
import zipfile
from functools import partial
from pathlib import Path
from random import Random

from bench.games import Game
from bench.measure import BenchError, Result, compare, time_command
from bench.shapes import SHAPES, Shape
from bench.workload import SEED, Workload, count_keys

from support import hpi, write_files

ART_FILES, ART_FILE_BYTES = 2_000, 250_000


def mod_over_base(work: Workload) -> Result:
    def time_mod() -> float:
        database = work.imported("base", work.loose)
        return time_command(*work.import_command(database, "mod", work.loose, work.one_file_mod))

    return compare(time_mod, partial(work.time_import, work.loose), work.few_runs)


def write_archive(work: Workload, folder: Path, files: dict[str, bytes]) -> Path:
    """Nothing is compressed, as random bytes would not shrink."""
    folder.mkdir(parents=True)
    if work.game.name == "ta":
        path = folder / "mod.hpi"
        path.write_bytes(hpi.archive(files, method=hpi.STORED))
        return path
    path = folder / "mod.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def mostly_art(work: Workload) -> Result:
    paths = sorted(path for path in work.loose.rglob("*") if path.is_file())
    text = {path.relative_to(work.loose).as_posix(): path.read_bytes() for path in paths}
    picture = Random(SEED).randbytes(ART_FILE_BYTES)
    art = {f"textures/{number}.pcx": picture for number in range(ART_FILES)}
    folder = work.scratch / "art"
    full = write_archive(work, folder / "with", text | art)
    bare = write_archive(work, folder / "without", text)
    if count_keys(work.imported("art", full)) != count_keys(work.database):
        raise BenchError("the archive does not load the same keys as the loose files")
    result = compare_imports(work, full, bare)
    shutil.rmtree(folder)
    return result


def shapes_of(game: Game) -> list[Shape]:
    prefixes = ("ta ", "kingdoms ") if game.name == "ta" else (f"{game.name} ",)
    return [shape for shape in SHAPES if shape.name.startswith(prefixes)]


def shape_growth(shape: Shape, work: Workload) -> Result:
    full, tenth = (
        write_files(work.scratch / f"{shape.name} {count}", shape.make(count, 1))
        for count in (shape.count, shape.count // 10)
    )
    return compare_imports(work, full, tenth)


def compare_imports(work: Workload, source: Path, baseline: Path) -> Result:
    timer = work.time_import
    return compare(partial(timer, source), partial(timer, baseline), work.few_runs)
