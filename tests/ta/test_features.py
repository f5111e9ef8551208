"""Features: trees, rocks and wrecks."""

from support.ta import features, places, section, unit, values

MOLE = unit("MOLE")


def test_every_section_at_any_depth_of_the_folder_is_a_feature(load):
    fern = section("Fern", description="Fern", energy=25, damage=6, reclaimable=1)
    slab = section("Slab", metal=70, footprintx=2, footprintz=3, height=14, blocking=1)
    db = load(MOLE | features(fern) | features(slab, file="features/moon/dark/rocks.tdf"))
    columns = "description, metal, energy, hit_points, footprint_x, footprint_z, height"
    assert db.rows(
        f"SELECT feature, {columns}, blocking, reclaimable FROM ta_features ORDER BY feature"
    ) == [("Fern", "Fern", 0, 25, 6, 0, 0, 0, 0, 1), ("Slab", "", 70, 0, 0, 2, 3, 14, 1, 0)]


def test_the_first_feature_of_a_name_wins(load):
    files = features(section("Slab", metal=1), section("SLAB", metal=2), file="features/a.tdf")
    files |= features(section("slab", metal=3), file="features/B.tdf")
    db = load(MOLE | files)
    assert db.rows("SELECT feature, metal FROM ta_features") == [("Slab", 1)]
    assert set(db.diagnostics("feature-repeated")) == set(places(files, "[SLAB]", "[slab]"))


def test_a_mods_feature_is_listed_before_that_of_its_base(load):
    mod = features(section("Slab", metal=2), file="features/zz.tdf")
    db = load(MOLE | features(section("Slab", metal=1)), mod)
    assert db.column("SELECT metal FROM ta_features") == [2]


def test_metal_and_energy_are_unsigned_16_bit(load):
    db = load(MOLE | features(section("Slab", metal=100000, energy=50000)))
    assert db.rows("SELECT metal, energy FROM ta_features") == [(100000 - 65536, 50000)]


def test_a_description_keeps_19_characters(load):
    db = load(MOLE | features(section("Slab", description="A slab of weathered basalt")))
    assert db.value("SELECT description FROM ta_features") == "A slab of weathered"


def test_autoreclaimable_is_the_one_flag_that_is_on_by_default(load):
    db = load(MOLE | features(section("Slab")))
    flags = ["autoreclaimable", "indestructible", "geothermal", "flamable"]
    assert values(db, "feature", "Slab", *flags) == [1, 0, 0, 0]


def test_a_corpse_names_a_feature_in_any_case(load):
    files = unit("MOLE", Corpse="MOLE_HILL") | unit("VOLE", Corpse="vole_hill")
    db = load(files | features(section("Mole_Hill")))
    assert db.property("unit", "MOLE", "Corpse") == "Mole_Hill"
    assert db.diagnostics("unknown-corpse") == places(files, "vole_hill")


def test_no_corpse_is_missing_where_there_are_no_features_at_all(load):
    db = load(unit("VOLE", Corpse="vole_hill"))
    assert db.diagnostics("unknown-corpse") == []
    assert db.rows("SELECT target, resolved FROM links WHERE key = 'Corpse'") == [
        ("vole_hill", None)
    ]
