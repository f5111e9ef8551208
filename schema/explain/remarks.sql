-- Hidden copies and diagnostics, for the whole subject or for its KEY.

CREATE TEMP TABLE spot AS
SELECT file, line FROM winner
UNION SELECT file, line FROM rival WHERE loaded
UNION SELECT w.file, w.line FROM effective w, question q WHERE q.key IS NULL
UNION SELECT f.file, d.line
      FROM (SELECT copy, line FROM definition UNION SELECT copy, line FROM home) d
      JOIN game_file f ON f.copy = d.copy AND f.loaded, question q
      WHERE q.key IS NULL;

-- A copy that has KEY is among the definitions that lost.
SELECT 'Copies that are not loaded', f.file, f.origin, f.reason
FROM game_file f
WHERE NOT f.loaded AND f.copy NOT IN (SELECT copy FROM rival)
  AND (f.file IN (SELECT file FROM spot UNION SELECT file FROM subject) OR f.copy IN (SELECT copy FROM home))
  AND (f.format = 'sdl' OR f.copy IN (SELECT copy FROM home))
ORDER BY f.copy;

-- An entry of a Gem RTS roster runs to the next one in its file, which may be an included one.
SELECT 'Diagnostics', d.file || coalesce(':' || d.line, ''), d.severity || ' [' || d.code || ']', d.message
FROM question q, subject s, fault d
WHERE EXISTS (SELECT 1 FROM spot p WHERE d.file = p.file AND d.line = p.line)
   OR (d.file = s.file AND (q.key IS NULL OR instr(lower(d.message), lower(q.key)))
       AND CASE WHEN s.roster NOT NULL
                THEN d.line >= s.line AND NOT EXISTS (
                    SELECT 1 FROM known k WHERE k.file = s.file AND k.line > s.line AND k.line <= d.line)
                ELSE d.line IN (SELECT line FROM definition
                    WHERE copy IN (SELECT copy FROM game_file WHERE file = s.file AND loaded))
                         AND d.code IN ('key-runs-on', 'value-runs-on')
                     OR (q.key IS NULL AND NOT EXISTS (SELECT 1 FROM known k
                         WHERE k.file = s.file AND k.id <> s.id)) END)
ORDER BY d.file, d.line;
