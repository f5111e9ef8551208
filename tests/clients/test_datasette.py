"""Starts the server of `make dashboard` on a free loopback port, and asks it what a user would."""

import html
import json
import re
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from support import BUILD, ROOT, SAMPLES, Database, run

SERVE = ROOT / "dashboard/serve.sh"
COOKBOOK = (ROOT / "docs/cookbook.md").read_text()
QUESTIONS = re.findall(r"^## (.*\?)$", COOKBOOK, re.M)
QUERIES = dict(zip(QUESTIONS, re.findall(r"```sql\n(.*?)```", COOKBOOK, re.S), strict=True))


class Site:
    def __init__(self, port, build, database):
        self.port = port
        self.build = build
        self.database = Database(database)
        self.home = f"/{database.stem}"

    def get(self, path, status=200, **parameters):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", f"{self.home}{path}?{urlencode(parameters)}")
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        assert response.status == status, text
        return text

    def json(self, path="", **options):
        return json.loads(self.get(f"{path}.json", **options))


def copy_of_build(folder):
    for name in ("rtsql", "librtsql.so"):
        (folder / name).symlink_to((BUILD / name).resolve())
    return folder


@contextmanager
def serving(build, *database):
    log = build / "log"
    with log.open("w") as output:
        server = subprocess.Popen([SERVE, build, "0", *database], stdout=output, stderr=output)
    try:
        while not (address := re.search(r"running on http://(\S+):(\d+) ", log.read_text())):
            with suppress(subprocess.TimeoutExpired):
                pytest.fail(f"it ended with {server.wait(0.1)}: {log.read_text()}")
        assert address[1] == "127.0.0.1"
        yield Site(int(address[2]), build, *database or [build / "dashboard/cookbook.db"])
    finally:
        server.terminate()
        server.wait()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(copy_of_build(tmp_path_factory.mktemp("build"))) as site:
        yield site


@pytest.fixture(scope="module")
def canned(site):
    return {query["title"]: query["name"] for query in site.json()["queries"]}


def test_the_canned_queries_are_the_cookbook(canned):
    assert list(canned) == QUESTIONS


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_canned_query_gives_the_rows_of_its_sql(site, canned, question):
    expected = [list(row) for row in site.database.rows(QUERIES[question])]
    assert expected
    assert site.json(f"/{canned[question]}")["rows"] == expected


def test_every_view_has_a_page_that_describes_it_and_each_column(site):
    views = [view["name"] for view in site.json()["views"]]
    assert "units" in views
    for view in views:
        page = site.get(f"/{view}")
        columns = site.database.column("SELECT name FROM pragma_table_info(?)", view)
        assert re.findall(r"<dt>(\w+)</dt><dd>[^<]", page) == columns, view
        assert re.search(r'class="metadata-description">\s*[^<\s]', page), view


def test_descriptions_are_plain_text(site):
    page = html.unescape(site.get("/units"))
    assert "TA: metal or, in Kingdoms, mana. TS: credits. Gem: manpower, soldiers included<" in page


def test_the_tables_beneath_the_views_are_hidden(site):
    assert {table["hidden"] for table in site.json()["tables"]} == {True}


def test_the_internal_views_are_hidden(site):
    views = site.database.column("SELECT name FROM sqlite_master WHERE type = 'view'")
    public = {view for view in views if not view.startswith("stored_")}
    assert {view["name"] for view in site.json()["views"]} == public < set(views)


def test_a_filter_on_a_figure_compares_numbers(site):
    rows = site.json("/unit_values", dps_per_cost__gt="0.1", _shape="array")
    figures = site.database.column("SELECT dps_per_cost FROM unit_values WHERE dps IS NOT NULL")
    assert sorted(row["dps_per_cost"] for row in rows) == sorted(f for f in figures if f > 0.1)
    assert 0 < len(rows) < len(figures)


def test_facets_count_the_filtered_rows(site):
    facets = site.json("/diagnostics", install="lawn-war", severity="warning")["facet_results"]
    assert list(facets) == ["install", "severity", "code"]
    counts = {row["value"]: row["count"] for row in facets["code"]["results"]}
    assert counts == {"menu-gap": 1, "number-misread": 1, "unknown-weapon": 1}


def test_the_pure_functions_read_stored_files(site):
    sql = """SELECT tdf_int(data, 'UNITINFO/MaxDamage') FROM files
             WHERE install = 'lawn-war' AND file = 'units/moqueen.fbi'"""
    assert site.json(sql=sql)["rows"] == [[3400]]


@pytest.mark.parametrize(
    ("sql", "error"),
    [
        ("SELECT file FROM game_files('{samples}/ta')", "no such table: game_files"),
        ("SELECT sdl_assemble('{samples}/gem', 'a.set')", "no such function: sdl_assemble"),
        ("SELECT load_extension('{build}/librtsql')", "not authorized"),
    ],
)
def test_visitors_cannot_open_files(site, sql, error):
    assert (
        site.json(sql=sql.format(samples=SAMPLES, build=site.build), status=400)["error"] == error
    )


def test_an_import_into_your_own_database_shows_without_a_restart(tmp_path):
    database = tmp_path / "mine.db"
    installs = "SELECT install FROM installs ORDER BY position"
    run("import", database, SAMPLES / "ta", "--as", "first")
    with serving(copy_of_build(tmp_path), database) as site:
        assert site.json(sql=installs)["rows"] == [["first"]]
        run("import", database, SAMPLES / "ts", "--as", "second")
        assert site.json(sql=installs)["rows"] == [["first"], ["second"]]


def test_a_missing_database_is_named_and_not_created(tmp_path):
    missing = tmp_path / "missing.db"
    command = [SERVE, copy_of_build(tmp_path), "0", missing]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 1
    assert f"cannot use the database {missing}" in done.stderr
    assert not missing.exists()
