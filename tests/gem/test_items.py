"""Items, and what they copy with `from`."""

from itertools import pairwise

import pytest

from support.gem import block, copy, file, gun, item, places

PATTERN = gun("long/carbine.pattern", rechargeTime=3, range="40 55", healthDamage=70, mass=4)


def base_of(db, name):
    return db.value("SELECT base FROM gem_items WHERE item = ?", name)


def effects(db, name):
    sql = "SELECT key, value FROM properties WHERE id = ? AND key LIKE 'damage=%'"
    return dict(db.rows(sql, name))


def test_every_file_is_an_item_except_presets_and_state_machines(load):
    db = load(
        gun("a/pike")
        | item("a/cap.item", "item")
        | file("set/stuff/a/.presets", '(define "x")')
        | file("set/stuff/a/aim.fsm", "{state {x 1}}")
    )
    assert db.rows("SELECT item, type FROM gem_items ORDER BY 1") == [
        ("cap.item", "item"),
        ("pike", "weapon_bullet"),
    ]


@pytest.mark.parametrize("kind", ["bullet", "flame", "bombing", "throwing"])
def test_the_outer_block_and_not_the_extension_makes_a_weapon(load, kind):
    db = load(item("odd.ammo", f"weapon_{kind}") | item("inert.weapon", "bullet"))
    assert db.column("SELECT weapon FROM weapons") == ["odd.ammo"]


def test_a_weapon_has_its_figures_and_null_for_the_rest(load):
    db = load(PATTERN | gun("bare"))
    assert db.rows("SELECT weapon, damage, reload_s, range, dps, role FROM weapons ORDER BY 1") == [
        ("bare", None, None, None, None, "ordinary"),
        ("carbine.pattern", 70, 3, 55, None, "pattern"),
    ]
    assert db.property("weapon", "carbine.pattern", "range/automatic") == 40


def test_max_range_is_the_range_of_a_weapon_that_has_no_other(load):
    db = load(gun("lob", maxRange=135) | copy("pike", "lob", range=80))
    assert dict(db.rows("SELECT weapon, range FROM weapons")) == {"lob": 135, "pike": 80}


def test_keys_ignore_case_and_the_last_enabled_one_wins(load):
    db = load(gun("pike", "{rechargeTime 1}", "{RECHARGETIME 2}", "{##rechargeTime 3}"))
    assert db.value("SELECT reload_s FROM weapons") == 2


def test_a_copy_inherits_through_a_chain_and_knows_where_each_value_is_written(load):
    files = PATTERN | copy("b/wren", "Pattern CARBINE", mass=5) | copy("a/lark", "wren", calibre=6)
    db = load(files)
    inherited, middle, own = places(files, "rechargeTime", "mass 5", "calibre")
    origin = "value, source, file, line"
    assert db.property("weapon", "lark", "rechargeTime", origin) == (3, "inherited", *inherited)
    assert db.property("weapon", "lark", "mass", origin) == (5, "inherited", *middle)
    assert db.property("weapon", "lark", "calibre", origin) == (6, "file", *own)
    assert db.rows("SELECT type, base, is_pattern FROM gem_items WHERE item = 'lark'") == [
        ("weapon_bullet", "wren", 0)
    ]


def test_from_matches_file_names_and_not_written_tags(load):
    files = gun("pike", tag='"long"') | copy("wren", "long")
    db = load(files)
    assert base_of(db, "wren") is None
    assert db.diagnostics("base-missing") == places(files, "from")


def test_from_never_means_the_file_itself(load):
    db = load(gun("wren.pattern") | copy("wren", "wren"))
    assert base_of(db, "wren") == "wren.pattern"


def test_an_equal_set_of_tags_is_preferred(load):
    db = load(gun("a/pike.long.old") | gun("z/long.pike") | copy("wren", "pike long"))
    assert base_of(db, "wren") == "long.pike"


def test_among_several_bases_the_fewest_tags_and_then_the_path_decide_with_a_warning(load):
    files = gun("a/pike.x.y") | gun("c/pike.m") | gun("b/pike.n") | copy("wren", "pike")
    db = load(files)
    assert base_of(db, "wren") == "pike.n"
    assert db.diagnostics("base-ambiguous") == places(files, "from")


def test_a_cycle_of_bases_is_an_error_and_both_items_are_kept(load):
    db = load(copy("lark", "wren", mass=1) | copy("wren", "lark", mass=2))
    assert db.diagnostics("cycle", "severity") == [("error",)]
    assert db.column("SELECT incomplete FROM gem_items") == [1, 1]
    assert [db.property("item", name, "mass") for name in ("lark", "wren")] == [1, 2]


@pytest.mark.parametrize("bases_sort_last", [False, True])
def test_a_chain_is_cut_after_64_links_in_any_order_of_files(load, bases_sort_last):
    names = sorted((f"link{number:03}" for number in range(101)), reverse=bases_sort_last)
    files = gun(names[0])
    for base, name in pairwise(names):
        files |= copy(name, base)
    db = load(files)
    assert db.diagnostics("limit-exceeded", "severity, file") == [
        ("error", f"set/stuff/{names[65]}")
    ]
    assert set(db.column("SELECT item FROM gem_items WHERE incomplete")) == set(names[65:])
    assert db.value("SELECT count(*) FROM gem_items") == 101


@pytest.mark.parametrize(
    ("written", "tags"),
    [('"new"', "old worn new"), ('"-old" "new"', "worn new"), ('clear "new"', "new")],
)
def test_tags_accumulate_unless_removed_or_cleared(load, written, tags):
    db = load(gun("pike", tag='"old worn"') | copy("wren", "pike", tag=written))
    assert db.property("weapon", "wren", "tag") == tags


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("damage blastwave", {"damage=blastwave/radius": 2}),
        ("damage add blastwave", {"damage=blastwave/energy": 9, "damage=blastwave#2/radius": 2}),
        ("damage fire", {"damage=fire/radius": 2, "damage=blastwave/energy": 9}),
        ("damage add fire", {"damage=fire/radius": 2, "damage=blastwave/energy": 9}),
    ],
)
def test_damage_replaces_the_effect_of_its_kind_and_damage_add_is_another(load, head, expected):
    shell = item("shell.ammo", "bullet", block("damage blastwave", energy=9))
    db = load(shell | copy("hot.ammo", "shell", block(head, radius=2)))
    assert effects(db, "hot.ammo") == expected


def test_a_word_where_a_number_belongs_is_null_with_a_warning(load):
    files = gun("pike", rechargeTime="slow")
    db = load(files)
    assert db.property("weapon", "pike", "rechargeTime", "value, written") == (None, "slow")
    assert db.diagnostics("not-a-number") == places(files, "slow")


def test_an_unfilled_placeholder_is_null_and_reported_only_as_that(load):
    db = load(gun("pike", '(define "load" {rechargeTime %t})', '("load" other(1))'))
    assert db.value("SELECT reload_s FROM weapons") is None
    assert db.column("SELECT code FROM diagnostics") == ["placeholder-unfilled"]
