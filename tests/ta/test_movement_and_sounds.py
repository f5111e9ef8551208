"""Movement classes and sound classes, and what units take from them."""

import pytest

from support.ta import gamedata, places, section, unit, values

MOLE = unit("MOLE")
CLASSES = "SELECT number, class FROM ta_movement_classes ORDER BY number"
SLOPES = ["MaxSlope", "MaxWaterSlope", "BadSlope", "BadWaterSlope"]
VOICES = gamedata("sound", section("SQUEAK", ok="eek"), section("GROWL", ok="grr"))


def test_movement_classes_are_class0_to_class31_and_gaps_are_fine(load):
    titles = {"class31": "SWIM", "CLASS2": "DIG", "CLASS32": "A", "CLASS03": "B", "HOP": "C"}
    files = gamedata("moveinfo", *(section(title, Name=name) for title, name in titles.items()))
    db = load(MOLE | files)
    assert db.rows(CLASSES) == [(2, "DIG"), (31, "SWIM")]
    assert sorted(db.diagnostics("class-not-read")) == places(files, "CLASS32", "CLASS03", "HOP")


def test_of_two_movement_classes_with_one_name_the_lower_number_wins(load):
    files = gamedata(
        "moveinfo",
        section("CLASS7", Name="DIG", FootprintX=7),
        section("CLASS4", Name="Dig", FootprintX=4),
    )
    db = load(files | unit("MOLE", MovementClass="DIG"))
    assert db.property("unit", "MOLE", "FootprintX") == 4
    assert db.rows(CLASSES) == [(4, "Dig"), (7, "DIG#2")]
    assert db.diagnostics("class-name-repeated") == places(files, "[CLASS7]")


def test_a_movement_class_has_no_limits_by_default(load):
    db = load(MOLE | gamedata("moveinfo", section("CLASS0", Name="DIG")))
    columns = "footprint_x, footprint_z, min_water_depth, max_water_depth"
    assert db.rows(f"SELECT {columns}, max_slope, max_water_slope FROM ta_movement_classes") == [
        (0, 0, -10000, 10000, 255, 255)
    ]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        pytest.param([21, None, None, None], [21, 255, 10, 127], id="bad is half the maximum"),
        pytest.param([60, 40, None, None], [40, 40, 30, 20], id="halved before it is capped"),
        pytest.param([60, 40, 50, 90], [40, 40, 40, 40], id="capped in order"),
        pytest.param([276, None, None, None], [20, 255, 10, 127], id="8 bits"),
    ],
)
def test_slopes_settle_alike_in_a_class_and_in_a_unit_without_one(load, written, kept):
    keys = dict(zip(SLOPES, written, strict=True))
    db = load(unit("MOLE", **keys) | gamedata("moveinfo", section("CLASS0", Name="DIG", **keys)))
    assert values(db, "movement_class", "DIG", *SLOPES) == kept
    assert values(db, "unit", "MOLE", *SLOPES) == kept


def test_a_movement_class_overrides_the_units_own_keys_even_with_its_defaults(load):
    files = unit("MOLE", MovementClass="dig", FootprintX=5, MaxWaterDepth=12)
    files |= gamedata("moveinfo", section("CLASS0", Name="DIG", FootprintX=2))
    db = load(files)
    footprint = db.property("unit", "MOLE", "FootprintX", "value, source, file, line")
    assert footprint == (2, "inherited", *places(files, "FootprintX=2")[0])
    assert db.property("unit", "MOLE", "MaxWaterDepth") == 10000
    assert db.diagnostics("class-overrides") == places(files, "FootprintX=5")


def test_an_unknown_movement_class_counts_as_none(load):
    files = unit("MOLE", MovementClass="CLASS0", FootprintX=5)
    db = load(files | gamedata("moveinfo", section("CLASS0", Name="DIG", FootprintX=2)))
    assert values(db, "unit", "MOLE", "MovementClass", "FootprintX") == ["", 5]
    assert db.diagnostics("unknown-movement-class") == places(files, "MovementClass=")


def test_a_sound_event_is_read_bare_and_then_by_number_until_one_is_absent(load):
    read = {"ok": "a", "ok1": "b", "ok2": "c", "select1": "d", "count0": "e"}
    files = gamedata("sound", section("SQUEAK", **read, ok4="f", sneeze1="g"))
    db = load(MOLE | files)
    assert dict(db.rows("SELECT event, sound FROM ta_sounds WHERE class = 'SQUEAK'")) == read
    assert db.diagnostics("sound-not-read") == places(files, "ok4=")


def test_a_key_ending_in_text_is_the_caption_of_a_sound(load):
    db = load(MOLE | gamedata("sound", section("SQUEAK", cant1="no", cant1text="Too hard")))
    assert db.property("sound_class", "SQUEAK", "cant1text") == "Too hard"
    assert db.column("SELECT event FROM ta_sounds") == ["cant1"]


def test_a_unit_names_its_sound_class_in_any_case(load):
    db = load(VOICES | unit("MOLE", SoundCategory="growl"))
    assert db.property("unit", "MOLE", "SoundCategory") == "GROWL"
    assert db.diagnostics("unknown-sound-class") == []


@pytest.mark.parametrize(("written", "used"), [("PURR", "SQUEAK"), ("1st", "GROWL")])
def test_an_unknown_sound_class_is_read_as_a_class_number(load, written, used):
    files = VOICES | unit("MOLE", SoundCategory=written)
    db = load(files)
    assert db.property("unit", "MOLE", "SoundCategory") == used
    assert db.diagnostics("unknown-sound-class") == places(files, "SoundCategory=")


def test_sound_classes_of_one_name_are_all_kept_and_the_first_is_found(load):
    files = gamedata("sound", section("SQUEAK", ok="a"), section("squeak", ok="b"))
    db = load(MOLE | files)
    assert dict(db.rows("SELECT class, sound FROM ta_sounds")) == {"SQUEAK": "a", "squeak#2": "b"}
    assert db.diagnostics("sound-class-repeated") == places(files, "[squeak]")


def test_each_interface_event_has_one_sound(load):
    db = load(MOLE | gamedata("allsound", section("Click", sound="tick")))
    assert db.property("sound", "Click", "sound") == "tick"
