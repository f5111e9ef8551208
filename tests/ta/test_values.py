"""How the text of a key becomes the value that the game keeps."""

import pytest

from support.ta import places, unit


@pytest.fixture
def read(load):
    """Gives one key to a unit. Returns its value, and the codes reported on its line."""

    def read(key, written):
        files = unit("MOLE", **{key: written})
        db = load(files)
        (place,) = places(files, f"{key}={written};")
        codes = db.column("SELECT code FROM diagnostics WHERE file = ? AND line = ?", *place)
        return db.property("unit", "MOLE", key), codes

    return read


@pytest.mark.parametrize(("written", "value"), [("+64", 64), ("-64", -64), ("064", 64)])
def test_an_integer_is_decimal_with_an_optional_sign(read, written, value):
    assert read("BuildTime", written) == (value, [])


@pytest.mark.parametrize(
    ("written", "value"), [("45 tons", 45), ("2,500", 2), ("0x1F", 0), ("lots", 0), ("4e2", 4)]
)
def test_an_integer_is_read_from_its_leading_digits(read, written, value):
    assert read("BuildTime", written)[0] == value


@pytest.mark.parametrize("key", ["BuildTime", "EnergyMake", "MaxVelocity"])
def test_text_after_a_number_is_flagged(read, key):
    assert read(key, "3,5") == (3, ["number-misread"])


@pytest.mark.parametrize(("written", "value"), [("88.9", 88), ("-88.9", -88), (".9", 0)])
def test_an_integer_loses_its_fraction(read, written, value):
    assert read("BuildCostMetal", written) == (value, ["fraction-dropped"])


def test_a_fraction_of_zero_is_no_loss(read):
    assert read("BuildCostMetal", "88.0") == (88, [])


@pytest.mark.parametrize(
    ("written", "value"),
    [(".25", 0.25), ("-7.5", -7.5), ("25e-1", 2.5), ("3E2", 300), ("3d2", 300), ("5D-1", 0.5)],
)
def test_a_fraction_may_have_an_exponent_with_e_or_d(read, written, value):
    assert read("EnergyUse", written) == (value, [])


@pytest.mark.parametrize("written", ["0x1F", "inf", "nan"])
def test_hex_inf_and_nan_are_zero(read, written):
    assert read("EnergyUse", written) == (0, ["number-misread"])


@pytest.mark.parametrize(("written", "steps"), [("0.3", 19660), ("-0.3", -19660), ("0.00001", 0)])
def test_fixed_point_is_cut_toward_zero_to_a_65536th(read, written, steps):
    assert read("Acceleration", written) == (steps / 65536, [])


@pytest.mark.parametrize("written", ["", "soon"])
def test_an_empty_or_unreadable_number_is_zero_and_not_the_default(read, written):
    assert read("SelfDestructCountdown", written)[0] == 0
    assert read("DamageModifier", written)[0] == 0


@pytest.mark.parametrize("written", [0, 1])
def test_booleans_are_the_integers_one_and_zero(read, written):
    assert read("CanFly", written) == (written, [])


@pytest.mark.parametrize("written", ["true", "false", "yes"])
def test_true_and_false_are_not_understood(read, written):
    assert read("CanFly", written) == (0, ["number-misread"])


@pytest.mark.parametrize(("written", "value"), [("4", 0), ("5", 1), ("-3", 1), ("1.9", 1)])
def test_a_flag_is_the_low_bit(read, written, value):
    assert read("CanFly", written)[0] == value


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("StandingFireOrder", 7, 3),
        ("SelfDestructCountdown", 10, 2),
        ("TransportCapacity", 260, 4),
        ("SightDistance", 32768, -32768),
        ("RadarDistance", 65536 + 900, 900),
        ("TurnRate", -1, 65535),
        ("BuildTime", 2**32 + 6, 6),
        ("MaxVelocity", 65537.5, 1.5),
    ],
)
def test_a_number_keeps_the_low_bits_of_its_field(read, key, written, value):
    assert read(key, written) == (value, ["number-overflow"])


@pytest.mark.parametrize(("key", "room"), [("Name", 31), ("Description", 63), ("Side", 29)])
def test_text_is_cut_to_its_buffer_less_one(read, key, room):
    assert read(key, "é" * room) == ("é" * room, ["code-page"])
    value, codes = read(key, "é" * room + "x")
    assert (value, sorted(codes)) == ("é" * room, ["code-page", "text-cut"])


def test_keys_ignore_case_and_values_keep_it(load):
    db = load({"units/mole.fbi": "[UnitInfo]{UNITNAME=Mole; nAmE=dIgGeR; maxdamage=12;}"})
    assert db.rows("SELECT unit, name, hit_points FROM units") == [("Mole", "dIgGeR", 12)]


def test_a_key_set_twice_keeps_its_last_value(load):
    files = unit("MOLE", MaxDamage=10, maxdamage=20)
    found = load(files).property("unit", "MOLE", "MaxDamage", "value, file, line")
    assert found == (20, *places(files, "maxdamage=")[0])


def test_a_value_without_its_semicolon_swallows_the_next_key(load):
    db = load({"units/mole.fbi": "[UNITINFO]{UnitName=MOLE; MaxDamage=75\nBuildCostMetal=40;}"})
    assert db.rows("SELECT hit_points, cost FROM units") == [(75, 0)]


def test_a_property_keeps_what_was_written_beside_what_was_read(load):
    db = load(unit("MOLE", MaxDamage="75.5"))
    assert db.property("unit", "MOLE", "MaxDamage", "value, written, source") == (
        75,
        "75.5",
        "file",
    )


@pytest.mark.parametrize("key", ["Whiskers", "UnitNumber", "TEDClass", "MetalUse"])
def test_unknown_keys_are_kept_as_text_in_silence(load, key):
    db = load(unit("MOLE", **{key: 3}))
    assert db.property("unit", "MOLE", key, "value, known, number") == ("3", 0, 3)
    assert db.rows("SELECT * FROM diagnostics WHERE file = 'units/MOLE.fbi'") == []
    assert db.value("SELECT value FROM keys WHERE key = ?", key) == "3"
