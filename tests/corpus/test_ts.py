"""Real Tiberian Sun and Red Alert 2 files, against figures that were counted without rtsql."""

import re
import sqlite3
from collections import Counter

import pytest

from support.ts import hits, read_ini, registered

REGISTRIES = [
    *("InfantryTypes", "VehicleTypes", "AircraftTypes", "BuildingTypes"),
    *("Houses Countries", "SuperWeaponTypes", "Warheads"),
    *("OverlayTypes", "TerrainTypes", "SmudgeTypes", "Animations"),
]
CLIENT = ("ts/ts-2.03", "ts/tsclient-2026")


@pytest.fixture
def firestorm(imported):
    return imported("ts/ts-2.03")


@pytest.fixture
def original(load, corpus):
    return load(corpus / "ts/ts-2.03", options=["--mode", "no-firestorm"])


def listed(db):
    found = Counter(db.column("SELECT registry FROM registered_types WHERE origin = 'listed'"))
    return [sum(found[name] for name in names.split()) for names in REGISTRIES]


def armament(db):
    return [len(registered(db, name)) for name in ("Weapons", "Projectiles", "Warheads")]


def live_keys(db, file):
    sql = "SELECT section, key, value FROM keys WHERE file = ? AND live"
    return {(section, key): value for section, key, value in db.rows(sql, file)}


def members(sql, archive):
    return dict(sql.rows("SELECT file, bytes FROM game_files(?)", str(archive)))


def differences(old, new):
    """The keys that are added, removed and changed."""
    changed = {key for key in old.keys() & new.keys() if old[key] != new[key]}
    return new.keys() - old.keys(), old.keys() - new.keys(), changed


@pytest.mark.parametrize(
    ("folder", "file", "sections", "keys"),
    [
        ("ts-2.03", "RULES.INI", 667, 8542),
        ("ts-2.03", "FIRESTRM.INI", 137, 1355),
        ("ra2", "rules.ini", 1165, 17315),
        ("yr", "rulesmd.ini", 1452, 23167),
    ],
)
def test_stock_rules_have_the_known_sections_and_keys(imported, folder, file, sections, keys):
    found = live_keys(imported(f"ts/{folder}"), file)
    assert (len({section for section, _ in found}), len(found)) == (sections, keys)


def test_tiberian_sun_has_the_known_types(original):
    assert listed(original) == [24, 35, 8, 170, 4, 6, 24, 180, 43, 46, 277]
    assert armament(original) == [43, 22, 28]


def test_firestorm_has_the_known_types(firestorm):
    assert listed(firestorm) == [29, 46, 8, 182, 4, 7, 27, 180, 61, 46, 315]
    assert armament(firestorm) == [54, 27, 34]


def test_red_alert_2_and_yuris_revenge_list_the_known_types(imported):
    assert listed(imported("ts/ra2")) == [45, 55, 9, 300, 13, 7, 72, 243, 72, 46, 498]
    assert listed(imported("ts/yr")) == [65, 80, 12, 402, 14, 12, 105, 250, 78, 46, 609]


def test_stock_values_are_those_of_the_game(firestorm):
    assert firestorm.value("SELECT cost FROM units WHERE unit = 'E1'") == 120
    assert firestorm.property("unit", "GAWALL", "Cost", "value, written") == (250, "50")
    assert hits(firestorm, "Minigun")["wood"] == 4
    assert firestorm.value("SELECT side FROM countries WHERE country = 'Nod'") == "Nod"
    assert firestorm.property("weapon", "MultiCluster", "Damage", "source") == "file"


def test_stock_rules_list_five_animations_twice_and_lack_a_section_for_the_jeep(original):
    sections = original.column(
        "SELECT k.section FROM diagnostics d JOIN keys k USING (install, file, line)"
        " WHERE d.code = 'id-repeated'"
    )
    assert sections == ["Animations"] * 5
    assert original.rows("SELECT kind, hit_points FROM units WHERE unit = 'JEEP'") == [
        ("vehicle", 0)
    ]
    assert any(
        "JEEP" in text for (text,) in original.diagnostics("type-without-section", "message")
    )


def test_the_last_patch_adds_only_the_guard_range_of_three_walls(imported, firestorm):
    old, new = live_keys(imported("ts/ts-1.08"), "RULES.INI"), live_keys(firestorm, "RULES.INI")
    added = {(name, "GuardRange") for name in ("GAWALL", "NAWALL", "GAFSDF")}
    assert differences(old, new) == (added, set(), set())


def test_language_layers_in_windows_1252_need_no_option(imported):
    names = dict(imported("ts/ts-2.03-de").rows("SELECT unit, name FROM units"))
    assert (names["E1"], names["REAPER"]) == ("Infanterie légère", "Cyborgmäher")


def test_the_client_over_the_stock_game_gives_the_clients_rules(imported, corpus):
    db = imported(*CLIENT)
    assert db.column("SELECT DISTINCT file FROM units") == ["INI/Rules.ini"]
    written = read_ini(corpus / CLIENT[1] / "INI/Rules.ini")
    written |= read_ini(corpus / CLIENT[1] / "INI/Firestrm.ini")
    strengths = dict(db.rows("SELECT unit, hit_points FROM units"))
    vehicles = {name for (section, _), name in written.items() if section == "VehicleTypes"}
    assert vehicles <= strengths.keys()
    assert strengths == {name: int(written.get((name, "Strength"), 0)) for name in strengths}


@pytest.mark.parametrize("sources", [CLIENT, ("ts/dta-1.194i",), ("ts/yr", "ts/yr-cncnet-maps")])
def test_maps_and_their_start_positions_are_those_of_the_files(imported, corpus, sources):
    db, folder = imported(*sources), corpus / sources[-1]
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.map"))
    assert sorted(db.column("SELECT file FROM maps")) == files
    starts = db.rows("SELECT file, slot, z * 1000 + x FROM start_positions")
    assert starts
    assert set(starts) == {
        (file, int(key), int(value))
        for file in db.column("SELECT file FROM schemas")
        for (section, key), value in read_ini(folder / file).items()
        if section == "Waypoints" and re.fullmatch("[0-7]", key)
    }


def test_two_client_versions_differ_by_the_known_keys(imported):
    old, new = (imported(f"ts/tsclient-{version}") for version in ("6.00", "2026"))
    found = differences(live_keys(old, "INI/rules.ini"), live_keys(new, "INI/Rules.ini"))
    assert [len(keys) for keys in found] == [193, 203, 83]


def test_a_total_conversion_has_numeric_sides_and_maps_without_waypoints(imported):
    db = imported("ts/dta-1.194i")
    assert "1" in registered(db, "Sides")
    assert db.column("SELECT map FROM schemas WHERE start_count = 0")


def test_one_elite_weapon_of_yuris_revenge_is_weaker_than_the_regular_one(imported):
    dps = dict(imported("ts/yr").rows("SELECT weapon, dps FROM weapons"))
    assert dps["FlakGuyAAGunE"] < dps["FlakGuyAAGun"]


def test_an_ares_mod_loads_the_includes_that_exist_and_inherits(imported, corpus):
    db = imported("ts/yr-coldai-ares")
    assert len(db.diagnostics("include-missing")) == 2
    files = sorted(path.name for path in (corpus / "ts/yr-coldai-ares").glob("*.ini"))
    assert sorted(db.column("SELECT file FROM files WHERE loaded")) == files
    assert db.value("SELECT count(*) FROM sections WHERE value IS NOT NULL") == 108
    assert db.column("SELECT id FROM properties WHERE kind = 'unit' AND source = 'inherited'")


def test_every_tree_with_rules_imports_without_errors(imported, corpus):
    rules = [
        path for path in corpus.glob("ts/**/*") if re.fullmatch(r"(?i)rules(md)?\.ini", path.name)
    ]
    trees = {"/".join(path.relative_to(corpus).parts[:2]) for path in rules}
    assert trees
    for tree in trees:
        db = imported(tree)
        assert db.column("SELECT unit FROM units WHERE buildable"), tree
        assert db.column("SELECT message FROM diagnostics WHERE severity = 'error'") == []


def test_every_archive_is_listed_or_refused_with_its_reason(sql, corpus):
    archives = [path for path in corpus.glob("ts/**/*") if path.suffix.lower() == ".mix"]
    assert archives
    for path in archives:
        if path.stat().st_size:
            assert members(sql, path), path
        else:
            with pytest.raises(sqlite3.OperationalError, match="empty"):
                members(sql, path)


def test_a_real_encrypted_index_has_its_eight_members(sql, corpus):
    assert len(members(sql, corpus / "ts/mix-encrypted/sidec02md.mix")) == 8


def test_old_and_encrypted_headers_around_one_body_give_the_same_members(sql, corpus):
    old, encrypted = (corpus / f"ts/mix-ccmixar/{name}.mix" for name in ("cc1", "ra1"))
    assert len(members(sql, old)) == int.from_bytes(old.read_bytes()[:2], "little")
    assert members(sql, encrypted) == members(sql, old)
