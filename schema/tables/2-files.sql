-- Files, and what they say.

-- Every format has this table as it is here, so that an upgrade need not move the bytes.
CREATE TABLE IF NOT EXISTS content (
    id   INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    data BLOB NOT NULL
);

-- A parsed file: the sections from `id`, its nameless root, to `last_section`. Sections and keys
-- are tied by such runs of row numbers, which keep document order and need no index.
CREATE TABLE document (
    id           INTEGER PRIMARY KEY,
    hash         BLOB NOT NULL UNIQUE,
    last_section INTEGER NOT NULL
);

CREATE TABLE section (
    id        INTEGER PRIMARY KEY,
    parent    INTEGER NOT NULL,   -- a root is its own parent
    first_key INTEGER NOT NULL,   -- sections with the same keys share one run of them
    key_count INTEGER NOT NULL,
    name      TEXT COLLATE NOCASE,
    step      TEXT,               -- the last part of its path, where that is not its name
    prefix    TEXT,               -- its path and a slash, if it holds sections
    value     TEXT,
    depth     INTEGER NOT NULL,
    line      INTEGER NOT NULL,
    live      INTEGER NOT NULL,
    hash      INTEGER             -- of its path and keys, if it has any, so that a diff can skip it
);

-- The longest table, where each column is a tenth of the cost.
CREATE TABLE key (
    id     INTEGER PRIMARY KEY,
    name   TEXT NOT NULL COLLATE NOCASE,
    step   TEXT,
    text   TEXT,            -- NULL where `number` prints as exactly the value
    number NUMERIC,
    place  INTEGER NOT NULL -- twice the lines from its section's, plus 1 if it is live
);

-- The sources, at their positions in `option`, and then each archive that was mounted.
CREATE TABLE container (
    install  INTEGER NOT NULL REFERENCES install,
    position INTEGER NOT NULL,
    type     TEXT NOT NULL,       -- folder, file, zip, hpi or mix
    holder   INTEGER,             -- NULL for a source; else this and the rest are as in `file`
    entry    INTEGER,
    member   TEXT,
    listing  INTEGER REFERENCES content, -- the names of its other files; see import/store/listing.h
    PRIMARY KEY (install, position)
) WITHOUT ROWID;

CREATE TABLE file (
    install  INTEGER NOT NULL REFERENCES install,
    path     TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,    -- in the game's listing
    source   INTEGER NOT NULL,
    archive  TEXT,                -- NULL for a loose file
    format   TEXT NOT NULL,
    is_exact INTEGER NOT NULL,    -- the game tells its names apart by letter case
    status   TEXT NOT NULL,       -- loaded, empty, unreadable, hidden, deleted, unused or settings
    reason   TEXT,                -- the same for people; NULL if it is loaded
    holder   INTEGER NOT NULL,    -- the position of its container
    entry    INTEGER NOT NULL,    -- its place in that container's listing
    member   TEXT,                -- its path there, where that is not `path`
    date     INTEGER,             -- where its archive has dates
    content  INTEGER REFERENCES content,
    document INTEGER REFERENCES document,
    PRIMARY KEY (install, path, position)
) WITHOUT ROWID;

CREATE TABLE diagnostic (
    install  INTEGER NOT NULL REFERENCES install,
    position INTEGER NOT NULL,
    severity TEXT NOT NULL,
    code     TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    message  TEXT NOT NULL,
    cause    INTEGER NOT NULL,    -- a hash that findings share if one edit elsewhere could mend them all
    identity INTEGER NOT NULL,    -- a hash that it keeps from version to version, wherever its line moves
    PRIMARY KEY (install, position)
) WITHOUT ROWID;

-- The files, folders and archives that the game would read, and that could not be read.
CREATE TABLE unread (
    install    INTEGER NOT NULL REFERENCES install,
    diagnostic INTEGER NOT NULL,  -- its position
    file       TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (install, diagnostic)
) WITHOUT ROWID;
