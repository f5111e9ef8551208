-- Where `rtsql check` gathers its findings. Both are temporary, so a read-only database will do.

PRAGMA temp_store = MEMORY;

CREATE TEMP TABLE finding (
    is_old   INTEGER NOT NULL, -- from the install of --since
    severity TEXT NOT NULL,
    code     TEXT NOT NULL,
    file     TEXT COLLATE NOCASE,
    line     INTEGER,
    message  TEXT NOT NULL
);

CREATE TEMP VIEW finding_in_order AS
SELECT severity, code, file, line, message
FROM finding
ORDER BY file, line, code, message;
