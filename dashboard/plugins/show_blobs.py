"""Shows a BLOB as its size.

Datasette 0.65 links a BLOB to its row, and fails on a view such as `files`, whose rows have no IDs.
"""

from datasette import hookimpl


@hookimpl
def render_cell(value: object) -> str | None:
    return f"{len(value):,} bytes" if isinstance(value, bytes) else None
