-- Where `rtsql check` gathers its findings. All are temporary, so a read-only database will do.

PRAGMA temp_store = MEMORY;

CREATE TEMP TABLE finding (
    severity TEXT NOT NULL,
    code     TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    message  TEXT NOT NULL,
    cause    INTEGER,          -- as in `diagnostic`; NULL if nothing is named as the cause
    identity INTEGER NOT NULL, -- likewise; for a rule's finding, a hash of its file and message
    excuse   TEXT              -- why it is left out: base, old or ignored
);

-- Those of the base by itself, or of the install that --since names.
CREATE TEMP TABLE other_finding AS SELECT * FROM finding;

-- The codes that a user's rules have given, and the text of each file of rules.
CREATE TEMP TABLE own_rule (
    code        TEXT PRIMARY KEY,
    script      TEXT NOT NULL,
    description TEXT NOT NULL
);
CREATE TEMP TABLE rule_script (text TEXT NOT NULL);

-- The codes in the manual, if --ignore needs them.
CREATE TEMP TABLE own_code (code TEXT NOT NULL);
