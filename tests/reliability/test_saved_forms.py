"""Files as editors save and people type them: each reads as the clean file, or says why not."""

import re

import pytest

from support import SAMPLES, ta

FILES = {
    "ta": "weapons/tunnel.tdf",
    "ts": "INI/Rules.ini",
    "gem": "resource/set/stuff/gun/.presets",
}
SAME = None


def replacing(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE).encode()


def saved_as(encoding, mark=""):
    return lambda text: (mark + text).encode(encoding)


def upper_case_keys(text):
    return re.sub(r"\w+(?==)|(?<={)\w+", lambda key: key[0].upper(), text).encode()


# Each form, and for ta, ts and gem the code that it earns.
FORMS = {
    "Windows line ends": (replacing("\n", "\r\n"), SAME, SAME, SAME),
    "mixed line ends": (replacing("\n\n", "\r\n\n"), SAME, SAME, SAME),
    "old Mac line ends": (replacing("\n", "\r"), "carriage-return", "carriage-return", SAME),
    "no last line end": (replacing(r"\n\Z", ""), SAME, SAME, SAME),
    "blanks after lines": (replacing("$", " \t"), SAME, SAME, SAME),
    "tabs before lines": (replacing("^", "\t"), SAME, SAME, SAME),
    "blanks round signs": (replacing("([={}])", r" \1 "), SAME, SAME, SAME),
    "byte-order mark": (saved_as("utf-8-sig"), "byte-order-mark", SAME, SAME),
    "UTF-16": (saved_as("utf-16-le", "\ufeff"), "nul-byte", "nul-byte", "nul-byte"),
    "big-endian UTF-16": (saved_as("utf-16-be", "\ufeff"), "nul-byte", "nul-byte", "nul-byte"),
    "UTF-16 without a mark": (saved_as("utf-16-le"), "nul-byte", "nul-byte", "nul-byte"),
    "upper-case keys": (upper_case_keys, SAME, "key-case", SAME),
    "decimal commas": (
        replacing(r"(?<=\d)\.(?=\d)", ","),
        "number-misread",
        "number-misread",
        "bad-arithmetic",
    ),
}


def sample(game):
    folder = SAMPLES / game
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def values(database):
    """Without macros, whose value is their text as it was typed."""
    sql = "SELECT kind, id, lower(key), value FROM properties WHERE kind <> 'macro'"
    return database.rows(f"{sql} ORDER BY 1, 2, 3")


def codes(database, game):
    sql = "SELECT code FROM diagnostics WHERE file = ? ORDER BY code"
    return database.column(sql, FILES[game].removeprefix("resource/"))


@pytest.mark.parametrize("game", FILES)
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_file_or_names_the_cause(load, game, form):
    save, *outcomes = FORMS[form]
    code = dict(zip(FILES, outcomes, strict=True))[game]
    files = sample(game)
    saved = save(files[FILES[game]].decode())
    assert saved != files[FILES[game]]
    clean, changed = load(files), load(files | {FILES[game]: saved})
    if code is SAME:
        assert values(changed) == values(clean)
        assert codes(changed, game) == codes(clean, game)
    else:
        assert codes(changed, game).count(code) > codes(clean, game).count(code)


@pytest.mark.parametrize("game", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp1251"])
def test_a_comment_may_be_in_any_encoding(load, game, encoding):
    files = sample(game)
    comment = f"{'//' if game == 'ta' else ';'} § 5 — «ok»\n".encode(encoding)
    changed = load(files | {FILES[game]: comment + files[FILES[game]]})
    assert values(changed) == values(load(files))


@pytest.mark.parametrize("game", FILES)
def test_file_names_may_be_in_upper_case(load, game):
    files = sample(game)
    shouted = load({path.upper(): content for path, content in files.items()})
    assert str(values(shouted)).lower() == str(values(load(files))).lower()


def test_a_no_break_space_between_categories_is_named(load):
    database = load(ta.unit("OX", Category="FARM\u00a0BEAST"))
    assert len(database.diagnostics("category-space", "message")) == 1
    assert sorted(database.column("SELECT category FROM ta_categories")) == [
        "ALL",
        "FARM\u00a0BEAST",
    ]
