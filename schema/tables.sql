-- The stored form. Users read the views; docs/architecture.md explains this layout.
--
-- Tables that start with `install` belong to one install. The rest is shared between installs by
-- hash, and sweep.sql deletes what none of them uses any more.

CREATE TABLE install (
    id          INTEGER PRIMARY KEY,
    name        TEXT UNIQUE COLLATE NOCASE, -- NULL only while it is being imported
    rank        INTEGER NOT NULL,           -- import order; a replacement keeps its place
    game        TEXT NOT NULL,
    sources     TEXT,                       -- JSON arrays, made from `option`
    modes       TEXT,
    imported_at TEXT NOT NULL,
    fingerprint TEXT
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

---------------------------------------------------------------------------------------------------
-- Files, and what they say

CREATE TABLE content (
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
    live      INTEGER NOT NULL
);

CREATE TABLE key (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL COLLATE NOCASE,
    step        TEXT,
    text        TEXT,             -- NULL where `number` prints as exactly the value
    number,
    line_offset INTEGER NOT NULL, -- from its section's line
    live        INTEGER NOT NULL
);

-- The sources, at their positions in `option`, and then each archive that was mounted.
CREATE TABLE container (
    install  INTEGER NOT NULL REFERENCES install,
    position INTEGER NOT NULL,
    type     TEXT NOT NULL,       -- folder, file, zip, hpi or mix
    holder   INTEGER,             -- NULL for a source; else this and the rest are as in `file`
    entry    INTEGER,
    member   TEXT,
    PRIMARY KEY (install, position)
) WITHOUT ROWID;

CREATE TABLE file (
    install  INTEGER NOT NULL REFERENCES install,
    path     TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,    -- in the game's listing
    source   INTEGER NOT NULL,
    archive  TEXT,                -- NULL for a loose file
    format   TEXT NOT NULL,
    reason   TEXT,                -- why it is not loaded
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
    PRIMARY KEY (install, position)
) WITHOUT ROWID;

---------------------------------------------------------------------------------------------------
-- What the engine makes of them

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

---------------------------------------------------------------------------------------------------
-- Total Annihilation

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

---------------------------------------------------------------------------------------------------
-- Tiberian Sun and Red Alert 2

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

---------------------------------------------------------------------------------------------------
-- Gem RTS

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
