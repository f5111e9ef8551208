"""Every line that sets a value is a row of `definitions`, with the rule that decided it."""

import pytest

from support import ta, write_files, zips
from support.ta import section

BUILDERS = ta.unit("MOLE", Builder=1) | ta.units("GRUB")
OFFER = ("unit", "MOLE", "menu/GRUB")


def fates(db, kind, name, key):
    """{the written text: (outcome, reason)}."""
    query = """SELECT written, outcome, reason FROM definitions
               WHERE kind = ? AND id = ? AND key = ?"""
    rows = db.rows(query, kind, name, key)
    assert len({row[0] for row in rows}) == len(rows)
    return {written: (outcome, reason) for written, outcome, reason in rows}


def start(number, x):
    return ta.special(f"StartPos{number}", XPos=x)


def meteors(**keys):
    return ta.gamedata("meteor", section("Default", **keys))


# In each, the line with the value 7 loses.
LOSERS = {
    "set-again": (ta.unit("MOLE", Fur=7, fur=8), ("unit", "MOLE", "Fur"), "overridden"),
    "worked-out": (ta.unit("MOLE", dps=7), ("unit", "MOLE", "dps"), "ignored"),
    "english-first": (ta.unit("MOLE", EnglishName=8, Name=7), ("unit", "MOLE", "Name"), "ignored"),
    "outside-unitinfo": (
        ta.unit("MOLE", section("EXTRA", Fur=7)),
        ("unit", "MOLE", "EXTRA/Fur"),
        "ignored",
    ),
    "unit-without-name": (
        {"units/mole.fbi": section("UNITINFO", Fur=7)},
        ("unit", "mole", "Fur"),
        "ignored",
    ),
    "unit-not-reached": (
        {"units/a.fbi": "[A]{}"} | ta.unit("MOLE", Fur=7),
        ("unit", "MOLE", "Fur"),
        "ignored",
    ),
    "unit-repeated": (
        ta.unit("MOLE", file="units/a.fbi", Fur=7) | ta.unit("MOLE", Fur=8),
        ("unit", "MOLE", "Fur"),
        "ignored",
    ),
    "unit-file-name": (
        ta.unit("MOLE", file="units/a.fbi", MaxDamage=7),
        ("unit", "MOLE", "MaxDamage"),
        "ignored",
    ),
    "file-unused": (
        ta.units("GRUB") | ta.unit("MOLE", file="units/old/a.fbi", EnglishName=7),
        ("unit", "MOLE", "Name"),
        "ignored",
    ),
    "file-damaged": (
        {"weapons/a.tdf": "[CLAW]{ID=1;[DAMAGE]{default=7;"},
        ("weapon", "CLAW", "DAMAGE/default"),
        "ignored",
    ),
    "class-overrides": (
        ta.unit("MOLE", MovementClass="DIG", MaxSlope=7)
        | ta.gamedata("moveinfo", section("CLASS0", Name="DIG", MaxSlope=8)),
        ("unit", "MOLE", "MaxSlope"),
        "overridden",
    ),
    "engine-sets": (
        ta.unit("MOLE", MaxSlope=7, MaxWaterSlope=3),
        ("unit", "MOLE", "MaxSlope"),
        "overridden",
    ),
    "unknown-weapon": (ta.unit("MOLE", Weapon1=7), ("unit", "MOLE", "Weapon1"), "overridden"),
    "weapon-slot-zero": (
        ta.unit("MOLE", Weapon1=7) | ta.weapons(ta.weapon("7", ID=0)),
        ("unit", "MOLE", "Weapon1"),
        "overridden",
    ),
    "unknown-movement-class": (
        ta.unit("MOLE", MovementClass=7),
        ("unit", "MOLE", "MovementClass"),
        "overridden",
    ),
    "unknown-sound-class": (
        ta.unit("MOLE", SoundCategory=7) | ta.gamedata("sound", section("SQUEAK")),
        ("unit", "MOLE", "SoundCategory"),
        "overridden",
    ),
    "weapon-replaced": (
        ta.weapons(ta.weapon("CLAW", ID=1, range=7), ta.weapon("FANG", ID=1)),
        ("weapon", "CLAW", "range"),
        "overridden",
    ),
    "weapon-without-id": (
        ta.weapons(ta.weapon("CLAW", 7)),
        ("weapon", "CLAW", "DAMAGE/default"),
        "ignored",
    ),
    "weapon-id-range": (
        ta.weapons(ta.weapon("CLAW", ID=256, range=7)),
        ("weapon", "CLAW", "range"),
        "ignored",
    ),
    "weapon-name-repeated": (
        ta.weapons(ta.weapon("CLAW", ID=2, range=7), ta.weapon("CLAW", ID=1, range=8)),
        ("weapon", "CLAW", "range"),
        "ignored",
    ),
    "section-repeated": (
        ta.weapons(section("CLAW", *(section("DAMAGE", default=n) for n in (8, 7)), ID=1)),
        ("weapon", "CLAW", "DAMAGE/default"),
        "ignored",
    ),
    "feature-repeated": (
        ta.features(section("HILL", metal=8), section("hill", metal=7)),
        ("feature", "HILL", "metal"),
        "ignored",
    ),
    "class-not-read": (
        ta.gamedata("moveinfo", section("CLASS32", Name="DIG", MaxSlope=7)),
        ("movement_class", "DIG", "MaxSlope"),
        "ignored",
    ),
    "class-name-repeated": (
        ta.gamedata("moveinfo", *(section(f"CLASS{n}", Name="DIG", MaxSlope=n) for n in (7, 2))),
        ("movement_class", "DIG", "MaxSlope"),
        "ignored",
    ),
    "sound-class-repeated": (
        ta.gamedata("sound", section("SQUEAK", ok=8), section("SQUEAK", ok=7)),
        ("sound_class", "SQUEAK", "ok"),
        "ignored",
    ),
    "sound-not-read": (
        ta.gamedata("sound", section("SQUEAK", ok1=8, ok3=7)),
        ("sound_class", "SQUEAK", "ok3"),
        "ignored",
    ),
    "side-not-read": (
        ta.gamedata("sidedata", section("SIDE1", name="SOIL", font=7)),
        ("side", "SOIL", "font"),
        "ignored",
    ),
    "menu-unknown-builder": (
        ta.units("GRUB") | ta.download("a", ta.menu_entry("MOLE", "GRUB", MENU=7)),
        OFFER,
        "ignored",
    ),
    "menu-not-builder": (
        ta.units("MOLE", "GRUB") | ta.download("a", ta.menu_entry("MOLE", "GRUB", MENU=7)),
        OFFER,
        "ignored",
    ),
    "menu-unknown-unit": (
        BUILDERS | ta.canbuild(ta.build_list("MOLE", "7")),
        ("unit", "MOLE", "menu/7"),
        "ignored",
    ),
    "menu-full": (
        BUILDERS | ta.units("7") | ta.canbuild(ta.build_list("MOLE", *["GRUB"] * 31, "7")),
        ("unit", "MOLE", "menu/7"),
        "ignored",
    ),
    "menu-gap": (
        BUILDERS | ta.units("7") | ta.canbuild(section("MOLE", canbuild2=7)),
        ("unit", "MOLE", "menu/7"),
        "ignored",
    ),
    "menu-file-full": (
        BUILDERS | ta.download("a", *[section("A")] * 5, ta.menu_entry("MOLE", "GRUB", MENU=7)),
        OFFER,
        "ignored",
    ),
    "schema-not-read": (
        ta.ota(ta.schema(1, "Easy", HumanMetal=7)),
        ("schema", "Fjord/1", "HumanMetal"),
        "ignored",
    ),
    "start-repeated": (
        ta.ota(ta.schema(0, "Easy", section("specials", start(1, 8), start(0, 7)))),
        ("map", "Fjord", "start/0/0"),
        "ignored",
    ),
    "usual-meteors": (
        ta.ota(ta.schema(0, "Easy", MeteorWeapon="HAIL", MeteorRadius=7)) | meteors(MeteorRadius=8),
        ("schema", "Fjord/0", "MeteorRadius"),
        "overridden",
    ),
}


@pytest.mark.parametrize("reason", LOSERS)
def test_a_line_that_loses_has_its_reason(load, reason):
    files, subject, outcome = LOSERS[reason]
    found = fates(load(files), *subject)
    assert found["7"] == (outcome, reason)
    assert found.get("8", ("won",))[0] == "won"


def everything(number):
    return (
        ta.unit("MOLE", Builder=1, Fur=number)
        | ta.weapons(ta.weapon("CLAW", number, ID=1))
        | ta.features(section("HILL", world=number))
        | ta.gamedata("moveinfo", section("CLASS0", Name="DIG", Depth=number))
        | ta.gamedata("sidedata", section("SIDE0", section("LOGO", x1=number), name="SOIL"))
        | ta.gamedata("sound", section("SQUEAK", ok=number))
        | ta.gamedata("allsound", section("BEEP", sound=number))
        | ta.gamedata("help", section("Help", Line0=number))
        | meteors(MeteorRadius=number)
        | {"camps/Dig.tdf": section("MISSION0", missionname=number)}
        | ta.download("a", ta.menu_entry("MOLE", "MOLE", Note=number))
        | ta.ota(ta.schema(0, "Easy", MohoMetal=number), size=number)
    )


EVERY_KIND = {
    ("unit", "MOLE", "Fur"),
    ("unit", "MOLE", "menu/MOLE/Note"),
    ("weapon", "CLAW", "DAMAGE/default"),
    ("feature", "HILL", "world"),
    ("movement_class", "DIG", "Depth"),
    ("side", "SOIL", "LOGO/x1"),
    ("sound_class", "SQUEAK", "ok"),
    ("sound", "BEEP", "sound"),
    ("settings", "help", "Help/Line0"),
    ("settings", "meteor", "MeteorRadius"),
    ("settings", "camps/Dig", "MISSION0/missionname"),
    ("map", "Fjord", "size"),
    ("schema", "Fjord/0", "MohoMetal"),
}


def test_every_kind_has_its_keys_and_those_of_its_hidden_copy(load):
    db = load(everything(7), everything(8))
    assert {subject: fates(db, *subject) for subject in EVERY_KIND} == dict.fromkeys(
        EVERY_KIND, {"7": ("ignored", "file-hidden"), "8": ("won", None)}
    )
    assert db.column("SELECT DISTINCT origin FROM definitions WHERE written = '7'") == ["source0"]


def test_a_hidden_copy_with_the_same_bytes_loses_nothing(load):
    db = load(everything(7), everything(7))
    assert db.value("SELECT count(*) FROM files WHERE status = 'hidden'") == len(everything(7))
    assert db.rows("SELECT * FROM definitions WHERE reason = 'file-hidden'") == []


def test_a_weapon_that_loses_in_a_renamed_folder_is_found(load):
    files = {f"guns/{n}.tdf": ta.weapon("CLAW", ID=1, range=n) for n in (7, 8)}
    db = load(files | ta.units("MOLE"), options=["--folder", "weapons=guns"])
    assert fates(db, "weapon", "CLAW", "range")["7"] == ("overridden", "weapon-replaced")


def test_a_repeated_unit_is_told_the_file_that_wins_in_the_end(load):
    files = {f"units/{name}.fbi": section("UNITINFO", UnitName="MOLE") for name in "ab"}
    db = load(files | ta.units("MOLE"))
    lost = db.column("SELECT explanation FROM definitions WHERE reason = 'unit-repeated'")
    assert lost == ["MOLE is also the UnitName in units/MOLE.fbi, which the game uses"] * 2


def test_an_unlisted_file_that_gives_the_statistics_does_not_lose(load):
    files = ta.unit("MOLE", file="units/a.fbi", Fur=7) | {"units/b.fbi": "[A]{}"}
    found = fates(load(files | ta.unit("MOLE", Fur=8)), "unit", "MOLE", "Fur")
    assert found == {"7": ("ignored", "unit-file-name"), "8": ("won", None)}


@pytest.mark.parametrize(
    ("files", "kind", "reason"),
    [
        ({"units/mole.fbi": ""}, "unit", "file-empty"),
        ({"units/mole.fbi": "[A]{}"}, "unit", "missing-unitinfo"),
        (ta.unit("VOLE", file="units/mole.fbi"), "unit", "unit-file-name"),
        ({"maps/mole.ota": "[A]{}"}, "map", "missing-map-header"),
    ],
)
def test_the_name_of_a_file_that_defines_no_such_thing_has_a_reason(load, files, kind, reason):
    db = load(files | ta.units("GRUB"))
    assert db.rows("SELECT kind, reason FROM ruling WHERE name = 'mole'") == [(kind, reason)]


def test_an_unreadable_file_has_a_reason(load, tmp_path):
    torn = zips.archive(ta.units("GRUB") | ta.unit("MOLE", Fur=777)).replace(b"777", b"778")
    db = load(write_files(tmp_path, {"mod.zip": torn}) / "mod.zip")
    assert db.column("SELECT reason FROM ruling WHERE name = 'MOLE'") == ["unreadable-file"]


def test_the_lines_of_a_menu_entry_add_up(load):
    db = load(BUILDERS | ta.download("a", ta.menu_entry("MOLE", "GRUB", MENU=2, BUTTON=5)))
    assert fates(db, *OFFER) == dict.fromkeys(["MOLE", "GRUB", "2", "5"], ("won", "adds"))


def test_kingdoms_has_its_weapons_and_priorities(load):
    def files(number):
        weapon = ta.weapon("WEAPON1", {"default": 1, "fort": number})
        grant = {"canbuild/MOLE/GRUB.tdf": section("Menu", Priority=number)}
        return ta.unit("MOLE", weapon) | ta.units("GRUB") | grant

    db = load(files(7), files(8))
    expected = {"7": ("ignored", "file-hidden"), "8": ("won", None)}
    assert fates(db, "weapon", "MOLE/Weapon1", "DAMAGE/fort") == expected
    assert fates(db, "unit", "MOLE", "menu/GRUB/Priority") == expected


def test_a_span_is_the_bytes_of_the_value(load):
    text = "[UNITINFO]{UnitName=MOLE; /* é */ Name =  Taupe dorée ;\r\nFur=1; // x\r\nFur= 22;}"
    db = load({"units/MOLE.fbi": text})
    rows = db.rows("SELECT written, start, size FROM definitions ORDER BY start")
    assert [written for written, _, _ in rows] == ["MOLE", "Taupe dorée", "1", "22"]
    assert all(text[start : start + size] == written for written, start, size in rows)


def test_only_the_sounds_that_the_game_reads_are_sounds(load):
    keys = {"ok": "a", "ok1": "b", "ok1text": "Yes", "ok3": "c", "ok3text": "No", "hum": "d"}
    db = load(ta.gamedata("sound", section("SQUEAK", **keys)))
    assert db.rows("SELECT event, sound FROM ta_sounds ORDER BY 1") == [("ok", "a"), ("ok1", "b")]
    assert db.property("sound_class", "SQUEAK", "hum", "value, known") == ("d", 0)
    assert fates(db, "sound_class", "SQUEAK", "ok3text") == {"No": ("ignored", "sound-not-read")}
