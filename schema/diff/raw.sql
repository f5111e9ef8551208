-- Every key that differs, and a row without a path for each other file whose bytes do.
CREATE TEMP TABLE raw AS
SELECT * FROM key_changes WHERE old_install = ?1 AND new_install = ?2;

INSERT INTO raw (old_install, new_install, file, change)
SELECT o.name, n.name, f.path,
       CASE WHEN g.path IS NOT NULL THEN 'changed' WHEN f.install = n.id THEN 'added' ELSE 'removed' END
FROM install o
CROSS JOIN install n
CROSS JOIN file f ON f.install IN (o.id, n.id)
LEFT JOIN file g ON g.install = o.id + n.id - f.install AND g.path = f.path
                AND (g.reason IS NULL OR g.reason NOT LIKE 'hidden%' AND g.reason NOT LIKE 'deleted%')
WHERE o.name = ?1 AND n.name = ?2
  AND (g.path IS NULL OR f.install = n.id AND f.content IS NOT g.content)
  AND (f.reason IS NULL OR f.reason NOT LIKE 'hidden%' AND f.reason NOT LIKE 'deleted%')
  AND f.path NOT IN (SELECT file FROM raw)
GROUP BY f.path;
