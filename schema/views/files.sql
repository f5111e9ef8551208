-- Installs, their files, and what the files say.
--
-- All views are plain SQL that works with no extension and an untrusted schema. CROSS JOIN pins the
-- order of the loops, and NOT INDEXED stops SQLite from indexing a whole table for one query, so
-- that a query on one install never walks the rows of another.

CREATE VIEW installs AS
SELECT i.name AS install, i.rank AS position,
       i.game, i.sources, i.modes, i.imported_at, i.fingerprint, i.rules_version, i.engines
FROM install i
ORDER BY i.rank;

CREATE VIEW files AS
SELECT i.name AS install, f.path AS file,
       coalesce(f.archive, o.value) COLLATE NOCASE AS origin,
       f.format, CAST(length(c.data) AS INTEGER) AS bytes, nullif(lower(hex(c.hash)), '') AS hash, c.data,
       CAST(f.status = 'loaded' AS INTEGER) AS loaded, f.reason, f.status
FROM install i
CROSS JOIN file f ON f.install = i.id
LEFT JOIN option o ON o.install = i.id AND o.position = f.source
LEFT JOIN content c ON c.id = f.content;

CREATE VIEW sections AS
SELECT i.name AS install, f.path AS file, s.id AS section_id,
       CAST(nullif(s.parent, d.id) AS INTEGER) AS parent_id,
       s.name, s.value, (p.prefix || coalesce(s.step, s.name)) COLLATE NOCASE AS path,
       s.depth, s.line, s.live
FROM install i
CROSS JOIN file f ON f.install = i.id
CROSS JOIN document d ON d.id = f.document
CROSS JOIN section s NOT INDEXED ON s.id > d.id AND s.id <= d.last_section
LEFT JOIN section p ON p.id = s.parent;

CREATE VIEW keys AS
SELECT i.name AS install, f.path AS file,
       CAST(nullif(s.id, d.id) AS INTEGER) AS section_id, s.name AS section, k.name AS key,
       (coalesce(p.prefix || coalesce(s.step, s.name) || '/', '') || coalesce(k.step, k.name))
           COLLATE NOCASE AS path,
       CAST(coalesce(k.text, k.number) AS TEXT) AS value, k.number,
       CAST(s.line + (k.place >> 1) AS INTEGER) AS line, CAST(k.place & 1 AS INTEGER) AS live
FROM install i
CROSS JOIN file f ON f.install = i.id
CROSS JOIN document d ON d.id = f.document
CROSS JOIN section s NOT INDEXED ON s.id BETWEEN d.id AND d.last_section
LEFT JOIN section p ON p.id = s.parent
CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count;

CREATE VIEW diagnostics AS
SELECT i.name AS install, d.severity, d.code, d.file, d.line, d.message
FROM install i
CROSS JOIN diagnostic d ON d.install = i.id;
