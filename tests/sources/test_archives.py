"""HPI archives of every kind, whole and damaged."""

import random
import sqlite3
import struct

import pytest

from support import hpi

METHODS = {"stored": hpi.STORED, "lz77": hpi.LZ77, "zlib": hpi.ZLIB}
VARIANTS = {
    "version 1": {},
    "version 1 ciphered": {"key": 0xC6},
    "version 1 unscrambled": {"scramble": False},
    "version 2": {"version": 2},
    "version 2 unscrambled": {"version": 2, "scramble": False},
}
KINDS = {
    f"{variant} {name}": {**options, "method": method}
    for variant, options in VARIANTS.items()
    for name, method in METHODS.items()
}
MULE = b"[UNITINFO]{UnitName=MULE; Name=Mule Mule Mule;}"
HEN = b"[UNITINFO]{UnitName=HEN;}"
FARM = {"units/mule.fbi": MULE, "units/hen.fbi": HEN}


def patched(data, at, replacement):
    return data[:at] + replacement + data[at + len(replacement) :]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_archive_gives_back_what_was_packed(winners, lone, kind):
    rng = random.Random(2)
    words = [rng.randbytes(rng.randint(1, 30)) for _ in range(200)]
    files = {
        **FARM,
        "top.txt": b"x",
        "docs/deep/er/café.txt": b"",
        "art/one chunk.pcx": b"\x07" * hpi.CHUNK_BYTES,
        "art/noise.pcx": rng.randbytes(hpi.CHUNK_BYTES + 1),
        "art/far matches.pcx": b"".join(rng.choices(words, k=9000)),
    }
    assert winners(lone("farm.hpi", hpi.archive(files, **KINDS[kind]))) == files


def test_the_lz77_samples_really_use_matches():
    assert len(hpi.archive({"a": b"hay " * 1000}, method=hpi.LZ77)) < 1000


@pytest.mark.parametrize("key", [0x01, 0x40, 0xFE, 0xFF])
def test_any_cipher_key_works_and_the_highest_means_none(winners, lone, key):
    assert winners(lone("farm.hpi", hpi.archive(FARM, key=key))) == FARM


@pytest.mark.parametrize("name", ["farm.hpi", "farm.ufo", "farm.ccx", "farm.gp3", "FARM.UFO"])
def test_all_four_extensions_are_one_format(load, lone, name):
    database = load(lone(name, hpi.archive(FARM)))
    assert database.rows("SELECT file, origin, data FROM files WHERE loaded ORDER BY file") == [
        ("units/hen.fbi", name, HEN),
        ("units/mule.fbi", name, MULE),
    ]


@pytest.mark.parametrize("version", [1, 2])
def test_of_two_equal_names_in_an_archive_the_later_wins(winners, lone, version):
    packed = hpi.archive([("a.txt", "early"), ("A.TXT", "late")], version)
    assert winners(lone("farm.hpi", packed)) == {"A.TXT": b"late"}


def test_two_folders_of_one_name_are_not_merged(winners, lone):
    packed = hpi.archive({"units/mule.fbi": MULE, "UNITS/hen.fbi": HEN})
    assert winners(lone("farm.hpi", packed)) == {"UNITS/hen.fbi": HEN}


# ---- Damage ----

WHOLE = hpi.archive(FARM)
ROOT_NODE = hpi.V1_HEADER_BYTES
BROKEN = {
    "empty": (b"", "too short"),
    "another format": (b"plain words " * 9, "not an HPI archive"),
    "a saved game": (patched(WHOLE, 4, b"BANK"), "saved game"),
    "truncated": (WHOLE[:-50], "cut short"),
    "truncated version 2": (hpi.archive(FARM, 2)[:-9], "cut short"),
    "a directory past the end": (patched(WHOLE, 8, struct.pack("<I", 9999)), "past the end"),
    "too many entries": (patched(WHOLE, ROOT_NODE, b"\xff" * 4), "directory is damaged"),
    "a folder in itself": (patched(WHOLE, ROOT_NODE + 12, struct.pack("<I", ROOT_NODE)), "cycle"),
    "too deep": (hpi.archive({"d/" * 70 + "a.txt": ""}), "limit of 64"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_archive_is_reported_and_costs_only_its_own_files(load, fault):
    content, complaint = BROKEN[fault]
    database = load({"bad.ufo": content, "good.hpi": WHOLE})
    ((severity, file, message),) = database.diagnostics(
        "unreadable-archive", "severity, file, message"
    )
    # Retail installs hold empty archives, which cost nothing.
    assert (severity, file) == ("error" if content else "note", "bad.ufo")
    assert complaint in message
    assert database.column("SELECT origin FROM files WHERE loaded") == ["good.hpi"] * len(FARM)


def test_a_broken_archive_given_alone_is_an_error_that_names_it(winners, refusal, lone):
    source = lone("bad.ufo", WHOLE[:-50])
    message = refusal(source)
    assert "bad.ufo" in message and "cut short" in message
    with pytest.raises(sqlite3.Error, match="bad.ufo.*cut short"):
        winners(source)


@pytest.mark.parametrize(
    ("at", "replacement", "complaint"),
    [
        (0, b"X", "no header"),
        (5, b"\x09", "unknown method 9"),
        (6, b"\x00", "damaged"),
        (10, b"\x01", "wrong size"),
        (14, b"\x01", "wrong size"),
        (18, b"\x01", "checksum"),
    ],
)
def test_a_damaged_chunk_costs_only_its_own_file(load, at, replacement, complaint):
    database = load({"farm.ufo": patched(WHOLE, WHOLE.index(b"SQSH") + at, replacement)})
    ((file, message),) = database.diagnostics("unreadable-file", "file, message")
    assert file == "units/mule.fbi"
    assert "farm.ufo" in message and complaint in message
    assert database.column("SELECT file FROM files WHERE loaded") == ["units/hen.fbi"]


def test_only_the_members_that_are_needed_are_unpacked(sql, load, lone):
    packed = hpi.archive({"art/sky.pcx": "sky", **FARM}).replace(b"SQSH", b"????", 1)
    source = lone("farm.ufo", packed)
    assert load(source).diagnostics("unreadable-file") == []
    assert sql.value("SELECT bytes FROM game_files(?, 'art/*')", str(source)) == 3
    with pytest.raises(sqlite3.Error, match="cannot read art/sky.pcx in farm.ufo"):
        sql.rows("SELECT data FROM game_files(?, 'art/*')", str(source))


@pytest.mark.parametrize("kind", [*KINDS, "zip"])
def test_random_corruption_gives_rows_or_a_message_and_never_a_crash(sql, tmp_path, zipped, kind):
    rng = random.Random(kind)
    whole = zipped({"a.ufo": WHOLE, **FARM}) if kind == "zip" else hpi.archive(FARM, **KINDS[kind])
    source = tmp_path / ("farm.zip" if kind == "zip" else "farm.hpi")
    sql.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2**20)
    outcomes = set()
    for _ in range(200):
        junk = rng.choice([rng.randbytes(1), rng.randbytes(4), bytes(4), b"\xff" * 4])
        damaged = patched(whole, rng.randrange(len(whole)), junk)
        source.write_bytes(damaged if rng.random() < 0.9 else whole[: rng.randrange(len(whole))])
        try:
            rows = sql.rows("SELECT file, bytes, data FROM game_files(?)", str(source))
        except sqlite3.OperationalError as error:
            assert source.name in str(error) or "a.ufo" in str(error)
            outcomes.add("refused")
        else:
            assert all(size == len(data) for _, size, data in rows)
            outcomes.add("read")
    assert outcomes == {"refused", "read"}
