"""Imports an install again from what a database holds of it, as a change of format would."""

import io
import struct
import zipfile
from collections import Counter

from support import hpi, mix, run
from support.contents import columns_of, rows_of, views

# These speak of what was never read, and so was never stored. A migration copies them.
ABOUT_THE_UNREAD = {
    "archive-cut-short",
    "archive-not-mounted",
    "archive-replaced",
    "link-skipped",
    "mix-old-hashes",
    "package-not-mounted",
    "unreadable-archive",
}
SOME_DATE = 0xDA7EDA7E


def pack_zip(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data, _ in members:
            archive.writestr(path, data)
    return packed.getvalue()


def pack_hpi(members):
    # An archive of nothing but art still counts as an archive.
    members = members or [("art", b"", None)]
    files = [(path, data) for path, data, _ in members]
    if not any(date for *_, date in members):
        return hpi.archive(files, method=hpi.STORED)
    undated = hpi.archive(files, version=2, method=hpi.STORED, date=SOME_DATE)
    packed, *rest = undated.rsplit(struct.pack("<I", SOME_DATE), len(members))
    for (*_, date), part in zip(members, rest, strict=True):
        packed += struct.pack("<I", date or 0) + part
    return packed


def pack_mix(members):
    def is_hash(name):
        return len(name) == 8 and set(name) <= set("0123456789ABCDEF")

    files = {path: data for path, data, _ in members}
    files[mix.NAME_LIST] = mix.name_list([name for name in files if not is_hash(name)])
    return mix.archive(files, id_of=lambda n: int(n, 16) if is_hash(n) else mix.name_id(n))


PACKERS = {"zip": pack_zip, "hpi": pack_hpi, "mix": pack_mix}


def members_of(database, install, holder):
    """The (path, bytes, date) of a container's files and archives, in its own order."""
    files = """SELECT entry, coalesce(member, path), coalesce(data, x''), date
               FROM file LEFT JOIN content c ON c.id = content WHERE install = ? AND holder = ?"""
    archives = (
        "SELECT entry, member, type, position FROM container WHERE install = ? AND holder = ?"
    )
    entries = {entry: member for entry, *member in database.rows(files, install, holder)}
    for entry, path, kind, position in database.rows(archives, install, holder):
        entries[entry] = (path, PACKERS[kind](members_of(database, install, position)), None)
    return [entries[entry] for entry in sorted(entries)]


def write_source(database, install, position, path):
    sql = "SELECT type FROM container WHERE install = ? AND position = ?"
    kind = database.value(sql, install, position)
    members = members_of(database, install, position)
    path.parent.mkdir(parents=True)
    if kind == "zip":
        path.write_bytes(pack_zip(members))
    elif kind == "file":
        path.write_bytes(members[0][1] if members else b"")
    else:
        path.mkdir()
        for name, data, _ in members:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
    return path


def rebuild(database, name, target, scratch):
    """Writes the install's sources below `scratch`, and imports them into the database `target`."""
    install = database.value("SELECT id FROM install WHERE name = ?", name)
    options = "SELECT position, name, value FROM option WHERE install = ? ORDER BY position"
    scenario_source = "SELECT source FROM file WHERE install = ? AND path = ? ORDER BY position"
    arguments, lone_scenarios = [], {}
    for position, option, value in database.rows(options, install):
        if option in ("source", "scenario_source"):
            path = write_source(database, install, position, scratch / str(position) / value)
            if option == "source":
                arguments.append(path)
            else:
                lone_scenarios[position] = path
        elif option == "scenario":
            source = database.column(scenario_source, install, value)[0]
            arguments += ["--scenario", lone_scenarios.get(source, value)]
        elif option != "detected_folder":
            arguments += [f"--{option}"] if value is None else [f"--{option}", value]
    run("import", target, *arguments, "--as", name)


def lasting_views(database, name):
    """The views of an install, but for those diagnostics and the fingerprint that covers them."""
    rows = views(database, name)
    columns = [column for column in columns_of(database, "installs") if column != "fingerprint"]
    rows["installs"] = rows_of(database, "installs", columns, "install = ?", name)
    rows["diagnostics"] = Counter(
        filter(ABOUT_THE_UNREAD.isdisjoint, rows["diagnostics"].elements())
    )
    return rows
