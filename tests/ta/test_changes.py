"""What has no property for each line still reaches `changes`."""

import pytest

from support import Database, run, ta, write_files
from support.ta import section


@pytest.fixture
def changes(tmp_path):
    """(kind, id, key, cause) between the files that `make` gives for 7 and for 8."""

    def changes(make):
        for name, number in (("old", 7), ("new", 8)):
            run("import", tmp_path / "both.db", write_files(tmp_path / name, make(number)))
        return Database(tmp_path / "both.db").rows(
            """SELECT kind, id, key, cause FROM changes
               WHERE old_install = 'old' AND new_install = 'new' ORDER BY kind, key"""
        )

    return changes


def placing(name, *entries):
    return ta.ota(ta.schema(0, "Easy", section(name, *entries)))


@pytest.mark.parametrize("name", ["features", "units", "unitsE"])
def test_moving_a_placed_thing_changes_its_list(changes, name):
    found = changes(lambda n: placing(name, section("a", Featurename="A", XPos=n, ZPos=1)))
    assert found == [("schema", "Fjord/0", name, None)]


def test_the_order_of_a_list_is_no_change_but_what_each_entry_has_is(changes):
    a, b = section("u", XPos=1, ZPos=2), section("u", XPos=3, ZPos=4)
    lists = {
        7: section("units", a, b) + section("unitsE", a, b),
        8: section("units", b, section("U", ZPos=2, xpos=1))
        + section("unitsE", section("u", XPos=1, ZPos=4), section("u", XPos=3, ZPos=2)),
    }
    found = changes(lambda n: ta.ota(ta.schema(0, "Easy", lists[n])))
    assert found == [("schema", "Fjord/0", "unitsE", None)]


def test_a_repeated_start_is_a_change(changes):
    found = changes(lambda n: placing("specials", *[ta.special("StartPos1")] * n))
    assert found == [("schema", "Fjord/0", "repeated_starts", None)]


def test_a_special_that_is_no_start_has_its_keys(changes):
    found = changes(lambda n: placing("specials", ta.special("Flag", XPos=n)))
    assert found == [("schema", "Fjord/0", "specials/special/XPos", None)]


def test_a_table_of_sight_lines_is_one_property(changes):
    found = changes(lambda n: ta.gamedata("los", section("TABLE1", line1=n, line2=n)))
    assert found == [("settings", "los", "TABLE1", None)]


def test_the_units_of_a_mission_are_one_property(changes):
    found = changes(lambda n: {"camps/useonly/a.tdf": section("MOLE") + section(f"GRUB{n}")})
    assert found == [("settings", "camps/useonly/a", "units", None)]


def test_the_usual_meteors_are_the_cause_of_a_schemas(changes):
    fjord = ta.ota(ta.schema(0, "Easy", MeteorWeapon="HAIL"))
    assert changes(lambda n: fjord | ta.gamedata("meteor", section("Default", MeteorRadius=n))) == [
        ("schema", "Fjord/0", "MeteorRadius", "settings/meteor/MeteorRadius"),
        ("settings", "meteor", "MeteorRadius", None),
    ]


def test_a_key_with_an_absurd_path_is_still_a_change(changes):
    found = changes(lambda n: ta.features(section("HILL", section("a" * 300, k=n))))
    assert found == [("feature", "HILL", "(other keys)", None)]


def test_a_key_beyond_an_absurd_number_is_still_a_change(changes):
    keys = {f"k{n}": 1 for n in range(200_000)}
    found = changes(lambda n: ta.features(section("HILL", **keys, last=n)))
    assert found == [("feature", "HILL", "(other keys)", None)]
