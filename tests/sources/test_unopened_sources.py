"""A source that cannot be opened fails the command, in every game, with its cause and a remedy."""

import gzip
import io
import lzma
import tarfile

import pytest

from support import Database, run, ta, zips

GAMES = {
    "ta": ta.units("OAK"),
    "ts": {"rules.ini": "[VehicleTypes]\n0=CART\n[CART]\nStrength=1"},
    "gem": {"resource/set/stuff/spoon.item": "{item {mass 1}}"},
}
RAR = b"Rar!\x1a\x07\x01\x00" + bytes(40)
PASSWORD, DEFLATE_64 = {"flags": 1}, {"method": 9}


def tar():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("units/oak.fbi"))
    return packed.getvalue()


@pytest.fixture(params=GAMES)
def files(request):
    return GAMES[request.param]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("mod.rar", RAR, "RAR"),
        ("renamed.zip", RAR, "RAR"),
        ("renamed.ufo", RAR, "RAR"),
        ("mod.7z", b"7z\xbc\xaf\x27\x1c" + bytes(40), "7z"),
        ("mod.tar", tar(), "tar"),
        ("mod.tar.gz", gzip.compress(tar()), "gzip"),
        ("mod", lzma.compress(tar()), "xz"),
        ("unfinished.rar", b"", "RAR"),
        ("download.zip", zips.archive({"readme.txt": "", "Mod v2.rar": RAR}), "Mod v2.rar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_archive(files, name, content, cause, folder, lone, refusal):
    for sources in ([lone(name, content)], [folder(files), lone(name, content)]):
        message = refusal(*sources)
        assert name in message and cause in message and "unpack" in message


@pytest.mark.parametrize(("header", "cause"), [(PASSWORD, "password"), (DEFLATE_64, "method")])
def test_a_zip_that_cannot_be_unpacked(files, header, cause, folder, lone, refusal):
    locked = lone("mod.zip", zips.with_header(zips.archive(files), **header))
    for message in (
        refusal(folder(files), locked),
        run("check", locked, "--base", folder(files), status=2).stderr,
    ):
        last = message.splitlines()[-1]
        assert "mod.zip" in last and cause in last and "unpack it" in last


def test_a_pak_with_a_password(folder, lone, refusal):
    pak = zips.with_header(zips.archive({"set/stuff/fork.item": "{item}"}), **PASSWORD)
    assert "password" in refusal(folder(GAMES["gem"]), lone("mod.pak", pak))


@pytest.mark.parametrize(("game", "name"), [("ta", "mod.ufo"), ("ts", "mod.mix"), ("gem", "m.pak")])
def test_a_damaged_archive_of_the_games_own_kind(game, name, folder, lone, refusal):
    assert f"{name}: " in refusal(folder(GAMES[game]), lone(name, b"\xff" * 50)).splitlines()[-1]


def test_an_archive_that_lies_beside_the_game_is_no_reason_to_refuse(files, load):
    assert load(files | {"backup.rar": RAR}).value("SELECT sum(loaded) FROM files") == 1


def test_a_member_that_the_game_does_not_need_may_be_locked(load, lone):
    packed = zips.archive({"intro.smk": "film"} | GAMES["ta"])
    film = packed.index(b"PK\x01\x02") + 10
    source = lone("mod.zip", packed[:film] + b"\x09" + packed[film + 1 :])
    assert load(source).column("SELECT unit FROM units") == ["OAK"]


MAP = "[GlobalHeader]{[Schema 0]{Type=Easy;}}"


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp932", "地表"), ("cp866", "Поле"), ("big5", "許功")]
)
def test_unmarked_names_in_a_zip_follow_the_encoding(encoding, name, load, lone):
    source = lone("mod.zip", zips.with_unmarked_names({f"maps/{name}.ota": MAP}, encoding))
    database = load(source, options=["--encoding", encoding])
    assert database.column("SELECT map FROM maps") == [name]
    assert database.diagnostics("code-page") == []
    shown = run("cat", f"maps/{name}.ota", source, "--encoding", encoding).stdout
    assert shown == MAP


def test_names_marked_as_utf8_do_not(load, lone):
    source = lone("mod.zip", zips.archive({"maps/Поле.ota": MAP}))
    assert load(source, options=["--encoding", "cp1251"]).column("SELECT map FROM maps") == ["Поле"]


def test_without_the_option_one_note_says_how_names_were_read(lone, tmp_path):
    maps = {"maps/Поле.ota": MAP, "maps/Луга.ota": MAP}
    run("import", tmp_path / "a.db", lone("mod.zip", zips.with_unmarked_names(maps, "cp866")))
    ((message,),) = Database(tmp_path / "a.db").diagnostics("code-page", "message")
    assert "437" in message and "--encoding" in message


@pytest.mark.parametrize(
    "files",
    [
        ta.unit("OAK", Name="Chêne") | ta.unit("ELM", Name="Orme à"),
        {"rules.ini": "[General]\nName=Chêne", "langrule.ini": "[General]\nName=à"},
    ],
    ids=["ta", "ts"],
)
def test_one_note_names_the_default_code_page_and_the_option(files, load):
    ((severity, message),) = load(files).diagnostics("code-page", "severity, message")
    assert severity == "note" and "1252" in message and "--encoding" in message
    assert load(files, options=["--encoding", "cp1252"]).diagnostics("code-page") == []
