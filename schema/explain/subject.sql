-- The entity that was asked about, its effective values, and the lines that lost.

CREATE TEMP TABLE own_kind AS
SELECT k.name, instr(k.traits, 'minor') > 0 AS is_minor, instr(k.traits, 'hidden') > 0 AS is_hidden
FROM question q CROSS JOIN kind k USING (game);

-- Every entity of the install. `bare` is a unit's ID without its roster.
CREATE TEMP TABLE known (kind, id COLLATE NOCASE, bare COLLATE NOCASE, roster, is_default, state, class,
    file COLLATE NOCASE, line);
INSERT INTO known
SELECT e.kind, e.name, coalesce(l.unit, e.name), nullif(l.roster, ''), coalesce(u.default_roster, 1),
       s.id, s.class, s.file, s.line
FROM question q
CROSS JOIN entity e ON e.install = q.install_id
CROSS JOIN state s ON s.id = e.state
LEFT JOIN unit u ON u.state = s.id
LEFT JOIN unit_listing l ON l.install = q.install_id AND u.state IS NOT NULL
                        AND l.unit = substr(e.name, instr(e.name, '/') + 1)
                        AND l.roster = substr(e.name, 1, instr(e.name, '/') - 1);

-- The sections that would have made something of that ID, and that the game passes over.
CREATE TEMP TABLE dismissal AS
SELECT DISTINCT r.kind, r.file, r.line, r.origin, r.reason, r.why
FROM question q
CROSS JOIN stored_rulings r ON r.install = q.install_id AND r.is_section AND r.kind = coalesce(q.kind, r.kind)
WHERE (r.name = q.id OR substr(r.name, instr(r.name, '/') + 1) = q.id COLLATE NOCASE)
  AND NOT EXISTS (SELECT 1 FROM entity WHERE install = r.install AND kind = r.kind AND name = r.name);

-- Within a kind, a whole ID comes first, then the default roster, then the others.
CREATE TEMP TABLE candidate AS
SELECT * FROM (
    SELECT k.*, rank() OVER (PARTITION BY k.kind ORDER BY k.id = q.id DESC, k.is_default DESC) AS preference
    FROM question q
    JOIN known k ON (k.id = q.id OR k.bare = q.id) AND k.kind = coalesce(q.kind, k.kind)
)
WHERE preference = 1;

-- Minor things are routinely named after what they serve, and then that is what is meant.
DELETE FROM candidate
WHERE kind IN (SELECT name FROM own_kind WHERE is_minor)
  AND EXISTS (SELECT kind FROM candidate UNION SELECT kind FROM dismissal
              EXCEPT SELECT name FROM own_kind WHERE is_minor);

-- One row, or none if the ID is ambiguous or does not load.
CREATE TEMP TABLE subject AS
SELECT * FROM candidate WHERE (SELECT count(*) FROM candidate) = 1;

-- The values of any state, ready to print. `as_written` is there if the game reads it as something else.
CREATE TEMP VIEW printable AS
SELECT v.*, v.file || ':' || v.line AS place,
       (SELECT origin FROM files WHERE install = (SELECT install FROM question) AND file = v.file AND loaded) AS origin,
       CASE WHEN v.value IS NULL THEN 'none'
            WHEN v.value = '' THEN '""'
            WHEN typeof(v.value) = 'real' THEN printf('%.12g', round(v.value, 4))
            ELSE CAST(v.value AS TEXT) END AS shown,
       CASE WHEN v.written = '' OR v.value = v.written THEN NULL
            WHEN typeof(v.value) IN ('integer', 'real') AND v.written NOT GLOB '*[^0-9.-]*'
                 AND round(v.value, 4) = round(v.written, 4) THEN NULL
            ELSE v.written END AS as_written
FROM stored_values v;

CREATE TEMP TABLE effective (key COLLATE NOCASE, value, source, field, inputs, file COLLATE NOCASE, line, place,
    origin, shown, as_written);
INSERT INTO effective
SELECT key, value, source, field, inputs, file, line, place, origin, shown, as_written
FROM printable
WHERE state = (SELECT state FROM subject);

CREATE TEMP TABLE ruled (key COLLATE NOCASE, written, file COLLATE NOCASE, line, origin, copy, outcome, why);
INSERT INTO ruled
SELECT l.key, l.written, r.file, r.line + l.line, r.origin, r.copy, r.outcome, r.why
FROM question q, subject s
CROSS JOIN stored_rulings r ON r.install = q.install_id AND r.kind = s.kind AND r.name = s.id
CROSS JOIN ruled_line l ON l.run = r.run
ORDER BY r.position, l.position;

-- The value of KEY or, for a group of keys, those below it.
CREATE TEMP VIEW winner AS
SELECT e.*
FROM effective e, question q
WHERE e.key = q.key
   OR (substr(e.key, 1, length(q.key) + 1) = (q.key || '/') COLLATE NOCASE
       AND NOT EXISTS (SELECT 1 FROM effective o WHERE o.key = q.key));

-- The other lines of KEY: under its name, below it, or for the whole list that it is an item of.
CREATE TEMP VIEW rival AS
SELECT r.rowid AS turn, r.*
FROM ruled r, question q
WHERE r.key = q.key OR r.key IN (SELECT key FROM winner)
   OR substr(q.key, 1, length(r.key) + 1) = (r.key || '/') COLLATE NOCASE
   OR (substr(r.key, 1, length(q.key) + 1) = (q.key || '/') COLLATE NOCASE
       AND NOT EXISTS (SELECT 1 FROM effective WHERE key = q.key));

-- The dictionary's keys for the subject, the narrower kind's first.
CREATE TEMP VIEW own_field AS
SELECT f.*
FROM question q, subject s
JOIN fields f ON f.game = q.game AND f.kind IN (s.kind, s.class)
ORDER BY f.kind = s.kind;

CREATE TEMP VIEW display_name AS
SELECT state, name FROM unit UNION ALL SELECT state, name FROM weapon UNION ALL SELECT state, name FROM map;

CREATE TEMP VIEW title AS
SELECT s.kind || ' ' || s.id
       || coalesce(' (' || (SELECT name FROM display_name WHERE state = s.state AND name NOT IN (s.id, '')) || ')', '')
       || ' in ' || q.install AS text
FROM subject s, question q;
