"""All that the benchmarks know about each game: its inputs, queries and limits."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench import ta_input


class Limits(NamedTuple):
    must: float
    aim: float


@dataclass(frozen=True)
class Releases:
    """Two versions of one mod, as folders of the corpus and as invented stand-ins."""

    corpus: tuple[str, str]
    write: Callable[[Path, Path], None]


@dataclass(frozen=True)
class Game:
    name: str
    corpus: str  # the large install, below the corpus folder
    write: Callable[[Path, float, int], None]  # invents one like it: folder, scale, seed
    pack: Callable[[Path, Path], None] | None  # archives a folder's files in another folder
    releases: Releases | None
    import_limits: Limits

    format: str  # the prefix of its SQL functions, and a parser in parse.c
    parse_baseline: tuple[str, str]  # another parser there, and its input: `data` or `json`
    parse_limits: Limits
    value_files: str  # a LIKE pattern
    value_paths: tuple[str, ...]  # ten paths into those files
    queries: dict[str, str]  # each on the install named 'subject'


COMMON_QUERIES = {
    "unit ranking": """
        SELECT unit, dps / cost FROM units WHERE install = 'subject' AND buildable AND cost > 0
        ORDER BY 2 DESC, 1 LIMIT 10""",
    "weapon join": """
        SELECT u.unit, w.weapon, w.range FROM unit_weapons u JOIN weapons w USING (install, weapon)
        WHERE install = 'subject' ORDER BY 3 DESC, 1, 2 LIMIT 10""",
    "diagnostics": """
        SELECT code, count(*) FROM diagnostics WHERE install = 'subject' GROUP BY code""",
}

TOTAL_ANNIHILATION = Game(
    name="ta",
    corpus="ta/escalation",
    write=ta_input.write_install,
    pack=ta_input.pack,
    releases=Releases(("ta/redux-base", "ta/redux-1.0.0"), ta_input.write_releases),
    import_limits=Limits(0.45, 0.25),
    format="tdf",
    parse_baseline=("json_valid", "json"),
    parse_limits=Limits(1.0, 0.6),
    value_files="%.fbi",
    value_paths=tuple(
        f"UNITINFO/{key}"
        for key in (
            *("MaxDamage", "UnitName", "Name", "Side", "BuildCostMetal", "BuildCostEnergy"),
            *("BuildTime", "SightDistance", "MaxVelocity", "Weapon1"),
        )
    ),
    queries={
        **COMMON_QUERIES,
        "one property": """
            SELECT id, value FROM properties
            WHERE install = 'subject' AND kind = 'unit' AND key = 'MaxDamage'
            ORDER BY value DESC, id LIMIT 10""",
        "keys of a file": """
            SELECT count(path), count(value) FROM keys
            WHERE install = 'subject' AND file = 'gamedata/sidedata.tdf' GROUP BY file""",
        "key search": """
            SELECT value, count(*) FROM keys WHERE install = 'subject' AND key = 'Side'
            GROUP BY value""",
    },
)

GAMES = [TOTAL_ANNIHILATION]
