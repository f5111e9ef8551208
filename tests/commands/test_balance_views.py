"""The views that work out figures for balancing."""

import pytest

from support import SAMPLES, Database, run, ta, ts, write_files


def fights(db, attacker):
    sql = "SELECT target, damage, shots, seconds FROM time_to_kill WHERE attacker = ?"
    return {target: tuple(figures) for target, *figures in db.rows(sql, attacker)}


def tree(db):
    rows = db.rows("SELECT unit, depth, builder FROM build_tree")
    found = {unit: (depth, builder) for unit, depth, builder in rows}
    assert len(found) == len(rows)
    return found


def seconds(value):
    return pytest.approx(value, abs=0.001)


def builders(**menus):
    lists = (ta.build_list(name, *products.split()) for name, products in menus.items())
    return ta.units(*menus, Builder=1) | ta.canbuild(*lists)


def test_unit_values_has_what_can_be_bought_at_a_price(load):
    db = load(
        builders(BOSS="IMP WALL GIFT")
        | ta.unit("BOSS", Builder=1, Commander=1)
        | ta.unit("IMP", BuildCostMetal=40, MaxDamage=90, Weapon1="FORK")
        | ta.unit("WALL", BuildCostMetal=8, MaxDamage=100)
        | ta.unit("GIFT", MaxDamage=5)
        | ta.unit("STRAY", BuildCostMetal=9)
        | ta.weapons(ta.weapon("FORK", 20, ID=1, reloadtime=2))
    )
    sql = "SELECT unit, dps_per_cost, hit_points_per_cost FROM unit_values ORDER BY unit"
    assert db.rows(sql) == [("IMP", 0.25, 2.25), ("WALL", None, 12.5)]


def test_gem_units_have_a_price_and_a_roster_but_no_fights_or_tree(load):
    db = load(SAMPLES / "gem")
    sql = "SELECT roster, cost, dps_per_cost FROM unit_values WHERE unit = 'terrapin'"
    assert db.rows(sql) == [("common", 420, None)]
    assert db.rows("SELECT * FROM time_to_kill") == db.rows("SELECT * FROM build_tree") == []


def armed_imp(damage, **keys):
    return ta.unit("IMP", Weapon1="FORK") | ta.weapons(ta.weapon("FORK", damage, ID=1, **keys))


def test_ta_damage_is_the_targets_own_entry_or_the_default(load):
    files = armed_imp({"default": 25, "ox": 30, "GHOST": 0, "GNAT": 500}, reloadtime=2)
    db = load(files | ta.units("OX", "HEN", "GHOST", "GNAT", MaxDamage=100))
    assert fights(db, "imp") == {
        "HEN": (25, 4, 6),
        "OX": (30, 4, 6),
        "GNAT": (500, 1, 0),
        "GHOST": (0, None, None),
    }


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"reloadtime": 0.45, "burst": 3, "burstrate": 0.1}, seconds((2 * 13 + 3) / 30)),
        ({"reloadtime": 1, "burst": 3, "dropped": 1}, 7),
        ({}, seconds(7 / 30)),
        ({"reloadtime": 60, "stockpile": 1}, None),
    ],
)
def test_ta_bursts_play_out_during_the_reload(load, keys, expected):
    db = load(armed_imp(10, **keys) | ta.unit("OX", MaxDamage=80))
    assert fights(db, "IMP") == {"OX": (10, 8, expected)}


@pytest.mark.parametrize(
    ("flag", "targets"),
    [
        ("commandfire", {"OX", "BAT"}),
        ("toairweapon", {"BAT"}),
        ("paralyzer", set()),
        ("interceptor", set()),
    ],
)
def test_ta_weapons_fight_only_what_they_can_kill(load, flag, targets):
    herd = ta.unit("OX", MaxDamage=80) | ta.unit("BAT", MaxDamage=9, CanFly=1, BMcode=1)
    assert set(fights(load(armed_imp(10, **{flag: 1}) | herd), "IMP")) == targets


def test_a_death_blast_is_no_attack(load):
    db = load(armed_imp(10) | ta.unit("KEG", MaxDamage=5, ExplodeAs="FORK", SelfDestructAs="FORK"))
    assert db.rows("SELECT attacker, slot FROM time_to_kill") == [("IMP", "Weapon1")]


def test_kingdoms_damage_goes_by_category(load):
    club = ta.weapon("WEAPON1", {"default": 3, "stone": 0.7, "ELF": 9}, reloadtime=1)
    files = (
        ta.unit("OGRE", club)
        | ta.unit("GOLEM", MaxDamage=21, damagecategory="Stone")
        | ta.unit("ELF", MaxDamage=21)
    )
    db = load(files, options=["--game", "tak"])
    assert fights(db, "OGRE") == {"GOLEM": (pytest.approx(2.1), 10, 9), "ELF": (3, 7, 6)}


def archery(*projectile, **weapon):
    return (
        ts.infantry("ARCHER", Primary="Bow")
        + ts.section("Bow", Damage=10, ROF=29, Warhead="Tip", Projectile="Arrow", **weapon)
        + ts.section("Arrow", "Arcing=yes", *projectile)
        + ts.warhead("Tip", Verses="100%,100%,55%,0%,100%,100%,100%,100%,100%,100%,100%")
    )


def test_ts_damage_goes_by_armour(load):
    targets = (
        ts.vehicle("CART", Strength=21, Armor="light"),
        ts.vehicle("RAM", Strength=3, Armor="heavy"),
        ts.building("SHRINE", Strength=5, Immune="yes"),
    )
    assert fights(load(ts.rules(archery(), *targets)), "ARCHER") == {
        "CART": (5, 5, 8),
        "RAM": (1, 3, 4),
        "SHRINE": (0, None, None),
    }


def test_a_verses_of_zero_never_kills_in_yuris_revenge(load):
    db = load(ts.yuri_rules(archery(), ts.vehicle("CART", Strength=21, Armor="light")))
    assert fights(db, "ARCHER") == {"CART": (0, None, None)}


@pytest.mark.parametrize(
    ("delays", "frames"),
    [
        ({}, (4 + 4 + 30) + 4),
        ({"BurstDelay0": 7}, (7 + 4 + 30) + 7),
        ({"BurstDelay1": 9}, (4 + 9 + 30) + 4),
    ],
)
def test_ts_reloads_after_the_burst(load, delays, frames):
    db = load(ts.rules(archery(Burst=3, **delays), ts.vehicle("CART", Strength=50)))
    assert fights(db, "ARCHER") == {"CART": (10, 5, seconds(frames / 15))}


@pytest.mark.parametrize(
    ("projectile", "targets"),
    [
        ((), {"CART", "HUT"}),
        (("AA=yes",), {"CART", "HUT", "KITE"}),
        (("AA=yes", "AG=no"), {"KITE"}),
        (("AV=yes",), {"CART"}),
    ],
)
def test_ts_projectiles_decide_what_can_be_hit(load, projectile, targets):
    kinds = {"CART": ts.vehicle, "HUT": ts.building, "KITE": ts.aircraft}
    others = (define(name, Strength=9) for name, define in kinds.items())
    assert set(fights(load(ts.rules(archery(*projectile), *others)), "ARCHER")) == targets


def test_the_tree_takes_the_shortest_route_through_menus_that_loop(load):
    files = (
        builders(BOSS="YARD DOCK", YARD="TUG IMP", DOCK="TUG", TUG="YARD IMP FORT", EXILE="RELIC")
        | ta.unit("BOSS", Builder=1, Commander=1)
        | ta.units("IMP", "FORT", "RELIC")
    )
    assert tree(load(files)) == {
        "BOSS": (0, None),
        "YARD": (1, "BOSS"),
        "DOCK": (1, "BOSS"),
        "TUG": (2, "DOCK"),
        "IMP": (2, "YARD"),
        "FORT": (3, "TUG"),
    }


def test_a_sides_commander_outranks_the_commander_flag(load):
    side = ta.gamedata("sidedata", ta.section("SIDE0", name="RED", commander="heir"))
    assert tree(load(side | ta.unit("HEIR") | ta.unit("BOSS", Commander=1))) == {"HEIR": (0, None)}


def test_there_is_no_tree_without_a_commander(load):
    assert tree(load(builders(YARD="IMP") | ta.unit("IMP"))) == {}


def test_the_tree_takes_any_name(load):
    name = 'I"M\\P,1:'
    files = builders(BOSS=name) | ta.unit("BOSS", Builder=1, Commander=1)
    db = load(files | ta.unit(name, file="units/imp.fbi"))
    assert tree(db) == {"BOSS": (0, None), name: (1, "BOSS")}


def village(base_unit, *more):
    red = {"Owner": "Red", "TechLevel": 1}
    return (
        ts.section("General", BaseUnit=base_unit, PrerequisitePower="DAM,MILL"),
        ts.listing("Houses", "Red", "Blue") + ts.listing("Countries", "Red", "Blue"),
        ts.section("Sides", Reds="Red", Blues="Blue"),
        ts.vehicle("WAGON", DeploysInto="HALL", Prerequisite="FORGE", **red),
        ts.building("HALL", Factory="BuildingType", Owner="Red"),
        ts.building("MILL", **red),
        ts.building("FORGE", Factory="UnitType", Prerequisite="POWER", **red),
        ts.building("DAM", Prerequisite="FORGE", **red),
        ts.building("TOWER", Prerequisite="DAM,MILL", **red),
        ts.vehicle("CART", **red),
        *more,
    )


@pytest.mark.parametrize("base_unit", ["WAGON", "PLACEHOLDER", None])
def test_ts_needs_every_prerequisite_and_a_factory_of_its_side(load, base_unit):
    out_of_reach = (
        ts.vehicle("SLED", Owner="Blue", TechLevel=1),
        ts.infantry("SERF", Owner="Red", TechLevel=1),
        ts.building("RUIN", Owner="Red", TechLevel=-1),
        ts.building("CRYPT", Owner="Red", TechLevel=1, Prerequisite="MILL,RUIN"),
        ts.building("MAST", Owner="Red", TechLevel=1, Prerequisite="RADAR"),
    )
    assert tree(load(ts.rules(*village(base_unit, *out_of_reach)))) == {
        "WAGON": (0, None),
        "HALL": (1, "WAGON"),
        "MILL": (2, "HALL"),
        "FORGE": (3, "MILL"),
        "DAM": (4, "FORGE"),
        "CART": (4, "FORGE"),
        "TOWER": (5, "DAM"),
    }


def test_an_override_replaces_the_prerequisites(load):
    keep = ts.building(
        "KEEP", Owner="Red", TechLevel=1, Prerequisite="TOWER,DAM", PrerequisiteOverride="MILL"
    )
    assert tree(load(ts.yuri_rules(*village("WAGON", keep))))["KEEP"] == (3, "MILL")


def test_free_weapon_ids_leave_out_zero_and_those_in_use(load):
    db = load(ta.weapons(*(ta.weapon(f"GUN{n}", 1, ID=n) for n in (1, 77, 255))))
    free = db.column("SELECT weapon_id FROM ta_free_weapon_ids ORDER BY 1")
    assert free == [n for n in range(2, 255) if n != 77]


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    """A database of `v1` alone, and one of 50 installs in which the Digger's price rises."""
    folder = tmp_path_factory.mktemp("shelves")
    digger = (SAMPLES / "ta/units/modig.fbi").read_bytes()
    for number in range(1, 51):
        priced = digger.replace(b"Metal=60;", b"Metal=%d;" % (100 + number))
        mod = write_files(folder / f"v{number}", {"units/modig.fbi": priced})
        run("import", folder / "many.db", SAMPLES / "ta", mod)
    run("import", folder / "one.db", SAMPLES / "ta", folder / "v1")
    return Database(folder / "one.db"), Database(folder / "many.db")


@pytest.mark.parametrize(
    "view", ["unit_values", "time_to_kill", "build_tree", "ta_free_weapon_ids"]
)
@pytest.mark.parametrize(
    "form",
    [
        "SELECT * FROM {} WHERE install = 'V1'",
        "SELECT * FROM {} WHERE install = (SELECT 'v1')",
        "SELECT v.* FROM sides s JOIN {} v USING (install) WHERE s.install = 'v1'",
        "SELECT v.* FROM json_each('[\"v1\"]') j JOIN {} v ON v.install = j.value",
    ],
)
def test_other_installs_cost_a_query_nothing(shelves, view, form):
    (alone, few_steps), (among, steps) = (db.work(form.format(view)) for db in shelves)
    assert among == alone != []
    assert steps <= 1.1 * few_steps


@pytest.mark.parametrize(
    ("view", "column"),
    [("unit_values", "unit"), ("time_to_kill", "attacker"), ("time_to_kill", "target")],
)
def test_a_filter_on_a_unit_reaches_the_tables(shelves, view, column):
    whole = f"SELECT * FROM {view} WHERE install = 'v1'"
    assert shelves[1].work(f"{whole} AND {column} = 'modig'")[1] < shelves[1].work(whole)[1] / 4


def test_history_looks_one_value_up_in_each_install(shelves):
    sql = """SELECT install, position, value FROM history
             WHERE kind = 'unit' AND id = 'modig' AND key = 'buildcostmetal'"""
    rows, steps = shelves[1].work(sql)
    assert set(rows) == {(f"v{n}", n, 100 + n) for n in range(1, 51)}
    assert steps < shelves[1].work("SELECT * FROM properties WHERE install = 'v1'")[1]


def test_each_install_has_a_tree_of_its_own(db):
    run("import", db, SAMPLES / "ts", "--as", "pantry")
    sql = "SELECT install, unit FROM build_tree WHERE depth = 2 AND builder <> 'GNSHED'"
    assert set(Database(db).rows(sql)) == {
        ("spring", "MODIG"),
        ("spring", "MOCLOD"),
        ("pantry", "TROLLEY"),
    }
