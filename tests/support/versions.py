"""Makes two versions of an install, and asks what differs between them."""

from support import SAMPLES, Database, run, write_files


def sample_files(game):
    """A sample as {path: text}."""
    top = SAMPLES / game
    paths = sorted(path for path in top.rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_text("cp1252") for path in paths}


def edited(files, path, old, new):
    """A copy with one replacement, whose place must be beyond doubt."""
    assert files[path].count(old) == 1, (path, old)
    return files | {path: files[path].replace(old, new)}


class Pair(Database):
    """A database with the installs `old` and `new`."""

    def select(self, columns, view="changes"):
        pair = "old_install = 'old' AND new_install = 'new'"
        return self.rows(f"SELECT {columns} FROM {view} WHERE {pair} ORDER BY 1")

    def changes(self):
        """{kind/id/key: (old value, new value, cause)}"""
        rows = self.select(
            "kind || '/' || id || coalesce('/' || key, ''), old_value, new_value, cause"
        )
        changes = {row[0]: row[1:] for row in rows}
        assert len(changes) == len(rows)
        return changes

    def key_changes(self):
        return self.select("path, change, old_value, new_value", "key_changes")

    def diff(self, *options, status=0):
        return run("diff", self.path, "old", "new", *options, status=status)


def compare(folder, old, new):
    """Imports two versions, each a path or {path: content}, into a new database in the folder."""
    path = folder / "pair.db"
    for name, source in {"old": old, "new": new}.items():
        if isinstance(source, dict):
            source = write_files(folder / name, source)
        run("import", path, source, "--as", name)
    return Pair(path)
