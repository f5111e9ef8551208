"""Diffs of real releases, and of real games with one edit."""

import re
import shutil

import pytest

from support.versions import compare


@pytest.fixture
def after(corpus, tmp_path):
    """The changes that come of the first match of a pattern in one file of a game."""

    def after(game, name, pattern, replacement):
        copy = shutil.copytree(corpus / game, tmp_path / "copy", copy_function=shutil.copyfile)
        (path,) = [path for path in copy.rglob("*") if path.as_posix().lower().endswith(name)]
        text, count = re.subn(pattern, replacement, path.read_bytes(), count=1, flags=re.S | re.I)
        assert count == 1
        path.write_bytes(text)
        return compare(tmp_path, corpus / game, copy).changes()

    return after


def test_a_release_of_redux(corpus, tmp_path):
    pair = compare(tmp_path, corpus / "ta/redux-base", corpus / "ta/redux-1.0.0")
    assert pair.select("count(DISTINCT file), count(*)", "key_changes") == [(25, 54)]
    read = set(pair.column("SELECT lower(key) FROM fields WHERE kind = 'unit'"))
    edits = {
        (re.search(r"(\w+)\.fbi", file)[1], path.removeprefix("unitinfo/"))
        for file, path in pair.select("lower(file), lower(path)", "key_changes")
    }
    assert set(pair.select("lower(id), lower(key)")) == {edit for edit in edits if edit[1] in read}


@pytest.mark.parametrize("packing", ["lz77", "stored", "v2", "zlib"])
def test_packing_changes_nothing(packing, corpus, tmp_path):
    pair = compare(tmp_path, corpus / "ta/retail", corpus / f"ta/packed/retail-{packing}.hpi")
    done = pair.diff("--exit-code")
    assert (done.stdout, done.stderr) == ("", "0 changes\n")


def test_a_weapons_reload_reaches_its_units(after):
    changes = after(
        "ta/retail", "/weapons/weapons.tdf", rb"(\[EMG\].*?reloadtime=)[.\d]+", rb"\g<1>.8"
    )
    for unit in ("ARMPW", "ARMFLASH"):
        assert changes[f"unit/{unit}/dps"] == (60, 30, "weapon/EMG/reloadtime")


def test_a_warheads_verses_reaches_dps_against_that_armour(after):
    changes = after("ts/ts-2.03", "/rules.ini", rb"(\n\[AP\].*?\nVerses=)\d+%", rb"\g<1>100%")
    cause = "warhead/AP/Verses/none"
    assert changes.pop(cause) == (0.25, 1, None)
    assert changes["unit/TTNK/dps/none"][1] > changes["unit/TTNK/dps/none"][0]
    assert {(path[-9:], row[2]) for path, row in changes.items()} == {("/dps/none", cause)}


def test_a_macro_reaches_the_reload_of_its_guns(after):
    pattern = rb'(define "heavy_artillery".*?\{rechargeTime\s+)\d+'
    changes = after("gem/as2-gamelogic-v1", "/reactive/.presets", pattern, rb"\g<1>77")
    reloads = [row[1:] for path, row in changes.items() if path.endswith("/rechargeTime")]
    assert reloads
    for new, cause in reloads:
        assert new == 77
        assert "macro/heavy_artillery/set/stuff/reactive/.presets" in cause
