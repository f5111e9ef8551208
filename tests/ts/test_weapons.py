"""Weapons, warheads and projectiles, and the damage that they come to."""

import pytest

from support.ta import places
from support.ts import hits, layer, rules, section, verses, warhead, weapon

ARMORS = ["none", "wood", "light", "heavy", "concrete"]


def by_armor(*figures):
    return dict(zip(ARMORS, figures, strict=True))


def sling(factors="100%,100%,100%,100%,100%", **keys):
    return weapon("Sling", Warhead="Thud", **keys) + warhead("Thud", Verses=factors)


def test_verses_lists_five_armours_in_order(load):
    db = load(rules(sling("10%, 20%,0.25,150%,2")))
    assert verses(db, "Thud") == by_armor(0.1, 0.2, 0.25, 1.5, 2)
    assert db.diagnostics("verses-misread") == []


def test_verses_is_100_percent_by_default(load):
    assert verses(load(rules(warhead("Thud", Spread=2))), "Thud") == by_armor(1, 1, 1, 1, 1)


@pytest.mark.parametrize(("item", "factor"), [("37.9%", 0.37), ("80", 80), ("half", 0)])
def test_a_verses_percentage_is_whole_and_a_bare_number_is_a_factor(load, item, factor):
    files = rules(sling(f"{item},1,1,1,1"))
    db = load(files)
    assert verses(db, "Thud")["none"] == factor
    assert db.diagnostics("verses-misread") == places(files, "Verses=")


def test_a_short_verses_list_leaves_the_other_armours_unchanged(load):
    files = rules(sling("1%,2%,3%,4%,5%")) | layer("MPLAYER.INI", section("Thud", Verses="9%,8%"))
    db = load(files)
    assert verses(db, "Thud") == by_armor(0.09, 0.08, 0.03, 0.04, 0.05)
    assert db.diagnostics("verses-too-short") == places(files, "9%,8%")


def test_extra_verses_items_are_ignored(load):
    files = rules(sling("1%,2%,3%,4%,5%,6%"))
    db = load(files)
    assert verses(db, "Thud") == by_armor(0.01, 0.02, 0.03, 0.04, 0.05)
    assert db.diagnostics("verses-too-long") == places(files, "Verses=")


def test_verses_is_cut_to_127_bytes(load):
    db = load(rules(sling("1,1,1,1,".ljust(126) + "25%")))
    assert verses(db, "Thud")["concrete"] == 2


def test_a_later_section_without_verses_resets_it(load):
    db = load(rules(sling("1%,2%,3%,4%,5%")) | layer("MPLAYER.INI", section("Thud", Spread=4)))
    assert verses(db, "Thud") == by_armor(1, 1, 1, 1, 1)
    assert db.diagnostics("key-reset") == [("MPLAYER.INI", 1)]


def test_a_later_file_without_the_section_leaves_verses_alone(load):
    db = load(rules(sling("1%,2%,3%,4%,5%")) | layer("MPLAYER.INI", section("Sling", ROF=4)))
    assert verses(db, "Thud")["wood"] == 0.02


@pytest.mark.parametrize(
    ("first", "then", "splits"),
    [("Splits=yes", "Arm=2", 0), ("Airburst=yes", "Arm=2", 1), ("Airburst=yes", "Splits=no", 0)],
)
def test_splits_follows_airburst_in_a_section_that_lacks_it(load, first, then, splits):
    files = rules(sling(Projectile="Stone"), section("Stone", first))
    db = load(files | layer("MPLAYER.INI", section("Stone", then)))
    assert db.property("projectile", "Stone", "Splits") == splits


@pytest.mark.parametrize("burst", [0, -2])
def test_a_burst_below_one_becomes_one(load, burst):
    assert load(rules(sling(Burst=burst))).value("SELECT burst FROM weapons") == 1


def test_nominal_dps_is_the_damage_of_a_burst_over_the_reload_in_seconds(load):
    db = load(rules(sling("50%,1,1,1,1", Damage=20, Burst=3, ROF=45, Range=5.5)))
    assert db.rows("SELECT reload_s, range, dps FROM weapons") == [(3, 5.5, 20)]
    assert db.value("SELECT dps FROM weapon_damage WHERE target = 'none'") == 10


def test_dps_is_unknown_without_a_reload_time(load):
    assert load(rules(sling(Damage=20))).value("SELECT dps FROM weapons") is None


def test_expected_dps_adds_a_frame_of_jitter_and_the_gaps_within_the_burst(load):
    db = load(rules(sling(Damage=20, Burst=3, ROF=45, BurstDelay0=10, BurstDelay2=99)))
    assert db.value("SELECT expected_dps FROM ts_weapons") == 15 * 20 * 3 / (45 + 1 + 10 + 4)


def test_a_direct_hit_is_truncated_and_even_zero_percent_deals_one(load):
    db = load(rules(sling("100%,55%,29%,1%,0%", Damage=50)))
    assert hits(db, "Sling") == by_armor(50, 27, 14, 1, 1)


def test_a_direct_hit_stays_between_the_least_and_the_most_damage(load):
    limits = section("CombatDamage", MinDamage=6, MaxDamage=70)
    db = load(rules(sling("200%,100%,20%,10%,0%", Damage=50), limits))
    assert hits(db, "Sling") == by_armor(70, 50, 10, 6, 6)


def test_healing_ignores_verses(load):
    assert set(hits(load(rules(sling("1%,2%,3%,4%,0%", Damage=-30))), "Sling").values()) == {-30}


def test_a_weapon_without_a_warhead_deals_nothing(load):
    assert set(hits(load(rules(weapon("Sling", Damage=30))), "Sling").values()) == {0}


def test_a_warhead_has_a_row_of_its_main_settings(load):
    db = load(rules(warhead("Thud", Spread=4, ProneDamage="50%", Wall="yes")))
    assert db.rows("SELECT spread, prone_damage, wall, emp FROM ts_warheads") == [(4, 0.5, 1, 0)]
