"""What the library exports and registers, and how far SQLite trusts each function."""

import itertools
import re
import sqlite3
import subprocess

import pytest

from support import EXTENSION, Queries, hpi, load_extension, run, write_files

ENTRY_POINTS = ["sqlite3_rtsql_init", "sqlite3_rtsqlnofs_init"]
FAMILIES = ["tdf", "ini", "sdl"]
SCALARS = [("json", 1), *itertools.product(["value", "int", "real", "bool"], [2, 3])]
PURE_FUNCTIONS = {("rtsql_version", 0), ("sdl_choose", -1)} | {
    (f"{family}_{name}", count) for family in FAMILIES for name, count in SCALARS
}
PURE_TABLES = {f"{family}_{name}" for family in FAMILIES for name in ("value", "tree", "errors")}


def output_of(*command, **options):
    return subprocess.check_output(command, encoding="utf-8", **options)


@pytest.mark.parametrize(
    ("entry_point", "more_functions", "more_tables"),
    [
        (ENTRY_POINTS[0], {("sdl_assemble", 2), ("sdl_assemble", 3)}, {"game_files"}),
        (ENTRY_POINTS[1], set(), set()),
    ],
)
def test_each_entry_point_registers_exactly_these_names(entry_point, more_functions, more_tables):
    plain, loaded = Queries(sqlite3.connect(":memory:")), load_extension(entry_point)

    def added(query):
        return set(loaded.rows(query)) - set(plain.rows(query))

    assert added("SELECT name, narg FROM pragma_function_list") == PURE_FUNCTIONS | more_functions
    assert {name for (name,) in added("PRAGMA module_list")} == PURE_TABLES | more_tables


def test_only_the_entry_points_are_exported():
    symbols = output_of("nm", "-D", "--defined-only", "--format=posix", f"{EXTENSION}.so")
    assert [line.split()[0] for line in symbols.splitlines()] == ENTRY_POINTS


def test_the_library_uses_the_sqlite_of_its_host():
    assert "sqlite3" not in output_of("nm", "-D", "--undefined-only", f"{EXTENSION}.so")


def test_the_version_is_that_of_the_command(sql):
    version = sql.value("SELECT rtsql_version()")
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert version in run("--version").stdout.split()


def test_pure_functions_work_in_an_untrusted_schema(sql):
    sql.connection.executescript("""
        PRAGMA trusted_schema = OFF;
        CREATE TABLE t(d, legs AS (tdf_int(d, 'legs')));
        CREATE INDEX by_legs ON t(tdf_real(d, 'legs'));
        INSERT INTO t VALUES ('legs=4; }[');
        CREATE VIEW v AS SELECT legs, tdf_json(d), n.name, m.value, e.code
        FROM t, tdf_tree(d) n, tdf_value(d, '*') m, tdf_errors(d) e;
    """)
    assert sql.rows("SELECT * FROM v") == [(4, '{"legs":"4"}', "legs", "4", "stray-brace")]


@pytest.mark.parametrize("trusted", ["ON", "OFF"])
@pytest.mark.parametrize(
    ("query", "result"),
    [
        ("SELECT file FROM game_files('{}')", "set/a.set"),
        ("SELECT sdl_assemble('{}', 'set/a.set')", "{hay}\n"),
    ],
)
def test_a_stored_view_cannot_open_files_but_a_temporary_one_can(
    sql, tmp_path, trusted, query, result
):
    query = query.format(write_files(tmp_path, {"set/a.set": "{hay}"}))
    sql.connection.executescript(f"""
        PRAGMA trusted_schema = {trusted};
        CREATE VIEW kept AS {query};
        CREATE TEMP VIEW passing AS {query};
    """)
    assert sql.column("SELECT * FROM passing") == [result]
    with pytest.raises(sqlite3.Error, match="unsafe use"):
        sql.rows("SELECT * FROM kept")


def test_the_stock_shell_loads_the_library_and_queries_an_archive(tmp_path):
    units = {"units/mule.fbi": "[UNITINFO]{MaxDamage=340;}", "docs/mule.txt": ""}
    write_files(tmp_path, {"farm.ufo": hpi.archive(units, method=hpi.LZ77, key=0x5A)})
    query = "SELECT file, tdf_int(data, 'UNITINFO/MaxDamage') FROM game_files('farm.ufo', '*.fbi')"
    shell = ["sqlite3", "-init", "/dev/null", ":memory:", f".load '{EXTENSION}'", query]
    assert output_of(*shell, cwd=tmp_path) == "units/mule.fbi|340\n"
