-- Copies that are not loaded, and diagnostics, for the whole subject or for its KEY.

-- A copy that has KEY is among the definitions that lost.
SELECT DISTINCT 'Copies that are not loaded', f.path, r.origin, f.reason
FROM question q, subject s
CROSS JOIN stored_rulings r ON r.install = q.install_id AND r.kind = s.kind AND r.name = s.id
CROSS JOIN file f ON f.install = r.install AND f.path = r.file AND f.position = r.copy
WHERE r.copy NOT IN (SELECT copy FROM rival WHERE copy NOT NULL)
ORDER BY r.copy;

CREATE TEMP TABLE spot (file COLLATE NOCASE, line);
INSERT INTO spot
SELECT file, line FROM winner
UNION SELECT file, line FROM rival WHERE copy IS NULL
UNION SELECT file, line FROM effective WHERE (SELECT key FROM question) IS NULL
UNION SELECT file, line FROM ruled WHERE copy IS NULL AND (SELECT key FROM question) IS NULL;

-- Besides those at its lines, any from its heading to the next entity's: one may say why a key is lost.
SELECT 'Diagnostics', d.file || coalesce(':' || d.line, ''), d.severity || ' [' || d.code || ']', d.message
FROM question q, subject s
CROSS JOIN diagnostic d ON d.install = q.install_id
WHERE (d.file, d.line) IN spot
   OR (d.file = s.file AND (q.key IS NULL OR instr(lower(d.message), lower(q.key)))
       AND coalesce(d.line, 0) < coalesce((SELECT min(line) FROM known WHERE file = s.file AND line > s.line), 1e18)
       AND (d.line >= s.line OR NOT EXISTS (SELECT 1 FROM known WHERE file = s.file AND line < s.line)))
ORDER BY d.file, d.line;
