"""What must hold for any SDL text, tried on seeded random documents."""

import itertools
import json
import random

import pytest

from support import run, write_files

NAMES = ["a", "A", "b", "7", "a#2", "*", "a/b", "a\\", "+", '"a b"', '"a=b"', '"#"', '""', '"é;)"']
PIECES = [
    *'{{{}}}()"; \n\r=%#\\“”\0',
    *["{##", "{#+", "a", "b", "1.5", "%0", "%v", "%vw", "v(", "vw(", " args ", "(+ ", "(/", "é"],
    *['(define "m" ', '(define "n" ', '("m" ', '("n")', "(mod mp ", "(mod not ", '(include "x")'],
]
TREE = "SELECT id, parent, kind, name, value, path, live FROM sdl_tree(?)"


def random_blocks(rng, depth=0):
    """Each is (is enabled, name, values, blocks)."""
    return [
        (
            rng.random() > 0.15,
            rng.choice(NAMES[: rng.choice([3, len(NAMES)])]),
            rng.choices(NAMES[: rng.choice([3, len(NAMES)])], k=rng.choice([0, 1, 1, 3])),
            random_blocks(rng, depth + 1),
        )
        for _ in range(rng.choice([0, 1, 2, 6]) if depth < 3 else 0)
    ]


def spell(rng, blocks, numbers):
    """Writes blocks with any spacing, some of them by way of an instruction."""
    text = ""
    for enabled, name, values, children in blocks:
        marker = rng.choice(["", "#+ "] if enabled else ["## ", "##+ "])
        gap = rng.choice([" ", "\t", "\r\n", " = ", ' ; ("}\n'])
        block = f"{{{marker}{gap.join([name, *values, spell(rng, children, numbers)])}}}"
        macro = f'"m{next(numbers)}"'
        text += rng.choice(
            [block] * 3
            + [f"(define {macro} {block})({macro})", f"(mod coop {{lost}}){block}"]
            + [f"(define {macro} %0)({macro} args {block})"] * (not children)
        )
    return text


def model(blocks, depth=1, live=True):
    for enabled, name, values, children in blocks:
        value = values[0].strip('"') if len(values) == 1 else " ".join(values)
        yield name.strip('"'), value, depth, live and enabled
        yield from model(children, depth + 1, live and enabled)


def well_formed(count):
    rng = random.Random(1)
    trees = [random_blocks(rng) for _ in range(count)]
    return [(tree, spell(rng, tree, itertools.count()).encode()) for tree in trees]


def jumbled(count):
    rng = random.Random(2)
    return [
        ("{top}" + "".join(rng.choices(PIECES, k=rng.choice([5, 20, 80])))).encode()
        for _ in range(count)
    ]


@pytest.fixture(params=["well formed", "jumbled"])
def docs(request):
    return jumbled(500) if request.param == "jumbled" else [doc for _, doc in well_formed(150)]


def test_the_tree_is_the_one_that_was_written(sql, sdl_faults):
    query = "SELECT name, coalesce(value, ''), depth, live FROM sdl_tree(?)"
    for tree, doc in well_formed(150):
        assert sql.rows(query, doc) == list(model(tree)), doc
        assert sdl_faults(doc) == [], doc


def test_every_path_is_distinct_in_any_case(sql, docs):
    clashes = "SELECT path FROM sdl_tree(?) GROUP BY lower(path) HAVING count(*) > 1"
    for doc in docs:
        assert sql.rows(clashes, doc) == [], doc


def test_the_path_of_an_enabled_block_reads_back_its_value(sql, docs):
    misread = """SELECT path FROM sdl_tree(?1)
                 WHERE live AND coalesce(sdl_value(?1, path), '') <> coalesce(value, '')"""
    for doc in docs:
        assert sql.rows(misread, doc) == [], doc


def test_assembled_text_parses_back_to_the_same_tree(sql, sdl_faults, docs, tmp_path):
    for doc in docs:
        if ("error", "limit-exceeded") in [fault[:2] for fault in sdl_faults(doc)]:
            continue
        write_files(tmp_path, {"set/a.set": doc})
        text = sql.value("SELECT sdl_assemble(?, 'set/a.set')", str(tmp_path))
        assert sql.rows(TREE, text.encode()) == sql.rows(TREE, doc), doc


def test_an_included_file_gives_the_same_text_as_when_it_is_the_root(sql, docs, tmp_path):
    query = "SELECT sdl_assemble(?, ?)"
    for doc in docs:
        folder = str(write_files(tmp_path, {"set/a.inc": doc, "set/b.set": '(include "a.inc")'}))
        assert sql.value(query, folder, "set/b.set") == sql.value(query, folder, "set/a.inc"), doc


def test_what_the_command_prints_parses_back_to_the_same_tree(sql, tmp_path):
    doc = b"\n".join(doc for _, doc in well_formed(40))
    write_files(tmp_path, {"set/a.set": doc})
    printed = run("cat", "set/a.set", tmp_path, "--assemble", text=False).stdout
    assert sql.rows(TREE, printed) == sql.rows(TREE, doc) != []


def test_any_bytes_give_valid_json_and_text(sql):
    rng = random.Random(3)
    pieces = [piece.encode() for piece in PIECES]
    for _ in range(1000):
        parts = [rng.choice([rng.randbytes(2), rng.choice(pieces)]) for _ in range(60)]
        doc = b"{top 1}" + b"".join(parts)
        assert json.loads(sql.value("SELECT sdl_json(?)", doc))["top"] == "1", doc
        assert sql.rows(TREE, doc)[0][3:5] == ("top", "1"), doc
        assert all(sql.column("SELECT message FROM sdl_errors(?)", doc)), doc
