"""Rewrites the samples at random in ways that no engine notices, and then makes one real edit."""

import io
import random
import re
import zipfile

import pytest

from support import hpi, mix
from support.versions import compare, edited, sample_files

TDF_TOKEN = re.compile(r"//[^\n]*|\[([^\]]*)\]\s*\{|(\})|(\w+)=([^;]*);")
TDF_REFERENCES = {"weapon1", "weapon2", "movementclass", "soundcategory", "explodeas", "corpse"}
# These are lists, whose order is part of what they say.
INI_LISTS = re.compile(r"\w+Types|Houses|Sides|Warheads|Tiberiums|MultiMaps|IsoMapPack5")


def shuffled(dice, items):
    return dice.sample(items, len(items))


def recased(dice, text):
    return dice.choice([str.upper, str.lower, str.swapcase, str])(text)


def respelt(dice, value):
    """Another way to write a fraction."""
    if not re.fullmatch(r"\d*\.\d+", value):
        return value
    return dice.choice(["", "0"]) + value.lstrip("0") + dice.choice(["", "0", "00"])


def gap(dice, comment):
    return dice.choice(["\n", "\r\n", "\n\n\t", f"  {comment} aside\n"])


def parse_tdf(text):
    """A list of (name, value), where a section's value is such a list."""
    stack = [[]]
    for title, close, key, value in TDF_TOKEN.findall(text):
        if title:
            stack[-1].append((title, []))
            stack.append(stack[-1][-1][1])
        elif close:
            stack.pop()
        elif key:
            stack[-1].append((key, value))
    return stack[0]


def write_tdf(dice, entries, keep_order=False):
    text = ""
    for name, value in entries if keep_order else shuffled(dice, entries):
        if isinstance(value, list):
            # Start positions are taken in the order that they are written.
            body = write_tdf(dice, value, keep_order=name == "specials")
            text += f"[{recased(dice, name)}]{gap(dice, '//')}{{{body}}}"
        else:
            respell = recased if name.lower() in TDF_REFERENCES else respelt
            text += f"{recased(dice, name)}{dice.choice(['=', ' = '])}{respell(dice, value)};"
        text += gap(dice, "//")
    return text


def rewrite_ta(dice, files):
    rewritten = {}
    for path, text in files.items():
        entries = parse_tdf(text)
        folder, _, name = path.partition("/")
        if folder in ("weapons", "features"):
            for entry in entries:
                home = f"{folder}/part{dice.randrange(3)}.tdf"
                rewritten[home] = rewritten.get(home, "") + write_tdf(dice, [entry])
        else:
            # A unit with an unknown sound category gets one by its place in the file.
            is_ordered = path == "gamedata/sound.tdf"
            rewritten[f"{folder}/{recased(dice, name)}"] = write_tdf(dice, entries, is_ordered)
    return rewritten


def rewrite_ini(dice, text):
    sections = re.findall(r"^\[(.*)\]\n((?:(?!\[).*\n)*)", text, re.M)
    lines = []
    for title, body in shuffled(dice, sections):
        pairs = re.findall(r"^(\w+)=(.*)", body, re.M)
        lines.append(f"[{title}]")
        for key, value in pairs if INI_LISTS.fullmatch(title) else shuffled(dice, pairs):
            respell = recased if value in ("yes", "no") or key == "Armor" else respelt
            lines.append(f"{key}{dice.choice(['=', ' = '])}{respell(dice, value)}")
    return "".join(line + gap(dice, ";") for line in lines)


def rewrite_ts(dice, files):
    files = edited(files, "INI/Rules.ini", "Power=120\n", "")
    files["INI/Firestrm.ini"] += "[STOVE]\nPower=120\n"
    return {path: rewrite_ini(dice, text) for path, text in files.items()}


def rewrite_sdl(dice, path, text):
    def shuffle_lines(match):
        return "".join(shuffled(dice, match[0].splitlines(keepends=True)))

    text = re.sub(r"(?:^\t\{\w+ [^{}()\n]*\}\n)+", shuffle_lines, text, flags=re.M)
    # A roster's keys are case-sensitive.
    if "/units/" not in path:
        text = re.sub(r"(?<=\{)[A-Za-z]\w*", lambda name: recased(dice, name[0]), text)
    text = re.sub(r"\b\d+\.\d+", lambda number: number[0] + "0" * dice.randrange(3), text)
    return re.sub(r"\n", lambda _: gap(dice, ";"), text)


def rewrite_gem(dice, files):
    prices = "resource/set/multiplayer/units/prices.inc"
    files = edited(
        files, "resource/set/multiplayer/units/common.set", "prices.inc", "moved/tariff.inc"
    )
    files[prices.replace("prices", "moved/tariff")] = files.pop(prices)
    return {path: rewrite_sdl(dice, path, text) for path, text in files.items()}


def pack_ta(files):
    return {"lawn.hpi": hpi.archive(files)}


def pack_ts(files):
    packed = {"INI/Rules.ini", "INI/Art.ini", "INI/Firestrm.ini"}
    members = {path.removeprefix("INI/"): files[path].encode() for path in sorted(packed)}
    loose = {path: text for path, text in files.items() if path not in packed}
    return loose | {"expand01.mix": mix.archive(members)}


def pack_gem(files):
    pak = io.BytesIO()
    with zipfile.ZipFile(pak, "w") as archive:
        for path, text in files.items():
            archive.writestr(path.removeprefix("resource/"), text)
    return {"resource/pond.pak": pak.getvalue()}


# How to rewrite and pack each game; a key that nothing else depends on, and where it is written.
GAMES = {
    "ta": (rewrite_ta, pack_ta, "MaxDamage", r"(?i)\bMaxDamage ?= ?(\d+)"),
    "ts": (rewrite_ts, pack_ts, "Strength", r"\bStrength ?= ?(\d+)"),
    "gem": (rewrite_gem, pack_gem, "mass", r"(?i)\{mass (\d{4,})"),
}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES)
def test_only_the_real_edit_shows(game, seed, tmp_path):
    rewrite, pack, key, pattern = GAMES[game]
    dice = random.Random(seed)
    original = sample_files(game)
    files = rewrite(dice, original)

    def changes(name):
        return compare(tmp_path / name, original, pack(files) if seed % 2 else files).changes()

    assert not set(files.values()) & set(original.values())
    assert changes("harmless") == {}

    path, number = dice.choice(
        [(path, match) for path, text in files.items() for match in re.finditer(pattern, text)]
    )
    old = int(number[1])
    new = old + dice.randint(1, 99)
    files[path] = f"{files[path][: number.start(1)]}{new}{files[path][number.end(1) :]}"
    ((changed, values),) = changes("real").items()
    assert (changed.rpartition("/")[2], values) == (key, (old, new, None))
