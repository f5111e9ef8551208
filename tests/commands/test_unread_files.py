"""A file that cannot be read is no edit: it costs no stored install, and it is in no diff."""

import pytest

from support import Database, hpi, run, ta, write_files, zips

TA = ta.unit("OAK", MaxDamage=10) | ta.unit("ELM", MaxDamage=777)
TS = {
    "rules.ini": "[VehicleTypes]\n0=OAK\n2=ASH\n[OAK]\nStrength=10\n[ASH]\nCost=5",
    "firestrm.ini": "[VehicleTypes]\n1=ELM\n[ELM]\nStrength=777\n[ASH]\nCost=6",
}
GEM = {
    "resource/set/stuff/oak.item": "{item {mass 10}}",
    "resource/set/stuff/elm.item": "{item {mass 777}}",
}


def torn(files):
    """ELM's file fails its checksum, and OAK has a real edit."""
    edited = {path: text.replace("10", "11") for path, text in files.items()}
    return zips.archive(edited).replace(b"777", b"778")


def torn_archive():
    return zips.archive(ta.unit("OAK", MaxDamage=11) | {"elm.ufo": b"HAPI"})


PAIRS = {
    "ta": (zips.archive(TA), torn(TA)),
    "ts": (zips.archive(TS), torn(TS)),
    "gem": (zips.archive(GEM), torn(GEM)),
    "archive": (
        zips.archive(ta.unit("OAK", MaxDamage=10) | {"elm.ufo": hpi.archive(ta.units("ELM"))}),
        torn_archive(),
    ),
}


@pytest.fixture(params=PAIRS)
def pair(request, tmp_path):
    write_files(tmp_path, dict(zip(("good.zip", "torn.zip"), PAIRS[request.param], strict=True)))
    return tmp_path / "good.zip", tmp_path / "torn.zip"


def test_replace_keeps_the_good_install(pair, tmp_path):
    good, damaged = pair
    path = tmp_path / "mod.db"
    run("import", path, good, "--as", "mod")
    before = path.read_bytes()
    complaint = run("import", path, damaged, "--as", "mod", "--replace", status=2).stderr
    assert "could not be read" in complaint.splitlines()[-1]
    assert path.read_bytes() == before


def test_replace_takes_a_mended_install_or_one_that_is_no_worse(pair, tmp_path):
    good, damaged = pair
    path = tmp_path / "mod.db"
    run("import", path, damaged, "--as", "mod")
    again = run("import", path, damaged, "--as", "mod", "--replace", "--encoding", "cp1250")
    assert "Replaced" in again.stdout
    assert "Replaced" in run("import", path, good, "--as", "mod", "--replace").stdout


@pytest.mark.parametrize("order", [1, -1], ids=["removed", "added"])
def test_diff_lists_only_what_both_could_read_and_says_so(order, pair, tmp_path):
    old, new = pair[::order]
    for options in ([], ["--raw"], ["--format", "markdown"]):
        done = run("diff", old, new, *options)
        assert "oak" in done.stdout.lower() and "11" in done.stdout
        assert not {"elm", "removed", "added", "cost"} & set(done.stdout.lower().split())
        assert "not compared" in done.stderr
    for source in (old, new):
        run("import", tmp_path / "both.db", source)
    changes = "SELECT lower(id) FROM changes WHERE old_install = ? AND new_install = ?"
    assert [i[:3] for i in Database(tmp_path / "both.db").column(changes, old.name, new.name)] == [
        "oak"
    ]


def test_a_unit_that_is_really_gone_is_still_removed(tmp_path):
    write_files(tmp_path, {"old.zip": zips.archive(TA | ta.units("ASH")), "new.zip": torn(TA)})
    rows = run("diff", tmp_path / "old.zip", tmp_path / "new.zip", "--format", "csv").stdout
    assert [row.split(",")[3] for row in rows.splitlines() if "removed" in row] == ["ASH"]


def test_what_follows_from_an_unread_file_is_no_change_either(tmp_path):
    files = (
        ta.unit("OAK", Builder=1, Commander=1, Weapon1="PEA")
        | ta.unit("ELM", MaxDamage=777)
        | ta.weapons(ta.weapon("PEA", 777, ID=1))
        | {"download/elm.tdf": "[A]{UNITMENU=OAK;UNITNAME=ELM;}"}
    )
    whole = zips.archive(files)
    write_files(tmp_path, {"old.zip": whole, "new.zip": whole.replace(b"777", b"778")})
    assert run("diff", tmp_path / "old.zip", tmp_path / "new.zip").stdout == ""
