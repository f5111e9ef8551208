"""Rosters: their entries, members and prices."""

import pytest

from support.gem import block, entry, places, roster, unit

SOLDIERS = [
    entry("mp/oak/scout", "{breed}", cost=11, cp=1),
    entry("mp/oak/chief", "{breed}", cost=24, cp=2.5),
]
PATROL = '"mp/oak/scout:3 mp/oak/chief"'


def members(db, name):
    sql = "SELECT member, kind, count, crew_of FROM gem_members WHERE unit = ? ORDER BY position"
    return db.rows(sql, name)


def test_each_roster_has_its_own_prices_and_common_is_the_default(load):
    db = load(roster(entry("boar", cost=300)) | roster(entry("boar", cost=410), name="winter"))
    assert db.rows("SELECT roster, default_roster, cost FROM units ORDER BY 1") == [
        ("common", 1, 300),
        ("winter", 0, 410),
    ]
    assert db.property("unit", "winter/boar", "cost") == 410


def test_units_may_nest_and_a_disabled_entry_is_left_out(load):
    db = load(roster(block("units", entry("boar")), entry("mule"), '{## "hare" {cost 1}}'))
    assert db.column("SELECT unit FROM units ORDER BY 1") == ["boar", "mule"]


def test_a_repeated_id_merges(load):
    db = load(roster(entry("boar", cost=1, cp=7, tags='"a b"'), entry("boar", cost=2, tags="c")))
    assert unit(db, "boar", "written_cost, cp, tags", "gem_units") == (2, 7, "a b c")


def test_a_mode_changes_the_price(load):
    files = roster(entry("boar", "{cost 300}", '(mod "mp" {cost 350})'))
    assert unit(load(files), "boar", "cost") == 350
    assert unit(load(files, options=["--mode", "sp"]), "boar", "cost") == 300


def test_keys_are_case_sensitive_with_a_warning(load):
    files = roster(entry("boar", Cost=300))
    db = load(files)
    assert unit(db, "boar", "cost") is None
    assert db.diagnostics("key-case") == places(files, "Cost")


def test_remove_deletes_an_entry(load):
    db = load(roster(entry("boar", cost=1), entry("mule"), entry("boar", "{remove}")))
    assert db.column("SELECT unit FROM units") == ["mule"]


@pytest.mark.parametrize("flag", ["not_for_sale", "not_for_player_sale"])
def test_a_hidden_entry_is_not_buildable(load, flag):
    db = load(roster(entry("boar", f"{{{flag}}}", cost=1), entry("mule", cost=1)))
    assert dict(db.rows("SELECT unit, buildable FROM units")) == {"boar": 0, "mule": 1}


@pytest.mark.parametrize("charge", ["{charge 45}", "{charge {delay 200} {interval 45}}"])
def test_the_cooldown_is_the_build_time(load, charge):
    assert unit(load(roster(entry("boar", charge))), "boar", "build_time") == 45


def test_content_lists_members_with_counts_and_crews(load):
    content = '"* ( mp/oak/scout:2 mp/oak/chief:1) mule ( mp/oak/scout ) mp/oak/chief:4"'
    assert members(load(roster(entry("boar", content=content))), "boar") == [
        ("boar", "entity", 1, None),
        ("mp/oak/scout", "breed", 2, 0),
        ("mp/oak/chief", "breed", 1, 0),
        ("mule", "entity", 1, None),
        ("mp/oak/scout", "breed", 1, 3),
        ("mp/oak/chief", "breed", 4, None),
    ]


def test_no_content_means_the_entrys_own_id(load):
    assert members(load(roster(entry("boar(late)"))), "boar(late)") == [
        ("boar(late)", "entity", 1, None)
    ]


def test_a_squad_sums_command_points_but_keeps_its_written_price(load):
    db = load(roster(entry("patrol", content=PATROL, cost=80), *SOLDIERS))
    assert unit(db, "patrol", "cp", "gem_units") == 3 * 1 + 2.5
    assert unit(db, "patrol", "cost") == 80


@pytest.mark.parametrize(
    ("keys", "price"),
    [
        ({"squad_cost_factor": 1}, 100 + 57),
        ({"squad_cost_factor": 0.5}, 100 + 28.5),
        ({"squad_cost_factor": 0}, 100),
        ({"squad_cost_factor": 1, "round_multiple": 5}, 155),
        ({"squad_cost_factor": 1, "round_multiple": 10}, 160),
    ],
)
def test_the_cost_factor_adds_the_soldiers_and_the_sum_is_rounded(load, keys, price):
    db = load(roster(*SOLDIERS, entry("patrol", content=PATROL, cost=100, **keys)))
    assert unit(db, "patrol", "cost") == price
    assert unit(db, "patrol", "written_cost", "gem_units") == 100


def test_a_vehicle_pays_for_its_crew_and_not_twice_for_itself(load):
    boar = entry("boar", content='"* ( mp/oak/scout:2 )"', cost=300, squad_cost_factor=1)
    assert unit(load(roster(boar, *SOLDIERS)), "boar", "cost") == 322


def test_the_price_is_null_when_no_cost_is_written_to_add_the_soldiers_to(load):
    db = load(roster(*SOLDIERS, entry("patrol", content=PATROL, squad_cost_factor=1)))
    assert unit(db, "patrol", "cost") is None


def test_sums_are_null_when_a_soldier_is_only_in_another_roster(load):
    patrol = entry("patrol", content=PATROL, cost=100, squad_cost_factor=1)
    db = load(roster(patrol, SOLDIERS[0]) | roster(SOLDIERS[1], name="winter"))
    assert unit(db, "patrol", "cost") is None
    assert unit(db, "patrol", "cp", "gem_units") is None
