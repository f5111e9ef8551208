"""Stops a visitor's SQL from loading extensions.

After --load-extension, Datasette leaves load_extension() switched on. A visitor could call it to
load any library on the server.
"""

import sqlite3

from datasette import hookimpl


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    conn.enable_load_extension(False)
