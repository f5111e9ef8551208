"""The weapon table, damage, and damage per second."""

import pytest

from support.ta import places, section, unit, values, weapon, weapons

TABLE = "SELECT weapon_id, weapon FROM weapons ORDER BY weapon_id"
MOUNTS = "SELECT slot, weapon, written FROM unit_weapons ORDER BY slot"
DAMAGE = "SELECT target, damage FROM weapon_damage"


def test_each_top_level_section_is_a_weapon_with_an_id_from_0_to_255(load):
    db = load(weapons(weapon("SLING", 5, ID=255), weapon("BARE", ID=0)))
    assert db.rows(TABLE) == [(0, "BARE"), (255, "SLING")]


def test_a_section_without_an_id_is_no_weapon(load):
    files = weapons(weapon("SLING", ID=4), weapon("DART"))
    db = load(files)
    assert db.rows(TABLE) == [(4, "SLING")]
    assert db.diagnostics("weapon-without-id") == places(files, "[DART]")


@pytest.mark.parametrize("number", [-1, 256, 260])
def test_an_id_outside_the_table_is_no_weapon(load, number):
    files = weapons(weapon("SLING", ID=4), weapon("DART", ID=number))
    db = load(files)
    assert db.rows(TABLE) == [(4, "SLING")]
    assert db.diagnostics("weapon-id-range") == places(files, f"ID={number}")


@pytest.mark.parametrize("written", ["", "next"])
def test_an_empty_or_unreadable_id_is_zero(load, written):
    assert load(weapons(weapon("SLING", ID=written))).rows(TABLE) == [(0, "SLING")]


def test_a_later_section_with_the_same_id_replaces_the_earlier(load):
    files = weapons(weapon("SLING", 5, ID=4, range=90), weapon("DART", 6, ID=4))
    db = load(files | unit("MOLE", Weapon1="SLING"))
    assert db.rows("SELECT weapon, damage, range FROM weapons") == [("DART", 6, 32767)]
    assert db.rows(MOUNTS) == [("Weapon1", None, "SLING")]
    assert db.diagnostics("weapon-replaced") == places(files, "[SLING]")
    assert db.diagnostics("damage-lingers") == []


def test_files_are_read_in_the_order_of_their_upper_cased_names(load):
    db = load(
        weapons(weapon("SLING", ID=4), file="weapons/_old.tdf")
        | weapons(weapon("DART", ID=4), weapon("PIKE", ID=5), file="weapons/a.tdf")
        | weapons(weapon("CLUB", ID=5), file="weapons/B.tdf")
    )
    assert db.rows(TABLE) == [(4, "SLING"), (5, "CLUB")]


def test_a_mod_loses_a_shared_id_to_a_differently_named_file_of_its_base(load):
    mod = weapons(weapon("DART", ID=4), file="weapons/zz.tdf")
    db = load(weapons(weapon("SLING", ID=4)), mod)
    assert db.rows(TABLE) == [(4, "SLING")]
    assert db.diagnostics("weapon-replaced") == places(mod, "[DART]")


def test_per_unit_damage_of_a_replaced_weapon_is_dropped_but_flagged(load):
    files = weapons(weapon("SLING", {"default": 5, "MOLE": 1}, ID=4), weapon("DART", 6, ID=4))
    db = load(files)
    assert db.rows(DAMAGE) == [("default", 6)]
    assert db.diagnostics("damage-lingers") == places(files, "[DART]")


def test_per_unit_damage_that_is_set_again_does_not_linger(load):
    db = load(weapons(weapon("SLING", {"MOLE": 1}, ID=4), weapon("DART", {"mole": 2}, ID=4)))
    assert db.diagnostics("damage-lingers") == []


def test_a_name_means_the_lowest_slot_that_holds_it(load):
    files = weapons(weapon("Sling", 50, ID=9, reloadtime=1), weapon("SLING", 7, ID=3, reloadtime=1))
    db = load(files | unit("MOLE", Weapon1="sling"))
    assert db.rows(TABLE) == [(3, "SLING"), (9, "Sling#2")]
    assert db.value("SELECT dps FROM units") == 7
    assert db.diagnostics("weapon-name-repeated") == places(files, "[Sling]")


def test_units_name_a_weapon_by_its_section_and_not_its_display_name(load):
    files = unit("MOLE", Weapon1="sling", Weapon2="Pebbles")
    db = load(files | weapons(weapon("SLING", ID=4, name="Pebbles")))
    assert db.rows(MOUNTS) == [("Weapon1", "SLING", "sling"), ("Weapon2", None, "Pebbles")]
    assert db.value("SELECT name FROM weapons") == "Pebbles"
    assert db.diagnostics("unknown-weapon") == places(files, "Weapon2=")


def test_slot_zero_means_no_weapon_whatever_it_holds(load):
    files = unit("MOLE", Weapon1="SLING") | weapons(weapon("SLING", 40, ID=0))
    db = load(files)
    assert db.rows(MOUNTS) == [("Weapon1", None, "SLING")]
    assert db.value("SELECT dps FROM units") is None
    assert db.diagnostics("weapon-slot-zero") == places(files, "Weapon1=")


def test_there_is_no_fourth_weapon(load):
    db = load(unit("MOLE", Weapon3="SLING", Weapon4="SLING") | weapons(weapon("SLING", ID=4)))
    assert db.rows(MOUNTS) == [("Weapon3", "SLING", "SLING")]


def test_absent_keys_take_their_defaults(load):
    db = load(weapons(weapon("SLING", ID=4)))
    keys = ["range", "minbarrelangle", "reloadtime", "DAMAGE/default", "dps"]
    assert values(db, "weapon", "SLING", *keys) == [32767, -11.25, 0, 0, 0]


@pytest.mark.parametrize("kind", ["ballistic", "lineofsight", "dropped"])
def test_three_flags_give_the_kind_of_weapon(load, kind):
    db = load(weapons(weapon("SLING", ID=4, **{kind: 1})))
    assert db.column(
        "SELECT key FROM properties WHERE value AND key IN ('ballistic', 'lineofsight', 'dropped')"
    ) == [kind]


def test_a_damage_key_names_a_unit_and_gives_its_full_damage(load):
    files = weapons(weapon("SLING", {"default": 12, "mole": 3}, ID=4, reloadtime=0.5))
    db = load(files | unit("MOLE"))
    rows = db.rows("SELECT target, damage, dps, file, line FROM weapon_damage ORDER BY target")
    default, override = places(files, "default=", "mole=")
    assert rows == [("default", 12, 24, *default), ("mole", 3, 6, *override)]
    assert db.diagnostics("damage-without-unit") == []


def test_a_damage_key_never_matches_a_category(load):
    files = weapons(weapon("SLING", {"DIGGER": 3}, ID=4)) | unit("MOLE", Category="DIGGER")
    assert load(files).diagnostics("damage-without-unit") == places(files, "DIGGER=")


def test_default_damage_is_unsigned_16_bit_and_overrides_are_signed_32_bit(load):
    db = load(weapons(weapon("SLING", {"default": 70000, "MOLE": 70000, "VOLE": -8}, ID=4)))
    assert dict(db.rows(DAMAGE)) == {"default": 70000 - 65536, "MOLE": 70000, "VOLE": -8}


def test_only_the_first_damage_section_is_read(load):
    tables = section("DAMAGE", default=5), section("damage", default=9, MOLE=1)
    files = weapons(section("SLING", *tables, ID=4))
    db = load(files)
    assert db.rows(DAMAGE) == [("default", 5)]
    assert db.diagnostics("section-repeated") == places(files, "[damage]")


@pytest.mark.parametrize(
    ("seconds", "ticks"), [(0.35, 10), (0.03, 0), (0.7, 21), (2.4, 72), (2200, 66000 - 65536)]
)
def test_times_are_cut_to_whole_ticks_in_16_bits(load, seconds, ticks):
    db = load(weapons(weapon("SLING", ID=4, reloadtime=seconds, burstrate=seconds)))
    assert db.value("SELECT reload_s FROM weapons") == pytest.approx(ticks / 30)
    assert db.property("weapon", "SLING", "burstrate") == pytest.approx(ticks / 30)


@pytest.mark.parametrize(
    ("keys", "dps"),
    [
        pytest.param({"reloadtime": 0.45}, 26 * 30 / 13, id="the reload is in whole ticks"),
        pytest.param({"reloadtime": 0}, 26 * 30, id="a reload takes at least one tick"),
        pytest.param({"reloadtime": 2, "burst": 0}, 13, id="a burst of none is one shot"),
        pytest.param({"reloadtime": 2, "burst": 5, "burstrate": 0.3}, 65, id="bursts overlap it"),
        pytest.param({"reloadtime": 2, "burst": 5, "dropped": 1}, 13, id="bombs ignore burst"),
    ],
)
def test_dps_is_a_bursts_damage_over_the_reload(load, keys, dps):
    db = load(weapons(weapon("SLING", 26, ID=4, **keys)))
    assert db.value("SELECT dps FROM weapons") == pytest.approx(dps)


def test_a_units_dps_adds_its_weapons_and_its_range_is_the_longest(load):
    db = load(
        unit("MOLE", Weapon1="SLING", Weapon2="DART", Weapon3="SLING")
        | weapons(
            weapon("SLING", 10, ID=4, reloadtime=1, range=120),
            weapon("DART", 12, ID=5, reloadtime=4, range=310),
        )
    )
    assert db.rows("SELECT dps, range FROM units") == [(10 + 3 + 10, 310)]


@pytest.mark.parametrize("role", ["paralyzer", "stockpile", "commandfire", "interceptor"])
def test_special_weapons_stay_out_of_a_units_dps(load, role):
    db = load(
        unit("MOLE", Weapon1="SLING", Weapon2="TRICK")
        | unit("VOLE", Weapon1="TRICK")
        | weapons(weapon("SLING", 10, ID=4, reloadtime=1), weapon("TRICK", 99, ID=5, **{role: 1}))
    )
    assert dict(db.rows("SELECT unit, dps FROM units")) == {"MOLE": 10, "VOLE": None}
    assert dict(db.rows("SELECT weapon, role FROM weapons")) == {"SLING": "ordinary", "TRICK": role}


def test_bombs_count_even_when_marked_commandfire(load):
    bomb = weapon("EGG", 90, ID=4, reloadtime=3, dropped=1, commandfire=1)
    db = load(unit("GULL", Weapon1="EGG") | weapons(bomb))
    assert db.value("SELECT dps FROM units") == 30
    assert db.value("SELECT role FROM weapons") == "bomb"


@pytest.mark.parametrize("slot", ["ExplodeAs", "SelfDestructAs"])
def test_death_weapons_are_linked_but_stay_out_of_dps_and_range(load, slot):
    db = load(unit("MOLE", **{slot: "POP"}) | weapons(weapon("POP", 200, ID=4)))
    assert db.rows(MOUNTS) == [(slot, "POP", "POP")]
    assert db.rows("SELECT dps, range FROM units") == [(None, None)]
    assert db.value("SELECT role FROM weapons") == "death"


def test_the_working_of_dps_has_the_counted_weapons_first_and_then_their_sum(load):
    db = load(
        unit("WASP", Weapon1="SWARM", Weapon2="STING", Weapon3="BITE", ExplodeAs="BITE")
        | unit("GNAT", Weapon1="GHOST")
        | weapons(
            weapon("STING", 10, ID=1, burst=2, reloadtime=0.52),
            weapon("BITE", 10, ID=2, reloadtime=3),
            weapon("SWARM", 500, ID=3, reloadtime=1, commandfire=1),
        )
    )
    query = """SELECT slot, subject, sum, remark FROM entity JOIN working USING (state)
               WHERE name = ? AND key = 'dps' ORDER BY position"""
    assert db.rows(query, "WASP") == [
        ("Weapon2", "STING", "10 × 2 × 30 / 15 = 40", None),
        ("Weapon3", "BITE", "10 × 1 × 30 / 90 = 3.33", None),
        ("Weapon1", "SWARM", "500 × 1 × 30 / 30 = 500", "not counted: its role is commandfire"),
        (None, None, "40 + 3.33 = 43.33", None),
    ]
    assert db.rows(query, "BITE") == [(None, "BITE", "10 × 1 × 30 / 90 = 3.33", None)]
    assert db.rows(query, "GNAT") == [
        ("Weapon1", None, None, "not counted: the slot is empty, as its name finds no weapon")
    ]
