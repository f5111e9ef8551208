"""The report in a browser. Its figures are compared with SQL on the database that it came from."""

import re
import shutil
from types import SimpleNamespace

import pytest
from selenium.webdriver.common.keys import Keys

from clients.browser import Page, start_chromium
from support import SAMPLES, Database, run, ta, write_files

FIGURES = {
    "Cost": "cost",
    "Hit points": "hit_points",
    "DPS": "round(dps, 2)",
    "Range": "range",
    "Speed": "speed",
    "Sight": "sight",
    "Build time": "build_time",
}
# Each sample's next version makes `unit` a quarter cheaper, and `rival` a half dearer.
GAMES = {
    "ta": SimpleNamespace(
        unit="MODIG",
        rival="GNBARROW",
        cost_key="BuildCostMetal",
        edits=[
            ("units/modig.fbi", "Metal=60;", "Metal=45;"),
            ("units/gnbarrow.fbi", "Metal=220;", "Metal=330;"),
        ],
        panels=["Value for cost", "Damage"],
    ),
    "ts": SimpleNamespace(
        unit="TOASTER",
        rival="NIBBLER",
        cost_key="Cost",
        edits=[("INI/Rules.ini", "Cost=600", "Cost=450"), ("INI/Rules.ini", "Cost=80", "Cost=120")],
        panels=["Value for cost", "Damage"],
    ),
    "gem": SimpleNamespace(
        unit="terrapin",
        rival="skater",
        cost_key="cost",
        edits=[
            ("resource/set/multiplayer/units/army_frog.set", "price(420)", "price(315)"),
            ("resource/set/multiplayer/units/army_frog.set", "price(160)", "price(240)"),
        ],
        panels=["Penetration"],
    ),
}
ID = "coalesce(roster || '/', '') || unit"
CAPTION = "iif(name IS NULL, unit, name || ' ' || unit)"


def write_report(database):
    path = database.path.with_suffix(".html")
    run("report", database.path, "-o", path)
    return path


@pytest.fixture(scope="module")
def driver():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def page(driver):
    """Every test also checks that the console stays empty and that nothing is fetched."""
    page = Page(driver)
    yield page
    assert page.complaints() == []


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Each sample as the installs `old`, `same` and `new`, with their report."""
    games = {}
    for name, game in GAMES.items():
        folder = tmp_path_factory.mktemp(name)
        edited = shutil.copytree(SAMPLES / name, folder / "edited")
        for file, before, after in game.edits:
            text = (edited / file).read_bytes()
            (edited / file).write_bytes(text.replace(before.encode(), after.encode(), 1))
        for install, source in {
            "old": SAMPLES / name,
            "same": SAMPLES / name,
            "new": edited,
        }.items():
            run("import", folder / "versions.db", source, "--as", install)
        db = Database(folder / "versions.db")
        games[name] = SimpleNamespace(**vars(game), db=db, report=write_report(db))
    return games


@pytest.fixture(params=GAMES)
def game(request, games):
    return games[request.param]


def about(game, unit, column, install="new"):
    return game.db.value(
        f"SELECT {column} FROM units WHERE install = ? AND unit = ?", install, unit
    )


def number(text):
    return (
        None if text in (None, "", "–") else pytest.approx(float(text.replace(",", "")), abs=1e-3)
    )


def figures_in(row):
    return [number(row.get(title)) for title in FIGURES]


def column_of(page, title):
    return [row[title] for row in page.table("#units")]


# ---- Units ----


def test_the_table_has_the_figures_of_the_picked_version(page, game):
    page.open(game.report)
    assert page.texts("h1") == ["new"]
    for install in ("old", "new"):
        page.pick("install", install)
        sql = f"SELECT {CAPTION}, {', '.join(FIGURES.values())} FROM units WHERE install = ?"
        expected = {caption: figures for caption, *figures in game.db.rows(sql, install)}
        assert {row["Unit"]: figures_in(row) for row in page.table("#units")} == expected


def test_sorting_goes_both_ways_with_unknown_figures_last(page, game):
    page.open(game.report)
    for order in ("DESC", "ASC"):
        page.follow("Range", "#units")
        sql = f"SELECT range FROM units WHERE install = 'new' ORDER BY range {order} NULLS LAST"
        assert [number(text) for text in column_of(page, "Range")] == game.db.column(sql)


def test_filters_and_search_narrow_the_table(page, game):
    def captions(condition, *values):
        sql = f"SELECT {CAPTION} FROM units WHERE install = 'new' AND {condition}"
        return set(game.db.column(sql, *values))

    side = about(game, game.unit, "side")
    page.open(game.report)
    page.pick("side", side)
    assert set(column_of(page, "Unit")) == captions("side = ?", side)
    page.pick("buildable", "1")
    assert set(column_of(page, "Unit")) == captions("side = ? AND buildable", side)
    page.search(game.unit[1:].swapcase())
    assert set(column_of(page, "Unit")) == captions("unit = ?", game.unit)
    page.press("?")
    assert "Nothing matches." in page.texts(".note")


def test_a_card_has_weapons_and_where_values_come_from(page, game):
    page.open(game.report)
    page.follow(game.unit, "#units")
    assert page.texts("#card-unit h2") == [about(game, game.unit, CAPTION)]
    ranges = game.db.column(
        """SELECT w.range FROM weapons w WHERE install = 'new' AND weapon IN
           (SELECT weapon FROM unit_weapons WHERE install = 'new' AND unit = ?) ORDER BY 1""",
        game.unit,
    )
    weapons = page.table("#card-unit .scroller:has(.name)")
    assert sorted(float(row["Range"]) for row in weapons) == ranges

    origins = {row["Key"]: row for row in page.table("#card-unit .scroller:last-of-type")}
    sql = """SELECT value, file || ':' || line FROM properties
             WHERE install = 'new' AND kind = 'unit' AND id = ? AND key = ?"""
    ((value, place),) = game.db.rows(sql, about(game, game.unit, ID), game.cost_key)
    assert number(origins[game.cost_key]["Value"]) == value
    assert origins[game.cost_key]["From"].endswith(place)


@pytest.mark.parametrize(("name", "builder"), [("ta", "Molehill MOHILL"), ("ts", "Stove STOVE")])
def test_a_card_leads_to_the_builder(name, builder, page, games):
    page.open(games[name].report, unit=games[name].unit)
    page.follow(builder, "#card-unit")
    assert page.texts("#card-unit h2") == [builder]


def test_two_units_stand_side_by_side(page, game):
    page.open(game.report, unit=about(game, game.unit, ID))
    page.pick("versus", about(game, game.rival, ID))
    pair = [game.unit, game.rival]
    assert page.texts(".card-title h2") == [about(game, unit, CAPTION) for unit in pair]
    assert [figures_in(row) for row in page.table("#side-by-side")] == [
        [about(game, unit, column) for column in FIGURES.values()] for unit in pair
    ]


# ---- The other panels ----


def test_only_panels_with_data_are_offered_and_each_opens(page, game):
    titles = ["Units", *game.panels, "Patch notes", "History", "Maps", "Diagnostics"]
    page.open(game.report)
    assert page.texts("nav a") == titles
    for title in titles:
        page.follow(title, "nav")
        assert page.texts("[aria-current]") == [title]
        assert page.texts("main h2")


@pytest.mark.parametrize("name", ["ta", "ts"])
@pytest.mark.parametrize("figure", ["dps", "hit_points"])
def test_cost_charts_plot_each_buildable_unit_and_name_the_extremes(name, figure, page, games):
    page.open(games[name].report, tab="cost")
    points = {
        (series["label"], point["name"], point["x"], point["y"]): point["isOutlier"]
        for series in page.chart(f"cost-{figure}")["datasets"]
        for point in series["data"]
    }
    best_first = games[name].db.rows(
        f"""SELECT side, name, cost, round({figure}, 2) FROM units
            WHERE install = 'new' AND buildable AND cost > 0 AND {figure} > 0
            ORDER BY 1.0 * {figure} / cost DESC"""
    )
    assert set(points) == set(best_first)
    assert {point for point in points if points[point]} == {*best_first[:3], *best_first[-2:]}


@pytest.mark.parametrize("name", ["ta", "ts"])
def test_the_heat_table_has_each_weapons_damage(name, page, games):
    page.open(games[name].report, tab="damage")
    shown = {
        (row["Weapon"].split()[-1], target): number(text)
        for row in page.table("#damage")
        for target, text in row.items()
        if target != "Weapon" and text
    }
    sql = """SELECT weapon, target, damage FROM weapon_damage WHERE install = 'new'
             AND weapon IN (SELECT weapon FROM weapon_damage WHERE damage > 0)"""
    assert shown == {(weapon, target): hit for weapon, target, hit in games[name].db.rows(sql)}


def test_penetration_curves_of_two_guns(page, games):
    page.open(games["gem"].report, tab="penetration")
    page.pick("weapon", "sling_65")
    page.pick("rival", "sling_40")
    points = [
        (series["label"], point["x"], point["y"])
        for series in page.chart("penetration")["datasets"]
        for point in series["data"]
    ]
    sql = """SELECT weapon || ', ' || ammo, distance, mm FROM gem_penetration
             WHERE install = 'new' ORDER BY 1, 2"""
    assert sorted(points, key=lambda point: point[0]) == games["gem"].db.rows(sql)


def test_patch_notes_follow_both_pickers(page, game):
    def bars(name):
        chart = page.chart(f"largest-{name}")
        return list(zip(chart["labels"], chart["datasets"][0]["data"], strict=True))

    unit, rival = (about(game, each, "coalesce(name, unit)") for each in (game.unit, game.rival))
    page.open(game.report, tab="changes")
    page.pick("with", "old")
    assert ([unit, f"{game.cost_key} -25%"], 25) in bars("buffs")
    assert ([rival, f"{game.cost_key} +50%"], 50) in bars("nerfs")
    changes = game.db.rows(
        """SELECT key, printf('%g → %g', old_value, new_value) FROM changes
           WHERE old_install = 'old' AND new_install = 'new'"""
    )
    assert sorted((row["Key"], row["Change"]) for row in page.table("#changes")) == sorted(changes)
    page.pick("install", "same")
    assert page.texts("main h2") == ["old → same: 0 changes"]


def test_history_draws_one_value_across_the_versions(page, game):
    page.open(game.report, tab="history")
    page.pick("unit", about(game, game.rival, ID))
    page.pick("figure", "cost")
    chart = page.chart("history")
    assert chart["labels"] == ["old", "same", "new"]
    costs = [about(game, game.rival, "cost", install) for install in chart["labels"]]
    assert chart["datasets"][0]["data"] == costs


def test_start_positions_are_drawn_to_scale(page, game):
    page.open(game.report, tab="maps")
    circles = "[...node.querySelectorAll('circle')]"
    drawings = page.each(
        "figure", f"{circles}.map((c) => [c.cx.baseVal.value, c.cy.baseVal.value])"
    )
    starts = "FROM start_positions WHERE install = 'new'"
    schemas = game.db.rows(
        """SELECT map, schema FROM maps JOIN schemas USING (install, map)
           WHERE install = 'new' ORDER BY maps.name, schema"""
    )
    for drawing, schema in zip(drawings, schemas, strict=True):
        places = game.db.rows(f"SELECT x, z {starts} AND map = ? AND schema = ?", *schema)
        assert shape_of(drawing) == pytest.approx(shape_of(places), abs=1e-4)


def shape_of(points):
    """Coordinates that stay the same when the points are moved or evenly scaled."""
    offsets = [value - points[0][axis] for point in points for axis, value in enumerate(point)]
    return [offset / (max(map(abs, offsets)) or 1) for offset in offsets]


def test_diagnostics_are_counted_by_code(page, game):
    page.open(game.report, tab="diagnostics")
    sql = """SELECT severity || ' ' || code || ' ' || count(*) FROM diagnostics
             WHERE install = 'new' GROUP BY severity, code"""
    assert sorted(page.texts("summary")) == sorted(game.db.column(sql))


# ---- Links, keys and screens ----


def test_the_address_restores_the_view_and_back_undoes_a_step(page, game):
    page.open(game.report)
    page.pick("install", "old")
    page.search("r")
    page.follow("Cost", "#units")
    without_card = page.texts("header, main")
    page.follow(game.rival, "#units")
    with_card, address = page.texts("header, main"), page.driver.current_url
    assert with_card != without_card
    page.driver.back()
    page.settle()
    assert page.texts("header, main") == without_card
    page.visit(address)
    assert page.texts("header, main") == with_card


def test_settings_that_fit_nothing_are_ignored(page, game):
    page.open(game.report)
    units = sorted(column_of(page, "Unit"))
    names = "install with tab unit versus side kind roster buildable sort"
    page.open(game.report, **dict.fromkeys(names.split(), "gone"))
    assert sorted(column_of(page, "Unit")) == units


def test_the_keyboard_alone_will_do(page, games):
    def tab_to(target):
        for _ in range(30):
            page.press(Keys.TAB)
            if page.focus() == target:
                return
        pytest.fail(f"Tab never reaches {target}")

    page.open(games["ta"].report)
    page.press(Keys.TAB, Keys.UP, Keys.UP)
    assert page.texts("h1") == ["old"]
    tab_to("search")
    page.press("dr", Keys.LEFT, "ge")
    assert column_of(page, "Unit") == ["Hired Badger MOBADGER"]
    tab_to("sort-build_time")
    page.press(Keys.ENTER)
    assert page.texts("[aria-sort=descending]") == ["Build time"]
    page.press(Keys.TAB, Keys.ENTER)
    assert page.focus() == "card-unit"
    page.press(Keys.TAB, Keys.ENTER)  # Close
    assert page.texts("#card-unit") == []
    assert page.focus() == "row-MOBADGER"


def test_following_the_open_unit_again_goes_to_its_card(page, games):
    page.open(games["ta"].report, tab="units", unit="MODIG")
    page.follow("Digger", "#units")
    assert page.focus() == "card-unit"


def test_a_long_table_is_abridged_until_asked(page, load):
    page.open(write_report(load(ta.units(*(f"ANT{n}" for n in range(160))))))
    assert len(page.table("#units")) == 150
    page.follow("Show all 160")
    assert len(page.table("#units")) == 160
    page.press(Keys.TAB)
    assert page.focus() == "row-ANT150"


def test_no_panel_is_wider_than_a_phone(page, game, request):
    send = page.driver.execute_cdp_cmd
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    send("Emulation.setDeviceMetricsOverride", phone)
    request.addfinalizer(lambda: send("Emulation.clearDeviceMetricsOverride", {}))
    page.open(game.report, unit=about(game, game.unit, ID), versus=about(game, game.rival, ID))
    for title in page.texts("nav a"):
        page.follow(title, "nav")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, title


# ---- Odd databases ----


def test_a_lone_unit_gets_no_pickers_and_no_empty_panels(page, load):
    page.open(write_report(load(ta.unit("ANT", MaxDamage=5))))
    assert page.texts("#pickers label") == []
    assert set(page.texts("nav a")) <= {"Units", "Diagnostics"}
    assert column_of(page, "Hit points") == ["5"]


def test_an_empty_database_says_so(page, load):
    database = load(SAMPLES / "ta")
    run("remove", database.path, "ta")
    page.open(write_report(database))
    assert page.texts("main") == ["The database has no installs."]


def test_games_in_one_database_are_not_compared(page, load):
    database = load(SAMPLES / "ta")
    run("import", database.path, SAMPLES / "gem")
    page.open(write_report(database), tab="penetration")
    page.pick("install", "ta")
    assert page.texts("nav a") == ["Units", "Value for cost", "Damage", "Maps", "Diagnostics"]


def test_each_of_many_versions_keeps_its_own_figures(page, tmp_path):
    """Rows are shared between versions, here across a removed one and a value that comes back."""
    costs = {"a": 10, "b": 10, "gone": 99, "c": 10, "d": 20, "e": 10, "f": 30, "g": 30}
    path = tmp_path / "many.db"
    for name, cost in costs.items():
        run("import", path, write_files(tmp_path / name, ta.unit("ANT", BuildCostMetal=cost)))
    run("remove", path, "gone")
    del costs["gone"]
    page.open(write_report(Database(path)), tab="history", figure="cost")
    assert page.texts("#pick-with option") == ["f", "a"]
    page.pick("install", "a")
    assert page.chart("history")["datasets"][0]["data"] == list(costs.values())


def test_a_cleared_or_unknown_value_is_a_dash(page, tmp_path):
    for name, warhead in {"old": "Thud", "new": "none"}.items():
        rules = "[VehicleTypes]\n0=ANT\n[ANT]\nPrimary=Jaw\n"
        rules += f"[Jaw]\nWarhead={warhead}\n[Thud]\nSpread=2\n"
        run("import", tmp_path / "a.db", write_files(tmp_path / name, {"rules.ini": rules}))
    page.open(write_report(Database(tmp_path / "a.db")), tab="changes")
    assert {row["Key"]: row["Change"] for row in page.table("#changes")}["Warhead"] == "Thud → –"


def test_balance_leads_the_patch_notes_and_what_is_left_out_is_counted(page, tmp_path):
    for version in (1, 2):
        notes = {f"note{number}": version for number in range(2000)}
        files = ta.unit("ANT", **notes) | ta.unit("WASP", MaxDamage=10 * version)
        run("import", tmp_path / "a.db", write_files(tmp_path / str(version), files))
    report = write_report(Database(tmp_path / "a.db"))
    page.open(report, tab="changes")
    assert page.table("#changes")[0]["Percent"] == "buff +100%"
    assert any("the 1,501 that matter most, and leaves out 500;" in n for n in page.texts(".note"))
    page.open(report, unit="ANT")
    assert re.match(r"2,0\d\d other keys are not shown", page.texts("#card-unit .note")[-1])


def test_an_infinite_figure_is_shown(page, load):
    page.open(write_report(load(ta.unit("ANT", Name="Ant,Infantry", MaxVelocity="1e999"))))
    page.follow("Ant,Infantry")
    assert page.texts("#card-unit h2") == ["Ant,Infantry ANT"]
    assert column_of(page, "Speed") == ["∞"]


@pytest.mark.parametrize(
    "name", ["</script><img src=x onerror=alert(1)>", "=1+1", "<!--<script>", "{{data}} \"\\&lt'#%"]
)
def test_a_hostile_name_stays_text_on_every_panel(name, page, tmp_path):
    path = tmp_path / "hostile.db"
    waypoints = "MultiplayerOnly=1\n[Map]\nSize=0,0,40,40\n[Waypoints]\n0=20020\n1=30040\n"
    for install, cost in [("old", 10), (name, 20)]:
        rules = (SAMPLES / "ts/INI/Rules.ini").read_text()
        rules = rules.replace("Name=Toaster", f"Name={name}").replace("Cost=600", f"Cost={cost}")
        rules = rules.replace("Primary=Teeth", f"Primary={name}", 1)
        files = {"INI/Rules.ini": rules, "Maps/den.map": f"[Basic]\nName={name}\n{waypoints}"}
        run("import", path, write_files(tmp_path / "mod", files), "--as", install)
    page.open(write_report(Database(path)))
    page.follow("TOASTER", "#units")
    assert page.texts("h1, #card-unit h2") == [name, f"{name} TOASTER"]
    for title in ["Patch notes", "History", "Maps", "Diagnostics"]:
        page.follow(title, "nav")
        assert name[:30] in page.texts("main")[0], title  # the game cuts a weapon's name
        assert page.texts("img, main script") == []
    page.follow("Value for cost", "nav")
    sides = page.chart("cost-dps")["datasets"]
    assert name in [point["name"] for side in sides for point in side["data"]]


def test_the_browser_would_notice_an_error_or_a_request(page, tmp_path):
    write_files(tmp_path, {"bad.html": "<script src=extra.js></script>", "extra.js": "mistake()"})
    page.open(tmp_path / "bad.html")
    error, request = page.complaints()
    assert "mistake is not defined" in error
    assert request == (tmp_path / "extra.js").as_uri()
