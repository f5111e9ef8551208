-- Installs, and how they were read. This folder is the stored form, created in name order. Users
-- read the views; docs/storage.md explains the layout.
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
    engines       TEXT,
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

-- The rows of dictionaries/, for every engine of each game that the database has.
CREATE TABLE field (
    id            INTEGER PRIMARY KEY,
    game          TEXT NOT NULL,
    engine        TEXT,
    file          TEXT,
    kinds         TEXT NOT NULL,    -- a JSON array
    key           TEXT NOT NULL COLLATE NOCASE,
    type          TEXT NOT NULL,
    default_value,
    unit          TEXT,
    target_class  TEXT,             -- as in `dangling`; it may be narrower than the kind
    target_kind   TEXT,
    traits        TEXT,
    better        TEXT,
    topic         TEXT,
    label         TEXT,
    description   TEXT,
    head          INTEGER NOT NULL, -- of a pattern: the characters before and after its open part
    tail          INTEGER NOT NULL
);

-- Those rows that describe a kind of entity or, as the kind `game`, the game itself.
CREATE TABLE kind (
    game   TEXT NOT NULL,
    name   TEXT NOT NULL,
    label  TEXT,
    unit   TEXT,
    traits TEXT,
    PRIMARY KEY (game, name)
) WITHOUT ROWID;
