-- The definitions of KEY that lost, each with the rule that decided.

-- The INI files that some rule of this install comes from. Maps, art and theaters are read apart from the layers.
CREATE TEMP TABLE layer AS
SELECT p.file FROM properties p
WHERE p.install = (SELECT install FROM question WHERE format = 'ini')
  AND p.kind NOT IN ('map', 'theater') AND p.key <> 'Foundation' AND p.file NOT NULL
UNION
SELECT file FROM known WHERE kind NOT IN ('map', 'theater') AND file NOT NULL;

-- First the reasons for which the engine never takes a definition at all.
CREATE TEMP TABLE contender AS
SELECT r.*, CASE
    WHEN NOT r.loaded THEN 'this file is not loaded: ' || r.reason
    WHEN q.format = 'ini' AND s.kind <> 'map' AND r.file IN (SELECT file FROM known WHERE kind = 'map')
         AND r.file NOT IN layer
        THEN 'a map changes the rules only while it is played; --scenario applies it'
    WHEN q.format = 'ini' AND s.kind NOT IN ('map', 'theater') AND q.modes <> '[]' AND r.file NOT IN layer
         AND r.key <> 'Foundation'
        THEN 'no rule of this file takes effect in the mode '
            || (SELECT group_concat(value, ', ') FROM json_each(q.modes))
    WHEN r.home IN (SELECT home FROM dismissal)
        THEN (SELECT message FROM dismissal WHERE home = r.home)
    WHEN q.format = 'tdf' AND EXISTS (SELECT 1 FROM fault
        WHERE file = r.file AND line = r.section_line AND code = 'section-repeated')
        THEN 'only the first section of a name is read'
    WHEN (q.format = 'ini' OR (q.format = 'sdl' AND s.kind = 'unit')) AND r.key = f.key
        AND r.key <> f.key COLLATE BINARY
        THEN 'wrong letter case: the game reads only ' || f.key
    WHEN NOT r.live AND q.format = 'sdl' THEN 'disabled with ##'
    WHEN NOT r.live THEN 'overwritten: the key is set again further down, and the last one wins'
    ELSE (SELECT message FROM fault WHERE file = r.file AND line = r.line AND code = 'value-ignored')
END AS objection, f.type
FROM question q, subject s, rival r
LEFT JOIN (SELECT key, type FROM own_field GROUP BY key) f ON f.key = r.key
-- The art file has sections of the same names as the rules, for other keys.
WHERE q.format <> 'ini' OR r.key = 'Foundation' OR r.file IN layer OR NOT ('/' || r.file) LIKE '%/art%.ini';

-- Then those for which one that it takes gives way. Assembled SDL has the lines of its root, and
-- not those of `properties`, so there the winner is found by its turn.
CREATE TEMP TABLE loser AS
WITH ranked AS (
    SELECT c.*, row_number() OVER (PARTITION BY c.key COLLATE NOCASE, c.objection IS NULL
                                   ORDER BY c.generation, c.line DESC, c.position DESC) AS turn,
           min(iif(c.objection IS NULL, c.generation, NULL)) OVER (PARTITION BY c.key COLLATE NOCASE) AS nearest
    FROM contender c
)
SELECT r.*, CASE
    WHEN r.objection NOT NULL THEN r.objection
    WHEN w.key IS NULL THEN ''
    WHEN q.format = 'sdl' THEN CASE
        WHEN r.turn = 1 OR r.key = 'damage' THEN NULL
        WHEN r.type = 'tags' OR r.key = 'props' THEN ''
        WHEN r.generation > r.nearest THEN 'a parent item''s value, which the item that copies it replaces'
        ELSE 'overwritten: the key is set again further down, and the last one wins' END
    WHEN EXISTS (SELECT 1 FROM winner WHERE file = r.file AND line = r.line AND source <> 'engine') THEN NULL
    WHEN w.source = 'inherited' AND q.format = 'tdf'
        THEN (SELECT name FROM donor) || ' wins over the unit''s own value'
    WHEN w.source = 'engine' AND EXISTS (SELECT 1 FROM fault
        WHERE file = w.file AND line = w.line AND code = 'key-reset')
        THEN 'a later layer has the section without this key, which resets it'
    WHEN w.source = 'engine' AND r.type = 'derived' THEN 'this value is worked out, and no key of its name is read'
    WHEN w.source = 'engine' THEN 'the game''s code sets this value, whatever is written'
    WHEN q.format = 'ini' AND w.file <> r.file AND r.value <> '-1'
        THEN 'an earlier layer: ' || w.file || ' is read later, and wins'
    WHEN q.format = 'ini' AND r.value = '-1' THEN '-1 leaves the value as it was'
    WHEN w.place NOT NULL THEN 'the game reads ' || w.place || ' in its place'
    ELSE 'the game does not read this definition'
END AS rule
FROM question q, ranked r
LEFT JOIN (SELECT * FROM winner LIMIT 1) w;

SELECT CASE WHEN rule <> '' THEN 'Lost' WHEN EXISTS (SELECT 1 FROM winner) THEN 'Added to it' ELSE 'Written' END,
       key || coalesce(' = ' || iif(length(value) > 60, substr(value, 1, 57) || '...', nullif(value, '')), ''),
       file || ':' || line, origin, rule
FROM loser
WHERE rule NOT NULL
ORDER BY rule <> '', NOT loaded, generation, copy, line, position;
