-- The mod's overrides that a game update touches: values first, and then whole files.

-- The mod's own files are those of its last source, and of any beyond the old game's.
CREATE TEMP TABLE own_file AS
SELECT f.path, f.content
FROM install o
CROSS JOIN install m
CROSS JOIN file f ON f.install = m.id AND f.reason IS NULL
WHERE o.name = ?1 AND m.name = ?3
  AND f.source >= min(json_array_length(o.sources), json_array_length(m.sources) - 1);

CREATE TEMP TABLE listed AS
SELECT iif(iif(c.key IS NULL, c.change = 'added' AND NOT EXISTS (
                   SELECT 1 FROM changes
                   WHERE old_install = ?2 AND new_install = ?3 AND kind = c.kind AND id = c.id),
               coalesce(p.value, d.value) IS c.new_value COLLATE NOCASE), 'redundant', 'hides') AS verdict,
       c.kind, c.id, c.key, c.change, c.old_value, c.new_value, coalesce(p.value, d.value) AS mod_value,
       coalesce(p.file, s.file) AS file, coalesce(p.line, s.line) AS line
FROM changes c
CROSS JOIN install m
CROSS JOIN entity e ON e.install = m.id AND e.kind = c.kind AND e.name = c.id
CROSS JOIN state s ON s.id = e.state
LEFT JOIN property p ON p.state = s.id AND p.key = c.key
LEFT JOIN property d ON d.state = s.defaults AND d.key = c.key
WHERE c.old_install = ?1 AND c.new_install = ?2 AND m.name = ?3
  -- A value that the mod takes from elsewhere follows the update.
  AND (p.source = 'file' OR c.cause IS NULL AND (p.key IS NULL OR p.source = 'default'))
  AND coalesce(p.file, s.file) COLLATE NOCASE IN (SELECT path FROM own_file)
ORDER BY verdict, c.kind, c.id, c.key;

INSERT INTO listed (verdict, kind, id, change, file)
SELECT iif(f.content = new.content, 'redundant', 'hides'), 'file', f.path,
       CASE WHEN old.path IS NULL THEN 'added' WHEN new.path IS NULL THEN 'removed' ELSE 'changed' END, f.path
FROM own_file f
LEFT JOIN file old ON old.install = (SELECT id FROM install WHERE name = ?1) AND old.path = f.path
    AND old.reason IS NULL
LEFT JOIN file new ON new.install = (SELECT id FROM install WHERE name = ?2) AND new.path = f.path
    AND new.reason IS NULL
WHERE old.content IS NOT new.content
ORDER BY f.path;
