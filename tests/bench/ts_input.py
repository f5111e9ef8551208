"""Invents Tiberian Sun installs with the proportions of a real multiplayer client."""

import base64
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.dice import Dice, Keys

from support import write_files

COUNTRIES = ("Ash", "Elm")
ARMORS = ("none", "wood", "light", "heavy", "concrete")
MAP_COUNT = 10
MOD_SCALE = 0.05

# How many of each there are at scale 1.
UNIT_LISTS = {"InfantryTypes": 28, "VehicleTypes": 46, "AircraftTypes": 8, "BuildingTypes": 182}
OTHER_LISTS = {"Weapons": 54, "Warheads": 34, "OverlayTypes": 180, "Animations": 330}
PROJECTILE_COUNT = 27

# In each map.
PACKED_BYTES = {"PreviewPack": 20_000, "IsoMapPack5": 60_000, "OverlayPack": 8_000}
PLACED = {"Terrain": 125, "Structures": 35, "Triggers": 20, "Events": 20, "Actions": 20}
AI_TRIGGER_COUNT = 450

UNIT_FLAGS = "Turret Crusher Crewed Explodes Selectable Repairable Nominal IsTilter Remapable"
UNIT_AMOUNTS = "Strength Cost Points ThreatPosed MaxDebris SpecialThreatValue"
ART_AMOUNTS = "Rate LoopStart LoopEnd LoopCount YSortAdjust Height"


def section(name: str, keys: Keys) -> str:
    return f"[{name}]\r\n" + "".join([f"{key}={value}\r\n" for key, value in keys.items()]) + "\r\n"


def numbered(name: str, values: Iterable[object], first: int = 0) -> str:
    return section(name, {str(number): value for number, value in enumerate(values, first)})


class Inventor(Dice):
    """Its names hold the seed, so that a mod's types are not those of the install beneath it."""

    def __init__(self, scale: float, seed: int) -> None:
        super().__init__(seed)

        def names(stem: str, count: int) -> list[str]:
            return [f"{stem}{seed}N{i}" for i in range(max(1, round(count * scale)))]

        counts = UNIT_LISTS | OTHER_LISTS
        self.lists = {name: names(name[:4].upper(), count) for name, count in counts.items()}
        self.units = [unit for name in UNIT_LISTS for unit in self.lists[name]]
        self.projectiles = names("Shot", PROJECTILE_COUNT)
        self.maps = names("Maps/Duels/ridge", MAP_COUNT)

    def flags(self, keys: str) -> Keys:
        return {key: self.pick(("yes", "no")) for key in keys.split()}

    def rules(self) -> Iterator[str]:
        yield section("General", {"BuildSpeed": 0.8, "VeteranCap": 2})
        yield numbered("Houses", COUNTRIES)
        yield section("Sides", {f"{country}Side": country for country in COUNTRIES})
        yield from (numbered(name, ids) for name, ids in self.lists.items())
        yield from map(self.unit, range(len(self.units)))
        yield from map(self.weapon, self.lists["Weapons"])
        yield from map(self.warhead, self.lists["Warheads"])
        for name in self.projectiles:
            yield section(name, {"Image": name, **self.flags("AA Arcing High Inviso Proximity")})
        for name in self.lists["OverlayTypes"]:
            yield section(name, {"Name": "Rubble", **self.flags("Wall Crushable LegalTarget")})

    def unit(self, number: int) -> str:
        keys = {
            "Name": f"Strider {number}",
            "Owner": self.pick((*COUNTRIES, ",".join(COUNTRIES))),
            # A few dangling names, as in any real mod, so that diagnostics are part of the work.
            "Prerequisite": self.pick(self.lists["BuildingTypes"]) if number % 50 else "MISLAID",
            "Armor": self.pick(ARMORS),
            **self.numbers(UNIT_AMOUNTS, 2000, least=1),
            **self.numbers("TechLevel Sight Speed ROT", 12, least=1),
            **self.flags(UNIT_FLAGS),
            **{key: self.listed("Animations", 5) for key in ("Explosion", "DebrisAnims")},
            **{key: f"{self.below(99)}-I000,{self.below(99)}-I002" for key in ("Voice", "Reply")},
            **{key: self.listed("Weapons", 1) for key in ("Primary", "Secondary")[: number % 3]},
        }
        remark = f"; Strider {number}: check the cost and the armour after each balance pass\r\n"
        return remark * 4 + section(self.units[number], keys)

    def listed(self, registry: str, count: int) -> str:
        return ",".join(self.pick(self.lists[registry]) for _ in range(count))

    def weapon(self, name: str) -> str:
        keys = {
            **self.numbers("Damage ROF Speed", 100, least=1),
            "Range": (4 + self.below(40)) / 4,
            "Warhead": self.listed("Warheads", 1),
            "Projectile": self.pick(self.projectiles),
            "Anim": self.listed("Animations", 2),
            "Report": f"BANG{self.below(30)}",
        }
        return section(name, keys)

    def warhead(self, name: str) -> str:
        keys = {
            "Verses": ",".join(f"{self.below(120)}%" for _ in ARMORS),
            "AnimList": self.listed("Animations", 4),
            **self.numbers("Spread InfDeath", 5),
            **self.flags("Wall Wood Conventional Sparky"),
        }
        return section(name, keys)

    def expansion(self) -> Iterator[str]:
        for name in self.units[::3]:
            yield section(name, self.numbers(UNIT_AMOUNTS, 2000, least=1))

    def art(self) -> Iterator[str]:
        for name in self.units + self.lists["Animations"]:
            size = f"{1 + self.below(3)}x{1 + self.below(3)}"
            yield section(name, {"Foundation": size, **self.numbers(ART_AMOUNTS, 300)})

    def map_list(self) -> Iterator[str]:
        yield numbered("MultiMaps", self.maps)
        for name in self.maps:
            yield section(name, {"Description": name, "MinPlayers": 2, "MaxPlayers": 8})

    def cell(self) -> int:
        return 1000 * (1 + self.below(200)) + self.below(200)

    def map(self, name: str) -> Iterator[str]:
        yield section("Basic", {"Name": name, "MultiplayerOnly": 1, "Official": "no"})
        yield section("Map", {"Theater": "SNOW", "Size": "0,0,99,99", "LocalSize": "2,4,95,90"})
        yield section("Lighting", {"Ambient": 0.9, "Level": 0.03})
        yield numbered("Waypoints", (self.cell() for _ in range(16)))
        for unit in self.random.sample(self.units, 7):
            yield section(unit, self.numbers("Strength Cost Points", 2000, least=1))
        for heading, count in PLACED.items():
            rows = (f"Neutral,{self.pick(self.units)},{self.cell()}" for _ in range(count))
            yield numbered(heading, rows)
        triggers = (f"{0xA000000 + 16 * i:08X}-G" for i in range(AI_TRIGGER_COUNT))
        yield section("AITriggerTypesEnable", self.flags(" ".join(triggers)))
        for heading, size in PACKED_BYTES.items():
            text = base64.b64encode(self.random.randbytes(size)).decode()
            yield numbered(heading, re.findall(".{1,70}", text), first=1)

    def write(self, folder: Path, files: dict[str, Iterator[str]]) -> None:
        """Writes these files, and the maps."""
        maps = {f"{name}.map": self.map(name) for name in self.maps}
        write_files(folder, {path: "".join(parts) for path, parts in (files | maps).items()})


def write_install(folder: Path, scale: float, seed: int) -> None:
    """About 1.8 MB at scale 1, most of it the packed terrain of maps."""
    inventor = Inventor(scale, seed)
    files = {
        "INI/Rules.ini": inventor.rules(),
        "INI/Firestrm.ini": inventor.expansion(),
        "INI/Art.ini": inventor.art(),
        "INI/MPMaps.ini": inventor.map_list(),
    }
    inventor.write(folder, files)


def write_mod(folder: Path, seed: int) -> None:
    """A further layer and a map. Rules under the usual name would hide the install's own."""
    inventor = Inventor(MOD_SCALE, seed)
    inventor.write(folder, {"INI/MPlayer.ini": inventor.rules()})
