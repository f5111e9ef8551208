"""Real Total Annihilation files, against figures that were counted without rtsql."""

import csv
import hashlib
from fractions import Fraction

import pytest

from support import Database, run
from support.ta import values

PACKED = [f"ta/packed/retail-{method}.hpi" for method in ("lz77", "zlib", "stored", "v2")]


@pytest.fixture
def retail(imported):
    return imported("ta/retail")


def count(db, rows):
    return db.value(f"SELECT count(*) FROM {rows}")


def digest(data):
    return len(data), hashlib.sha256(data).hexdigest()


def contents(sql, source):
    files = sql.rows("SELECT lower(file), data FROM game_files(?)", str(source))
    return {file: digest(data) for file, data in files}


@pytest.mark.parametrize(
    ("folder", "sections", "pairs"),
    [("retail", 3863, 59404), ("escalation", 99098, 649608), ("xta-2011", 3554, 57631)],
)
def test_every_file_parses_to_the_known_sections_and_pairs(sql, corpus, folder, sections, pairs):
    query = "SELECT t.kind, count(*) FROM game_files(?) f, tdf_tree(f.data) t GROUP BY t.kind"
    assert dict(sql.rows(query, str(corpus / "ta" / folder))) == {"section": sections, "key": pairs}


def test_real_archives_unpack_to_the_listed_sizes_and_hashes(sql, corpus):
    folder = corpus / "ta/archives"
    with open(folder / "contents.tsv", newline="") as table:
        listed = {
            (row["archive"], row["path"].lower()): (int(row["size"]), row["sha256"])
            for row in csv.DictReader(table, delimiter="\t")
        }
    assert listed == {
        (archive, path): found
        for archive in ("ArmBani.ufo", "ArmImp.ufo", "ta3d.hpi")
        for path, found in contents(sql, folder / archive).items()
    }


@pytest.mark.parametrize("archive", PACKED)
def test_a_packed_archive_holds_the_files_of_the_loose_tree(sql, corpus, archive):
    tree = corpus / "ta/retail"
    paths = [path for path in tree.rglob("*") if path.is_file()]
    loose = {path.relative_to(tree).as_posix().lower(): digest(path.read_bytes()) for path in paths}
    assert contents(sql, corpus / archive) == loose


@pytest.mark.parametrize("archive", PACKED)
@pytest.mark.parametrize("view", ["units", "weapons", "unit_weapons", "weapon_damage"])
def test_a_packed_archive_gives_the_units_and_weapons_of_the_loose_tree(
    imported, retail, archive, view
):
    def without_install(db):
        return {row[1:] for row in db.rows(f"SELECT * FROM {view}")}

    assert without_install(imported(archive)) == without_install(retail) != set()


def test_an_add_on_archive_adds_its_unit(imported, retail):
    before = set(retail.column("SELECT upper(unit) FROM units"))
    after = imported("ta/retail", "ta/archives/ArmBani.ufo").column("SELECT upper(unit) FROM units")
    assert set(after) == before | {"ARMBANI"}
    assert len(after) == 273


@pytest.mark.parametrize("base", [(), ("ta/retail",)], ids=["alone", "over retail"])
def test_escalation_has_its_own_units_and_weapons(imported, base):
    db = imported(*base, "ta/escalation")
    assert (count(db, "units"), count(db, "weapons")) == (448, 211)


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("escalation", (448, 211, 177, 525, 543)),
        ("redux-base", (278, 156, 113, 227, 1196)),
        ("redux-1.0.0", (278, 156, 113, 227, 1196)),
    ],
)
def test_a_mod_has_the_known_units_weapons_maps_schemas_and_starts(imported, folder, expected):
    db = imported(f"ta/{folder}")
    counts = [count(db, view) for view in ("units", "weapons", "maps", "schemas")]
    assert (*counts, db.value("SELECT sum(start_count) FROM schemas")) == expected


@pytest.mark.parametrize("folder", ["redux-base", "redux-1.0.0"])
def test_redux_hides_files_with_empty_ones(imported, folder):
    assert count(imported(f"ta/{folder}"), "files WHERE bytes = 0") == 160


def test_the_redux_pair_differs_in_54_keys_of_25_units(corpus, tmp_path):
    for folder in ("redux-base", "redux-1.0.0"):
        run("import", tmp_path / "pair.db", corpus / "ta" / folder)
    files = Database(tmp_path / "pair.db").column(
        """SELECT lower(file) FROM keys WHERE live GROUP BY file, path
           HAVING count(*) = 1 OR min(value) <> max(value)"""
    )
    assert (len(files), len(set(files))) == (54, 25)
    assert all(file.startswith("units/") for file in files)


def test_escalation_builds_its_menus_from_downloads_alone(imported):
    db = imported("ta/escalation")
    ignored = "('menu-unknown-builder', 'menu-not-builder', 'menu-unknown-unit')"
    assert db.column("SELECT DISTINCT source FROM menu_entries") == ["download"]
    assert count(db, "sections WHERE file LIKE 'downloadsE/%' AND parent_id IS NULL") == 1326
    assert count(db, f"diagnostics WHERE code IN {ignored}") == 180


def test_repeated_starts_on_lava_alley_are_counted(imported):
    db = imported("ta/redux-base")
    assert db.value("SELECT start_count FROM schemas WHERE map = 'Lava Alley'") == 13
    assert count(db, "start_positions WHERE map = 'Lava Alley'") == 10


def test_four_players_on_metal_heck_get_the_schema_for_ten(imported):
    db = imported("ta/redux-base")
    query = "SELECT start_count FROM schemas WHERE map = 'Metal Heck' ORDER BY schema"
    chosen = "SELECT schema FROM schema_choices WHERE map = 'Metal Heck' AND players = 4"
    assert db.column(query) == [10, 3, 5, 7]
    assert db.value(chosen) == 0


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("files", 594),
        ("files WHERE file LIKE 'download/%'", 64),
        ("units", 272),
        ("weapons", 193),
        ("maps", 0),
        ("menu_entries", 576),
        ("menu_entries WHERE source = 'canbuild'", 474),
        ("menu_entries WHERE source = 'download'", 102),
        ("(SELECT DISTINCT builder, unit FROM menu_entries)", 566),
        ("ta_movement_classes", 15),
        ("sections WHERE file LIKE 'features/%' AND parent_id IS NULL", 1633),
        ("ta_features", 1632),
        ("sections WHERE file LIKE 'units/%' AND parent_id IS NOT NULL", 0),
        ("weapon_damage WHERE target <> 'default'", 925),
        ("keys WHERE key = 'featurereclamamate'", 10),
        ("diagnostics WHERE code = 'damage-without-unit'", 26),
        ("diagnostics WHERE code IN ('unit-version', 'unit-copyright', 'unit-file-name')", 0),
        ("diagnostics WHERE severity = 'error'", 0),
    ],
)
def test_retail_counts(retail, rows, expected):
    assert count(retail, rows) == expected


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        ("unit", "ARMCOM", {"MaxDamage": 3000}),
        ("unit", "ARMSCORP", {"canguard": 0}),
        ("unit", "ARMSOLAR", {"EnergyMake": 0, "EnergyUse": -20}),
        ("unit", "ARMMMKR", {"MakesMetal": 16, "EnergyUse": 800}),
        ("unit", "ARMSS", {"SonarDistance": 489}),
        ("unit", "CORSS", {"SonarDistance": 489}),
        ("unit", "ARMPEEP", {"BuildCostMetal": 40}),
        ("unit", "ARMFRT", {"WaterLine": 0}),
        ("weapon", "EMG", {"ID": 16, "DAMAGE/default": 8, "burst": 3, "dps": 60}),
        ("weapon", "NOWEAPON", {"ID": 0}),
        ("feature", "Coral20", {"footprintz": 10, "height": 0}),
        ("side", "ARM", {"commander": "ARMCOM"}),
        ("side", "CORE", {"commander": "CORCOM"}),
    ],
)
def test_retail_values(retail, kind, name, expected):
    assert values(retail, kind, name, *expected) == list(expected.values())


def test_retail_has_two_sides(retail):
    assert retail.column("SELECT side FROM sides ORDER BY position") == ["ARM", "CORE"]


def test_retail_files_with_bytes_beyond_ascii(retail):
    assert sum(not data.isascii() for data in retail.column("SELECT data FROM files")) == 211


def test_retail_has_one_list_with_a_gap_and_none_longer_than_30(retail):
    lengths = dict(retail.rows("SELECT builder, count(*) FROM menu_entries GROUP BY builder"))
    gaps = """SELECT DISTINCT section FROM diagnostics JOIN keys USING (file, line)
              WHERE code = 'menu-gap'"""
    assert max(lengths.values()) == 30
    assert retail.column(gaps) == ["CORVP"]
    assert count(retail, "menu_entries WHERE builder = 'CORVP' AND source = 'canbuild'") == 5


def test_retail_death_weapons_that_do_not_exist(retail):
    query = """SELECT upper(written), count(*) FROM unit_weapons
               WHERE weapon IS NULL AND slot IN ('ExplodeAs', 'SelfDestructAs') GROUP BY 1"""
    assert dict(retail.rows(query)) == {"MEDIUM_UNITEX": 8, "BIG_BUILDINGEX": 2, "BIG_BUILDING": 2}


def test_retail_reload_times_that_are_not_whole_ticks(retail):
    times = retail.rows("SELECT written, value FROM properties WHERE key = 'reloadtime' AND line")
    assert sum(Fraction(written) * 30 != round(kept * 30) for written, kept in times) == 32


def test_retail_builders_that_waste_build_power(retail):
    powers = retail.column(
        """SELECT value FROM properties WHERE key = 'WorkerTime'
           AND id IN (SELECT id FROM properties WHERE key = 'Builder' AND value)"""
    )
    assert (len(powers), sum(power % 30 != 0 for power in powers)) == (51, 47)


def test_retail_units_whose_movement_class_overrides_them(retail):
    def overridden(*keys):
        query = """SELECT p.id FROM properties p
                   JOIN units u ON u.unit = p.id JOIN keys k ON k.file = u.file AND k.key = p.key
                   WHERE p.key = ? AND p.source = 'inherited' AND k.live AND k.number <> p.value"""
        return len({name for key in keys for name in retail.column(query, key)})

    assert count(retail, "properties WHERE key = 'MovementClass' AND value <> ''") == 117
    assert overridden("FootprintX", "FootprintZ") == 13
    assert overridden("MaxSlope") == 80  # Two agree with their class, and 35 state no slope.


def test_retail_aircraft_that_set_their_water_depth_twice(retail):
    depths = retail.column(
        """SELECT p.value FROM keys k JOIN units u USING (file)
           JOIN properties p ON p.kind = 'unit' AND p.id = u.unit AND p.key = k.key
           WHERE k.key = 'MaxWaterDepth' AND NOT k.live AND u.kind = 'aircraft'"""
    )
    assert depths == [255] * 12


def test_retail_has_one_repeated_feature_and_four_wrecks_whose_metal_wraps(retail):
    repeated = """SELECT lower(name) FROM diagnostics JOIN sections USING (file, line)
                  WHERE code = 'feature-repeated'"""
    wrapped = retail.rows(
        """SELECT written, value FROM properties
           WHERE kind = 'feature' AND key = 'metal' AND CAST(written AS INTEGER) <> value"""
    )
    assert retail.column(repeated) == ["carscar05"]
    assert len(wrapped) == 4
    assert ("171172", 40100) in wrapped
