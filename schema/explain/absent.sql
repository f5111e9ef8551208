-- An ID that is in the files, but is not an entity.
SELECT CASE WHEN EXISTS (SELECT 1 FROM trace WHERE reason NOT NULL)
            THEN printf('%s does not load in %s', q.id, q.install)
            ELSE printf('%s is in the files of %s, but is no unit, weapon or other entity', q.id, q.install) END,
       t.file || coalesce(':' || t.line, ''), t.origin, coalesce(t.reason, t.instead)
FROM question q, trace t
ORDER BY t.reason IS NULL, t.file, t.line;
