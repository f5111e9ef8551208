-- What differs between any two installs. Each view is one SELECT, so that a filter on the pair reaches
-- the tables.

-- What one install of a pair loads, and the other may have too, but could not read. Of an unreadable
-- archive or folder nothing is known, so it may hold any file that the other install lacks.
CREATE VIEW uncompared_files AS
SELECT o.name AS old_install, n.name AS new_install, f.path AS file,
       iif(u.install = o.id, o.name, n.name) COLLATE NOCASE AS unread_in, u.file AS unread
FROM install o
CROSS JOIN install n
CROSS JOIN unread u ON u.install IN (o.id, n.id)
CROSS JOIN file f ON f.install = o.id + n.id - u.install AND f.status = 'loaded'
WHERE f.path = u.file
   OR NOT EXISTS (SELECT 1 FROM file WHERE install = u.install AND path = u.file)
      AND NOT EXISTS (SELECT 1 FROM unread WHERE install = f.install AND file = u.file)
      AND NOT EXISTS (SELECT 1 FROM file WHERE install = u.install AND path = f.path AND archive IS f.archive);

CREATE VIEW changes AS
SELECT c.old_install, c.new_install, c.kind, c.id, c.key, c.change, c.old_value, c.new_value,
       CAST(CASE WHEN instr(f.traits, 'quantity') AND typeof(c.old_value) <> 'text' AND typeof(c.new_value) <> 'text'
                 THEN 100.0 * (c.new_value - c.old_value) / abs(c.old_value) END AS REAL) AS percent,
       -- The inputs that changed too: the new value's or, unless a file now sets the key, the old one's.
       CASE WHEN coalesce(c.new_inputs, c.old_inputs) IS NOT NULL THEN (
           SELECT group_concat(cause, '; ') FROM (
               SELECT DISTINCT i.kind || '/' || coalesce(ne.name, oe.name)
                               || coalesce('/' || coalesce(np.key, op.key), '') AS cause
               FROM (SELECT kind,
                            CASE WHEN id = '' THEN c.id
                                 WHEN id LIKE '/%' THEN substr(c.id, 1, instr(c.id, '/') - 1) || id
                                 ELSE id END AS id,
                            CASE WHEN key = '*' THEN c.key
                                 WHEN key LIKE '%/' THEN key || substr(c.key, instr(c.key, '/') + 1)
                                 ELSE key END AS key
                     FROM input
                     WHERE list = iif(c.is_now_written AND c.is_written_alike IS NOT 1, c.new_inputs,
                                      coalesce(c.new_inputs, c.old_inputs))) i
               LEFT JOIN entity oe ON oe.install = c.old_id AND oe.kind = i.kind AND oe.name = i.id
               LEFT JOIN entity ne ON ne.install = c.new_id AND ne.kind = i.kind AND ne.name = i.id
               LEFT JOIN property op ON op.key = i.key AND op.run = (
                   SELECT run FROM stored_properties WHERE state = oe.state AND key = i.key ORDER BY is_defaults)
               LEFT JOIN property np ON np.key = i.key AND np.run = (
                   SELECT run FROM stored_properties WHERE state = ne.state AND key = i.key ORDER BY is_defaults)
               WHERE oe.state IS NOT ne.state
                 AND iif(i.key = '', (oe.state IS NULL OR ne.state IS NULL) AND c.is_written_alike,
                         oe.state <> ne.state
                         AND coalesce(op.gist, op.value) IS NOT coalesce(np.gist, np.value) COLLATE NOCASE)
               ORDER BY cause))
       END AS cause,
       coalesce(replace(f.label, '{}', substr(c.key, f.head + 1, length(c.key) - f.head - f.tail)), c.key) AS label,
       f.topic, f.better, f.traits
FROM stored_changes c
LEFT JOIN field f ON f.id = c.field
WHERE NOT EXISTS (SELECT 1 FROM unread WHERE install IN (c.old_id, c.new_id))
   OR NOT EXISTS (SELECT 1
                  FROM (SELECT c.kind, c.id UNION ALL
                        SELECT kind, id FROM input WHERE list IN (c.old_inputs, c.new_inputs)) i
                  CROSS JOIN stored_uncompared_entities u USING (kind, id)
                  WHERE u.old_install = c.old_install AND u.new_install = c.new_install);

-- A filter cannot pass through grouping, so the keys of each file that differs are compared in a
-- subquery. It gives a JSON array with [section, key, section, key] for each pair, the old first.
CREATE VIEW key_changes AS
SELECT o.name AS old_install, n.name AS new_install, f.path AS file,
       (coalesce(p.prefix || coalesce(s.step, s.name) || '/', '')
            || coalesce(nk.step, nk.name, ok.step, ok.name)) COLLATE NOCASE AS path,
       CASE WHEN ok.id IS NULL THEN 'added' WHEN nk.id IS NULL THEN 'removed' ELSE 'changed' END AS change,
       CAST(coalesce(ok.text, ok.number) AS TEXT) AS old_value,
       CAST(coalesce(nk.text, nk.number) AS TEXT) AS new_value,
       CAST(os.line + (ok.place >> 1) AS INTEGER) AS old_line, CAST(ns.line + (nk.place >> 1) AS INTEGER) AS new_line
FROM install o
CROSS JOIN install n
-- The files of the old install and then, with `back` set, those that only the new one has.
CROSS JOIN (SELECT 0 AS back UNION ALL SELECT 1) way
CROSS JOIN file f ON f.install = iif(way.back, n.id, o.id) AND f.document IS NOT NULL
LEFT JOIN file g ON g.install = iif(way.back, o.id, n.id) AND g.path = f.path AND g.document IS NOT NULL
CROSS JOIN json_each(CASE WHEN iif(way.back, g.document IS NULL, g.document IS NOT f.document) THEN (
    WITH differing_section AS (
        SELECT s.id, way.back OR d.id <> f.document AS is_new
        FROM document d CROSS JOIN section s NOT INDEXED ON s.id BETWEEN d.id AND d.last_section
        WHERE d.id IN (f.document, g.document) AND s.key_count > 0
        GROUP BY s.hash HAVING count(*) = 1),
    written AS (
        SELECT d.is_new, s.id AS section, k.id AS key, k.place & 1 AS live, CAST(coalesce(k.text, k.number) AS TEXT) AS value,
               iif(f.is_exact, printf('%s%s/%s', p.prefix, coalesce(s.step, s.name), k.name),
                   lower(printf('%s%s/%s', p.prefix, coalesce(s.step, s.name), k.name))) AS name
        FROM differing_section d
        CROSS JOIN section s ON s.id = d.id
        LEFT JOIN section p ON p.id = s.parent
        CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count),
    -- Keys of one name and value cancel out, one for one.
    unmatched AS (
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY name, value, live, is_new) AS nth FROM written)
        GROUP BY name, value, live, nth HAVING count(*) = 1),
    -- What is left of a name pairs up in order.
    paired AS (
        SELECT printf('[%s,%s]', coalesce(max(iif(is_new, NULL, section || ',' || key)), '0,0'),
                                 coalesce(max(iif(is_new, section || ',' || key, NULL)), '0,0')) AS pair
        FROM (SELECT *, row_number() OVER (PARTITION BY name, is_new ORDER BY live DESC, key) AS turn FROM unmatched)
        GROUP BY name, turn
        ORDER BY min(section), min(key))
    SELECT '[' || group_concat(pair) || ']' FROM paired) END) pair
LEFT JOIN section os ON os.id = (SELECT value FROM json_each(pair.value) WHERE key = 0)
LEFT JOIN key ok ON ok.id = (SELECT value FROM json_each(pair.value) WHERE key = 1)
LEFT JOIN section ns ON ns.id = (SELECT value FROM json_each(pair.value) WHERE key = 2)
LEFT JOIN key nk ON nk.id = (SELECT value FROM json_each(pair.value) WHERE key = 3)
LEFT JOIN section s ON s.id = coalesce(ns.id, os.id)
LEFT JOIN section p ON p.id = s.parent
WHERE NOT EXISTS (SELECT 1 FROM uncompared_files WHERE old_install = o.name AND new_install = n.name AND file = f.path);
