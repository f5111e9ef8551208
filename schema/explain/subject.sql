-- The entity that was asked about, and its effective values.

CREATE TEMP TABLE roster_entry (id TEXT COLLATE NOCASE PRIMARY KEY, unit, roster);
INSERT OR IGNORE INTO roster_entry
SELECT roster || '/' || unit, unit, roster FROM unit_listing
WHERE install = (SELECT install_id FROM question) AND roster <> '';

-- Every entity of the install. `bare` is a Gem RTS unit's ID without its roster.
CREATE TEMP TABLE known (kind, id COLLATE NOCASE, bare COLLATE NOCASE, roster, is_default, state,
    file COLLATE NOCASE, line);
INSERT INTO known
SELECT e.kind, e.name, coalesce(l.unit, e.name), l.roster, coalesce(u.default_roster, 1), s.id, s.file, s.line
FROM question q
CROSS JOIN entity e ON e.install = q.install_id
CROSS JOIN state s ON s.id = e.state
LEFT JOIN unit u ON u.state = s.id
LEFT JOIN roster_entry l ON l.id = e.name AND e.kind = 'unit';

-- Within a kind, a whole ID comes first, then the default roster, then the others.
CREATE TEMP TABLE candidate AS
SELECT * FROM (
    SELECT k.*, rank() OVER (PARTITION BY k.kind ORDER BY k.id = q.id DESC, k.is_default DESC) AS preference
    FROM question q
    JOIN known k ON (k.id = q.id OR k.bare = q.id) AND k.kind = coalesce(q.kind, k.kind)
)
WHERE preference = 1;

-- These are routinely named after the unit that they serve, and then the unit is what is meant.
DELETE FROM candidate
WHERE kind IN ('sound_class', 'feature', 'vehicle', 'breed', 'overlay', 'terrain', 'animation', 'macro')
  AND EXISTS (SELECT 1 FROM candidate WHERE kind = 'unit');

-- One row, or none if the ID is ambiguous or does not load.
CREATE TEMP TABLE subject AS
SELECT * FROM candidate WHERE (SELECT count(*) FROM candidate) = 1;

CREATE TEMP TABLE game_file (
    copy INTEGER PRIMARY KEY, file COLLATE NOCASE, name COLLATE NOCASE, origin, format, loaded, reason, hash
);
INSERT INTO game_file (file, name, origin, format, loaded, reason, hash)
SELECT file, substr(file, length(rtrim(file, replace(file, '/', ''))) + 1), origin, format, loaded, reason, hash
FROM files
WHERE install = (SELECT install FROM question);
CREATE INDEX temp.game_file_by_path ON game_file (file);

CREATE TEMP TABLE fault (severity, code, file COLLATE NOCASE, line, message);
INSERT INTO fault
SELECT severity, code, file, line, message FROM diagnostics WHERE install = (SELECT install FROM question);
CREATE INDEX temp.fault_by_place ON fault (file, line);

-- `properties` of the install, ready to print. `as_written` is there if the engine reads it as something else.
CREATE TEMP VIEW printable AS
SELECT p.*, p.file || ':' || p.line AS place,
       (SELECT f.origin FROM game_file f WHERE f.file = p.file AND f.loaded) AS origin,
       CASE WHEN p.value IS NULL THEN 'none'
            WHEN p.value = '' THEN '""'
            WHEN typeof(p.value) = 'real' THEN printf('%.12g', round(p.value, 4))
            ELSE CAST(p.value AS TEXT) END AS shown,
       CASE WHEN p.written = '' OR p.value = p.written THEN NULL
            WHEN typeof(p.value) IN ('integer', 'real') AND p.written NOT GLOB '*[^0-9.-]*'
                 AND round(p.value, 4) = round(p.written, 4) THEN NULL
            ELSE p.written END AS as_written
FROM properties p
WHERE p.install = (SELECT install FROM question);

CREATE TEMP TABLE effective (key COLLATE NOCASE, value, source, file COLLATE NOCASE, line, place,
    origin, shown, as_written);
INSERT INTO effective
SELECT key, value, source, file, line, place, origin, shown, as_written
FROM printable
WHERE kind = (SELECT kind FROM subject) AND id = (SELECT id FROM subject);

-- The value of KEY or, for a group such as DAMAGE or Verses, those below it.
CREATE TEMP VIEW winner AS
SELECT e.*
FROM effective e, question q
WHERE e.key = q.key
   OR (substr(e.key, 1, length(q.key) + 1) = (q.key || '/') COLLATE NOCASE
       AND NOT EXISTS (SELECT 1 FROM effective o WHERE o.key = q.key));

-- The dictionary's keys for the subject. Some are filed under a unit's own kind, or a global's name.
CREATE TEMP VIEW own_field AS
SELECT f.*
FROM question q, subject s
LEFT JOIN unit u ON u.state = s.state
JOIN fields f ON f.game = q.game AND f.kind IN (s.kind, u.kind, iif(s.kind = 'global', s.id, NULL));

CREATE TEMP VIEW title AS
SELECT s.kind || ' ' || s.id
       || coalesce(' (' || (SELECT value FROM effective
           WHERE key = 'Name' AND value <> s.id AND value <> '') || ')', '')
       || ' in ' || q.install AS text
FROM subject s, question q;
