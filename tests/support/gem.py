"""Builds invented Gem RTS files, with one block to a line.

Each builder of a file returns {path: text}, so an install is a union of them.
"""

from support import ta


def block(head, /, *lines, **keys):
    """A block: `lines` as they are, then the keys."""
    pairs = [f"{{{key} {value}}}" for key, value in keys.items()]
    return "\n".join([f"{{{head}", *lines, *pairs, "}"])


def file(path, *lines):
    return {f"resource/{path}": "".join(f"{line}\n" for line in lines)}


def item(name, head, /, *lines, **keys):
    return file(f"set/stuff/{name}", block(head, *lines, **keys))


def gun(name, /, *lines, **keys):
    return item(name, "weapon_bullet", *lines, **keys)


def copy(name, query, /, *lines, **keys):
    return item(name, f'from "{query}"', *lines, **keys)


def breed(name, /, *queries, **keys):
    inventory = block("inventory", *(f'{{item "{query}"}}' for query in queries))
    return file(f"set/breed/{name}.set", block("breed", inventory, **keys))


def vehicle(name, /, *lines, folder="tank", **keys):
    path = f"entity/-vehicle/{folder}/{name}/{name}.def"
    return file(path, block("game_entity", *lines, **keys))


def mount(place, query):
    return f'{{weaponry {{place "{place}" {{weapon "{query}"}}}}}}'


def top_speed(speed):
    return f"{{chassis {{locomotion {{maxSpeed {speed}}}}}}}"


def army(name, number=0):
    return file(f"set/multiplayer/armies/{name}.set", block("army", id=number))


def entry(name, /, *lines, **keys):
    return block(f'"{name}"', *lines, **keys)


def roster(*entries, name="common"):
    return file(f"set/multiplayer/units/{name}.set", block("units", *entries))


def places(files, *texts):
    """The (file in the game, line) of each text, which must be on exactly one line."""
    return [(path.removeprefix("resource/"), line) for path, line in ta.places(files, *texts)]


def unit(database, name, columns, view="units"):
    (row,) = database.rows(f"SELECT {columns} FROM {view} WHERE unit = ?", name)
    return row if len(row) > 1 else row[0]


def penetration(database, weapon, ammo="default"):
    sql = "SELECT distance, mm FROM gem_penetration WHERE weapon = ? AND ammo = ? ORDER BY 1"
    return database.rows(sql, weapon, ammo)
