"""Builds invented Total Annihilation files, with one pair to a line.

The functions named after a kind of file return {path: text}, so an install is a union of them.
"""

COPYRIGHT = "Copyright 2001 Humongous Entertainment. All rights reserved."


def section(title, /, *children, **keys):
    """A section. Keys set to None are left out."""
    pairs = "".join(f"{key}={value};\n" for key, value in keys.items() if value is not None)
    return f"[{title}]\n{{\n{pairs}{''.join(children)}}}\n"


def unit(name, /, *siblings, file=None, **keys):
    keys = {"UnitName": name, "Copyright": COPYRIGHT, **keys}
    return {file or f"units/{name}.fbi": section("UNITINFO", **keys) + "".join(siblings)}


def units(*names, **keys):
    return {path: text for name in names for path, text in unit(name, **keys).items()}


def weapon(title, /, damage=None, **keys):
    """A weapon's section. `damage` is the default alone, or all of [DAMAGE] as a dict."""
    if damage is None:
        return section(title, **keys)
    table = damage if isinstance(damage, dict) else {"default": damage}
    return section(title, section("DAMAGE", **table), **keys)


def weapons(*sections, file="weapons/guns.tdf"):
    return {file: "".join(sections)}


def features(*sections, file="features/land.tdf"):
    return {file: "".join(sections)}


def gamedata(name, *sections):
    return {f"gamedata/{name}.tdf": "".join(sections)}


def build_list(builder, *products):
    return section(builder, **{f"canbuild{n}": name for n, name in enumerate(products, 1)})


def canbuild(*lists):
    return gamedata("sidedata", section("CANBUILD", *lists))


def menu_entry(builder, product, title="MENUENTRY", **keys):
    return section(title, UNITMENU=builder, UNITNAME=product, **keys)


def download(name, *entries):
    return {f"download/{name}.tdf": "".join(entries)}


def special(what, title="special", **keys):
    return section(title, specialwhat=what, **keys)


def starts(count):
    return section("specials", *(special(f"StartPos{n + 1}", f"special{n}") for n in range(count)))


def schema(number, type_name, *children, **keys):
    return section(f"Schema {number}", *children, Type=type_name, **keys)


def ota(*children, file="maps/Fjord.ota", **keys):
    return {file: section("GlobalHeader", *children, **keys)}


def places(files, *texts):
    """The (file, line) of each text, which must be on exactly one line of the install."""
    lines = [
        (path, number, line)
        for path, content in files.items()
        for number, line in enumerate(content.split("\n"), 1)
    ]
    found = []
    for text in texts:
        (place,) = [(path, number) for path, number, line in lines if text in line]
        found.append(place)
    return found


def values(database, kind, name, *keys):
    """The effective values of some keys of one entity."""
    return [database.property(kind, name, key) for key in keys]
