-- What only Tiberian Sun and Red Alert 2 have.

CREATE TABLE ts_warhead (
    state        INTEGER PRIMARY KEY REFERENCES state,
    spread       NUMERIC,
    prone_damage REAL,
    wall         INTEGER,
    emp          INTEGER
);

CREATE TABLE ts_projectile (
    state           INTEGER PRIMARY KEY REFERENCES state,
    hits_ground     INTEGER,
    hits_air        INTEGER,
    arcing          INTEGER,
    rot             INTEGER,
    airburst_weapon TEXT COLLATE NOCASE
);

CREATE TABLE ts_weapon (
    state        INTEGER PRIMARY KEY REFERENCES state,
    warhead      TEXT COLLATE NOCASE,
    projectile   TEXT COLLATE NOCASE,
    rof          INTEGER,
    expected_dps REAL
);

CREATE TABLE ts_theater (
    state     INTEGER PRIMARY KEY REFERENCES state,
    position  INTEGER NOT NULL,
    root      TEXT,
    suffix    TEXT,
    mm_suffix TEXT,
    arctic    INTEGER,
    ice       INTEGER
);

CREATE TABLE ts_prerequisite (
    state        INTEGER NOT NULL REFERENCES state, -- the unit's
    position     INTEGER NOT NULL,
    choice       INTEGER NOT NULL,                  -- among the buildings of a group
    prerequisite TEXT NOT NULL COLLATE NOCASE,
    building     TEXT COLLATE NOCASE,
    file         TEXT COLLATE NOCASE,
    line         INTEGER,
    PRIMARY KEY (state, position, choice)
) WITHOUT ROWID;

CREATE TABLE ts_map_override (
    state   INTEGER NOT NULL REFERENCES state, -- the map's
    line    INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    section TEXT NOT NULL COLLATE NOCASE,
    key     TEXT NOT NULL COLLATE NOCASE,
    value   TEXT NOT NULL,
    PRIMARY KEY (state, line)
) WITHOUT ROWID;
