"""Compares the parser, on seeded random text, with a model that shares no code with it."""

import json
import random
import re

import pytest

BLANKS = " \t\r\n"
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|/\*.*(?=.)|/\*", re.DOTALL)
HEADING = re.compile(r"\[([^]]*)\][ \t\r\n]*\{")
PAIR = re.compile(r"([^=]*)=([^;]*);")

NAMES = ["a", "A", "b", "", "a b", "a#1", "a#2", "#", "*", "a/b", "a\\", '"', "é", "É", "n" * 70]
NOISE = [*"[]{}=;/* \t\r\n\f", "//", "/*", "*/", "\r\n", "/* c\n*/", "// c\n", " " * 61]


def model(text):
    """The (parent, kind, name, value, depth, line) of each node, and whether the game stops."""
    plain = COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    nodes, parents, at = [], [None], 0
    while rest := plain[at:].lstrip(BLANKS):
        at = len(plain) - len(rest)
        if rest[0] == "}":
            if parents.pop() is None:
                return nodes, False
            at += 1
            continue
        is_key = rest[0] != "["
        match = (PAIR if is_key else HEADING).match(rest)
        if not match:
            return nodes, True
        kind, value = ("key", match[2].strip(BLANKS)) if is_key else ("section", None)
        line = text.count("\n", 0, at) + 1
        nodes.append((parents[-1], kind, match[1].strip(BLANKS), value, len(parents), line))
        if not is_key:
            parents.append(len(nodes))
        at += match.end()
    return nodes, len(parents) > 1


def liveness(nodes):
    """A key is live unless a later one in its section has its name."""
    names = [(parent, kind, name.encode().lower()) for parent, kind, name, *_ in nodes]
    return [name[1] == "section" or name not in names[i + 1 :] for i, name in enumerate(names)]


def random_body(rng, noise, depth=0):
    for _ in range(rng.choice([0, 2, 4, 30] if depth == 1 else [1, 2, 4])):
        if depth < 3 and rng.random() < (0.1 if depth else 0.7):
            parts = ["[", rng.choice(NAMES), "]", "{", *random_body(rng, 0, depth + 1), "}"]
        else:
            parts = [rng.choice(NAMES), "=", rng.choice(NAMES), ";", rng.choice(["", "\n"])]
        for part in parts:
            yield rng.choice([part, ""]) + rng.choice(NOISE) if rng.random() < noise else part


@pytest.fixture(params=[0, 0.02, 0.1, 0.6], ids="noise {}".format)
def texts(request):
    rng = random.Random(str(request.param))
    return ["".join(random_body(rng, request.param)) for _ in range(250)]


def test_the_tree_and_the_fatal_faults_are_those_of_the_model(sql, faults, texts):
    for text in texts:
        doc = text.encode("cp1252")
        nodes, stops = model(text)
        tree = sql.rows("SELECT parent, kind, name, value, depth, line, live FROM tdf_tree(?)", doc)
        assert [row[:-1] for row in tree] == nodes, text
        assert [row[-1] for row in tree] == liveness(nodes), text
        assert any(severity == "error" for severity, *_ in faults(doc)) == stops, text


def test_every_path_in_the_tree_reads_back_its_own_key(sql, texts):
    expected = "SELECT path, value, line, value FROM tdf_tree(?) WHERE kind = 'key'"
    read_back = """SELECT v.path, v.value, v.line, tdf_value(?1, t.path)
                   FROM tdf_tree(?1) t, tdf_value(?1, t.path) v WHERE t.kind = 'key'"""
    for doc in (text.encode("cp1252") for text in texts):
        assert sql.rows(read_back, doc) == sql.rows(expected, doc), doc


def test_the_json_holds_every_live_value_in_order(sql, texts):
    def leaves(node):
        return [node] if isinstance(node, str) else sum(map(leaves, node.values()), [])

    live = "SELECT value FROM tdf_tree(?) WHERE kind = 'key' AND live"
    for doc in (text.encode("cp1252") for text in texts):
        parsed = json.loads(sql.value("SELECT tdf_json(?)", doc))
        assert leaves(parsed) == sql.column(live, doc), doc
