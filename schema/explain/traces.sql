-- For an ID that is no entity: the sections that would have made it one, and failing those, the files
-- and sections that are called after it.
CREATE TEMP TABLE trace (file COLLATE NOCASE, line, origin, reason, instead);

INSERT INTO trace (file, line, origin, reason)
SELECT file, line, origin, why || ' [' || reason || ']' FROM dismissal;

INSERT INTO trace
SELECT f.file, NULL, f.origin,
       coalesce('this file is not loaded: ' || f.reason,
                (SELECT group_concat(message || ' [' || code || ']', '; ') FROM diagnostics
                 WHERE install = q.install AND file = f.file AND severity = 'error')),
       (SELECT 'this file defines ' || group_concat(kind || ':' || id, ', ')
        FROM (SELECT * FROM known WHERE file = f.file LIMIT 6))
FROM question q
CROSS JOIN files f ON f.install = q.install
WHERE NOT EXISTS (SELECT 1 FROM candidate) AND q.id <> '' AND f.file NOT IN (SELECT file FROM dismissal)
  AND (substr('/' || f.file, -length(q.id) - 1) = ('/' || q.id) COLLATE NOCASE
       OR substr('/' || rtrim(f.file, replace(f.file, '.', '')), -length(q.id) - 2) = ('/' || q.id || '.') COLLATE NOCASE);

INSERT INTO trace (file, line, origin)
SELECT s.file, s.line, (SELECT origin FROM files WHERE install = q.install AND file = s.file AND loaded)
FROM question q
CROSS JOIN sections s ON s.install = q.install AND s.depth = 1 AND s.name = q.id
WHERE NOT EXISTS (SELECT 1 FROM candidate) AND NOT EXISTS (SELECT 1 FROM dismissal);
