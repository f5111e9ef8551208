-- What the engine makes of the files, in the tables that all games share.

-- One version of one unit, weapon, map or other entity.
CREATE TABLE state (
    id    INTEGER PRIMARY KEY,
    hash  BLOB NOT NULL UNIQUE,
    class TEXT,                   -- the narrower kind whose fields it has too
    file  TEXT COLLATE NOCASE,
    line  INTEGER,
    shape INTEGER NOT NULL        -- a hash of which keys it has
);

CREATE TABLE entity (
    install INTEGER NOT NULL REFERENCES install,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL COLLATE NOCASE,
    state   INTEGER NOT NULL REFERENCES state,
    PRIMARY KEY (install, kind, name)
) WITHOUT ROWID;

-- A run of rows in `property` or `ruled_line`, which whatever has the same rows shares.
CREATE TABLE run (
    hash BLOB PRIMARY KEY,
    id   INTEGER NOT NULL
) WITHOUT ROWID;

-- A state's properties come in parts: its own, those of each parent, included file and macro call,
-- and its kind's defaults. Apart from the defaults, no two of them have the same key.
CREATE TABLE part (
    state       INTEGER NOT NULL REFERENCES state,
    is_defaults INTEGER NOT NULL,
    run         INTEGER NOT NULL,
    file        TEXT COLLATE NOCASE,
    line        INTEGER,          -- the run's lines and bytes count from these two
    start       INTEGER,
    PRIMARY KEY (state, is_defaults, run)
) WITHOUT ROWID;

CREATE TABLE property (
    run     INTEGER NOT NULL,
    key     TEXT NOT NULL COLLATE NOCASE,
    value   COLLATE NOCASE,
    written,                      -- 0 where it is just as the value prints
    source  INTEGER NOT NULL,     -- file, inherited, default or engine, from 0
    line    INTEGER,
    span    INTEGER,              -- the value's first byte, and in the low 27 bits its size
    field   INTEGER,              -- NULL for a key that the dictionary lacks
    gist,                         -- what is compared in place of the value; see import/model/gist.h
    targets,                      -- a JSON object of names, each 0, 1, null or, for "see `dangling`", 2;
                                  -- or 1 for an object of just the value, with 2
    inputs  INTEGER,              -- a list in `input`
    PRIMARY KEY (run, key)
) WITHOUT ROWID;

-- Lists of what properties depend on: keys of entities in the same install.
CREATE TABLE input (
    list INTEGER NOT NULL,              -- a hash of the list
    kind TEXT NOT NULL,
    id   TEXT NOT NULL COLLATE NOCASE,  -- this and the key have short forms; see import/model/inputs.h
    key  TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (list, kind, id, key)
) WITHOUT ROWID;

-- The names that are referred to, and that nothing has.
CREATE TABLE dangling (
    install    INTEGER NOT NULL REFERENCES install,
    class      TEXT NOT NULL,
    name       TEXT NOT NULL COLLATE NOCASE,
    is_certain INTEGER NOT NULL,        -- 0 if what could define it is not there to be read
    PRIMARY KEY (install, class, name)
) WITHOUT ROWID;

-- What the rules decided about lines that no property comes from. The entity need not load.
CREATE TABLE ruling (
    install    INTEGER NOT NULL REFERENCES install,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL COLLATE NOCASE,
    position   INTEGER NOT NULL,        -- in the order of deciding
    outcome    TEXT NOT NULL,
    reason     TEXT NOT NULL,
    why        TEXT NOT NULL,
    is_section INTEGER NOT NULL,        -- it is about a whole section, whose heading is at `line`
    copy       INTEGER,                 -- the position of a file that is not loaded
    file       TEXT COLLATE NOCASE,     -- this and the next two are as in `part`
    line       INTEGER,
    start      INTEGER,
    run        INTEGER,
    PRIMARY KEY (install, kind, name, position)
) WITHOUT ROWID;

CREATE TABLE ruled_line (
    run      INTEGER NOT NULL,
    position INTEGER NOT NULL,
    key      TEXT NOT NULL COLLATE NOCASE,
    written  TEXT,
    line     INTEGER,
    span     INTEGER,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

-- How a figure is worked out, as the lines that `explain` prints.
CREATE TABLE working (
    state    INTEGER NOT NULL REFERENCES state,
    key      TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,
    heading  TEXT NOT NULL,
    slot     TEXT,
    subject  TEXT,
    sum      TEXT,
    remark   TEXT,
    PRIMARY KEY (state, key, position)
) WITHOUT ROWID;

CREATE TABLE build_step (
    install INTEGER NOT NULL REFERENCES install,
    unit    TEXT NOT NULL COLLATE NOCASE,
    depth   INTEGER NOT NULL,
    builder TEXT COLLATE NOCASE,
    PRIMARY KEY (install, unit)
) WITHOUT ROWID;

CREATE TABLE unit_listing (
    install INTEGER NOT NULL REFERENCES install,
    state   INTEGER REFERENCES state, -- NOT NULL here would mislead integrity_check in SQLite 3.40
    unit    TEXT NOT NULL COLLATE NOCASE,
    roster  TEXT NOT NULL COLLATE NOCASE, -- '' in a game without rosters
    PRIMARY KEY (install, unit, roster)
) WITHOUT ROWID;

CREATE TABLE unit (
    state          INTEGER PRIMARY KEY REFERENCES state,
    name           TEXT COLLATE NOCASE,
    kind           TEXT COLLATE NOCASE,
    side           TEXT COLLATE NOCASE,
    default_roster INTEGER NOT NULL,
    hit_points     NUMERIC,
    armor          TEXT COLLATE NOCASE,
    cost           NUMERIC,
    cost_energy    NUMERIC,
    build_time     NUMERIC,
    speed          REAL,
    sight          NUMERIC,
    dps            REAL,
    range          NUMERIC,
    buildable      INTEGER,
    target_class   TEXT,                -- one word of a weapon's `target_classes`; NULL if it is no target
    damage_name    TEXT COLLATE NOCASE, -- the target in `damage` that applies to it
    is_immune      INTEGER
);

CREATE TABLE unit_side (
    state INTEGER NOT NULL REFERENCES state,
    side  TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (state, side)
) WITHOUT ROWID;

CREATE TABLE unit_weapon (
    state   INTEGER NOT NULL REFERENCES state,
    slot    TEXT NOT NULL COLLATE NOCASE,
    weapon  TEXT COLLATE NOCASE,
    written TEXT COLLATE NOCASE,
    is_fired INTEGER,                   -- at enemies, and not set off by its death
    file    TEXT COLLATE NOCASE,
    line    INTEGER,
    PRIMARY KEY (state, slot)
) WITHOUT ROWID;

CREATE TABLE menu_entry (
    state    INTEGER NOT NULL REFERENCES state, -- the builder's
    position INTEGER NOT NULL,
    unit     TEXT NOT NULL COLLATE NOCASE,
    menu     INTEGER,
    button   INTEGER,
    source   TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    PRIMARY KEY (state, position)
) WITHOUT ROWID;

CREATE TABLE weapon_slot (
    install   INTEGER NOT NULL REFERENCES install,
    state     INTEGER NOT NULL REFERENCES state,
    weapon_id INTEGER NOT NULL,
    PRIMARY KEY (install, state),
    UNIQUE (install, weapon_id)
) WITHOUT ROWID;

CREATE TABLE weapon (
    state    INTEGER PRIMARY KEY REFERENCES state,
    name     TEXT COLLATE NOCASE,
    damage   NUMERIC,
    burst    INTEGER,
    reload_s REAL,
    range    NUMERIC,
    dps      REAL,
    role     TEXT,
    target_classes TEXT,          -- what it can kill, between spaces; NULL if it kills nothing
    cycle_s  REAL,                -- from the start of one burst to the next
    gap_s    REAL,                -- between the shots of a burst
    is_single INTEGER             -- there is no telling when it can fire again
);

-- Where a gap in a burst is not the weapon's usual one. Gap 0 follows the first shot.
CREATE TABLE burst_delay (
    state   INTEGER NOT NULL REFERENCES state,
    shot    INTEGER NOT NULL,
    extra_s REAL NOT NULL,
    PRIMARY KEY (state, shot)
) WITHOUT ROWID;

CREATE TABLE damage (
    state  INTEGER NOT NULL REFERENCES state, -- the weapon's
    target TEXT NOT NULL COLLATE NOCASE,
    damage NUMERIC,
    dps    REAL,
    file   TEXT COLLATE NOCASE,
    line   INTEGER,
    PRIMARY KEY (state, target)
) WITHOUT ROWID;

CREATE TABLE registration (
    install  INTEGER NOT NULL REFERENCES install,
    state    INTEGER NOT NULL REFERENCES state,
    registry TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,
    id       TEXT NOT NULL COLLATE NOCASE,
    origin   TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    PRIMARY KEY (install, registry, position)
) WITHOUT ROWID;

CREATE TABLE side (
    state    INTEGER PRIMARY KEY REFERENCES state,
    position INTEGER
);

CREATE TABLE side_member (
    state    INTEGER NOT NULL REFERENCES state, -- the side's
    position INTEGER NOT NULL,
    member   TEXT NOT NULL COLLATE NOCASE,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    PRIMARY KEY (state, position)
) WITHOUT ROWID;

CREATE TABLE map (
    state       INTEGER PRIMARY KEY REFERENCES state,
    name        TEXT COLLATE NOCASE,
    description TEXT,
    players     TEXT
);

CREATE TABLE map_schema (
    state       INTEGER NOT NULL REFERENCES state, -- the map's, here and below
    schema      NUMERIC NOT NULL COLLATE NOCASE,
    type        TEXT COLLATE NOCASE,
    start_count INTEGER NOT NULL,
    file        TEXT COLLATE NOCASE,
    line        INTEGER,
    PRIMARY KEY (state, schema)
) WITHOUT ROWID;

CREATE TABLE schema_choice (
    state  INTEGER NOT NULL REFERENCES state,
    choice NOT NULL, -- a number of players, or a difficulty
    schema NUMERIC NOT NULL,
    PRIMARY KEY (state, choice)
) WITHOUT ROWID;

CREATE TABLE start_position (
    state  INTEGER NOT NULL REFERENCES state,
    schema NUMERIC NOT NULL COLLATE NOCASE,
    slot   INTEGER NOT NULL,
    x      NUMERIC,
    z      NUMERIC,
    team   TEXT COLLATE NOCASE,
    line   INTEGER,
    PRIMARY KEY (state, schema, slot)
) WITHOUT ROWID;
