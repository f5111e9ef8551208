-- Views that unpack the stored tables for the public views. They are no part of the interface.

-- Every property of every state. A default is among them even where the state has a value of its own.
CREATE VIEW stored_properties AS
SELECT t.state, t.is_defaults, t.run, p.key, p.value,
       iif(p.written IS 0, CAST(p.value AS TEXT), p.written) AS written,
       CASE p.source WHEN 0 THEN 'file' WHEN 1 THEN 'inherited' WHEN 2 THEN 'default' ELSE 'engine' END AS source,
       iif(p.line IS NULL, NULL, t.file) COLLATE NOCASE AS file, CAST(t.line + p.line AS INTEGER) AS line,
       CAST(t.start + (p.span >> 27) AS INTEGER) AS start, CAST(p.span & 0x7FFFFFF AS INTEGER) AS size,
       p.field, p.gist, p.targets, p.inputs
FROM part t
CROSS JOIN property p ON p.run = t.run;

-- The same without those defaults.
CREATE VIEW stored_values AS
SELECT * FROM stored_properties v
WHERE NOT v.is_defaults
   OR NOT EXISTS (SELECT 1 FROM stored_properties o WHERE o.state = v.state AND o.is_defaults = 0 AND o.key = v.key);

-- With the archive or source that has each ruling's copy of its file.
CREATE VIEW stored_rulings AS
SELECT r.*, (SELECT coalesce(f.archive, o.value)
             FROM file f CROSS JOIN option o ON o.install = f.install AND o.position = f.source
             WHERE f.install = r.install AND f.path = r.file
               AND iif(r.copy IS NULL, f.status = 'loaded', f.position = r.copy)) AS origin
FROM ruling r;

-- The entities that differ between two installs, with their states here and there. It walks the new
-- install and then, with `back` set, the old one, so what both have comes twice.
CREATE VIEW stored_entity_pairs AS
SELECT o.name AS old_install, n.name AS new_install, o.id AS old_id, n.id AS new_id, way.back,
       e.kind, e.name AS id, e.state AS here, x.state AS there
FROM install o
CROSS JOIN install n
CROSS JOIN (SELECT 0 AS back UNION ALL SELECT 1) way
CROSS JOIN entity e ON e.install = iif(way.back, o.id, n.id)
LEFT JOIN entity x ON x.install = iif(way.back, n.id, o.id) AND x.kind = e.kind AND x.name = e.name
WHERE e.state IS NOT x.state
  AND NOT EXISTS (SELECT 1 FROM kind WHERE game IN (o.game, n.game) AND name = e.kind AND instr(traits, 'hidden'));

-- Each value that differs, once, and each entity that only one install has, with no key. p is a
-- value here, and q that of the same key there. Runs that both states have are skipped whole.
CREATE VIEW stored_changes AS
SELECT e.old_install, e.new_install, e.old_id, e.new_id, e.kind, e.id, e.here, e.there, p.key,
       CASE WHEN q.key IS NOT NULL THEN 'changed' WHEN e.back THEN 'removed' ELSE 'added' END AS change,
       iif(e.back, p.value, q.value) AS old_value, iif(e.back, q.value, p.value) AS new_value,
       iif(e.back, p.inputs, q.inputs) AS old_inputs, iif(e.back, q.inputs, p.inputs) AS new_inputs,
       iif(e.back, q.source, p.source) = 0 AS is_now_written,
       iif(p.written IS 0, p.value, p.written) = iif(q.written IS 0, q.value, q.written) COLLATE NOCASE
           AS is_written_alike,
       coalesce(p.field, q.field) AS field
FROM stored_entity_pairs e
LEFT JOIN part t ON t.state = iif(e.there IS NULL, NULL, e.here)
    -- The way back finds nothing where both have the same keys of their own.
    AND (NOT e.back OR t.is_defaults
         OR (SELECT shape FROM state WHERE id = e.here) <> (SELECT shape FROM state WHERE id = e.there))
    AND NOT EXISTS (SELECT 1 FROM part WHERE state = e.there AND is_defaults = t.is_defaults AND run = t.run)
LEFT JOIN property p ON p.run = t.run
LEFT JOIN property q ON q.key = p.key
    AND q.run = (SELECT run FROM stored_properties WHERE state = e.there AND key = p.key ORDER BY is_defaults)
    -- Where the game tells keys apart by letter case, another spelling of an unknown one is another key.
    -- Only the last step counts: those before it may name a file.
    AND (q.key = p.key COLLATE BINARY OR coalesce(p.field, q.field) IS NOT NULL
         OR substr(q.key, length(rtrim(q.key, replace(q.key, '/', ''))) + 1)
            = substr(p.key, length(rtrim(p.key, replace(p.key, '/', ''))) + 1)
         OR NOT EXISTS (SELECT 1 FROM file WHERE install IN (e.old_id, e.new_id) AND path = t.file AND is_exact))
WHERE e.there IS NULL
   OR coalesce(p.gist, p.value) IS NOT coalesce(q.gist, q.value) COLLATE NOCASE
      AND NOT (t.is_defaults AND EXISTS (SELECT 1 FROM stored_properties
                                         WHERE state = e.here AND is_defaults = 0 AND key = p.key))
      -- The way back is for what the way there did not meet: a key that is gone, or is now a shared default.
      AND (NOT e.back OR q.key IS NULL OR q.run IN (SELECT run FROM part WHERE state = e.here))
      -- One engine's 1 is another's unknown "yes".
      AND ((p.field IS NULL) <> (q.field IS NULL) AND is_written_alike) IS NOT 1;

-- The entities that have something from a file that the other install could not read.
CREATE VIEW stored_uncompared_entities AS
SELECT u.old_install, u.new_install, e.kind, e.name AS id
FROM uncompared_files u
CROSS JOIN install i ON i.name = iif(u.unread_in = u.old_install, u.new_install, u.old_install)
CROSS JOIN entity e ON e.install = i.id
WHERE EXISTS (SELECT 1 FROM state WHERE id = e.state AND file = u.file)
   OR EXISTS (SELECT 1 FROM part WHERE state = e.state AND file = u.file);
