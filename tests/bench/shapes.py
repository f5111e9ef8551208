"""Installs with very many of one thing, which take quadratic time if it is searched for in a list.

Each generator takes how many, and an edition: two editions differ in every value, for `diff`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from support import gem, hpi, mix, ta, ts

Files = Mapping[str, str | bytes]


def names(count: int) -> Iterator[str]:
    return (f"N{number}" for number in range(count))


def keys(count: int, edition: int) -> dict[str, int]:
    return dict.fromkeys(names(count), edition)


def ta_keys(count: int, edition: int) -> Files:
    return ta.unit("N0", MaxDamage=edition, **keys(count, edition))


def ta_damage_keys(count: int, edition: int) -> Files:
    gun = ta.weapon("GUN", {"default": edition, **keys(count, edition)}, ID=1, reloadtime=1)
    return ta.unit("N0", MaxDamage=edition, Weapon1="GUN") | ta.weapons(gun)


def ta_sections(count: int, edition: int) -> Files:
    features = (ta.section(name, metal=edition, featuredead="N0") for name in names(count))
    return ta.unit("N0", MaxDamage=edition, Corpse="N1") | ta.features(*features)


def ta_archives(count: int, edition: int) -> Files:
    return {
        f"{name}.ufo": hpi.archive(ta.unit(name, MaxDamage=edition), method=0)
        for name in names(count)
    }


def kingdoms_menu(count: int, edition: int) -> Files:
    files = {}
    for name in names(count):
        files |= ta.unit(name, MaxDamage=edition)
        files[f"canbuild/N0/{name}.tdf"] = ta.section("Menu", Priority=edition)
    return files


def ts_keys(count: int, edition: int) -> Files:
    return ts.rules(ts.vehicle("N0", Strength=edition, **keys(count, edition)))


def ts_sections(count: int, edition: int) -> Files:
    sections = (ts.section(name, Strength=edition) for name in names(count))
    return ts.rules(ts.listing("VehicleTypes", "N0"), *sections)


def ts_types(count: int, edition: int) -> Files:
    vehicles = (
        ts.section(
            name, Strength=edition, Cost=50, TechLevel=1, Owner="Elves", Primary=f"Gun{name}"
        )
        + ts.section(f"Gun{name}", Damage=edition, ROF=15, Warhead="Thud")
        for name in names(count)
    )
    return ts.rules(
        ts.country("Elves"),
        ts.warhead("Thud"),
        ts.listing("VehicleTypes", *names(count)),
        *vehicles,
    )


def ts_archives(count: int, edition: int) -> Files:
    archives = {
        f"maps{name}.mix": mix.archive(
            {f"{name}.mpr": ts.section("Basic", Name=edition)}, named=True
        )
        for name in names(count)
    }
    return ts_keys(0, edition) | archives


def gem_keys(count: int, edition: int) -> Files:
    return gem.gun("N0", mass=edition, **keys(count, edition))


def gem_sections(count: int, edition: int) -> Files:
    entries = (gem.entry(name, side="elves", cost=edition) for name in names(count))
    return gem.army("elves") | gem.roster(*entries)


def gem_macros(count: int, edition: int) -> Files:
    macros = (f'(define "{name}" {{cost {edition}}})' for name in names(count))
    entries = (gem.entry(name, f'("{name}")', side="elves") for name in names(count))
    return gem.army("elves") | gem.roster(*macros, *entries)


@dataclass(frozen=True)
class Shape:
    make: Callable[[int, int], Files]
    count: int
    subject: str  # a value for `explain`

    @property
    def name(self) -> str:
        return self.make.__name__.replace("_", " ")


SHAPES = [
    Shape(ta_keys, 100_000, "N0.MaxDamage"),
    Shape(ta_damage_keys, 100_000, "N0.dps"),
    Shape(ta_sections, 50_000, "N1.metal"),
    Shape(ta_archives, 5_000, "N0.MaxDamage"),
    Shape(kingdoms_menu, 10_000, "N0.MaxDamage"),
    Shape(ts_keys, 100_000, "N0.Strength"),
    Shape(ts_sections, 50_000, "N0.Strength"),
    Shape(ts_types, 20_000, "N0.Strength"),
    Shape(ts_archives, 5_000, "unit:N0.Strength"),
    Shape(gem_keys, 100_000, "N0.mass"),
    Shape(gem_sections, 50_000, "N0.cost"),
    Shape(gem_macros, 10_000, "N0.cost"),
]
