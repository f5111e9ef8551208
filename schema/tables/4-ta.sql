-- What only Total Annihilation has.

CREATE TABLE ta_category (
    state    INTEGER NOT NULL REFERENCES state, -- the unit's
    category TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (state, category)
) WITHOUT ROWID;

CREATE TABLE ta_placed_feature (
    state    INTEGER NOT NULL REFERENCES state, -- the map's
    schema   INTEGER NOT NULL,
    position INTEGER NOT NULL,
    feature  TEXT NOT NULL COLLATE NOCASE,
    x        INTEGER NOT NULL,
    z        INTEGER NOT NULL,
    line     INTEGER NOT NULL,
    PRIMARY KEY (state, schema, position)
) WITHOUT ROWID;

CREATE TABLE ta_feature (
    state       INTEGER PRIMARY KEY REFERENCES state,
    description TEXT,
    metal       INTEGER,
    energy      INTEGER,
    hit_points  INTEGER,
    footprint_x INTEGER,
    footprint_z INTEGER,
    height      INTEGER,
    blocking    INTEGER,
    reclaimable INTEGER
);

CREATE TABLE ta_movement_class (
    state           INTEGER PRIMARY KEY REFERENCES state,
    number          INTEGER NOT NULL,
    footprint_x     INTEGER,
    footprint_z     INTEGER,
    max_slope       INTEGER,
    max_water_slope INTEGER,
    min_water_depth INTEGER,
    max_water_depth INTEGER
);
