-- Keys of a definition that are not in `fields`, but are a slip of the finger away from one that
-- is. This reads the tables, as the `keys` view cannot go straight to one section.

WITH
this AS (SELECT id, game, game IN ('ts', 'ra2', 'yr') AS is_layered FROM install WHERE name = :install),

-- Real keys that rtsql does not model, and that happen to look like one that it does.
lookalike(key) AS (VALUES
    ('Armory'), ('Crashable'), ('DeployFire'), ('Drainable'), ('Height'), ('PParatrooper'),
    ('RadarVisible'), ('SuperWeapons')
),

defined AS MATERIALIZED (
    SELECT e.kind, e.name, s.id AS state, s.file, s.line
    FROM this CROSS JOIN entity e ON e.install = this.id CROSS JOIN state s ON s.id = e.state
    WHERE e.kind NOT IN ('macro', 'sound', 'sound_class') AND NOT (this.is_layered AND e.kind = 'map')
),
-- A layer whose only key is misspelt defines nothing, so every INI file but the art counts.
defining_file AS (
    SELECT file FROM defined
    UNION
    SELECT f.path FROM this CROSS JOIN file f ON f.install = this.id
    WHERE f.path LIKE '%.ini' AND '/' || f.path NOT LIKE '%/art%.ini'
),
heading AS MATERIALIZED (
    SELECT f.path AS file, s.id, s.parent, s.name, s.line
    FROM this
    CROSS JOIN file f ON f.install = this.id AND f.path IN defining_file
    CROSS JOIN document d ON d.id = f.document
    CROSS JOIN section s NOT INDEXED ON s.id > d.id AND s.id <= d.last_section
    -- This leaves out the things placed on maps, which can be most of an install.
    WHERE s.depth <= 2 AND s.live
),

-- The sections that define an entity, each with the kind that `fields` lists its keys under. A
-- layered game reads a section of the entity's name in every layer.
definition AS (
    SELECT h.file, h.id AS section, iif(d.kind = 'global', d.name, d.kind) AS kind, u.kind AS subkind
    FROM this CROSS JOIN heading h CROSS JOIN defined d ON d.name = h.name
    LEFT JOIN unit u ON u.state = d.state
    WHERE this.is_layered
    UNION
    SELECT h.file, h.id, d.kind, NULL
    FROM this CROSS JOIN heading h CROSS JOIN defined d ON d.file = h.file AND d.line = h.line
    WHERE NOT this.is_layered
),

-- A key that another kind reads is misplaced, perhaps, but not misspelt.
unknown AS MATERIALIZED (
    SELECT d.*, k.name AS key, s.line + k.line_offset AS line
    FROM definition d
    CROSS JOIN section s ON s.id = d.section
    CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count
    WHERE k.live AND k.name NOT IN (SELECT key FROM field JOIN this USING (game))
      AND k.name NOT IN lookalike
),

-- Long names may be two edits off, and very short ones none. Weapon4 is no slip for Weapon1.
guess AS MATERIALIZED (
    SELECT u.kind, u.subkind, u.key, f.key AS meant, edit_distance(u.key, f.key) AS distance
    FROM (SELECT DISTINCT kind, subkind, key FROM unknown) u
    CROSS JOIN this
    CROSS JOIN field f ON f.game = this.game AND f.kind IN (u.kind, u.subkind)
    WHERE f.type <> 'derived' AND length(f.key) >= 4 AND abs(length(u.key) - length(f.key)) <= 2
      AND distance <= iif(length(f.key) >= 10, 2, 1)
      AND NOT (u.key GLOB '*[0-9]' AND
               rtrim(u.key, '0123456789') = rtrim(f.key, '0123456789') COLLATE NOCASE)
)

SELECT 'warning' AS severity, 'key-misspelt' AS code, u.file, u.line,
       printf('the game does not read %s; did you mean %s?', u.key, g.meant) AS message,
       min(g.distance) -- picks the nearest guess
FROM unknown u
JOIN guess g ON g.kind = u.kind AND g.subkind IS u.subkind AND g.key = u.key
-- A section that has the right key too probably means something else by this one.
WHERE NOT EXISTS (SELECT 1 FROM section s
                  CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count
                  WHERE s.id = u.section AND k.name = g.meant)
GROUP BY u.file, u.line, u.key;
