"""A value that comes from a macro knows its call and its definition."""

from support.gem import copy, entry, file, gun, places, roster

PRESETS = file(
    "set/stuff/long/.presets",
    '(define "timing"',
    "  {rechargeTime (* %t 2)})",
    '(define "slow" ("timing" t(4)))',
)


def macros(db, name, key):
    sql = """SELECT macro, macro_file, macro_line FROM gem_macro_values
             WHERE id = ? AND key = ? ORDER BY macro_line"""
    return db.rows(sql, name, key)


def test_a_value_is_placed_at_the_call_and_names_every_macro_on_the_way(load):
    files = PRESETS | gun("long/pike", "{mass 3}", '("slow")')
    db = load(files)
    call, inner, outer = places(files, '("slow")', 'define "timing"', 'define "slow"')
    assert db.property("weapon", "pike", "rechargeTime", "value, file, line") == (8, *call)
    assert macros(db, "pike", "rechargeTime") == [("timing", *inner), ("slow", *outer)]
    assert macros(db, "pike", "mass") == []


def test_an_inherited_value_keeps_its_macros(load):
    db = load(PRESETS | gun("long/pike", '("timing" t(1))') | copy("short/wren", "pike"))
    assert macros(db, "wren", "rechargeTime") == [("timing", "set/stuff/long/.presets", 1)]


def test_a_macro_that_gives_only_the_number_is_named_too(load):
    files = gun("pike", '(define "heavy" 17)', '{mass ("heavy")}')
    (definition,) = places(files, "define")
    assert macros(load(files), "pike", "mass") == [("heavy", *definition)]


def test_each_value_names_the_definition_in_force_at_its_call(load):
    files = roster(
        '(define "price" {cost 10})',
        entry("boar", '("price")'),
        '(define "price" {cost 20})',
        entry("mule", '("price")'),
    )
    db = load(files)
    first, second = places(files, "cost 10", "cost 20")
    assert macros(db, "common/boar", "cost") == [("price", *first)]
    assert macros(db, "common/mule", "cost") == [("price", *second)]


def test_macros_that_differ_only_in_case_are_told_apart(load):
    files = gun("pike", '(define "m" {mass 1})', '(define "M" {calibre 2})', '("m") ("M")')
    db = load(files)
    assert [macros(db, "pike", key)[0][1:] for key in ("mass", "calibre")] == places(
        files, "mass", "calibre"
    )


def test_a_unit_made_by_a_macro_is_placed_at_the_call_in_its_fragment(load):
    files = roster('(define "sell" {"%0" {cost %1}})', '(include "oak.set")') | file(
        "set/multiplayer/units/oak.set", "", '("sell" args boar 75)'
    )
    (call,) = places(files, "args")
    assert load(files).rows("SELECT unit, roster, cost, file, line FROM units") == [
        ("boar", "common", 75, *call)
    ]
