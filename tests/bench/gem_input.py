"""Invents Gem RTS installs with the proportions of Gates of Hell's set/ folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.dice import Dice, Keys

from support import write_files

SIDES = ("ash", "elm")
ROSTERS = ("common", "early", "middle", "late", "conquest")
SHELLS = ("solid", "capped", "cored", "hollow")
MOD_SCALE = 0.01

# How many of each there are at scale 1.
COUNTS = {
    "breed": 1300,
    "squad": 220,
    "rifle": 125,
    "gun": 100,
    "kit": 400,
    "sky": 225,
    "wreck": 45,
}
SOLDIERS_FOR_SALE = 0.24

PERKS = "health stamina vision rifle smg mgun pistol melee mechanic avoidance resources personage"
LIGHT_KEYS = "red green blue haze glare shadow bloom tilt turn depth"

ROSTER_MACROS = """
(define "priced" {cost %price} {cp %cp} {cw 1} {score (/ %price 10)} {tags %side %period})
(define "soldier" {breed} ("priced" price(%price) cp(1) side(%side) period(any)))
(define "squad"
\t{"%name(%side)"
\t\t("priced" price(%price) cp(%cp) side(%side) period(%period))
\t\t{content "%lead:1 %men:%n"} {button "infantry"} {charge {delay 0} {interval (* %n 8)}}
\t\t{squad_cost_factor 1} {round_multiple 5}
\t}
)
"""
GUN_PRESETS = """
(define "pierce"
\t{parameters "%shell"
\t\t{projectileDamage %mm} {speed (* %mm 0.8)} {healthDamage (+ 200 %mm)}
\t\t{projectileDamageTable
ROWS\t\t}
\t}
)
""".replace("ROWS", "".join(f"\t\t\t{{{20 * i} (* %mm (- 1 0.0{i}))}}\n" for i in range(1, 10)))


def keys(values: Keys) -> list[str]:
    return [f"{{{key} {value}}}" for key, value in values.items()]


def block(head: str, parts: Iterable[str]) -> str:
    body = "".join(f"\n{part}" for part in parts).replace("\n", "\n\t")
    return f"{{{head}{body}\n}}"


class Inventor(Dice):
    """Its names hold the seed, so that a mod's files are not those of the install beneath it."""

    def __init__(self, scale: float, seed: int) -> None:
        super().__init__(seed)
        self.seed = seed
        self.names = {
            kind: [f"{kind}{seed}n{i}" for i in range(max(1, round(count * scale)))]
            for kind, count in COUNTS.items()
        }
        self.breeds = [f"mp/{self.pick(SIDES)}/{name}" for name in self.names["breed"]]
        self.soldiers = self.breeds[: max(1, round(len(self.breeds) * SOLDIERS_FOR_SALE))]

    def files(self, rosters: Iterable[str]) -> Iterator[tuple[str, str]]:
        for name in rosters:
            yield f"multiplayer/units/{name}.set", self.roster()
        yield f"multiplayer/units/soldiers{self.seed}.inc", "\n".join(self.soldier_entries())
        yield f"multiplayer/units/squads{self.seed}.inc", "\n".join(self.squad_entries())
        yield from ((f"breed/{name}.set", self.breed()) for name in self.breeds)
        yield from ((f"stuff/rifle/{name}", self.rifle()) for name in self.names["rifle"])
        yield from ((f"stuff/gun/{name}", self.gun()) for name in self.names["gun"])
        yield from ((f"stuff/kit/{name}.item", self.kit()) for name in self.names["kit"])
        yield from ((f"environment/{name}.set", self.sky()) for name in self.names["sky"])
        for name in self.names["wreck"]:
            yield f"interaction_entity/{name}.set", self.wreck_script()

    def roster(self) -> str:
        parts = ("macros", f"soldiers{self.seed}", f"squads{self.seed}")
        return block("units", [f'(include "{part}.inc" age({self.below(99)}))' for part in parts])

    def soldier_entries(self) -> Iterator[str]:
        for name in self.soldiers:
            side = name.split("/")[1]
            yield f'{{"{name}" ("soldier" price({5 + self.below(40)}) side({side}))}}'

    def squad_entries(self) -> Iterator[str]:
        for name in self.names["squad"]:
            arguments = {
                **{"name": name, "side": self.pick(SIDES), "period": "year%age"},
                **{role: self.pick(self.soldiers) for role in ("lead", "men")},
                **self.numbers("price cp n", 9, least=1),
            }
            yield (
                '("squad" ' + " ".join(f"{key}({value})" for key, value in arguments.items()) + ")"
            )

    def breed(self) -> str:
        looks = {key: f'"{key}{self.below(40)}"' for key in ("skin", "portrait", "icon")}
        role = {"behaviour": "soldier", "nationality": self.pick(SIDES)}
        carried = [self.pick(self.names[kind]) for kind in ("rifle", *["kit"] * 7)]
        parts = [
            '(include "/set/breed/perks.inc")',
            *keys(looks | role | self.numbers("icon_priority", 9)),
            block("armors", keys({"head": "helmet", "body": "coat"})),
            block("perks", [f'("trained" args {1 + self.below(4)})']),
            block("inventory", [f'{{item "{name}" {1 + self.below(5)}}}' for name in carried]),
        ]
        return block("breed", parts)

    def arm(self, pattern: str, extras: Iterable[str]) -> str:
        figures = self.numbers("mass calibre rechargeTime recoveryTime speed", 90, least=1)
        reach = f"{{range {10 + self.below(40)} {50 + self.below(150)}}}"
        return block(f'from "pattern {pattern}"', [*keys(figures), reach, *extras])

    def rifle(self) -> str:
        # A few slips, as in any real mod, so that diagnostics are part of the work.
        damage = self.below(300) if self.below(20) else ".5"
        return self.arm("rifle", keys({"healthDamage": damage}))

    def gun(self) -> str:
        calls = [f'("pierce" shell({shell}) mm({20 + self.below(150)}))' for shell in SHELLS[:2]]
        extra = f'("pierce" shell({self.pick(SHELLS[2:])}) mm({60 + self.below(150)}))'
        return self.arm("gun", [*calls, extra])

    def kit(self) -> str:
        return block("item", keys({"tag": "kit", **self.numbers("mass width height weight", 9)}))

    def sky(self) -> str:
        def light(number: int) -> str:
            values = {key: f"{self.random.random():.6f} 0 1" for key in LIGHT_KEYS.split()}
            return block(f'layer "band{number}"', keys(values))

        return block("environment", map(light, range(15)))

    def wreck_script(self) -> str:
        def event(number: int) -> str:
            steps = keys({"spawn": f'"dust{self.below(50)}"', "delay": self.below(9)})
            return block(f'on "signal{number}"', [block(f"if rand 0.{self.below(9)}", steps)])

        return block('"wreck"', map(event, range(150)))

    def write(self, folder: Path, rosters: Iterable[str], shared: dict[str, str]) -> None:
        write_files(folder / "resource/set", dict(self.files(rosters)) | shared)


def shared_files() -> dict[str, str]:
    """What the other files include or come from."""
    perks = [f"{{{perk} (* %0 {n})}}" for n, perk in enumerate(PERKS.split(), 1)]
    drills = [f"{{drill{n} %0}}" for n in range(50)]
    pattern = block("weapon_bullet", keys({"maxRange": 400, "filling": '"ammo" 5', "tag": "arm"}))
    return {
        **{f"multiplayer/armies/{s}.set": f"{{army {{id {n}}}}}" for n, s in enumerate(SIDES)},
        "multiplayer/units/macros.inc": ROSTER_MACROS,
        "breed/perks.inc": '(define "trained"\n' + "\n".join(perks + drills) + "\n)",
        "stuff/gun/.presets": GUN_PRESETS,
        "stuff/gun/gun.pattern": pattern,
        "stuff/rifle/rifle.pattern": pattern,
    }


def write_install(folder: Path, scale: float, seed: int) -> None:
    """About 2,200 files at scale 1, most of them breeds."""
    Inventor(scale, seed).write(folder, ROSTERS, shared_files())


def write_mod(folder: Path, seed: int) -> None:
    """A further roster, with its own soldiers and weapons."""
    Inventor(MOD_SCALE, seed).write(folder, [f"mod{seed}"], {})
