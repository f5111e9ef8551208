"""The rows that compare two installs: the command, and its two views in a crowded database."""

from contextlib import closing
from functools import partial
from pathlib import Path

from bench.measure import BenchError, Result, compare, run, time_command, time_query
from bench.workload import LAST_PAIR, Workload, csv_import_command, export_keys

OLD, NEW = LAST_PAIR

PAIR_QUERIES = {
    title: sql
    for view in ("changes", "key_changes")
    for title, sql in {
        view: f"SELECT * FROM {view} WHERE old_install = '{OLD}' AND new_install = '{NEW}'",
        f"{view}, joined": f"""
            SELECT c.* FROM pair JOIN {view} c
            ON c.old_install = pair.old AND c.new_install = pair.new""",
    }.items()
}


def pair_in_crowd(sql: str, work: Workload) -> Result:
    with (
        closing(work.connect(work.crowd)) as crowd,
        closing(work.connect(work.last_pair)) as alone,
    ):
        for connection in (crowd, alone):
            connection.execute("CREATE TEMP TABLE pair AS SELECT ? AS old, ? AS new", (OLD, NEW))
        answer = alone.execute(sql).fetchall()
        if not answer or set(answer) != set(crowd.execute(sql)):
            raise BenchError("the answer is empty, or other installs change it")
        return compare(partial(time_query, crowd, sql), partial(time_query, alone, sql), work.runs)


def release_diff(work: Workload) -> Result:
    old, new = work.releases
    database = work.imported("pair", old)
    run(*work.import_command(database, "new", new))
    ours = (work.build / "rtsql", "diff", database, "subject", "new")
    baseline = ("sqldiff", keys_database(work, "old", old), keys_database(work, "new", new))
    if not run(*ours) or not run(*baseline):
        raise BenchError("the two releases do not differ")
    return compare(partial(time_command, *ours), partial(time_command, *baseline), work.runs)


def keys_database(work: Workload, name: str, source: Path) -> Path:
    """What the import rows' baseline makes of a source."""
    database = work.new_database(f"{name}-keys")
    run(*csv_import_command(database, export_keys(work.imported(name, source))))
    return database
