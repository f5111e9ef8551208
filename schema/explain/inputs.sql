-- What the value of KEY is made from: other values, and Gem RTS macros.

CREATE TEMP TABLE ingredient AS
SELECT DISTINCT n.kind,
    CASE WHEN n.id = '' THEN s.id WHEN n.id LIKE '/%' THEN s.roster || n.id ELSE n.id END AS id,
    n.key
FROM subject s
CROSS JOIN property p ON p.state = s.state AND p.key IN (SELECT key FROM winner)
CROSS JOIN input n ON n.list = p.inputs AND n.kind <> 'macro';

-- Inputs that are left at their defaults would bury the rest.
SELECT 'Worked out from', p.kind || ' ' || p.id, p.key || ' = ' || p.shown, p.place, p.origin,
       '(written ' || p.as_written || ')', NULL
FROM ingredient n
CROSS JOIN printable p ON p.kind = n.kind AND p.id = n.id AND p.key = n.key
WHERE p.source <> 'default' AND EXISTS (SELECT 1 FROM winner WHERE source = 'engine')
ORDER BY p.kind, p.id, p.line IS NULL, p.file, p.line;

SELECT DISTINCT 'Made by the macro call at ' || m.file || ':' || m.line, '"' || m.macro || '"',
       'defined at ' || m.macro_file || ':' || m.macro_line, b.origin,
       iif(length(b.shown) > 400, substr(b.shown, 1, 397) || '...', b.shown)
FROM subject s
CROSS JOIN gem_macro_values m ON m.install = (SELECT install FROM question) AND m.kind = s.kind AND m.id = s.id
LEFT JOIN printable b ON b.kind = 'macro' AND b.id = m.macro AND b.key = m.macro_file
WHERE m.key IN (SELECT key FROM winner) AND m.line NOT NULL
ORDER BY 1, m.macro_file, m.macro_line;
