"""sdl_assemble opens a source once for a statement, and afresh for the next."""

import random
import shutil

import pytest

from support import write_files

MASS = "sdl_int(sdl_assemble({}, 'set/a.set'), 'mass')"


def game(folder, mass):
    files = {"set/a.set": '(include "b.inc")', "set/b.inc": f"{{mass {mass}}}"}
    return str(write_files(folder, files))


@pytest.fixture
def masses(sql):
    """Assembles each source in one statement, and deletes it as soon as it has been read."""

    def then_delete(mass, source):
        shutil.rmtree(source, ignore_errors=True)
        return mass

    def masses(sources, source="column1"):
        rows = ", ".join(["(?)"] * len(sources))
        query = f"SELECT then_delete({MASS.format(source)}, column1) FROM (VALUES {rows})"
        return sql.column(query, *sources)

    sql.connection.create_function("then_delete", 2, then_delete)
    return masses


@pytest.mark.parametrize("source", ["column1", "(SELECT column1 || '')"])
def test_sources_from_a_column_or_subquery_are_opened_once(masses, tmp_path, source):
    assert masses([game(tmp_path / "a", 1), game(tmp_path / "b", 2)] * 3, source) == [1, 2] * 3


def test_more_sources_than_stay_open_are_each_read_rightly(sql, tmp_path):
    sources = [game(tmp_path / str(mass), mass) for mass in range(20)] * 2
    query = f"SELECT {MASS.format('column1')} FROM (VALUES {', '.join(['(?)'] * 40)})"
    assert sql.column(query, *sources) == [*range(20)] * 2


def test_the_next_run_of_a_statement_sees_edited_files(sql, tmp_path):
    query = f"SELECT {MASS.format('?')}"
    assert [sql.value(query, game(tmp_path, mass)) for mass in (1, 22)] == [1, 22]


def test_calls_share_files_but_not_macros_or_modes(sql, tmp_path):
    files = {
        "set/a.set": '(define "m" {a}) (include "c.inc")',
        "set/b.set": '(include "c.inc")',
        "set/c.inc": '("m") (mod "mp" {mp}) (mod "wet" {wet})',
    }
    query = """SELECT sdl_assemble(?1, 'set/a.set', 'wet'), sdl_assemble(?1, 'set/b.set'),
                      sdl_assemble(?1, 'set/b.set', '')"""
    assert sql.rows(query, str(write_files(tmp_path, files))) == [("{a}\n{wet}\n", "{mp}\n", "")]


@pytest.mark.parametrize("seed", range(20))
def test_the_latest_definition_wins_however_files_include_each_other(sql, tmp_path, seed):
    dice = random.Random(seed)
    files, effects = {}, {}
    for number in range(18):
        lines, effect = [], {}
        for step in range(dice.randint(1, 4)):
            if effects and dice.random() < 0.4:
                other = dice.choice(list(effects))
                lines.append(f'(include "{other}")')
                effect |= effects[other]
            else:
                name = dice.choice("abcde")
                effect[name] = f"{{{name} {number} {step}}}"
                lines.append(f'(define "{name}" {effect[name]})')
        files[f"set/{number}.inc"], effects[f"{number}.inc"] = "\n".join(lines), effect

    included = dice.choices(list(effects), k=30)
    latest = {name: body for other in included for name, body in effects[other].items()}
    files["set/a.set"] = " ".join(
        [*(f'(include "{other}")' for other in included), *(f'("{name}")' for name in latest)]
    )
    text = sql.value("SELECT sdl_assemble(?, 'set/a.set')", str(write_files(tmp_path, files)))
    assert text.splitlines() == list(latest.values())
