"""How `explain` works a figure out, and what the checks at import find."""

from support import run, write_files
from support.ts import building, country, infantry, layer, rules, section, vehicle, yuri_rules


def test_the_working_of_a_units_dps_says_what_does_not_count(tmp_path):
    files = yuri_rules(
        infantry("VOLE", Primary="Pin", Secondary="Salve", ElitePrimary="Pin"),
        section("Pin", Damage=7, ROF=8, Warhead="Thud"),
        section("Salve", Damage=-5, ROF=15, Warhead="Thud"),
    )
    text = " ".join(run("explain", write_files(tmp_path, files), "VOLE", "dps").stdout.split())
    assert "Primary Pin 7 × 1 × 15 / 8 = 13.13 Secondary Salve -5 × 1 × 15 / 15 = -5" in text
    assert "not counted: its role is healing" in text
    assert "not counted: it is for elite units" in text
    assert "max(" not in text


def test_the_first_factory_of_a_units_side_is_its_builder(load):
    def owned(owner):
        return {"Owner": owner, "TechLevel": 1}

    db = load(
        rules(
            section("General", BaseUnit="MCV"),
            section("Sides", Red="Ash", Blue="Elm"),
            country("Ash"),
            country("Elm"),
            vehicle("MCV", DeploysInto="YARD"),
            building("YARD", Factory="BuildingType", Owner="Ash,Elm"),
            building("ALPHA", Factory="UnitType", **owned("Elm")),
            building("BETA", Factory="UnitType", **owned("Ash")),
            building("GAMMA", Factory="UnitType", **owned("Ash")),
            vehicle("CART", **owned("Ash")),
            infantry("VOLE", **owned("Ash")),
        )
    )
    sql = "SELECT unit, depth, builder FROM build_tree WHERE unit IN ('YARD', 'CART', 'VOLE')"
    assert sorted(db.rows(sql)) == [("CART", 3, "BETA"), ("YARD", 1, "MCV")]


def test_a_map_needs_a_start_for_each_player(load):
    fen = section("Basic", MultiplayerOnly=1, MaxPlayer=3) + section("Waypoints", "0=1", "1=2")
    db = load(rules(vehicle("CART", Cost=1)) | layer("fen.map", fen))
    assert db.diagnostics("map-too-few-starts") == [("fen.map", 1)]
