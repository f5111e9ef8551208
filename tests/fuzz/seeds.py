"""Usage: seeds.py FOLDER

Writes each fuzz target's first inputs, made from the samples, and its dictionary of words.
"""

import io
import re
import sys
import zipfile
from pathlib import Path

from support import ROOT, SAMPLES, hpi, mix, write_files

# The code whose quoted words the fuzzer is given, as it cannot guess a name that is hashed.
VOCABULARIES = {
    "tdf": ["ext/formats/tdf.c"],
    "ini": ["ext/formats/ini*.c"],
    "sdl": ["ext/formats/sdl_*.c", "ext/assemble/*.c"],
    "assemble": ["ext/assemble/*.c"],
    "path": ["ext/formats/path.c", "ext/formats/sdl_values.c"],
    "hpi": ["ext/sources/hpi*.c"],
    "mix": ["ext/sources/mix.c"],
    "zip": ["ext/sources/container.c"],
    "import_ta": ["schema/fields/ta.sql", "import/games/ta/*.c", "ext/sources/ta_*.c"],
    "import_ts": ["schema/fields/ts.sql", "import/games/ts/*.c", "ext/sources/ts_*.c"],
    "import_gem": ["schema/fields/gem.sql", "import/games/gem/*.c", "ext/sources/gem_*.c"],
    "rules": ["schema/fields/*.sql", "import/games/*/*.c"],
}
EXTREME_NUMBERS = ["-1", "65536", "2147483647", "-2147483648", "4294967296", "1e999", "1e-999"]


def words(patterns):
    code = "".join(path.read_text() for pattern in patterns for path in ROOT.glob(pattern))
    quoted = " ".join(re.findall(r"""["'][^"'\n]*["']""", re.sub(r"#include.*", "", code)))
    return sorted({*re.findall(r"[\w.$#+-]{1,40}", quoted, re.ASCII), *EXTREME_NUMBERS})


def sample(game):
    folder = SAMPLES / game
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def bundle(files):
    return b"".join(b"\f%s\n%s" % (path.encode(), content) for path, content in files.items())


def zipped(files, method=zipfile.ZIP_STORED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return out.getvalue()


def smallest(files):
    return dict(sorted(files.items(), key=lambda file: len(file[1]))[:3])


def seeds():
    ta, ts, gem = sample("ta"), sample("ts"), sample("gem")
    flat_ts = {Path(path).name: content for path, content in ts.items()}
    inner_gem = {path.removeprefix("resource/"): content for path, content in gem.items()}
    fragments = {path: text for path, text in inner_gem.items() if path.endswith((".inc", ".ext"))}
    paths = [b"*/*", b"*#2/*", b"*/DAMAGE/default#1", b"*=frog/a\\/b"]
    documents = [*smallest(ta).values(), *smallest(ts).values(), *gem.values()]
    methods = [hpi.STORED, hpi.LZ77, hpi.ZLIB]
    nested_mix = {"inner.mix": mix.archive(smallest(flat_ts))}
    inputs = {
        "tdf": ta.values(),
        "ini": ts.values(),
        "sdl": [*gem.values(), *(b"".join(fragments.values()) + text for text in gem.values())],
        "assemble": [bundle({path: text, **fragments}) for path, text in inner_gem.items()],
        "path": [path + b"\n" + text for path in paths for text in documents],
        "hpi": [
            hpi.archive(smallest(ta), method=method, **options)
            for method in methods
            for options in ({"scramble": False}, {"key": 0x5A}, {"version": 2})
        ],
        "mix": [
            mix.archive(smallest(flat_ts) | nested_mix, header, named=True, id_of=id_of)
            for header in mix.HEADERS
            for id_of in (mix.name_id, mix.old_name_id)
        ],
        "zip": [
            zipped(smallest(gem) | {"inner.zip": zipped(smallest(ts))}, method)
            for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        ],
        "import_ta": [
            b"ta" + bundle(ta),
            b"tak" + bundle(ta),
            bundle(ta | {"update.ufo": hpi.archive(sample("ta-update"), method=hpi.STORED)}),
        ],
        "import_ts": [
            b"ts" + bundle(ts),
            b"ra2" + bundle(ts),
            bundle({"rulesmd.ini": flat_ts["Rules.ini"], "larder.yrm": flat_ts["larder.map"]}),
            bundle(ts | {"expand01.mix": mix.archive(smallest(flat_ts))}),
        ],
        "import_gem": [
            b"gem" + bundle(gem),
            bundle(gem | {"resource/extra.pak": zipped(fragments)}),
        ],
    }
    return inputs | {"rules": inputs["import_ta"] + inputs["import_ts"] + inputs["import_gem"]}


if __name__ == "__main__":
    for target, inputs in seeds().items():
        files = {f"seeds/{number}": content for number, content in enumerate(inputs)}
        files["words"] = "".join(f'"{word}"\n' for word in words(VOCABULARIES[target]))
        write_files(Path(sys.argv[1], target), files)
