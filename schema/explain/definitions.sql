-- Everything that the files say about the ID, whether or not the engine takes it.

-- The name as the files have it, and the Gem RTS items that it copies, nearest first.
CREATE TEMP TABLE lineage AS
WITH RECURSIVE chain(name, generation) AS (
    SELECT coalesce((SELECT bare FROM subject), id), 0 FROM question
    UNION ALL
    SELECT p.value, c.generation + 1
    FROM chain c, question q
    CROSS JOIN entity e ON e.install = q.install_id AND e.kind IN ('item', 'weapon') AND e.name = c.name
    CROSS JOIN property p ON p.state = e.state AND p.key = 'from'
    WHERE q.format = 'sdl' AND c.generation < 64 AND (SELECT kind FROM subject) IN ('item', 'weapon')
)
SELECT name, min(generation) AS generation FROM chain WHERE name NOT NULL GROUP BY name;

-- The copies of files that may define it. `is_namesake` if the file is called after it.
CREATE TEMP TABLE suspect (copy INTEGER PRIMARY KEY, generation, is_namesake, data);
INSERT OR IGNORE INTO suspect
WITH named AS (
    SELECT f.*, l.generation, l.name AS wanted, v.data,
           l.name <> '' AND (f.name = l.name
               OR substr('/' || rtrim(f.file, replace(f.file, '.', '')), -length(l.name) - 2)
                   = ('/' || l.name || '.') COLLATE NOCASE) AS is_namesake
    FROM lineage l
    CROSS JOIN game_file f
    CROSS JOIN files v ON v.install = (SELECT install FROM question) AND v.file = f.file AND v.hash IS f.hash
)
SELECT f.copy, f.generation, f.is_namesake, f.data
FROM question q
LEFT JOIN subject s
CROSS JOIN named f
WHERE CASE
    WHEN s.kind IS NULL THEN f.is_namesake OR instr(lower(f.data), lower(f.wanted))
                             OR (q.format = 'sdl' AND f.file LIKE 'set/multiplayer/units/%')
    WHEN s.kind = 'macro' THEN 0
    WHEN f.file = s.file THEN f.generation = 0
    WHEN s.kind = 'map' THEN 0
    WHEN q.format = 'ini' THEN instr(lower(f.data), lower('[' || f.wanted || ']'))
    WHEN q.format = 'tdf' AND s.kind = 'unit'
        THEN f.file LIKE '%.fbi' AND (f.is_namesake OR instr(lower(f.data), lower(f.wanted)))
    -- A folder such as weapons/ or features/, or a renamed one.
    WHEN q.format = 'tdf' THEN s.kind IN ('weapon', 'feature') AND f.file LIKE '%' || s.kind || '%/%'
                               AND instr(lower(f.data), lower(f.wanted))
    WHEN s.kind = 'unit' THEN f.file LIKE 'set/multiplayer/units/%'
                              AND substr(f.file, -length(s.roster) - 5) = ('/' || s.roster || '.set') COLLATE NOCASE
    WHEN s.kind IN ('item', 'weapon') THEN f.name = f.wanted AND f.file LIKE 'set/stuff/%'
    ELSE f.is_namesake AND f.file LIKE CASE s.kind WHEN 'vehicle' THEN '%.def' WHEN 'breed' THEN 'set/breed/%' END
END;

-- Their sections and keys. Only the bytes of an unloaded copy are stored, so it is parsed now.
CREATE TEMP TABLE node (copy, id, parent, is_key, name COLLATE NOCASE, value COLLATE NOCASE, line, live);
INSERT INTO node
WITH copies AS (SELECT * FROM suspect JOIN game_file USING (copy))
SELECT c.copy, s.section_id, s.parent_id, 0, s.name, s.value, s.line, s.live
FROM copies c CROSS JOIN sections s ON s.install = (SELECT install FROM question) AND s.file = c.file
WHERE c.loaded
UNION ALL
SELECT c.copy, NULL, k.section_id, 1, k.key, k.value, k.line, k.live
FROM copies c CROSS JOIN keys k ON k.install = (SELECT install FROM question) AND k.file = c.file
WHERE c.loaded AND (c.format <> 'ini' OR k.section IN (SELECT name FROM lineage) OR c.is_namesake)
UNION ALL
SELECT c.copy, t.id, t.parent, t.kind = 'key', t.name, t.value, t.line, t.live
FROM copies c CROSS JOIN tdf_tree(iif(NOT c.loaded AND c.format = 'tdf', c.data, NULL)) t
UNION ALL
SELECT c.copy, t.id, t.parent, t.kind = 'key', t.name, t.value, t.line, t.live
FROM copies c CROSS JOIN ini_tree(iif(NOT c.loaded AND c.format = 'ini', c.data, NULL)) t
UNION ALL
SELECT c.copy, t.id, t.parent, t.kind = 'key', t.name, t.value, t.line, t.live
FROM copies c CROSS JOIN sdl_tree(iif(NOT c.loaded AND c.format = 'sdl', c.data, NULL)) t;
CREATE INDEX temp.node_by_parent ON node (copy, parent);

-- The sections that define it.
CREATE TEMP TABLE home AS
SELECT n.rowid AS home, n.copy, n.id, n.name, n.line, n.live, c.generation
FROM question q
LEFT JOIN subject s
CROSS JOIN lineage l ON l.generation = 0
CROSS JOIN node n ON NOT n.is_key
CROSS JOIN suspect c ON c.copy = n.copy
CROSS JOIN game_file f ON f.copy = n.copy
WHERE CASE
    WHEN q.format = 'sdl' AND coalesce(s.kind, 'unit') = 'unit' AND f.file LIKE 'set/multiplayer/units/%'
        THEN n.name = l.name
             AND (n.parent IS NULL OR n.parent IN (SELECT id FROM node WHERE copy = n.copy AND parent IS NULL))
    WHEN n.parent NOT NULL THEN 0
    WHEN q.format = 'sdl' THEN s.kind NOT NULL
    WHEN s.kind = 'map' THEN n.name IN ('GlobalHeader', 'Basic')
    WHEN q.format = 'ini' THEN n.name = l.name
    WHEN n.name = 'UNITINFO' AND coalesce(s.kind, 'unit') <> 'unit' THEN 0
    WHEN n.name = 'UNITINFO' AND c.is_namesake THEN 1
    -- These are called by a key, and not by their heading.
    WHEN n.name = 'UNITINFO' OR n.name LIKE 'SIDE_' OR n.name LIKE 'CLASS_%' AND f.name = 'moveinfo.tdf'
        THEN n.name = l.name OR EXISTS (
            SELECT 1 FROM node k
            WHERE k.copy = n.copy AND k.parent = n.id AND k.live AND k.value = l.name
              AND k.name = iif(n.name = 'UNITINFO', 'UnitName', 'Name'))
    -- A Kingdoms weapon is called like KNIGHT/Weapon1.
    ELSE n.name = l.name OR (q.game = 'tak' AND n.name = substr(l.name, instr(l.name, '/') + 1) AND f.file = s.file)
END;

-- The keys in those sections, by their path from there. A Gem RTS section can hold a value too.
CREATE TEMP TABLE definition (
    home, copy, generation, key COLLATE NOCASE, spelling, value, line, live, position, is_key, section_line
);
INSERT INTO definition
WITH RECURSIVE below(home, copy, generation, id, prefix, key, name, value, line, live, position,
    is_key, section_line) AS (
    SELECT home, copy, generation, id, '', NULL, name, NULL, line, live, home, 0, line FROM home
    UNION ALL
    SELECT b.home, b.copy, b.generation, iif(n.is_key, NULL, n.id),
           b.prefix || n.name || iif(n.value GLOB '[^0-9]*', '=' || n.value, '') || '/', b.prefix || n.name,
           n.name, n.value, n.line, n.live, n.rowid, n.is_key, b.line
    FROM below b
    CROSS JOIN node n ON n.copy = b.copy AND n.parent = b.id
)
SELECT home, copy, generation, key, name, value, line, live, position, is_key, section_line
FROM below
WHERE is_key OR (key NOT NULL AND (SELECT format FROM question) = 'sdl');

-- Those of KEY. Some values are read from a key of another name.
CREATE TEMP VIEW rival AS
SELECT d.*, f.file, f.origin, f.loaded, f.reason
FROM question q
CROSS JOIN definition d
CROSS JOIN game_file f ON f.copy = d.copy
WHERE d.key = q.key
   OR d.key IN (SELECT key FROM winner)
   OR (q.format = 'tdf' AND q.key COLLATE NOCASE IN ('Name', 'Description') AND d.key = 'English' || q.key)
   OR (q.format = 'ini' AND q.key LIKE 'Verses/%' AND d.key IN ('Verses', 'Versus.' || substr(q.key, 8)))
   OR (q.format = 'sdl' AND q.key LIKE 'range/automatic' AND d.key = 'range');

-- The diagnostics that mean that the engine passes over a whole section.
CREATE TEMP VIEW dismissal AS
SELECT h.home, d.*
FROM home h
CROSS JOIN game_file f ON f.copy = h.copy AND f.loaded
CROSS JOIN fault d ON d.file = f.file
WHERE (d.line = h.line AND d.code IN (
          'section-case', 'section-unregistered', 'section-too-early', 'section-repeated', 'weapon-replaced',
          'weapon-without-id', 'weapon-name-repeated', 'feature-repeated', 'class-not-read', 'class-name-repeated',
          'sound-class-repeated', 'side-not-read'))
   OR (d.code = 'weapon-id-range' AND d.line IN (SELECT line FROM definition WHERE home = h.home))
   OR (d.code = 'syntax-error' AND f.format = 'tdf')
   OR d.code IN ('unit-not-reached', 'unit-without-name', 'unit-repeated', 'entity-repeated');
