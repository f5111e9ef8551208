"""All that the benchmarks know about each game: its inputs, queries and limits."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench import gem_input, ta_input, ts_input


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
    write_mod: Callable[[Path, int], None]  # invents a small mod to lay over it: folder, seed
    pack: Callable[[Path, Path], None] | None  # archives a folder's files in another folder
    releases: Releases | None
    import_limits: Limits

    format: str  # the prefix of its SQL functions, and a parser in parse.c
    parse_baseline: tuple[str, str]  # another parser there, and its input: `data` or `json`
    parse_limits: Limits
    value_files: str  # a LIKE pattern
    value_paths: tuple[str, ...]  # ten paths into those files
    queries: dict[str, str]  # each on the install named 'subject'
    # Selects the `file` and `doc` to parse, given the folder :source and its database `install`.
    documents: str = "SELECT file, data AS doc FROM install.files WHERE loaded"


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


def file_queries(unit_key: str, file: str, common_key: str) -> dict[str, str]:
    """The queries that need names from the game's own files."""
    return {
        "one property": f"""
            SELECT id, value FROM properties
            WHERE install = 'subject' AND kind = 'unit' AND key = '{unit_key}'
            ORDER BY value DESC, id LIMIT 10""",
        "keys of a file": f"""
            SELECT count(path), count(value) FROM keys
            WHERE install = 'subject' AND file = '{file}' GROUP BY file""",
        "key search": f"""
            SELECT value, count(*) FROM keys WHERE install = 'subject' AND key = '{common_key}'
            GROUP BY value""",
    }


TOTAL_ANNIHILATION = Game(
    name="ta",
    corpus="ta/escalation",
    write=ta_input.write_install,
    write_mod=ta_input.write_mod,
    pack=ta_input.pack,
    releases=Releases(("ta/redux-base", "ta/redux-1.0.0"), ta_input.write_releases),
    import_limits=Limits(0.3, 0.15),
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
        **file_queries(unit_key="MaxDamage", file="gamedata/sidedata.tdf", common_key="Side"),
    },
)

TIBERIAN_SUN = Game(
    name="ts",
    corpus="ts/tsclient-2026",
    write=ts_input.write_install,
    write_mod=ts_input.write_mod,
    pack=None,
    releases=None,
    import_limits=Limits(1.0, 0.5),
    format="ini",
    parse_baseline=("inih", "data"),
    parse_limits=Limits(0.5, 0.35),
    value_files="%.map",
    value_paths=(
        *("Basic/Name", "Basic/MultiplayerOnly", "Basic/Official", "Lighting/Ambient"),
        *("Map/Theater", "Map/Size", "Map/LocalSize", "Waypoints/0", "Waypoints/1", "Waypoints/2"),
    ),
    queries={
        **COMMON_QUERIES,
        **file_queries(unit_key="Strength", file="INI/Firestrm.ini", common_key="Armor"),
        "armour damage": """
            SELECT weapon, dps FROM weapon_damage WHERE install = 'subject' AND target = 'heavy'
            ORDER BY dps DESC, weapon LIMIT 10""",
        "type lists": """
            SELECT registry, count(*) FROM registered_types WHERE install = 'subject'
            GROUP BY registry""",
        "map overrides": """
            SELECT map, count(*) FROM ts_map_overrides WHERE install = 'subject' GROUP BY map""",
    },
)

GEM_RTS = Game(
    name="gem",
    corpus="gem/goh-base-2022",
    write=gem_input.write_install,
    write_mod=gem_input.write_mod,
    pack=None,
    releases=None,
    import_limits=Limits(0.6, 0.3),
    format="sdl",
    # With no instruction left to carry out, the SDL and its JSON hold the same content.
    documents="""
        SELECT file, CAST(sdl_assemble(:source, file) AS BLOB) AS doc
        FROM install.files WHERE loaded AND file IN (SELECT file FROM install.keys)""",
    parse_baseline=("json_valid", "json"),
    parse_limits=Limits(1.0, 0.6),
    value_files="set/breed/%",
    value_paths=tuple(
        f"breed/{key}"
        for key in (
            *("skin", "portrait", "nationality", "icon", "icon_priority", "behaviour"),
            *("armors/head", "perks/health", "perks/stamina", "inventory/item"),
        )
    ),
    queries={
        **COMMON_QUERIES,
        # These units have no dps.
        "unit ranking": """
            SELECT unit, range / cost FROM units
            WHERE install = 'subject' AND default_roster AND buildable AND cost > 0
            ORDER BY 2 DESC, 1 LIMIT 10""",
        **file_queries(unit_key="cost", file="set/multiplayer/units/common.set", common_key="skin"),
        "penetration": """
            SELECT weapon, ammo, max(mm) FROM gem_penetration WHERE install = 'subject'
            GROUP BY weapon, ammo ORDER BY 3 DESC, 1, 2 LIMIT 10""",
        "squad members": """
            SELECT roster, sum(count) FROM gem_members WHERE install = 'subject' GROUP BY roster""",
        "macro values": """
            SELECT macro, count(*) FROM gem_macro_values WHERE install = 'subject' AND kind = 'unit'
            GROUP BY macro""",
    },
)

GAMES = [TOTAL_ANNIHILATION, TIBERIAN_SUN, GEM_RTS]
