"""Compares the INI parser, on seeded random text, with a model that shares no code with it."""

import random

import pytest

BLANKS = "".join(map(chr, range(1, 33)))
NAMES = [b"a", b"A", b"b", b"ab", b"aB", b"Ab", b"a b", b"a#2", b"*", b"a/b", b"a\\", b"n" * 40]
VALUES = [*NAMES, b"", "é".encode(), b"\xe9", "é".encode() + b"\xff"]
NOISE = [bytes([byte]) for byte in b"[]=;# \t\r\n\0\x1a"] + [b"\r\n", b" " * 17]


def model(doc):
    """{section: {key: (value, line)}}, in the game's order."""
    sections, heading = {}, None
    for number, raw in enumerate(doc.split(b"\n"), 1):
        raw = raw.replace(b"\r", b"").partition(b"\0")[0]
        try:
            line = raw.decode().strip(BLANKS)
        except UnicodeDecodeError:
            line = raw.decode("cp1252").strip(BLANKS)
        if line.startswith("[") and "]" in line:
            heading = line[1 : line.index("]")]
            continue
        key, _, value = (part.strip(BLANKS) for part in line.partition(";")[0].partition("="))
        if key and value and heading is not None:
            keys = sections.setdefault(heading, {})
            keys.pop(key, None)
            keys[key] = (value, number)
    return sections


def random_parts(rng, noise):
    yield b"; no NUL this early, as in UTF-16\n"
    headings = rng.choice([0.03, 0.3])
    for _ in range(rng.choice([3, 10, 80])):
        if rng.random() < headings:
            parts = [b"[", rng.choice(NAMES), b"]", b"\n"]
        else:
            parts = [rng.choice(NAMES), b"=", rng.choice(VALUES), b"\n"]
        for part in parts:
            yield rng.choice([part, b""]) + rng.choice(NOISE) if rng.random() < noise else part


@pytest.fixture(params=[0, 0.03, 0.3], ids="noise {}".format)
def docs(request):
    rng = random.Random(str(request.param))
    return [b"".join(random_parts(rng, request.param)) for _ in range(200)]


def test_the_live_keys_and_their_order_are_those_of_the_model(sql, docs):
    for doc in docs:
        tree = sql.rows("SELECT id, parent, name, value, line FROM ini_tree(?) WHERE live", doc)
        sections = [
            (name, [(key, (value, line)) for _, parent, key, value, line in tree if parent == node])
            for node, above, name, *_ in tree
            if above is None
        ]
        assert sections == [(name, list(keys.items())) for name, keys in model(doc).items()], doc


def test_a_lookup_by_section_and_key_finds_the_value_of_the_model(sql, docs):
    for doc in docs:
        for section, keys in model(doc).items():
            for key, (value, _) in keys.items():
                assert sql.value("SELECT ini_value(?, ?, ?)", doc, section, key) == value, doc


def test_every_path_is_distinct_in_any_case_and_reads_back_its_own_key(sql, docs):
    clashes = "SELECT path FROM ini_tree(?) GROUP BY lower(path) HAVING count(*) > 1"
    expected = "SELECT path, value, line FROM ini_tree(?) WHERE kind = 'key'"
    read_back = """SELECT v.path, v.value, v.line
                   FROM ini_tree(?1) t, ini_value(?1, t.path) v WHERE t.kind = 'key'"""
    for doc in docs:
        assert sql.rows(clashes, doc) == [], doc
        assert sql.rows(read_back, doc) == sql.rows(expected, doc), doc
