"""Invents Total Annihilation installs with the proportions of real mods."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.dice import Dice, Keys

from support import hpi, write_files

SIDES = ("ASH", "ELM")
TERRAINS = ("Dunes", "Fen", "Tundra", "Basalt")
WEAPON_COUNT = 200  # never scaled: the game has only 256 slots
CLASS_COUNT = 20  # of movement, and of sound
FEATURES_PER_FILE = 25
UNITS_PER_BUILDER = 12
UNITS_EDITED_IN_RELEASE = 25
MOD_SCALE = 0.05

UNIT_FLAGS = """ThreeD ZBuffer NoAutoFire FireStandOrders StandingFireOrder MobileStandOrders
    StandingMoveOrder CanMove CanPatrol CanStop CanGuard CanAttack ShootMe Upright OnOffable
    ActivateWhenBuilt Downloadable SteeringMode BMcode"""
UNIT_AMOUNTS = """BuildCostEnergy BuildCostMetal BuildTime MaxDamage SightDistance RadarDistance
    TurnRate ManeuverLeashLength EnergyUse EnergyStorage MetalStorage WorkerTime"""
WEAPON_FLAGS = "lineofsight turret smoketrail startsmoke soundtrigger selfprop guidance tracks"
WEAPON_AMOUNTS = "range weaponvelocity areaofeffect tolerance energypershot turnrate"
FEATURE_FLAGS = "animating blocking reclaimable flamable indestructible permanent"
MAP_FLAGS = "lineofsight mapping lavaworld waterdoesdamage DestroyAllUnits CommanderKilled"
MAP_AMOUNTS = "tidalstrength solarstrength minwindspeed maxwindspeed gravity killmul waterdamage"
SCHEMA_AMOUNTS = "SurfaceMetal MohoMetal HumanMetal ComputerMetal HumanEnergy ComputerEnergy"
SOUND_EVENTS = "select1 ok1 arrived1 cant1 underattack count0 count1 count2 canceldestruct"


class Shape(NamedTuple):
    units: int
    downloads: int
    feature_files: int
    maps: int
    placed_units: int  # the mean in each of a map's three schemas
    placed_features: int
    sight_tables: int  # few keys, with very long values


LARGE_MOD = Shape(450, 580, 90, 175, placed_units=110, placed_features=2, sight_tables=90)
SMALL_MOD = Shape(280, 4, 55, 110, placed_units=33, placed_features=27, sight_tables=9)


def section(name: str, keys: Keys, children: Iterable[str] = (), depth: int = 0) -> str:
    indent = "\t" * (depth + 1)
    body = "".join([f"{indent}{key}={value};\r\n" for key, value in keys.items()])
    return f"{indent[1:]}[{name}]\r\n{indent}{{\r\n{body}{''.join(children)}{indent}}}\r\n"


class Inventor(Dice):
    def __init__(self, shape: Shape, seed: int) -> None:
        super().__init__(seed)
        self.shape = shape
        self.units = [f"{SIDES[i % len(SIDES)]}{i:04}" for i in range(shape.units)]
        self.builders = self.units[: max(len(SIDES), shape.units // 8)]
        self.weapons = [f"CANNON_{i}" for i in range(1, WEAPON_COUNT + 1)]
        self.features = [f"Boulder{i}" for i in range(shape.feature_files * FEATURES_PER_FILE)]

    def files(self) -> Iterator[tuple[str, str]]:
        for i, name in enumerate(self.units):
            yield f"units/{name}.fbi", self.unit(i, name)
        yield "weapons/arsenal.tdf", "".join(map(self.weapon, range(WEAPON_COUNT)))
        for i in range(self.shape.feature_files):
            names = self.features[i * FEATURES_PER_FILE : (i + 1) * FEATURES_PER_FILE]
            yield f"features/{self.pick(TERRAINS)}/set{i}.tdf", "".join(map(self.feature, names))
        for i in range(self.shape.downloads):
            yield f"download/extra{i}.tdf", self.download()
        for i in range(self.shape.maps):
            yield f"maps/Mission {i}.ota", self.mission(i)
            allowed = self.random.sample(self.units, min(len(self.units), self.shape.placed_units))
            yield f"camps/useonly/mission{i}.tdf", "".join(section(name, {}) for name in allowed)
        yield "gamedata/sidedata.tdf", self.sides()
        yield "gamedata/moveinfo.tdf", "".join(map(self.movement_class, range(CLASS_COUNT)))
        yield "gamedata/sound.tdf", "".join(map(self.sound_class, range(CLASS_COUNT)))
        yield "gamedata/los.tdf", "".join(map(self.sight_table, range(self.shape.sight_tables)))

    def unit(self, number: int, name: str) -> str:
        keys = {
            "UnitName": name,
            "Version": 1.2,
            "Side": name[:3],
            "Objectname": name,
            "Name": f"Strider {number}",
            "Description": f"{self.pick(TERRAINS)} patrol walker",
            "Copyright": "Invented for a benchmark, and free for anyone to use",
            "UnitNumber": number,
            "Builder": int(number < len(self.builders)),
            **self.numbers("FootprintX FootprintZ", 5, least=1),
            **self.numbers(UNIT_AMOUNTS, 4000, least=1),
            **{key: self.below(300) / 100 for key in ("MaxVelocity", "BrakeRate", "Acceleration")},
            **self.numbers(UNIT_FLAGS, 2),
            "Category": f"{name[:3]} WALKER LEVEL{self.below(3)} NOTAIR NOTSUB",
            "MovementClass": f"GAIT{self.below(CLASS_COUNT)}",
            "SoundCategory": f"VOICE{self.below(CLASS_COUNT)}",
            # A few dangling names, as in any real mod, so that diagnostics are part of the work.
            "Corpse": self.pick(self.features) if number % 20 else "Mislaid",
            **{key: self.pick(self.weapons) for key in ("ExplodeAs", "SelfDestructAs")},
            **{f"Weapon{slot + 1}": self.pick(self.weapons) for slot in range(self.below(4))},
        }
        return f"// {name}: check the cost after each balance pass\r\n" + section("UNITINFO", keys)

    def weapon(self, number: int) -> str:
        keys = {
            "ID": number + 1,
            "name": f"Cannon mark {number}",
            "reloadtime": (1 + self.below(60)) / 10,
            **self.numbers(WEAPON_AMOUNTS, 900, least=8),
            **self.numbers(WEAPON_FLAGS, 2),
        }
        targets = ["default", *self.random.sample(self.units, self.below(min(len(self.units), 36)))]
        damage = section("DAMAGE", self.numbers(" ".join(targets), 900, least=1), depth=1)
        return section(self.weapons[number], keys, [damage])

    def feature(self, name: str) -> str:
        keys = {
            "world": self.pick(TERRAINS),
            "description": "Weathered boulder",
            "seqname": name.lower(),
            **self.numbers("footprintx footprintz", 4, least=1),
            **self.numbers("height metal damage hitdensity", 200),
            **self.numbers(FEATURE_FLAGS, 2),
        }
        return section(name, keys)

    def download(self) -> str:
        def entry(number: int) -> str:
            names = {"UNITMENU": self.pick(self.builders), "UNITNAME": self.pick(self.units)}
            place = {"MENU": 3 + self.below(4), "BUTTON": self.below(6)}
            return section(f"MENUENTRY{number + 1}", names | place)

        return "".join(map(entry, range(1 + self.below(3))))

    def sides(self) -> str:
        def menu(builder: str) -> str:
            keys: Keys = {
                f"canbuild{i + 1}": self.pick(self.units) for i in range(UNITS_PER_BUILDER)
            }
            return section(builder, keys, depth=1)

        sides = (
            section(f"SIDE{i}", {"name": side, "nameprefix": side, "commander": self.units[i]})
            for i, side in enumerate(SIDES)
        )
        return "".join(sides) + section("CANBUILD", {}, map(menu, self.builders))

    def movement_class(self, number: int) -> str:
        limits = self.numbers("FootprintX FootprintZ MaxWaterDepth MaxSlope", 6, least=1)
        return section(f"CLASS{number}", {"Name": f"GAIT{number}", **limits})

    def sound_class(self, number: int) -> str:
        sounds: Keys = {event: f"chirp{self.below(99)}" for event in SOUND_EVENTS.split()}
        return section(f"VOICE{number}", sounds)

    def sight_table(self, number: int) -> str:
        radius = number % LARGE_MOD.sight_tables + 1
        offsets = [str(offset) for offset in range(radius)]
        lines: Keys = {
            f"line{i + 1}": ",".join(self.random.choices(offsets, k=2 * radius))
            for i in range(radius * 3 // 2)
        }
        return section(f"Table{number + 1}", {"numlines": len(lines), **lines})

    def mission(self, number: int) -> str:
        keys = {
            "missionname": f"Mission {number}",
            "missiondescription": "Hold the ridge until the relief column arrives",
            "planet": self.pick(TERRAINS),
            "useonlyunits": f"mission{number}.tdf",
            **self.numbers(MAP_FLAGS, 2),
            **self.numbers(MAP_AMOUNTS, 200),
            "SCHEMACOUNT": 3,
        }
        size = self.random.uniform(0.2, 1.8)
        return section("GlobalHeader", keys, [self.schema(i, size) for i in range(3)])

    def schema(self, number: int, size: float) -> str:
        keys = {"Type": ("Easy", "Medium", "Hard")[number], **self.numbers(SCHEMA_AMOUNTS, 1000)}
        units = [self.placed_unit() for _ in range(round(size * self.shape.placed_units))]
        features = [
            {"Featurename": self.pick(self.features), **self.numbers("XPos ZPos", 500)}
            for _ in range(round(size * self.shape.placed_features))
        ]
        starts = [{"specialwhat": "StartPos1", **self.numbers("XPos ZPos", 8000)}]
        lists = [listing("unit", units), listing("feature", features), listing("special", starts)]
        return section(f"Schema {number}", keys, lists, depth=1)

    def placed_unit(self) -> Keys:
        keys: Keys = {
            "Unitname": self.pick(self.units),
            "Ident": "",
            "XPos": 16 * self.below(500),
            "YPos": self.below(200),
            "ZPos": 16 * self.below(500),
            "Player": 1 + self.below(2),
            "HealthPercentage": 100,
            "Angle": 90 * self.below(4),
            "Kills": 0,
        }
        if self.below(3) == 0:
            keys["InitialMission"] = f"w {self.below(900)},p {self.below(8000)} {self.below(8000)},"
        return keys


def listing(name: str, items: list[Keys]) -> str:
    children = (section(f"{name}{i}", keys, depth=3) for i, keys in enumerate(items))
    return section(f"{name}s", {}, children, depth=2)


def write(folder: Path, shape: Shape, seed: int) -> None:
    for name, text in Inventor(shape, seed).files():
        write_files(folder, {name: text})


def write_install(folder: Path, scale: float, seed: int) -> None:
    """A large mod: about 16 MB at scale 1, most of it units placed on campaign maps."""
    counts = ("units", "downloads", "feature_files", "maps", "sight_tables")
    scaled = {count: round(getattr(LARGE_MOD, count) * scale) for count in counts}
    write(folder, LARGE_MOD._replace(**scaled), seed)


def write_mod(folder: Path, seed: int) -> None:
    write_install(folder, MOD_SCALE, seed)


def write_releases(old: Path, new: Path) -> None:
    """A smaller mod, before and after a balance patch."""
    write(old, SMALL_MOD, seed=0)
    shutil.copytree(old, new)
    for path in Random(0).sample(sorted(new.glob("units/*")), UNITS_EDITED_IN_RELEASE):
        path.write_bytes(re.sub(rb"(MaxDamage|BuildTime)=", rb"\1=1", path.read_bytes()))


def pack(loose: Path, folder: Path) -> None:
    paths = sorted(path for path in loose.rglob("*") if path.is_file())
    files = {path.relative_to(loose).as_posix(): path.read_bytes() for path in paths}
    (folder / "mod.hpi").write_bytes(hpi.archive(files, key=0xBF))
