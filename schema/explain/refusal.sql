-- Why the question has no answer; no row if it has one.
WITH near_id AS (
    SELECT k.bare AS name, min(edit_distance(k.bare, q.id)) AS distance
    FROM question q, known k
    WHERE k.kind = coalesce(q.kind, k.kind)
      AND (edit_distance(k.bare, q.id) <= 1 + length(q.id) / 4
           OR edit_distance(k.id, q.id) <= 2
           OR (length(q.id) > 2 AND instr(lower(k.bare), lower(q.id)))
           OR EXISTS (SELECT 1 FROM display_name WHERE state = k.state AND name = q.id))
    GROUP BY k.bare
    ORDER BY min(k.kind IN (SELECT name FROM own_kind WHERE is_minor)), distance, name LIMIT 6
),
near_key AS (
    SELECT k.key AS name
    FROM question q, (SELECT key FROM effective UNION SELECT key FROM ruled
                      UNION SELECT key FROM own_field WHERE NOT instr(key, '{')) k
    WHERE edit_distance(k.key, q.key) <= 1 + length(q.key) / 4
        OR (length(q.key) > 2 AND instr(lower(k.key), lower(q.key)))
    ORDER BY edit_distance(k.key, q.key), name LIMIT 6
)
SELECT printf('several things in %s are called ''%s''; ask for one of: %s', install, id,
              (SELECT group_concat(kind || ':' || id, ', ') FROM (SELECT * FROM candidate ORDER BY kind, id)))
FROM question
WHERE (SELECT count(*) FROM candidate) > 1
UNION ALL
SELECT printf('no %s in %s is called ''%s''; ask for: %s', q.kind, q.install, q.id,
              (SELECT group_concat(kind || ':' || id, ', ') FROM known WHERE bare = q.id))
FROM question q
WHERE NOT EXISTS (SELECT 1 FROM candidate) AND EXISTS (SELECT 1 FROM known WHERE bare = q.id)
  AND NOT EXISTS (SELECT 1 FROM dismissal)
UNION ALL
SELECT printf('%s in %s is called ''%s''', coalesce('no ' || kind, 'nothing'), install, id)
       || coalesce('; did you mean ' || (SELECT group_concat(name, ', ') FROM near_id) || '?', '')
FROM question
WHERE NOT EXISTS (SELECT 1 FROM candidate) AND NOT EXISTS (SELECT 1 FROM trace)
UNION ALL
SELECT printf('the %s %s has no key ''%s''', s.kind, s.id, q.key)
       || coalesce('; did you mean ' || (SELECT group_concat(name, ', ') FROM near_key) || '?', '')
FROM question q, subject s
WHERE q.key NOT NULL AND NOT EXISTS (SELECT 1 FROM winner) AND NOT EXISTS (SELECT 1 FROM rival)
  AND NOT EXISTS (SELECT 1 FROM own_field WHERE key = q.key)
