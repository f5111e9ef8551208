-- An ID that is in the files, but is not an entity.

CREATE TEMP TABLE trace AS
WITH found(home, copy, line, live) AS (
    SELECT home, copy, line, live FROM home
    UNION ALL
    SELECT NULL, copy, NULL, 1 FROM suspect WHERE is_namesake AND copy NOT IN (SELECT copy FROM home)
)
SELECT f.file, t.line, f.origin,
       coalesce('this file is not loaded: ' || f.reason,
                CASE WHEN NOT t.live THEN 'this block is disabled with ##' END,
                (SELECT group_concat(message || ' [' || code || ']', '; ') FROM dismissal WHERE home = t.home),
                (SELECT group_concat(message || ' [' || code || ']', '; ') FROM fault d
                 WHERE d.file = f.file AND (t.home IS NULL OR f.file LIKE '%.fbi')
                   AND (d.severity = 'error' OR d.code IN ('unit-file-name', 'entity-repeated'))),
                (SELECT 'this block removes the entry' FROM definition WHERE home = t.home AND key = 'remove' AND live))
           AS reason,
       (SELECT 'this file defines ' || group_concat(kind || ':' || id, ', ')
        FROM (SELECT * FROM known k
            WHERE k.file = f.file AND (t.home IS NULL OR f.file LIKE '%.fbi') LIMIT 6)) AS instead
FROM found t
CROSS JOIN game_file f ON f.copy = t.copy;

SELECT CASE WHEN EXISTS (SELECT 1 FROM trace WHERE reason NOT NULL)
            THEN printf('%s does not load in %s', q.id, q.install)
            ELSE printf('%s is in the files of %s, but is no unit, weapon or other entity', q.id, q.install) END,
       t.file || coalesce(':' || t.line, ''), t.origin, coalesce(t.reason, t.instead)
FROM question q, trace t
ORDER BY t.reason IS NULL, t.file, t.line;
