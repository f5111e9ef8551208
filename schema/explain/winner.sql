-- The effective value of KEY.

WITH described AS (
    SELECT w.key, f.label, f.description, f.unit FROM winner w JOIN field f ON f.id = w.field
    UNION ALL SELECT key, label, description, unit FROM own_field)
SELECT t.text,
       coalesce((SELECT key || iif(label <> key COLLATE NOCASE AND NOT instr(lower(description), label), ' (' || label || ')', '')
                        || ': ' || description || coalesce(' (' || unit || ')', '')
                 FROM described WHERE key = q.key COLLATE NOCASE AND description IS NOT NULL), '')
FROM title t, question q;

SELECT 'Value', key || ' = ' || shown, place, origin, '(written ' || as_written || ')',
       CASE WHEN source = 'default' THEN 'the default, as no definition counts'
            WHEN source = 'inherited' THEN 'inherited' || coalesce((
                SELECT printf(' from the %s %s', replace(kind, '_', ' '), id) FROM input
                WHERE list = winner.inputs AND key = '*'), '')
            WHEN source = 'engine' THEN iif(place IS NULL, 'worked out, and not read from a file', 'set by the game''s code')
            WHEN field IS NULL AND EXISTS (SELECT 1 FROM own_field)
                THEN 'rtsql does not know this key, so it cannot say whether the game reads it'
       END
FROM winner
ORDER BY line, key;

SELECT 'Value', q.key || ' has no value' FROM question q WHERE NOT EXISTS (SELECT 1 FROM winner);
