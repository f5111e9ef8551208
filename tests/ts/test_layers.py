"""Which files are layers of the rules, under which modes, and where scenarios come."""

import pytest

from support import write_files
from support.ta import places, values
from support.ts import building, layer, listing, registered, rules, section, vehicle

LAYERS = ["RULES", "LANGRULE", "FIRESTRM", "LANGFS", "MPLAYER", "MPLAYERFS"]
MOLE = rules(vehicle("MOLE", Cost=100, Strength=50))


def marked(*names):
    """Layers that each register a vehicle of their own name, which shows that they were read."""
    return {f"{name}.INI": listing("VehicleTypes", name) for name in names}


def applied(db):
    return registered(db, "VehicleTypes")


def modes(*names):
    return [word for name in names for word in ("--mode", name)]


@pytest.fixture
def scenario(tmp_path):
    """Writes a file outside the install, and gives the option that applies it."""

    def scenario(name, *sections):
        return ["--scenario", write_files(tmp_path / "extra", layer(name, *sections)) / name]

    return scenario


def test_the_rules_files_are_read_in_a_fixed_order(load):
    assert applied(load(marked(*sorted(LAYERS)))) == LAYERS


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["no-firestorm"], ["RULES", "LANGRULE", "LANGFS", "MPLAYER"]),
        (["campaign"], ["RULES", "LANGRULE", "FIRESTRM", "LANGFS"]),
        (["campaign", "no-firestorm"], ["RULES", "LANGRULE", "LANGFS"]),
    ],
)
def test_modes_leave_out_layers_but_never_the_language_files(load, names, expected):
    assert applied(load(marked(*LAYERS), options=modes(*names))) == expected


def test_firestorms_multiplayer_rules_need_firestorm_to_be_installed(load):
    assert applied(load(marked("RULES", "LANGFS", "MPLAYERFS"))) == ["RULES", "LANGFS"]


def test_a_later_layer_changes_only_the_keys_that_it_has_and_each_value_knows_its_line(load):
    files = MOLE | layer("MPLAYER.INI", section("MOLE", Cost=175))
    db = load(files)
    assert values(db, "unit", "MOLE", "Cost", "Strength") == [175, 50]
    found = [db.property("unit", "MOLE", key, "file, line") for key in ("Cost", "Strength")]
    assert found == places(files, "Cost=175", "Strength=50")


def test_other_rules_files_are_alternatives_and_not_layers(load):
    db = load(marked("RULES", "RULEHARD"))
    assert applied(db) == ["RULES"]
    assert db.value("SELECT loaded FROM files WHERE file = 'RULEHARD.INI'") == 0


def test_a_layer_in_a_folder_that_the_game_does_not_search_is_reported(load):
    db = load(marked("RULES") | layer("Old/FIRESTRM.INI", listing("VehicleTypes", "MOLE")))
    assert applied(db) == ["RULES"]
    assert db.diagnostics("file-not-read", "file") == [("Old/FIRESTRM.INI",)]


def test_an_install_without_the_main_rules_is_reported(load):
    db = load(layer("Maps/fen.map", section("Basic", Name="Fen")))
    assert db.diagnostics("missing-file", "severity") == [("warning",)]


def test_a_lone_file_over_a_base_is_a_last_layer(load, tmp_path):
    patch = write_files(tmp_path / "patch", marked("tweak")) / "tweak.INI"
    assert applied(load(marked("RULES", "MPLAYER"), patch)) == ["RULES", "MPLAYER", "tweak"]


def test_the_scenarios_own_overrides_come_last(load, scenario):
    options = scenario("fen.map", listing("VehicleTypes", "FEN"))
    options += scenario("cheap.ini", listing("VehicleTypes", "CHEAP"))
    assert applied(load(marked(*LAYERS), options=options)) == [*LAYERS, "FEN", "CHEAP"]


def test_a_map_changes_the_rules_only_as_the_scenario(load, scenario):
    override = section("MOLE", Cost=5)
    assert load(MOLE | layer("fen.map", override)).value("SELECT cost FROM units") == 100
    assert load(MOLE, options=scenario("fen.map", override)).value("SELECT cost FROM units") == 5


def test_a_scenario_must_be_a_map_or_an_ini_file(load, scenario):
    db = load(MOLE, options=scenario("fen.bmp", section("MOLE", Cost=5)))
    assert db.value("SELECT cost FROM units") == 100
    assert db.diagnostics("unreadable-file", "severity") == [("error",)]


@pytest.mark.parametrize(("add_on", "expected"), [(1, ["RULES", "FIRESTRM"]), (0, ["RULES"])])
def test_in_a_campaign_the_map_enables_firestorm(load, scenario, add_on, expected):
    options = modes("campaign") + scenario("fen.map", section("Basic", RequiredAddOn=add_on))
    assert applied(load(marked("RULES", "FIRESTRM"), options=options)) == expected


@pytest.mark.parametrize(("names", "last"), [(["campaign"], ["MAP", "fen"]), ([], ["MAP"])])
def test_the_ini_file_of_the_maps_name_follows_it_only_in_a_campaign(load, scenario, names, last):
    options = modes(*names) + scenario("fen.map", listing("VehicleTypes", "MAP"))
    assert applied(load(marked("RULES", "fen"), options=options)) == ["RULES", *last]


@pytest.mark.parametrize(("names", "size"), [([], "3x3"), (["no-firestorm"], "2x2")])
def test_the_image_names_the_art_section_and_firestorms_art_is_merged_in(load, names, size):
    files = rules(building("DEN", Image="HUT"), building("PIT", Cost=1)) | marked("FIRESTRM")
    files |= layer("ART.INI", section("HUT", Foundation="2x2"), section("DEN", Foundation="4x4"))
    files |= layer("ARTFS.INI", section("HUT", Foundation="3x3"))
    db = load(files, options=modes(*names))
    assert [db.property("unit", name, "Foundation") for name in ("DEN", "PIT")] == [size, "1x1"]
