"""Builds invented Tiberian Sun and Red Alert 2 files, with one key to a line.

`rules` and `layer` return {path: text}, so an install is a union of them.
"""

import re


def section(title, /, *lines, **keys):
    """A section: `lines` as they are, then the keys. Keys set to None are left out."""
    pairs = [f"{key}={value}" for key, value in keys.items() if value is not None]
    return "".join(f"{line}\n" for line in (f"[{title}]", *lines, *pairs))


def listing(title, *ids):
    return section(title, *(f"{number}={name}" for number, name in enumerate(ids)))


def listed_in(registry):
    """Makes a function that registers one type and defines it."""

    def define(name, /, *lines, **keys):
        return section(registry, f"{name}={name}") + section(name, *lines, **keys)

    return define


infantry = listed_in("InfantryTypes")
vehicle = listed_in("VehicleTypes")
aircraft = listed_in("AircraftTypes")
building = listed_in("BuildingTypes")
weapon = listed_in("Weapons")
warhead = listed_in("Warheads")
country = listed_in("Houses")
superweapon = listed_in("SuperWeaponTypes")


def layer(file, *sections):
    return {file: "".join(sections)}


def rules(*sections):
    return layer("RULES.INI", *sections)


def yuri_rules(*sections):
    return layer("rulesmd.ini", *sections)


def read_ini(path):
    """{(section, key): value}, by a reader that shares nothing with rtsql's."""
    keys, section = {}, None
    for line in path.read_text("latin-1").split("\n"):
        key, _, value = (part.strip() for part in line.split(";")[0].partition("="))
        if heading := re.match(r"\s*\[(.*?)\]", line):
            section = heading[1]
        elif section and key and value:
            keys[section, key] = value
    return keys


def registered(database, registry):
    """The IDs of a registry, whose positions must run from 0 without a gap."""
    sql = "SELECT position, id FROM registered_types WHERE registry = ? ORDER BY position"
    rows = database.rows(sql, registry)
    assert [position for position, _ in rows] == list(range(len(rows)))
    return [name for _, name in rows]


def verses(database, name):
    return dict(database.rows("SELECT armor, factor FROM ts_verses WHERE warhead = ?", name))


def hits(database, name):
    return dict(database.rows("SELECT target, damage FROM weapon_damage WHERE weapon = ?", name))


def fates(database, kind, name, key):
    """Each line that bears on a key, by what it has written: "won", or why it does not win."""
    sql = """SELECT written, coalesce(reason, outcome) FROM definitions
             WHERE kind = ? AND id = ? AND key = ?"""
    rows = database.rows(sql, kind, name, key)
    assert len(dict(rows)) == len(rows)
    return dict(rows)


def ids(database, kind):
    return database.column("SELECT DISTINCT id FROM properties WHERE kind = ? ORDER BY 1", kind)
