"""`rtsql check` on the stock games, whose faults are known from reading their files."""

import json
import re

import pytest

from support import run


@pytest.fixture
def check(imported):
    def check(source, code):
        found = json.loads(run("check", imported(source).path, "--format", "json", status=1).stdout)
        return [finding for finding in found if finding["code"] == code]

    return check


def test_retail_has_a_misplaced_semicolon_and_lacks_three_death_weapons(check):
    assert [row["file"] for row in check("ta/retail", "key-runs-on")] == ["units/ARMSCORP.FBI"]
    missing = [
        re.search(r"called (\w+)", row["message"])[1]
        for row in check("ta/retail", "unknown-weapon")
    ]
    assert sorted(missing) == ["BIG_BUILDING"] * 2 + ["BIG_BUILDINGEX"] * 2 + ["MEDIUM_UNITEX"] * 8


def test_retail_misspells_one_key_ten_times(check):
    assert [row["message"] for row in check("ta/retail", "key-misspelt")] == [
        "the game does not read featurereclamamate; did you mean featurereclamate?"
    ] * 10


def test_an_elite_flak_trooper_is_worse_off(check):
    assert any("FlakGuyAAGunE" in row["message"] for row in check("ts/yr", "elite-weaker"))


@pytest.mark.parametrize(
    "source", ["ts/ts-2.03", "ts/ra2", "ts/yr", "gem/as2-gamelogic-v1", "gem/goh-base-2022"]
)
def test_real_keys_and_units_of_the_stock_games_get_no_warning(check, source):
    assert check(source, "key-misspelt") + check(source, "unit-unbuildable") == []


def test_packing_retail_brings_nothing_new(corpus):
    packed = corpus / "ta/packed/retail-zlib.hpi"
    assert run("check", packed, "--since", corpus / "ta/retail", "--notes").stdout == ""


def test_a_mod_for_another_engine_gets_each_cause_once_and_every_place_counted(corpus):
    xta = corpus / "ta/xta-2011"
    lines = run("check", xta, status=1).stdout.splitlines()
    counts = [re.search(r" \(first of (\d+) with this cause; ", line) for line in lines]
    every = json.loads(run("check", xta, "--format", "json", status=1).stdout)
    assert sum(int(count[1]) if count else 1 for count in counts) == len(every) > 3 * len(lines)
    (unsigned,) = [line for line in lines if line.endswith("[unit-copyright]")]
    assert "(first of 371 " in unsigned


def test_a_real_mod_does_not_answer_for_the_faults_that_it_keeps_from_retail(corpus):
    def found(*options):
        arguments = [corpus / "ta/redux-1.0.0", "--base", corpus / "ta/retail", *options]
        rows = json.loads(run("check", *arguments, "--format", "json", status=1).stdout)
        return {(row["code"], row["file"].lower()) for row in rows}

    retails = ("key-misspelt", "features/acid/acidplants.tdf")
    its_own = ("key-misspelt", "weapons/weapons.tdf")
    assert {retails, its_own} <= found("--with-base")
    assert {retails, its_own} & found() == {its_own}
