"""The SQL and the report's scripts that all games share name no game, and no game's key or path."""

import re

import pytest

from support import ROOT

FAMILIES = [folder.name for folder in (ROOT / "dictionaries").iterdir()]
COLUMNS = ["games", "file", "kinds", "key", "type", "default", "unit", "target", "traits"]
COLUMNS += ["better", "topic", "label"]
ROWS = [
    dict(zip(COLUMNS, line.split("\t"), strict=False))
    for path in ROOT.glob("dictionaries/*/*.tsv")
    for line in path.read_text().splitlines()
    if line and not line.startswith("#")
]
GAMES = {game for row in ROWS for game in row["games"].split()}
TITLES = {row["label"] for row in ROWS if row["kinds"] == "game" and not row["key"]}
# Of a pattern, what comes before its open part: SQL would match that with LIKE.
KEYS = {row["key"].split("{")[0].lower() for row in ROWS} - {""}
GAME_PATH = r"\w\.(?:fbi|tdf|ota|gui|hpi|ufo|ini|mix|mpr|csf|set|def|inc|pak|mi)\b|%\.[a-z]+$"

# An upgrade from the first format has to name the tables that it had.
SHARED = sorted(
    str(path.relative_to(ROOT))
    for path in [*ROOT.glob("schema/**/*.sql"), *ROOT.glob("report/*")]
    if path.stem.split("-")[-1] not in FAMILIES and path.name != "format-1.sql"
)
LITERAL_OR_COMMENT = {
    "sql": r"--[^\n]*|'((?:[^']|'')*)'",
    "other": r'^\s*/[/*][^\n]*|"((?:[^"\\\n]|\\.)*)"',
}
# Ends where a literal is compared with a key, or is in a list that is.
AFTER_KEY = re.compile(
    r"\bkey\)?(?: COLLATE \w+)?\s*"
    r"(?:NOT\s+)?(?:[=!]=*|<>|IS(?: NOT)?|LIKE|GLOB|WHEN|IN\s*\([^()]*)\s*$"
)
BEFORE_KEY = re.compile(r"(?:,[^][()]*)?\]\.includes\((?:\w+\.)?key\)")


def names_a_key(literal, before, after):
    """Keys such as Cost and build_time are headings and columns too, so their place decides."""
    is_plain = re.fullmatch(r"[A-Za-z][a-z]*(?:_[a-z]+)*|[A-Z]+", literal)
    return literal.lower().rstrip("%*") in KEYS and bool(
        not is_plain or AFTER_KEY.search(before) or BEFORE_KEY.match(after)
    )


def mentions(text, language):
    prefixed = rf"\b(?:{'|'.join(GAMES)})_\w+"
    found = re.findall("|".join([prefixed, *map(re.escape, TITLES)]), text)
    for match in re.finditer(LITERAL_OR_COMMENT[language], text, re.M):
        literal = match[1] or ""
        before, after = text[: match.start()][-500:], text[match.end() :]
        if (
            literal in GAMES
            or re.search(GAME_PATH, literal, re.I)
            or names_a_key(literal, before, after)
        ):
            found.append(literal)
    return found


@pytest.mark.parametrize("path", SHARED)
def test_a_shared_file_names_no_game_key_or_path(path):
    assert mentions((ROOT / path).read_text(), "sql" if path.endswith(".sql") else "other") == []


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("SELECT 1 FROM ts_weapons WHERE game = 'yr' -- it's", "sql", ["ts_weapons", "yr"]),
        ("-- As in Tiberian Sun", "sql", ["Tiberian Sun"]),
        (
            "WHERE c.key IN ('cost',\n 'ROF') OR key LIKE 'Verses/%'",
            "sql",
            ["cost", "ROF", "Verses/%"],
        ),
        ("SELECT 'MaxDamage', 'cost' WHERE file LIKE 'art%.ini'", "sql", ["MaxDamage", "art%.ini"]),
        ("WHERE file = 'gamedata/sidedata.tdf'", "sql", ["gamedata/sidedata.tdf"]),
        ('{ title: "Cost" }, row.key === "Strength"', "other", ["Strength"]),
        ('["Cost", "Speed"].includes(change.key)', "other", ["Cost", "Speed"]),
    ],
)
def test_a_mention_would_be_found(text, language, expected):
    assert mentions(text, language) == expected
