-- What only Gem RTS has.

CREATE TABLE gem_unit (
    state        INTEGER PRIMARY KEY REFERENCES state,
    written_cost NUMERIC,
    cp           NUMERIC,
    cw           NUMERIC,
    score        NUMERIC,
    button       TEXT COLLATE NOCASE,
    tags         TEXT COLLATE NOCASE,
    incomplete   INTEGER NOT NULL
);

CREATE TABLE gem_member (
    state    INTEGER NOT NULL REFERENCES state, -- the unit's
    position INTEGER NOT NULL,
    member   TEXT NOT NULL COLLATE NOCASE,
    kind     TEXT NOT NULL,
    count    NUMERIC,
    crew_of  INTEGER,
    PRIMARY KEY (state, position)
) WITHOUT ROWID;

CREATE TABLE gem_item (
    state       INTEGER PRIMARY KEY REFERENCES state,
    type        TEXT COLLATE NOCASE,
    base        TEXT COLLATE NOCASE,
    is_pattern  INTEGER NOT NULL,
    calibre     NUMERIC,
    penetration NUMERIC,
    incomplete  INTEGER NOT NULL
);

CREATE TABLE gem_penetration_point (
    state    INTEGER NOT NULL REFERENCES state, -- the weapon's
    ammo     TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,
    distance NUMERIC,
    mm       NUMERIC,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    PRIMARY KEY (state, ammo, position)
) WITHOUT ROWID;

CREATE TABLE gem_vehicle (
    state      INTEGER PRIMARY KEY REFERENCES state,
    class      TEXT COLLATE NOCASE,
    nation     TEXT COLLATE NOCASE,
    mass       NUMERIC,
    max_speed  NUMERIC,
    fuel       NUMERIC,
    props      TEXT COLLATE NOCASE,
    incomplete INTEGER NOT NULL
);

CREATE TABLE gem_plate (
    state  INTEGER NOT NULL REFERENCES state, -- the vehicle's
    volume TEXT NOT NULL COLLATE NOCASE,
    face   TEXT NOT NULL COLLATE NOCASE,
    mm     NUMERIC,
    file   TEXT COLLATE NOCASE,
    line   INTEGER,
    PRIMARY KEY (state, volume, face)
) WITHOUT ROWID;

CREATE TABLE gem_breed (
    state       INTEGER PRIMARY KEY REFERENCES state,
    nationality TEXT COLLATE NOCASE,
    skin        TEXT COLLATE NOCASE,
    incomplete  INTEGER NOT NULL
);
