"""Why a line does not set a value."""

import pytest

from support import run, write_files
from support.gem import army, block, breed, copy, entry, file, gun, item, places, roster, vehicle


def lines(db, name, key):
    sql = "SELECT written, outcome, reason FROM definitions WHERE id = ? AND key = ? ORDER BY 1, 2"
    return db.rows(sql, name, key)


def lost(db, name):
    sql = "SELECT key, written, reason FROM definitions WHERE id = ? AND outcome <> 'won'"
    return sorted(db.rows(sql, name))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{mass 1} {MASS 2}", [("mass", "1", "set-again")]),
        ("{hum {tone 1}} {hum {tone 2}}", [("hum/tone", "1", "set-again")]),
        ("{mass 1} {##mass 2}", [("mass", "2", "disabled")]),
        ("{##hum {tone 1}}", [("hum/tone", "1", "disabled")]),
        ("{mass 1} {mass}", [("mass", "", "no-value")]),
        ("{type odd}", [("type", "odd", "worked-out")]),
        ("{mass 1}} {mass 2} {item {hum 3}", [("mass", "2", "outside-block")]),
        ('} {from "lark" {mass 1}', [("from", "lark", "not-first")]),
        (
            "{damage fire {time 1}} {damage fire {radius 2}}",
            [("damage=fire/time", "1", "effect-replaced")],
        ),
    ],
)
def test_the_lines_of_an_item_that_lose(load, text, expected):
    assert lost(load(gun("pike", text)), "pike") == expected


def test_a_parents_value_loses_in_every_copy_below_the_one_that_replaces_it(load):
    db = load(gun("pike", mass=1) | copy("wren", "pike", mass=2) | copy("lark", "wren"))
    expected = [("1", "overridden", "parent-value"), ("2", "won", None)]
    assert lines(db, "wren", "mass") == lines(db, "lark", "mass") == expected
    assert lines(db, "pike", "mass") == [("1", "won", None)]


def test_tags_add_up_until_they_are_cleared(load):
    files = gun("pike", "{tag a}", "{tag b}") | copy("wren", "pike", "{tag clear c}", "{tag d}")
    db = load(files)
    assert lines(db, "pike", "tag") == [("a", "won", "adds"), ("b", "won", None)]
    assert lines(db, "wren", "tag") == [
        ("a", "overridden", "cleared"),
        ("b", "overridden", "cleared"),
        ("clear c", "won", "adds"),
        ("d", "won", None),
    ]


def test_a_line_loses_where_it_is_written_or_else_at_its_call(load):
    files = file("set/hull.inc", "", "{mass 1}", '(define "m" {mass 2})')
    files |= vehicle("boar", '(include "/set/hull.inc")', '("m")', mass=3)
    sql = "SELECT file, line FROM definitions WHERE key = 'mass' ORDER BY written"
    assert load(files).rows(sql) == places(files, "mass 1", '("m")', "mass 3")


def test_a_line_that_loses_within_one_call_is_placed_in_the_macro(load):
    files = vehicle("boar", '(define "m"', "{mass 1}", "{mass 2})", '("m")')
    sql = "SELECT file, line FROM definitions WHERE key = 'mass' ORDER BY written"
    assert load(files).rows(sql) == places(files, "mass 1", '("m")')


def test_a_line_that_is_included_twice_is_listed_once(load):
    include = '(include "/set/hull.inc")'
    files = file("set/hull.inc", "{mass 1}") | vehicle("boar", include, "{mass 2}", include)
    db = load(files | vehicle("mule", include, include, mass=3))
    assert lines(db, "boar", "mass") == [("1", "won", None), ("2", "overridden", "set-again")]
    assert lines(db, "mule", "mass") == [("1", "overridden", "set-again"), ("3", "won", None)]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (roster(entry("boar", cost=1), entry("boar", cost=2)), [("cost", "1", "set-again")]),
        (roster(entry("boar", Cost=1)), [("cost", "1", "key-case")]),
        (roster(entry("boar", price=1)), [("price", "1", "worked-out")]),
        (roster(entry("boar", hum=1, Hum=2)), []),
        (roster(block('##"boar"', cost=1)), [("cost", "1", "disabled")]),
        (
            roster(entry("boar", cost=1), entry("boar", "{remove}")),
            [("cost", "1", "removed"), ("remove", "", "removed")],
        ),
        (
            file("set/multiplayer/units/common.set", "{units}", entry("boar", cost=1)),
            [("cost", "1", "outside-block")],
        ),
    ],
)
def test_the_lines_of_a_roster_entry_that_lose(load, files, expected):
    assert lost(load(files), "common/boar") == expected


def test_the_second_file_of_an_entity_is_ignored(load):
    include = '(include "/set/hull.inc")'
    files = vehicle("boar", include, folder="car", mass=1) | vehicle("boar", include, mass=1)
    db = load(files | file("set/hull.inc", "{hum 2}"))
    assert lost(db, "boar") == [("mass", "1", "entity-repeated")]


@pytest.mark.parametrize(
    ("make", "kind", "name", "key"),
    [
        (lambda n: gun("pike", mass=n), "weapon", "pike", "mass"),
        (lambda n: item("cap", "item", mass=n), "item", "cap", "mass"),
        (lambda n: breed("mp/scout", skin=n), "breed", "mp/scout", "skin"),
        (lambda n: vehicle("boar", mass=n), "vehicle", "boar", "mass"),
        (lambda n: army("oak", n), "side", "oak", "id"),
        (lambda n: roster(entry("boar", cost=n)), "unit", "common/boar", "cost"),
        (lambda n: file("map/multi/glade/map.info", block("game", hum=n)), "map", "glade", "hum"),
        (
            lambda n: file("set/duel.set", block("game", hum=n)),
            "settings",
            "set/duel.set",
            "game/hum",
        ),
    ],
)
def test_the_lines_of_a_hidden_file_lose(load, make, kind, name, key):
    db = load(make(1), make(2))
    assert lines(db, name, key) == [("1", "ignored", "file-hidden"), ("2", "won", None)]
    assert db.column("SELECT DISTINCT kind FROM definitions WHERE id = ?", name) == [kind]
    assert db.value("SELECT count(DISTINCT origin) FROM definitions WHERE id = ?", name) == 2


def test_a_hidden_fragments_entries_lose_in_each_roster_that_includes_it(load):
    def fragment(cost):
        return file("set/multiplayer/units/oak.set", entry("boar", cost=cost))

    include = '(include "oak.set")'
    db = load(roster(include) | roster(include, name="duel") | fragment(1), fragment(2))
    assert lost(db, "common/boar") == lost(db, "duel/boar") == [("cost", "1", "file-hidden")]


def test_the_faults_of_a_hidden_file_are_not_reported(load):
    db = load(gun("pike", '("absent")', mass="heavy"), gun("pike"))
    assert db.rows("SELECT code FROM diagnostics WHERE code <> 'source-unused'") == []


@pytest.mark.parametrize(
    ("files", "name", "why"),
    [
        (roster(block('##"boar"', cost=1)), "boar", "disabled with ##"),
        (roster(entry("boar", "{remove}")), "boar", "removes the entry"),
        (file("set/multiplayer/units/spare.inc", entry("boar", cost=1)), "boar", "not loaded"),
        (file("set/breed/boar.set", "; nothing"), "boar", "has no blocks"),
        (file("set/breed/boar.set", "{a " * 2000), "boar", "cannot be read"),
    ],
)
def test_explain_says_why_an_id_does_not_load(tmp_path, files, name, why):
    source = write_files(tmp_path / "mod", army("oak") | files)
    assert why in run("explain", source, name).stdout
