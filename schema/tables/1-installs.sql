-- Installs, and how they were read. This folder is the stored form, created in name order. Users
-- read the views; docs/architecture.md explains the layout.
--
-- Tables that start with `install` belong to one install. The rest is shared between installs by
-- hash, and sweep.sql deletes what none of them uses any more.

-- The tables and views that are rtsql's. An upgrade replaces these, and keeps all others.
CREATE TABLE own_object (
    name          TEXT PRIMARY KEY COLLATE NOCASE,
    rules_version INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE install (
    id            INTEGER PRIMARY KEY,        -- rises with each import or replacement
    name          TEXT UNIQUE COLLATE NOCASE, -- NULL only while it is being imported
    rank          INTEGER NOT NULL,           -- import order, from 1 with no gaps; a replacement keeps its place
    game          TEXT NOT NULL,
    sources       TEXT,                       -- JSON arrays, made from `option`
    modes         TEXT,
    imported_at   TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    is_partial    INTEGER NOT NULL,           -- format 1 stored it, and so left out some kinds of file
    fingerprint   TEXT,                       -- of its files and options, and all that comes of them
    text_hash     TEXT                        -- of only those files and options that format 1 stored too
);

-- With `container`, `file` and the stored bytes, all that is needed to import it again.
CREATE TABLE option (
    install  INTEGER NOT NULL REFERENCES install,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT,
    PRIMARY KEY (install, position)
) WITHOUT ROWID;

CREATE TABLE field (
    game          TEXT NOT NULL,
    kind          TEXT NOT NULL,
    key           TEXT NOT NULL COLLATE NOCASE,
    type          TEXT NOT NULL,
    default_value,
    unit          TEXT,
    description   TEXT NOT NULL,
    PRIMARY KEY (game, kind, key)
) WITHOUT ROWID;
