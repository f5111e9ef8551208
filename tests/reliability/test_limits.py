"""Input past a limit is refused with a message, in little memory and time.

The parsers' exact boundaries are tested with their formats.
"""

import os
import resource
import struct
import subprocess
import sys
import zlib

import pytest

from support import COMMAND, EXTENSION, Database, gem, hpi, mix, run, ta, ts, write_files

MIB = 2**20
UNIT = ta.unit("MULE")
RULES = ts.rules(ts.vehicle("MULE"))
GUN = gem.gun("sling")
IS_SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")


def confine():
    """A runaway dies here. The time allows for a slow machine; the sanitizers need more of both."""
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def through_extension(sql):
    """What the sqlite3 shell prints, errors included."""
    command = ["sqlite3", ":memory:", f".load {EXTENSION}", sql]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=confine)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def imported(source, tmp_path):
    """Adds files to the source, and imports it."""

    def imported(files):
        run("import", tmp_path / "game.db", write_files(source, files), preexec_fn=confine)
        return Database(tmp_path / "game.db")

    return imported


@pytest.fixture
def refusals(tmp_path):
    """What the command and the extension say of a source that they cannot open."""

    def refusals(path):
        command = run("import", tmp_path / "game.db", path, status=2, preexec_fn=confine)
        return command.stderr, through_extension(f"SELECT data FROM game_files('{path}')")

    return refusals


def said(database, code):
    return "\n".join(message for (message,) in database.diagnostics(code, "message"))


def units(database):
    return database.column("SELECT unit FROM units ORDER BY unit")


# ---- Archives ----


def zip_bomb(names, mebibytes=0, start=b""):
    """Every entry is the same extent, which unpacks to `start` and then blanks."""
    packer = zlib.compressobj(wbits=-15)
    head, blanks = (
        packer.compress(part) + packer.flush(zlib.Z_FULL_FLUSH) for part in (start, b" " * MIB)
    )
    data = head + blanks * mebibytes + packer.flush()
    facts = struct.pack("<5H3I", 20, 0, 8, 0, 0, 0, len(data), len(start) + mebibytes * MIB)
    body = b"PK\3\4" + facts + bytes(4) + data
    entries = b"".join(
        b"PK\1\2\0\0" + facts + struct.pack("<H16x", len(name)) + name.encode() for name in names
    )
    ending = struct.pack("<4x2H2I2x", len(names), len(names), len(entries), len(body))
    return body + entries + b"PK\5\6" + ending


def hpi_with_root(entries, record):
    """A version 1 archive. The root is at 20, and `record` at 28; entries are (at, is a folder)."""
    array_at = 28 + len(record)
    name_at = array_at + 9 * len(entries)
    array = b"".join(struct.pack("<2IB", name_at, *entry) for entry in entries)
    header = struct.pack("<4s6I", b"HAPI", 0x10000, name_at + 6, 0, 20, len(entries), array_at)
    return header + record + array + b"a.fbi\0" + hpi.TRAILER


def hpi_of_one_extent(count, size):
    return hpi_with_root([(28, False)] * count, struct.pack("<2IB", 0, size, hpi.ZLIB))


def mix_of_one_extent(count, size):
    return mix.index([(number, 0, size) for number in range(count)], size) + bytes(size)


TOO_DENSE = "limit of 100 times their size"
BAD_ARCHIVES = {
    "dense.zip": (lambda: zip_bomb([f"units/{n}.fbi" for n in range(999)], 63), TOO_DENSE),
    "dense.ufo": (lambda: hpi_of_one_extent(999, 63 * MIB), TOO_DENSE),
    "dense.mix": (lambda: mix_of_one_extent(60_000, MIB), TOO_DENSE),
    "crowded.ufo": (lambda: hpi_of_one_extent(500_001, 0), "more than 500000 entries"),
    "cycle.ufo": (lambda: hpi_with_root([(20, True)], b""), "cycle"),
    "forking cycle.ufo": (lambda: hpi_with_root([(20, True)] * 2, bytes(9000)), "cycle"),
    "deep.ufo": (lambda: hpi.archive({"d/" * 65 + "a.fbi": ""}), "limit of 64"),
    "deep 2.ufo": (lambda: hpi.archive({"d/" * 65 + "a.fbi": ""}, 2), "limit of 64"),
    "long path.zip": (lambda: zip_bomb(["n" * 1021 + ".fbi"]), "limit of 1024 bytes"),
    "directory.ufo": (
        lambda: struct.pack("<4s4I", b"HAPI", 0x10000, 64 * MIB + 1, 0, 20) + hpi.TRAILER,
        "limit of 64 MiB",
    ),
}


@pytest.mark.parametrize("name", BAD_ARCHIVES)
def test_an_archive_past_a_limit_is_refused(refusals, source, name):
    make, limit = BAD_ARCHIVES[name]
    for message in refusals(write_files(source, {name: make()}) / name):
        assert limit in message


def test_a_bomb_costs_only_its_own_files(imported):
    database = imported({"a.ufo": hpi_of_one_extent(999, 63 * MIB), "b.ufo": hpi.archive(UNIT)})
    assert database.diagnostics("unreadable-archive", "file") == [("a.ufo",)]
    assert units(database) == ["MULE"]


def test_small_bombs_share_one_allowance(imported):
    bombs = {f"{n}.ufo": hpi_of_one_extent(2, 63 * MIB) for n in range(50)}
    # Two of them fit in 256 MiB.
    assert len(imported(UNIT | bombs).diagnostics("unreadable-archive")) == 48


@pytest.mark.parametrize(("mebibytes", "limit"), [(2049, "limit of 2048 MiB"), (2000, TOO_DENSE)])
def test_a_huge_archive_inside_a_zip_is_not_unpacked(refusals, source, mebibytes, limit):
    write_files(source, {"outer.zip": zip_bomb(["inner.ufo"], mebibytes)})
    command, extension = refusals(source / "outer.zip")
    assert limit in command and extension == ""


def test_the_files_of_all_archives_count_together(imported):
    archives = dict.fromkeys((f"maps{n}.mix" for n in range(20)), mix_of_one_extent(65_000, 1))
    database = imported(RULES | archives)
    # Fifteen of them fit in a million.
    assert said(database, "unreadable-archive").count("limit of 1000000 files") == 5


def test_a_member_too_large_to_read_whole_is_refused_unread(source):
    path = write_files(source, {"big.zip": zip_bomb(["units/a.fbi"], 513)}) / "big.zip"
    limit = f"over the limit of {512 * MIB}"
    assert limit in run("cat", "units/a.fbi", path, status=2, preexec_fn=confine).stderr
    assert limit in through_extension(f"SELECT data FROM game_files('{path}')")


# ---- Text ----


def test_a_text_file_over_64_mib_is_not_read(imported, source):
    os.truncate(write_files(source, {"units/big.fbi": ""}) / "units/big.fbi", 64 * MIB + 1)
    database = imported(UNIT)
    assert f"limit of {64 * MIB}" in said(database, "unreadable-file")
    assert units(database) == ["MULE"]
    assert "64 MiB" in through_extension(f"SELECT tdf_json(data) FROM game_files('{source}')")


def doubling(times, body):
    macros = (f'(define "m{n + 1}" ("m{n}") ("m{n}"))' for n in range(times))
    return f'(define "m0" {body}) {"".join(macros)} ("m{times}")'


def numbered(pattern, count):
    return "".join(pattern.format(n) for n in range(count))


BAD_TEXTS = {
    "tdf depth": (lambda: "[a]{" * 100_000, "1024 deep"),
    "tdf names": (lambda: f"[{'n' * 9000}]{{" * 2, "16384"),
    "ini faults": (lambda: "[a]\n" + "?\n" * 8_000_000, "more than 200000 faults"),
    "sdl faults": (lambda: "}\n" * 4_000_000, "more than 200000 faults"),
    "ini keys": (lambda: "[a]\n" + numbered("k{}=1\n", 750_000), "more than 750000 sections"),
    "tdf decoding": (lambda: f"k={'€' * (16 * MIB + 1)};", "16 MiB of names and values"),
    "sdl blocks": (lambda: "{a}" * 1_500_001, "more than 1500000 sections and keys"),
    "sdl values": (lambda: f"{{a {'1 ' * 1_000_001}}}", "more than 1000000 values"),
    "sdl definitions": (lambda: '(define "m")' * 1_000_001, "1000000 definitions"),
    "sdl depth": (lambda: "{a " * 100_000, "1024 deep"),
    "sdl macro depth": (lambda: doubling(64, ""), "64 nested"),
    "sdl calls": (lambda: doubling(40, ""), "5000000 calls"),
    "sdl bytes": (lambda: doubling(40, f'"{"x" * 60_000}"'), f"{256 * MIB} bytes"),
    "sdl arguments": (lambda: f'(define "m") ("m" args {"1 " * 257})', "256 arguments"),
    "sdl sums": (lambda: "{a " + "(+ 1 " * 100_000, "1024 nested sums"),
}
HOMES = {
    "tdf": (UNIT, "units/bad.fbi"),
    "ini": (RULES, "firestrm.ini"),
    "sdl": (GUN, "resource/set/stuff/bad"),
}


@pytest.mark.parametrize("name", BAD_TEXTS)
def test_text_past_a_limit_is_an_error_that_states_it(imported, source, name):
    make, limit = BAD_TEXTS[name]
    family = name.split()[0]
    files, path = HOMES[family]
    assert limit in said(imported(files | {path: make()}), "limit-exceeded")
    assert limit in through_extension(
        f"SELECT message FROM {family}_errors(readfile('{source / path}'))"
        " WHERE code = 'limit-exceeded'"
    )


def test_many_runaway_roots_share_one_allowance_and_modest_ones_still_load(imported):
    runaways = {f"resource/set/stuff/bad{n}": doubling(40, "") for n in range(300)}
    modest = gem.gun("a", '(define "m" {mass 3}) ("m")') | gem.gun(
        "z", '(define "m" {mass 4}) ("m")'
    )
    database = imported(runaways | modest)
    assert len(database.diagnostics("limit-exceeded")) == 300
    assert [database.property("weapon", name, "mass") for name in "az"] == [3, 4]


def test_a_block_may_have_as_many_values_as_the_limit(sql):
    doc = f"{{a {{b {'1 ' * 1_000_000}}}}}"
    assert sql.value("SELECT length(sdl_value(?, 'a/b'))", doc) == 2 * 1_000_000 - 1


def test_an_include_too_large_to_keep_lexed_reads_like_any_other(imported):
    included = f'(mod "sp" {{mass 1}}) (define "m" {{mass %0}}) ("m" args 7) ;{" " * MIB}'
    files = gem.gun("bow", '(include "/set/big.inc")') | {"resource/set/big.inc": included}
    assert imported(files).property("weapon", "bow", "mass") == 7


# ---- Memory ----

ITEM = "set/stuff/a.item"
ROSTER = "set/multiplayer/units/a.set"
FITS = None

# Each file, and the limit that it passes.
LARGE_FILES = {
    "ini types": (
        "rules.ini",
        lambda: "[VehicleTypes]\n" + numbered("{0}=V{0}\n", 300_000),
        "more than 75000 types",
    ),
    "ini types with keys": (
        "rules.ini",
        lambda: (
            "[VehicleTypes]\n"
            + numbered("{0}=V{0}\n", 74_000)
            + numbered("[V{}]\nCost=1\nStrength=2\nSpeed=3\nSight=4\nROT=5\n", 74_000)
        ),
        FITS,
    ),
    # Each spelling is a key of its own, and they all fold to one name.
    "ini spellings": (
        "rules.ini",
        lambda: (
            "[VehicleTypes]\n0=A\n[Notes]\n"
            + numbered("{:018b}=x\n", 150_000).translate(str.maketrans("01", "aA"))
        ),
        FITS,
    ),
    "ini list": (
        "rules.ini",
        lambda: "[VehicleTypes]\n0=A\n[A]\nPrerequisite=" + "POWER," * 9_000_000,
        "longer than 1 MiB",
    ),
    "tdf features": ("features/a/a.tdf", lambda: numbered("[F{}]{{metal=1;}}", 300_000), FITS),
    "tdf value": ("units/B.fbi", lambda: f"[UNITINFO]{{UnitName=B;k={'x' * 55 * MIB};}}", FITS),
    "sdl keys": (ITEM, lambda: f"{{item {numbered('{{k{} 123}}', 3_900_000)}}}", "1500000"),
    "sdl long keys": (
        ITEM,
        lambda: f"{{item {numbered('{{k{:028} 123}}', 1_499_000)}}}",
        "more than 200000 properties",
    ),
    "sdl values": (ITEM, lambda: f"{{item {{k {'1 ' * 27_500_000}}}}}", "1000000 values"),
    "sdl included values": (
        "set/b.inc",
        lambda: f"{{k {'1 ' * 27_500_000}}}",
        "1000000 values",
    ),
    "sdl tags": (ITEM, lambda: f'{{item {{tag "{numbered("t{} ", 6_000_000)}"}}}}', "16384 bytes"),
    "sdl tag blocks": (ITEM, lambda: f"{{item {numbered('{{tag t{}}}', 100_000)}}}", "16384 bytes"),
    "sdl content": (ROSTER, lambda: f'{{units {{u {{content "{"a " * 20 * MIB}"}}}}}}', "1 MiB"),
    "sdl perks": (
        "set/breed/a/a.set",
        lambda: f"{{breed {{perks {numbered('{{p{} 1}}', 1_400_000)}}}}}",
        "more than 200000 properties",
    ),
    "sdl units": (
        ROSTER,
        lambda: f"{{units {numbered('{{u{} {{cost 1}}}}', 700_000)}}}",
        "more than 200000 units",
    ),
}
COMPANY = {"ini": {}, "tdf": UNIT, "sdl": {"set/b.set": '(include "b.inc")'}}

# A process inherits its parent's peak, so a small one must start the command.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizers multiply the use of memory")
@pytest.mark.parametrize("name", LARGE_FILES)
def test_one_large_file_takes_under_512_mib_whether_or_not_it_passes_a_limit(
    source, tmp_path, name
):
    path, make, limit = LARGE_FILES[name]
    write_files(source, COMPANY[name[:3]] | {path: make()})
    command = [sys.executable, "-c", MEASURE, COMMAND, "import", tmp_path / "game.db", source]
    assert int(subprocess.check_output(command)) * 1024 < 512 * MIB
    refusal = said(Database(tmp_path / "game.db"), "limit-exceeded")
    assert limit in refusal if limit else refusal == ""


# ---- The disk ----


def test_folders_nested_too_deep_are_refused(refusals, source):
    for message in refusals(write_files(source, UNIT | {"d/" * 65 + "a.txt": ""})):
        assert "limit of 64" in message


def test_links_that_loop_or_leave_the_source_are_skipped(imported, source, tmp_path):
    # Its name starts with that of the source.
    outside = write_files(
        tmp_path / "game2", ta.unit("SPY") | {"a.ufo": hpi.archive(ta.unit("SPY"))}
    )
    links = {
        "units/self.fbi": "self.fbi",
        "units/ping.fbi": "pong.fbi",
        "units/pong.fbi": "ping.fbi",
        "units/top": source,
        "units/spy.fbi": outside / "units/SPY.fbi",
        "units/relay.fbi": "spy.fbi",
        "weapons": "../game2/units",
        "a.ufo": "../game2/a.ufo",
    }
    write_files(source, UNIT)
    for name, target in links.items():
        (source / name).symlink_to(target)
    database = imported({})
    assert {file for (file,) in database.diagnostics("link-skipped", "file")} == set(links)
    assert units(database) == ["MULE"]
    assert through_extension(f"SELECT file FROM game_files('{source}')") == "units/MULE.fbi\n"


def test_folders_that_link_to_each_other_are_walked_once(imported, source):
    write_files(source, UNIT | {"left/a.txt": "", "right/b.txt": ""})
    (source / "left/over").symlink_to("../right")
    (source / "right/over").symlink_to("../left")
    skipped = imported({}).diagnostics("link-skipped", "file")
    assert sorted(skipped) == [("left/over/over",), ("right/over/over",)]


@pytest.mark.parametrize("written", ["../spy.ini", "..\\spy.ini", "{folder}/spy.ini"])
def test_an_ini_include_stays_inside_the_source(imported, tmp_path, written):
    write_files(tmp_path, {"spy.ini": ts.vehicle("SPY")})
    includes = ts.listing("#include", "near.ini", written.format(folder=tmp_path))
    database = imported(ts.yuri_rules(includes) | {"near.ini": ts.vehicle("MULE")})
    assert units(database) == ["MULE"]


@pytest.mark.parametrize("name", ["../units/SPY.fbi", "{folder}/units/SPY.fbi"])
def test_a_name_in_an_archive_neither_reads_nor_writes_the_disk(source, tmp_path, name):
    write_files(tmp_path, {"units/SPY.fbi": "outside"})
    write_files(source, {"a.zip": zip_bomb([name.format(folder=tmp_path)], start=b"inside")})
    assert through_extension(f"SELECT data FROM game_files('{source}/a.zip')") == "inside\n"
    assert (tmp_path / "units/SPY.fbi").read_text() == "outside"


def test_the_extension_never_opens_a_pipe(source):
    os.mkfifo(write_files(source, UNIT) / "pipe.ufo")
    assert through_extension(f"SELECT file FROM game_files('{source}')") == "units/MULE.fbi\n"
    assert "neither a file" in through_extension(f"SELECT * FROM game_files('{source}/pipe.ufo')")


@pytest.mark.parametrize("locked", ["units/OX.fbi", "weapons"])
def test_what_may_not_be_read_costs_only_itself(source, tmp_path, locked):
    write_files(source, UNIT | ta.unit("OX") | ta.weapons())
    # Root reads anything, unless it gives that right up.
    plain_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    (source / locked).chmod(0)
    command = [*plain_user, COMMAND, "import", tmp_path / "game.db", source]
    subprocess.run(command, check=True, capture_output=True)
    (source / locked).chmod(0o700)
    database = Database(tmp_path / "game.db")
    assert database.diagnostics("unreadable-file", "file") == [(locked,)]
    assert "MULE" in units(database)


def test_names_that_are_not_utf8_are_read_and_shown_as_valid_text(imported, source):
    database = imported(ta.unit("MULE", file=os.fsdecode(b"units/m\xfcle.fbi")))
    shown = "units/m\ufffdle.fbi"
    assert database.rows("SELECT unit, file FROM units") == [("MULE", shown)]
    assert through_extension(f"SELECT file FROM game_files('{source}')") == f"{shown}\n"
