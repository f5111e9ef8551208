-- What the engine makes of the files, in the tables that all games share.

-- One version of one unit, weapon, map or other entity. The defaults of a kind are a state too.
CREATE TABLE state (
    id       INTEGER PRIMARY KEY,
    hash     BLOB NOT NULL UNIQUE,
    defaults INTEGER REFERENCES state,
    file     TEXT COLLATE NOCASE,
    line     INTEGER
);

CREATE TABLE entity (
    install INTEGER NOT NULL REFERENCES install,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL COLLATE NOCASE,
    state   INTEGER NOT NULL REFERENCES state,
    PRIMARY KEY (install, kind, name)
) WITHOUT ROWID;

CREATE TABLE property (
    state   INTEGER NOT NULL REFERENCES state,
    key     TEXT NOT NULL COLLATE NOCASE,
    value   COLLATE NOCASE,
    written TEXT,
    source  TEXT NOT NULL,
    file    TEXT,                 -- NULL for the state's own
    line    INTEGER,
    inputs  INTEGER,              -- a list in `input`
    PRIMARY KEY (state, key)
) WITHOUT ROWID;

-- Lists of what properties depend on: keys of entities in the same install.
CREATE TABLE input (
    list INTEGER NOT NULL,              -- a hash of the list
    kind TEXT NOT NULL,
    id   TEXT NOT NULL COLLATE NOCASE,  -- '' is the same entity, and '/x' is x in the same roster
    key  TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (list, kind, id, key) 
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
    buildable      INTEGER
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
    role     TEXT
);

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
    schema      NOT NULL COLLATE NOCASE,
    type        TEXT COLLATE NOCASE,
    start_count INTEGER NOT NULL,
    file        TEXT COLLATE NOCASE,
    line        INTEGER,
    PRIMARY KEY (state, schema)
) WITHOUT ROWID;

CREATE TABLE schema_choice (
    state  INTEGER NOT NULL REFERENCES state,
    choice NOT NULL, -- a number of players, or a difficulty
    schema NOT NULL,
    PRIMARY KEY (state, choice)
) WITHOUT ROWID;

CREATE TABLE start_position (
    state  INTEGER NOT NULL REFERENCES state,
    schema NOT NULL COLLATE NOCASE,
    slot   INTEGER NOT NULL,
    x      NUMERIC,
    z      NUMERIC,
    team   TEXT COLLATE NOCASE,
    line   INTEGER,
    PRIMARY KEY (state, schema, slot)
) WITHOUT ROWID;
