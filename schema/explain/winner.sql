-- The effective value of KEY.

SELECT t.text,
       coalesce((SELECT w.key || ': ' || f.description || coalesce(' (' || f.unit || ')', '')
                 FROM winner w JOIN field f ON f.id = w.field WHERE w.key = q.key),
                (SELECT key || ': ' || description || coalesce(' (' || unit || ')', '') FROM own_field WHERE key = q.key),
                '')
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
