"""MIX archives of every kind, whole and damaged."""

import random
import sqlite3
import zipfile
from pathlib import Path

import pytest

from support import mix

RULES = b"[VehicleTypes]\n0=MULE\n[MULE]\nName=Mul\xe9\nCost=340\nPrimary=Kick\n[Kick]\nDamage=9\n"
FARM = {"rules.ini": RULES, "art.ini": b"[MULE]\nVoxel=yes\n"}
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"

every_header = pytest.mark.parametrize("header", mix.HEADERS)

# ---- Headers and names ----


@every_header
@pytest.mark.parametrize("count", [1, 2, 3, 700])
def test_every_header_gives_back_what_was_packed(winners, lone, header, count):
    rng = random.Random(count)
    files = {f"{'x' * (i % 9)}{i}.shp": rng.randbytes(i % 50) for i in range(count)}
    found = winners(lone("farm.mix", mix.archive(files, header)))
    assert found == {mix.unnamed(name): data for name, data in files.items()}


@pytest.mark.parametrize("header", [mix.NEW, mix.ENCRYPTED])
def test_a_digest_and_gaps_between_members_change_nothing(winners, lone, header):
    assert winners(lone("farm.mix", mix.archive(FARM, header, digest=True, gap=3))) == FARM


def test_an_encrypted_sample_really_hides_its_index():
    entry = mix.name_id("rules.ini").to_bytes(4, "little")
    assert entry in mix.archive(FARM)
    assert entry not in mix.archive(FARM, mix.ENCRYPTED)


@every_header
def test_a_name_list_names_members_of_every_name_length(winners, lone, header):
    files = {"Haystack.shp"[:length]: b"%d" % length for length in range(1, 13)}
    found = winners(lone("farm.mix", mix.archive(files, header, named=True)))
    assert found == {**files, mix.NAME_LIST: mix.name_list(files)}


def test_a_name_list_is_matched_by_hash_so_it_may_be_stale(winners, lone):
    stale = mix.name_list(["gone.shp", mix.NAME_LIST, "", "HEN.SHP"])
    packed = mix.archive({"mule.shp": "m", "hen.shp": "h", mix.NAME_LIST: stale})
    assert winners(lone("farm.mix", packed)) == {
        mix.unnamed("mule.shp"): b"m",
        "HEN.SHP": b"h",
        mix.NAME_LIST: stale,
    }


def test_a_name_list_that_is_too_short_does_no_harm(winners, lone):
    files = {**FARM, mix.NAME_LIST: b"XCC"}
    assert winners(lone("farm.mix", mix.archive(files))) == files


def test_the_hashes_of_older_games_are_read_with_a_warning(load, lone):
    database = load(lone("farm.mix", mix.archive(FARM, mix.OLD, True, id_of=mix.old_name_id)))
    assert database.column("SELECT unit FROM units") == ["MULE"]
    assert database.diagnostics("mix-old-hashes", "severity, file") == [("warning", "farm.mix")]


# ---- Nesting ----


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("outer", mix.HEADERS)
def test_rules_in_an_encrypted_archive_inside_another_import_like_loose_ones(load, outer, named):
    local = mix.archive(FARM, mix.ENCRYPTED, named, digest=True)
    packed = load({"TIBSUN.MIX": mix.archive({"local.mix": local}, outer, named, gap=5)})
    loose = load(FARM)
    assert packed.rows("SELECT name, cost, file, line FROM units") == [
        ("Mulé", 340, "rules.ini", 3)
    ]
    assert packed.column("SELECT DISTINCT origin FROM files") == ["local.mix"]
    for columns in ("file, path, value, line FROM keys", "kind, id, key, value FROM properties"):
        query = f"SELECT {columns} ORDER BY 1, 2, 3"
        assert packed.rows(query) == loose.rows(query)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_archives_nest_three_deep_inside_a_zip(winners, lone, zipped, method):
    cache = mix.archive({"local.mix": mix.archive(FARM, mix.ENCRYPTED)}, mix.OLD)
    files = {"Sun/MIX/TibSun.mix": mix.archive({"cache.mix": cache}, mix.ENCRYPTED)}
    assert winners(lone("sun.zip", zipped(files, method))) == FARM


def test_a_member_cannot_reach_past_the_end_of_a_nested_archive(winners, lone):
    outer = mix.archive({"local.mix": mix.archive(FARM)[:-1], "after.shp": "x" * 99})
    with pytest.raises(sqlite3.Error, match="art.ini in local.mix"):
        winners(lone("tibsun.mix", outer))


def bytes_read():
    return int(Path("/proc/self/io").read_text().split()[1])


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs a count of the bytes read")
def test_one_member_is_read_without_reading_a_huge_archive(sql, tmp_path):
    film, local = 4_000_000_000, mix.archive(FARM, mix.ENCRYPTED)
    entries = [(mix.name_id("film.vqa"), 0, film), (mix.name_id("local.mix"), film, len(local))]
    with open(tmp_path / "tibsun.mix", "wb") as sparse:
        sparse.write(mix.index(entries, film + len(local), mix.ENCRYPTED))
        sparse.seek(film, 1)
        sparse.write(local)
    before = bytes_read()
    assert sql.value("SELECT data FROM game_files(?, 'rules.ini')", str(tmp_path)) == RULES
    assert sql.value("SELECT max(bytes) FROM game_files(?)", str(tmp_path)) == film
    assert len(RULES) < bytes_read() - before < 100_000
    (tmp_path / "tibsun.mix").unlink()


# ---- Damage ----


@pytest.mark.parametrize(
    ("content", "severity", "reason"),
    [
        (b"", "note", "empty"),
        (LFS_POINTER, "error", "git lfs pull"),
        (b"\1", "error", "cut short"),
        (b"<html>Not found</html>", "error", "no MIX archive"),
        (mix.archive(FARM, mix.ENCRYPTED)[:100], "error", "cut short"),
        (mix.archive(FARM)[:40], "error", "cut short"),
    ],
    ids=["empty", "pointer", "one byte", "web page", "half an index", "no body"],
)
def test_what_is_no_archive_is_skipped_with_its_reason(load, content, severity, reason):
    database = load({"patch.mix": content, "tibsun.mix": mix.archive(FARM)})
    (fault,) = database.diagnostics("unreadable-archive", "severity, file, message")
    assert fault[:2] == (severity, "patch.mix")
    assert reason in fault[2]
    assert database.column("SELECT unit FROM units") == ["MULE"]


def test_naming_a_file_that_is_no_archive_fails_with_its_reason(refusal, winners, lone):
    pointer = lone("tibsun.mix", LFS_POINTER)
    assert "Git LFS" in refusal(pointer)
    with pytest.raises(sqlite3.Error, match="Git LFS"):
        winners(pointer)


def test_an_archive_that_is_cut_short_keeps_its_whole_members(load):
    database = load({"tibsun.mix": mix.archive({**FARM, "film.vqa": "x" * 50})[:-1]})
    assert database.column("SELECT unit FROM units") == ["MULE"]
    assert database.diagnostics("archive-cut-short", "file") == [("tibsun.mix",)]


@every_header
@pytest.mark.parametrize("stated", [0, 2**32 - 1])
def test_a_falsified_body_size_does_not_matter(winners, lone, header, stated):
    packed = mix.index([(mix.name_id("rules.ini"), 0, len(RULES))], stated, header) + RULES
    assert winners(lone("farm.mix", packed)) == {"rules.ini": RULES}


@every_header
def test_random_damage_gives_parts_of_the_archive_or_an_error(winners, lone, header):
    rng = random.Random(header)
    whole = mix.archive({"local.mix": mix.archive(FARM, header, named=True)}, header, named=True)
    path, refused = lone("tibsun.mix", whole), 0
    for _ in range(300):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 255, rng.randrange(256)])
        path.write_bytes(damaged)
        try:
            assert all(data in damaged for data in winners(path).values())
        except sqlite3.OperationalError as error:
            assert "cannot read" in str(error)
            refused += 1
    assert 0 < refused < 300
