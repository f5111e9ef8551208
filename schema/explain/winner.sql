-- The effective value of KEY.

SELECT t.text, coalesce(f.key || ': ' || f.description || coalesce(' (' || f.unit || ')', ''), '')
FROM title t, question q
LEFT JOIN own_field f ON f.key = q.key
LIMIT 1;

-- What an inherited value comes from.
CREATE TEMP VIEW donor AS
SELECT CASE q.format
    WHEN 'tdf' THEN 'the movement class ' || (SELECT value FROM effective WHERE key = 'MovementClass')
    WHEN 'sdl' THEN 'the parent item ' || coalesce(
        (SELECT l.name FROM lineage l JOIN known k ON k.id = l.name JOIN winner w ON w.file = k.file),
        (SELECT value FROM effective WHERE key = 'from'))
    ELSE 'the section [' || (SELECT k.section FROM winner w
                             CROSS JOIN keys k ON k.install = q.install AND k.file = w.file AND k.line = w.line) || ']'
END AS name
FROM question q;

SELECT 'Value', key || ' = ' || shown, place, origin, '(written ' || as_written || ')',
       CASE source
           WHEN 'default' THEN 'the default, as no definition counts'
           WHEN 'inherited' THEN 'inherited' || coalesce(' from ' || (SELECT name FROM donor), '')
           WHEN 'engine' THEN iif(place IS NULL, 'worked out, and not read from a file', 'set by the game''s code')
       END
FROM winner
ORDER BY line, key;

SELECT 'Value', CASE WHEN EXISTS (SELECT 1 FROM own_field WHERE key = q.key) THEN q.key || ' has no value'
                     ELSE 'rtsql does not model ' || q.key || ', so it cannot say whether the game reads it' END
FROM question q
WHERE NOT EXISTS (SELECT 1 FROM winner);
