-- The mod's overrides that a game update touches: values first, and then whole files.

-- The mod's own files are those of its last source, and of any beyond the old game's.
CREATE TEMP TABLE own_file AS
SELECT f.path, f.content
FROM install o
CROSS JOIN install m
CROSS JOIN file f ON f.install = m.id AND f.status = 'loaded'
WHERE o.name = ?1 AND m.name = ?3
  AND f.source >= min(json_array_length(o.sources), json_array_length(m.sources) - 1);

CREATE TEMP TABLE listed AS
SELECT iif(iif(c.key IS NULL, c.change = 'added' AND NOT EXISTS (
                   SELECT 1 FROM changes
                   WHERE old_install = ?2 AND new_install = ?3 AND kind = c.kind AND id = c.id),
               p.value IS c.new_value COLLATE NOCASE), 'redundant', 'hides') AS verdict,
       c.kind, c.id, c.key, c.change, c.old_value, c.new_value, p.value AS mod_value,
       iif(p.line IS NULL, s.file, t.file) AS file, coalesce(t.line + p.line, s.line) AS line
FROM changes c
CROSS JOIN install m
CROSS JOIN entity e ON e.install = m.id AND e.kind = c.kind AND e.name = c.id
CROSS JOIN state s ON s.id = e.state
LEFT JOIN part t ON t.state = s.id AND t.run = (SELECT run FROM stored_values WHERE state = s.id AND key = c.key)
LEFT JOIN property p ON p.run = t.run AND p.key = c.key
WHERE c.old_install = ?1 AND c.new_install = ?2 AND m.name = ?3
  -- A value that the mod takes from elsewhere follows the update.
  AND coalesce((SELECT source = 'file' OR source = 'default' AND c.cause IS NULL
                FROM stored_values WHERE state = s.id AND key = c.key), c.cause IS NULL)
  AND iif(p.line IS NULL, s.file, t.file) COLLATE NOCASE IN (SELECT path FROM own_file)
ORDER BY verdict, c.kind, c.id, c.key;

INSERT INTO listed (verdict, kind, id, change, file)
SELECT iif(f.content = new.content, 'redundant', 'hides'), 'file', f.path,
       CASE WHEN old.path IS NULL THEN 'added' WHEN new.path IS NULL THEN 'removed' ELSE 'changed' END, f.path
FROM own_file f
LEFT JOIN file old ON old.install = (SELECT id FROM install WHERE name = ?1) AND old.path = f.path
    AND old.status = 'loaded'
LEFT JOIN file new ON new.install = (SELECT id FROM install WHERE name = ?2) AND new.path = f.path
    AND new.status = 'loaded'
WHERE old.content IS NOT new.content
ORDER BY f.path;
