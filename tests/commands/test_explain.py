"""`rtsql explain` names the definition that won, and the rule by which each other one lost."""

import pytest

from support import SAMPLES, gem, run, ta, ts, write_files


def blocks(text):
    """{heading: the text below it, with single spaces}."""
    parts = (block.partition("\n") for block in text.split("\n\n"))
    return {heading: " ".join(body.split()) for heading, _, body in parts}


def at(files, text):
    ((file, line),) = gem.places(files, text)
    return f"{file}:{line}"


@pytest.fixture
def explain(tmp_path):
    """Explains something in `mod`, over any `base`, and gives the blocks of the answer."""

    def explain(mod, *words, base=None):
        options = ["--base", write_files(tmp_path / "base", base)] if base else []
        return blocks(run("explain", write_files(tmp_path / "mod", mod), *words, *options).stdout)

    return explain


def refusal(*words):
    done = run("explain", *words, status=2)
    assert done.stdout == ""
    return done.stderr.splitlines()[-1]


# ---- Choosing the install and the entity ----


def test_the_last_install_is_the_default(db, sample, patch):
    run("import", db, sample, patch, "--as", "autumn")
    question = ("explain", db, "modig", "buildcostmetal")
    assert "= 85 units/modig.fbi:10 patch" in blocks(run(*question).stdout)["Value"]
    assert "= 60 " in blocks(run(*question, "--install", "spring").stdout)["Value"]
    assert "spring, autumn" in refusal(db, "modig", "--install", "winter")


def test_the_database_is_left_as_it_is(db):
    before = db.read_bytes()
    run("explain", db, "modig")
    assert db.read_bytes() == before


def test_a_database_without_installs_is_refused(db):
    run("remove", db, "spring")
    assert "no installs" in refusal(db, "modig")


@pytest.mark.parametrize("typed", ["MODUG", "dig", "Digger", "unit:modgi"])
def test_an_unknown_id_gets_near_matches(db, typed):
    assert "did you mean MODIG" in refusal(db, typed)


@pytest.mark.parametrize("typed", ["zzzzzzzz", "", "%", "unit:", "'"])
def test_an_id_like_no_other_gets_none(db, typed):
    message = refusal(db, typed)
    assert f"is called '{typed.removeprefix('unit:')}'" in message
    assert "did you mean" not in message


def test_an_unknown_key_gets_near_matches(db):
    assert "did you mean MaxDamage" in refusal(db, "modig", "MaxDamge")


def test_a_kind_settles_a_shared_id(explain, tmp_path):
    files = ta.unit("WASP", MaxDamage=70) | ta.weapons(ta.weapon("WASP", ID=4, range=90))
    assert "range 90 " in explain(files, "weapon:wasp")["Values"]
    assert "MaxDamage 70 " in explain(files, "Unit:wasp")["Values"]
    assert refusal(tmp_path / "mod", "wasp").endswith("unit:WASP, weapon:WASP")
    assert "ask for: unit:WASP, weapon:WASP" in refusal(tmp_path / "mod", "feature:wasp")


def test_a_bare_unit_is_that_of_the_default_roster(explain, tmp_path):
    files = (
        gem.roster(gem.entry("raft", cost=10))
        | gem.roster(gem.entry("raft", cost=20), gem.entry("punt", cost=1), name="arena")
        | gem.roster(gem.entry("punt", cost=2), name="siege")
    )
    answer = explain(files, "raft")
    assert "cost 10 " in answer["Values"]
    assert answer["Also in the rosters"] == "arena"
    assert "cost 20 " in explain(files, "arena/raft")["Values"]
    assert refusal(tmp_path / "mod", "punt").endswith("unit:arena/punt, unit:siege/punt")


# ---- A whole entity ----


def test_values_have_their_source_and_place(explain):
    files = ta.unit("WASP", MaxDamage="70.9", Stripes=5)
    answer = explain(files, "WASP")
    assert f"MaxDamage 70 file {at(files, 'MaxDamage')} mod (written 70.9)" in answer["Values"]
    assert "CanFly=0" in answer["Defaults"]
    assert "MaxDamage" not in answer["Defaults"]
    assert "Stripes" in answer["Written, but not known to rtsql"]
    assert "[fraction-dropped]" in answer["Diagnostics"]


@pytest.mark.parametrize("game", ["ta", "ts", "gem"])
def test_every_kind_of_the_samples_shows_all_its_keys(load, game):
    database = load(SAMPLES / game)
    for kind, name in database.rows("SELECT kind, min(id) FROM properties GROUP BY kind"):
        text = run("explain", database.path, f"{kind}:{name}").stdout
        keys = database.column("SELECT key FROM properties WHERE kind = ? AND id = ?", kind, name)
        assert [key for key in keys if f" {key} " not in text and f" {key}=" not in text] == []


def test_control_characters_are_spelled_out(tmp_path):
    mod = write_files(tmp_path / "mod", ta.unit("WASP", Name="a\x1b[2Jb"))
    for key in ([], ["Name"]):
        text = run("explain", mod, "WASP", *key).stdout
        assert "a\\u001b[2Jb" in text
        assert "\x1b" not in text


# ---- One key: Total Annihilation ----


def test_an_overwritten_key_and_a_hidden_copy_lose(explain):
    base = ta.unit("WASP", MaxDamage=50)
    mod = ta.unit("WASP", MaxDamage=60, maxdamage=70)
    answer = explain(mod, "WASP", "MaxDamage", base=base)
    assert answer["Value"] == f"MaxDamage = 70 {at(mod, '=70')} mod"
    assert f"= 60 {at(mod, '=60')} mod overwritten" in answer["Lost"]
    assert f"= 50 {at(base, '=50')} base this file is not loaded: hidden" in answer["Lost"]
    assert "= 70" not in answer["Lost"]
    assert "[key-overwritten]" in answer["Diagnostics"]


def test_a_hidden_copy_is_shown_when_the_default_applies(explain):
    answer = explain(ta.unit("WASP"), "WASP", "CanFly", base=ta.unit("WASP", CanFly=1))
    assert answer["Value"].startswith("CanFly = 0 the default")
    assert answer["Lost"].startswith("CanFly = 1 ")


def test_a_movement_class_wins(explain):
    files = ta.unit("SLUG", MovementClass="OOZE", MaxSlope=33) | ta.gamedata(
        "moveinfo", ta.section("CLASS0", Name="OOZE", MaxSlope=11)
    )
    answer = explain(files, "SLUG", "MaxSlope")
    assert answer["Value"].startswith(f"MaxSlope = 11 {at(files, '=11')} mod inherited")
    assert f"{at(files, '=33')} mod the movement class OOZE wins" in answer["Lost"]


def test_only_the_weapon_with_the_lowest_id_counts(explain):
    files = ta.weapons(ta.weapon("STING", 31, ID=9), ta.weapon("STING", 47, ID=2))
    answer = explain(files, "STING", "DAMAGE/default")
    assert answer["Value"].startswith("DAMAGE/default = 47 ")
    assert f"= 31 {at(files, '=31')} mod STING also has the lower ID 2" in answer["Lost"]


def test_a_key_that_is_not_known_is_still_found(explain):
    files = ta.unit("WASP", Stripes=5)
    answer = explain(files, "WASP", "stripes")
    place = at(files, "Stripes")
    assert answer["Value"].startswith(f"Stripes = 5 {place} mod rtsql does not know this key")


def test_weapons_that_fire_together_add_up(explain):
    files = ta.unit("WASP", Weapon1="STING", Weapon2="BITE", Weapon3="SWARM") | ta.weapons(
        ta.weapon("STING", 10, ID=1, burst=2, reloadtime=0.52),
        ta.weapon("BITE", 9, ID=2, reloadtime=3),
        ta.weapon("SWARM", 500, ID=3, reloadtime=1, commandfire=1),
    )
    text = " ".join(explain(files, "WASP", "dps").values())
    assert "Weapon1 STING 10 × 2 × 30 / 15 = 40" in text
    assert "= 500 not counted: its role is commandfire" in text
    assert "40 + 3 = 43" in text
    assert "BITE 9 × 1 × 30 / 90 = 3" in explain(files, "BITE", "dps").values()


# ---- One key: Tiberian Sun ----


def test_an_earlier_layer_and_the_wrong_case_lose(explain):
    files = ts.rules(ts.vehicle("CART", Cost=100)) | ts.layer(
        "FIRESTRM.INI", ts.section("CART", Cost=200, cost=300)
    )
    answer = explain(files, "CART", "cost")
    assert answer["Value"] == f"Cost = 200 {at(files, '=200')} mod"
    assert f"{at(files, '=100')} mod an earlier layer: FIRESTRM.INI" in answer["Lost"]
    assert f"{at(files, '=300')} mod wrong letter case: the game reads only Cost" in answer["Lost"]
    assert "this line has cost" in answer["Lost"]


def test_a_line_without_a_value_clears_nothing(explain):
    files = ts.rules(ts.vehicle("CART", Cost=100)) | {"FIRESTRM.INI": "[CART]\nCost= ; free\n"}
    answer = explain(files, "CART", "Cost")
    assert answer["Value"].startswith("Cost = 100 ")
    assert "FIRESTRM.INI:2 mod the game skips a line with no value" in answer["Lost"]


def test_a_later_layer_can_lose_too(explain):
    files = ts.rules(ts.vehicle("CART", Crusher="yes")) | ts.layer(
        "FIRESTRM.INI", ts.section("CART", Crusher="off"), ts.section("Cart", Crusher="no")
    )
    answer = explain(files, "CART", "Crusher")
    assert answer["Value"].startswith("Crusher = 1 RULES.INI")
    assert "Crusher = off" in answer["Lost"]
    assert "headings are case-sensitive" in answer["Lost"]
    assert "earlier layer" not in answer["Lost"]


def test_a_map_counts_only_as_a_scenario():
    question = ("explain", SAMPLES / "ts", "NIBBLER", "Cost")
    assert "only while it is played" in blocks(run(*question).stdout)["Lost"]
    played = blocks(run(*question, "--scenario", "Maps/larder.map").stdout)
    assert "an earlier layer: Maps/larder.map" in played["Lost"]


def test_a_layer_that_the_mode_leaves_out_loses():
    done = run("explain", SAMPLES / "ts", "TROLLEY", "Cost", "--mode", "no-firestorm")
    lost = blocks(done.stdout)["Lost"]
    assert lost.startswith("Cost = 850 INI/Firestrm.ini")
    assert "earlier layer" not in lost


def test_the_engine_fixes_a_value(explain):
    answer = explain(ts.rules(ts.building("NAWALL", Cost=7)), "NAWALL", "Cost")
    assert answer["Value"].startswith("Cost = 250 ")
    assert "Cost = 7 RULES.INI:4 mod the game's code sets" in answer["Lost"]


def test_a_layer_resets_verses(explain):
    files = ts.rules(ts.warhead("Thud", Verses="10%,20%,30%,40%,50%")) | ts.layer(
        "FIRESTRM.INI", ts.section("Thud", Spread=2)
    )
    answer = explain(files, "Thud", "Verses/heavy")
    assert answer["Value"].startswith("Verses/heavy = 1 ")
    assert "which resets it" in answer["Lost"]


def test_the_best_weapon_counts(explain):
    files = ts.rules(
        ts.vehicle("CART", Primary="Pin", Secondary="Peg"),
        ts.weapon("Pin", Damage=20, ROF=30, Burst=2, Warhead="Thud"),
        ts.weapon("Peg", Damage=8, ROF=10, Warhead="Thud"),
    )
    text = " ".join(explain(files, "CART", "dps").values())
    assert "Primary Pin 20 × 2 × 15 / 30 = 20" in text
    assert "max(20, 12) = 20" in text


# ---- One key: Gem RTS ----


def test_a_macro_shows_its_definition_and_call(explain):
    files = gem.file("set/multiplayer/units/fees.inc", '(define "fee" {cost (* %n 4)})')
    files |= gem.roster('(include "fees.inc")', gem.entry("raft", "{cost 5}", '("fee" n(3))'))
    answer = explain(files, "raft", "cost")
    macro = answer[f"Made by the macro call at {at(files, 'n(3)')}"]
    assert answer["Value"].startswith("cost = 12 ")
    assert macro == f'"fee" defined at {at(files, "(define")} mod {{cost (* %n 4)}}'
    assert f"cost = 5 {at(files, 'cost 5')} mod overwritten" in answer["Lost"]


def test_an_item_replaces_or_inherits_its_parents_values(explain):
    files = gem.gun("bow", calibre=11, maxRange=77) | gem.copy("longbow", "bow", calibre=22)
    lost = explain(files, "longbow", "calibre")["Lost"]
    assert lost.startswith(f"calibre = 11 {at(files, 'calibre 11')} mod a parent item")
    inherited = explain(files, "longbow", "maxRange")
    assert inherited["Value"].endswith("inherited from the weapon bow")
    assert "Lost" not in inherited


def test_a_hidden_item_loses(explain):
    answer = explain(gem.gun("bow", calibre=22), "bow", "calibre", base=gem.gun("bow", calibre=11))
    assert "calibre = 11 set/stuff/bow:2 base this file is not loaded" in answer["Lost"]


# ---- IDs that do not load ----

NOT_LOADED = {
    "replaced ID": (
        ta.weapons(ta.weapon("GHOST", ID=5), ta.weapon("STING", ID=5)),
        "[weapon-replaced]",
    ),
    "no ID": (
        ta.weapons(ta.weapon("GHOST", range=1), ta.weapon("STING", ID=5)),
        "[weapon-without-id]",
    ),
    "unread file": (
        ta.unit("WASP") | ta.unit("GHOST", file="units/old/spare.fbi"),
        "this file is not loaded",
    ),
    "syntax error": (
        ta.unit("WASP") | {"units/ghost.fbi": "[UNITINFO]{UnitName=GHOST;"},
        "[file-damaged]",
    ),
    "unregistered": (
        ts.rules(ts.vehicle("CART", Cost=1), ts.section("GHOST", Cost=2)),
        "[section-unregistered]",
    ),
    "disabled": (gem.roster(gem.entry("raft", cost=1), "{##GHOST {cost 2}}"), "disabled"),
}


@pytest.mark.parametrize(("files", "reason"), NOT_LOADED.values(), ids=NOT_LOADED)
def test_an_id_that_does_not_load_gets_the_reason(explain, files, reason):
    assert reason in explain(files, "GHOST")["GHOST does not load in mod"]


def test_a_weapon_is_lost_with_its_hidden_file(explain):
    answer = explain(
        ta.weapons(ta.weapon("STING", ID=5)), "GHOST", base=ta.weapons(ta.weapon("GHOST", ID=6))
    )
    assert "base this file is not loaded: hidden" in answer["GHOST does not load in mod"]


@pytest.mark.parametrize("registry", ["OverlayTypes", "TerrainTypes", "Animations"])
def test_a_unit_is_meant_where_what_serves_it_has_its_id(tmp_path, registry):
    files = ts.rules(
        ts.listing("BuildingTypes", "HEDGE"),
        ts.listing(registry, "HEDGE"),
        ts.section("HEDGE", Strength=70),
    )
    mod = write_files(tmp_path, files)
    assert "Strength = 70" in run("explain", mod, "HEDGE", "Strength").stdout
