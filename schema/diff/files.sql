-- The files that differ, leaving out the copies that another hides. `change` is NULL where the bytes
-- are the same, but they are no longer loaded or come to something else, as through an include.
CREATE TEMP TABLE differing_file AS
SELECT f.path AS file,
       CASE WHEN g.path IS NULL THEN iif(f.install = n.id, 'added', 'removed')
            WHEN f.content IS NOT g.content THEN 'changed' END AS change,
       max(iif(f.install = n.id, g.document, f.document)) AS old_document,
       max(iif(f.install = n.id, f.document, NULL)) AS new_document
FROM install o
CROSS JOIN install n
CROSS JOIN file f ON f.install IN (o.id, n.id)
LEFT JOIN file g ON g.install = o.id + n.id - f.install AND g.path = f.path
                AND g.status NOT IN ('hidden', 'deleted', 'settings')
WHERE o.name = ?1 AND n.name = ?2 AND o.id <> n.id
  AND (g.path IS NULL OR f.install = n.id AND (f.content IS NOT g.content OR f.document IS NOT g.document))
  AND f.status NOT IN ('hidden', 'deleted', 'settings')
  AND f.path NOT IN (SELECT file FROM uncompared_files WHERE old_install = ?1 AND new_install = ?2)
GROUP BY f.path;
