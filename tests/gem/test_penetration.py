"""Penetration, by ammunition and distance."""

from support.gem import block, copy, gun, penetration

TABLE = "{projectileDamageTable {10 64} {90 41.5}}"


def shell(tags, *lines, **keys):
    return block(f'parameters "{tags}"', *lines, **keys)


def test_a_table_gives_a_row_for_each_distance_and_replaces_the_plain_figure(load):
    db = load(gun("pike", TABLE, projectileDamage=70))
    assert penetration(db, "pike") == [(10, 64), (90, 41.5)]
    assert db.value("SELECT penetration FROM gem_items") == 70


def test_a_plain_figure_holds_from_the_muzzle_and_no_figure_gives_no_row(load):
    db = load(gun("pike", projectileDamage=12) | gun("wren"))
    assert db.rows("SELECT weapon, distance, mm FROM gem_penetration") == [("pike", 0, 12)]


def test_ammunition_overrides_the_gun_only_for_itself(load):
    db = load(gun("pike", TABLE, shell("core", "{projectileDamageTable {10 99}}", range=30)))
    assert penetration(db, "pike", "core") == [(10, 99)]
    assert penetration(db, "pike") == [(10, 64), (90, 41.5)]
    assert db.property("weapon", "pike", "parameters=core/range") == 30


def test_blocks_for_the_same_ammunition_merge_across_from(load):
    db = load(gun("pike", shell("core", TABLE)) | copy("wren", "pike", shell("CORE", speed=8)))
    assert penetration(db, "wren", "core") == [(10, 64), (90, 41.5)]
    assert db.property("weapon", "wren", "parameters=core/speed") == 8


def test_the_order_of_an_ammunitions_tags_does_not_matter(load):
    first = shell("hard core", projectileDamage=20)
    db = load(gun("pike", first, shell("core hard", projectileDamage=25)))
    assert db.rows("SELECT ammo, mm FROM gem_penetration") == [("core hard", 25)]


def test_a_later_table_replaces_the_inherited_one_whole(load):
    db = load(gun("pike", TABLE) | copy("wren", "pike", "{projectileDamageTable {50 7}}"))
    assert penetration(db, "wren") == [(50, 7)]


def test_rows_may_be_computed_or_disabled(load):
    db = load(gun("pike", "{projectileDamageTable {(+ 5 15) (/ 90 4)} {## 60 3}}"))
    assert penetration(db, "pike") == [(20, 22.5)]
