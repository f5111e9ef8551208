-- Where `rtsql check` gathers its findings. All are temporary, so a read-only database will do.

PRAGMA temp_store = MEMORY;

CREATE TEMP TABLE finding (
    is_old   INTEGER NOT NULL, -- from the install of --since
    severity TEXT NOT NULL,
    code     TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    message  TEXT NOT NULL
);

-- The codes that a user's rules have given.
CREATE TEMP TABLE own_rule (
    code        TEXT PRIMARY KEY,
    script      TEXT NOT NULL,
    description TEXT NOT NULL
);

CREATE TEMP VIEW finding_in_order AS
SELECT severity, code, file, line, message
FROM finding
ORDER BY file, line, code, message;
