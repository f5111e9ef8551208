-- What differs between any two installs.
--
-- Each view is one SELECT, so that a filter on the pair reaches the tables. It walks the old install
-- and then, with `back` set, the new one, looks each thing up on the other side, and skips all that
-- both store as the same row.

-- What one install of a pair loads, and the other may have too, but could not read. Of an unreadable
-- archive or folder nothing is known, so it may hold any file that the other install lacks.
CREATE VIEW uncompared_files AS
SELECT o.name AS old_install, n.name AS new_install, f.path AS file,
       iif(u.install = o.id, o.name, n.name) COLLATE NOCASE AS unread_in, u.file AS unread
FROM install o
CROSS JOIN install n
CROSS JOIN unread u ON u.install IN (o.id, n.id)
CROSS JOIN file f ON f.install = o.id + n.id - u.install AND f.reason IS NULL
WHERE f.path = u.file
   OR NOT EXISTS (SELECT 1 FROM file WHERE install = u.install AND path = u.file)
      AND NOT EXISTS (SELECT 1 FROM unread WHERE install = f.install AND file = u.file)
      AND NOT EXISTS (SELECT 1 FROM file WHERE install = u.install AND path = f.path AND archive IS f.archive);

-- In this view p is a value on the side being walked. On the other side q is the entity's own value
-- of that key, and r its default.
CREATE VIEW changes AS
SELECT old_install, new_install, kind, id, key,
       CASE WHEN is_paired THEN 'changed' WHEN back THEN 'added' ELSE 'removed' END AS change,
       old_value, new_value,
       CASE WHEN typeof(old_value) IN ('integer', 'real') AND typeof(new_value) IN ('integer', 'real')
            THEN 100.0 * (new_value - old_value) / abs(old_value) END AS percent,
       CASE WHEN inputs IS NOT NULL THEN (
           SELECT group_concat(cause, '; ') FROM (
               SELECT DISTINCT i.kind || '/' || coalesce(ne.name, oe.name)
                               || coalesce('/' || coalesce(np.key, op.key), '') AS cause
               FROM input i
               LEFT JOIN entity oe ON oe.install = c.old_id AND oe.kind = i.kind AND oe.name =
                   CASE WHEN i.id = '' THEN c.id
                        WHEN i.id LIKE '/%' THEN substr(c.id, 1, instr(c.id, '/') - 1) || i.id
                        ELSE i.id END
               LEFT JOIN entity ne ON ne.install = c.new_id AND ne.kind = i.kind
                                  AND ne.name = coalesce(oe.name, i.id)
               LEFT JOIN property op ON op.state = oe.state AND op.key =
                   iif(i.key LIKE '%/', i.key || substr(c.key, instr(c.key, '/') + 1), i.key)
               LEFT JOIN property np ON np.state = ne.state AND np.key =
                   iif(i.key LIKE '%/', i.key || substr(c.key, instr(c.key, '/') + 1), i.key)
               LEFT JOIN property d ON d.state = (SELECT defaults FROM state WHERE id = ne.state)
                                   AND d.key = i.key
               WHERE i.list = c.inputs
                 AND iif(i.key = '', (oe.state IS NULL) <> (ne.state IS NULL) AND c.is_written_alike,
                         oe.state <> ne.state
                         AND iif(op.key IS NULL, d.value, op.value) COLLATE NOCASE
                             IS NOT iif(np.key IS NULL, d.value, np.value))
               ORDER BY cause))
       END AS cause
FROM (
    SELECT o.name AS old_install, n.name AS new_install, o.id AS old_id, n.id AS new_id, way.back,
           e.kind, iif(way.back, e.name, coalesce(x.name, e.name)) COLLATE NOCASE AS id, p.key,
           q.key IS NOT NULL OR r.key IS NOT NULL AS is_paired,
           iif(way.back, iif(q.key IS NULL, r.value, q.value), p.value) AS old_value,
           iif(way.back, p.value, iif(q.key IS NULL, r.value, q.value)) AS new_value,
           p.written = q.written COLLATE NOCASE AS is_written_alike,
           -- The new value's inputs, or the old one's unless a file now sets the key.
           CASE WHEN way.back THEN p.inputs
                WHEN q.source = 'file' AND p.written IS NOT q.written THEN q.inputs
                ELSE coalesce(q.inputs, p.inputs) END AS inputs
    FROM install o
    CROSS JOIN install n
    CROSS JOIN (SELECT 0 AS back UNION ALL SELECT 1) way
    CROSS JOIN entity e ON e.install = iif(way.back, n.id, o.id)
    LEFT JOIN entity x ON x.install = iif(way.back, o.id, n.id) AND x.kind = e.kind AND x.name = e.name
    LEFT JOIN state es ON es.id = e.state
    LEFT JOIN state xs ON xs.id = x.state
    -- Defaults need walking only where they differ, as between two games.
    LEFT JOIN property p ON p.state IN (iif(x.state IS NULL, NULL, e.state),
                                        iif(es.defaults <> xs.defaults, es.defaults, NULL))
    LEFT JOIN property q ON q.state = x.state AND q.key = p.key
    LEFT JOIN property r ON r.state = iif(q.key IS NULL, xs.defaults, NULL) AND r.key = p.key
    WHERE e.state IS NOT x.state AND e.kind <> 'macro'
      -- Most values are the same, which is known before their defaults are looked up.
      AND (q.key IS NULL OR NOT way.back AND p.value IS NOT q.value COLLATE BINARY)
      AND (x.state IS NULL
           OR (p.state = e.state OR p.state IS NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM property WHERE state = e.state AND key = p.key))
              -- On the way back, only what the way there did not meet.
              AND NOT (way.back AND r.key IS NOT NULL AND es.defaults <> xs.defaults)
              -- Letter case counts only in what players read, and in a yard map.
              AND (p.value IS NOT iif(q.key IS NULL, r.value, q.value)
                   OR p.value <> q.value COLLATE BINARY AND e.kind NOT IN ('movement_class', 'side')
                      AND (p.key IN ('Name', 'missionname', 'YardMap') OR p.key LIKE '%description'))
              -- These are sets of words, so some word must be in only one of the two.
              AND (q.value IS NULL OR p.value IS NULL OR p.key NOT IN ('Category', 'tag', 'tags', 'props')
                   OR EXISTS (
                       WITH RECURSIVE split (word, rest) AS (
                           SELECT NULL, lower(p.value || ' ' || q.value || ' ')
                           UNION ALL
                           SELECT ' ' || substr(rest, 1, instr(rest, ' ')), substr(rest, instr(rest, ' ') + 1)
                           FROM split WHERE instr(rest, ' '))
                       SELECT 1 FROM split
                       WHERE NOT (instr(lower(' ' || p.value || ' '), word)
                                  AND instr(lower(' ' || q.value || ' '), word)))))
      AND NOT EXISTS (SELECT 1 FROM uncompared_files WHERE old_install = o.name AND new_install = n.name
                                                       AND file IN (es.file, xs.file, p.file, q.file))
) c;

-- For each file that differs, a subquery sorts the keys of both versions together, drops those that
-- cancel out and pairs what is left. It hands each pair to json_each as row numbers of twelve digits
-- each: the section and key in the old version, then in the new, left blank where there is none.
CREATE VIEW key_changes AS
SELECT o.name AS old_install, n.name AS new_install, f.path AS file,
       (coalesce(p.prefix || coalesce(s.step, s.name) || '/', '')
            || coalesce(nk.step, nk.name, ok.step, ok.name)) COLLATE NOCASE AS path,
       CASE WHEN ok.id IS NULL THEN 'added' WHEN nk.id IS NULL THEN 'removed' ELSE 'changed' END AS change,
       CAST(coalesce(ok.text, ok.number) AS TEXT) AS old_value,
       CAST(coalesce(nk.text, nk.number) AS TEXT) AS new_value,
       os.line + ok.line_offset AS old_line, ns.line + nk.line_offset AS new_line
FROM install o
CROSS JOIN install n
CROSS JOIN (SELECT 0 AS back UNION ALL SELECT 1) way
CROSS JOIN file f ON f.install = iif(way.back, n.id, o.id) AND f.document IS NOT NULL
LEFT JOIN file g ON g.install = iif(way.back, o.id, n.id) AND g.path = f.path AND g.document IS NOT NULL
CROSS JOIN json_each(CASE WHEN iif(way.back, g.document IS NULL, g.document IS NOT f.document) THEN (
    SELECT '[' || group_concat('"' || pair || '"') || ']' FROM (
        SELECT printf('%24s%24s', max(iif(is_new, NULL, place)), max(iif(is_new, place, NULL))) AS pair
        FROM (
            SELECT surplus.name, surplus.balance > 0 AS is_new, copy.value AS place,
                   row_number() OVER (PARTITION BY surplus.name, surplus.balance > 0
                                      ORDER BY surplus.live DESC, copy.value) AS turn
            FROM (
                SELECT name, live, sum(sign) AS balance,
                       '[' || iif(sum(sign) > 0,
                                  group_concat(iif(sign > 0, printf('"%012d%012d"', section, id), NULL)),
                                  group_concat(iif(sign < 0, printf('"%012d%012d"', section, id), NULL)))
                           || ']' AS places
                FROM (
                    SELECT iif(d.id = f.document AND NOT way.back, -1, 1) AS sign, s.id AS section, k.id, k.live,
                           -- Only INI and Gem RTS rosters tell names apart by letter case.
                           iif(f.format = 'ini' OR f.path LIKE 'set/multiplayer/units/%',
                               printf('%s%s/%s', p.prefix, coalesce(s.step, s.name), k.name),
                               lower(printf('%s%s/%s', p.prefix, coalesce(s.step, s.name), k.name))) AS name,
                           CAST(coalesce(k.text, k.number) AS TEXT) AS value
                    FROM document d
                    CROSS JOIN section s NOT INDEXED ON s.id BETWEEN d.id AND d.last_section
                    LEFT JOIN section p ON p.id = s.parent
                    -- Most keys are still where they were, and so cancel out without being sorted.
                    LEFT JOIN document other ON other.id = f.document + g.document - d.id
                    LEFT JOIN section twin ON twin.id = other.id + s.id - d.id AND twin.id <= other.last_section
                        AND twin.name IS s.name COLLATE BINARY AND twin.step IS s.step
                        AND (SELECT prefix FROM section WHERE id = twin.parent) IS p.prefix
                    CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count
                    LEFT JOIN key t ON t.id = twin.first_key + k.id - s.first_key
                    WHERE d.id IN (f.document, g.document)
                      AND (twin.first_key IS NOT s.first_key OR twin.key_count IS NOT s.key_count)
                      AND (k.id - s.first_key < twin.key_count AND t.name = k.name COLLATE BINARY
                           AND t.text IS k.text AND t.number IS k.number AND t.live = k.live) IS NOT 1)
                GROUP BY name, value, live
                HAVING balance <> 0) surplus
            CROSS JOIN json_each(surplus.places) copy ON copy.key < abs(surplus.balance))
        GROUP BY name, turn
        ORDER BY min(place))) END) pair
LEFT JOIN section os ON os.id = substr(pair.value, 1, 12)
LEFT JOIN key ok ON ok.id = substr(pair.value, 13, 12)
LEFT JOIN section ns ON ns.id = substr(pair.value, 25, 12)
LEFT JOIN key nk ON nk.id = substr(pair.value, 37, 12)
LEFT JOIN section s ON s.id = coalesce(ns.id, os.id)
LEFT JOIN section p ON p.id = s.parent
WHERE NOT EXISTS (SELECT 1 FROM uncompared_files
                  WHERE old_install = o.name AND new_install = n.name AND file = f.path);
