-- How the value of KEY is worked out, and what it is made from: other values, and macros.

SELECT w.heading, w.slot, w.subject, w.sum, w.remark
FROM question q, subject s
CROSS JOIN working w ON w.state = s.state AND w.key = q.key
ORDER BY w.position;

CREATE TEMP TABLE ingredient AS
SELECT DISTINCT w.source, w.place AS call, n.kind, e.name AS id, e.state,
       CASE WHEN n.key = '*' THEN w.key
            WHEN n.key LIKE '%/' THEN n.key || substr(w.key, instr(w.key, '/') + 1)
            ELSE n.key END AS key,
       n.kind IN (SELECT name FROM own_kind WHERE is_hidden) AS is_macro
FROM question q, subject s, winner w
CROSS JOIN input n ON n.list = w.inputs
CROSS JOIN entity e ON e.install = q.install_id AND e.kind = n.kind
    AND e.name = CASE WHEN n.id = '' THEN s.id WHEN n.id LIKE '/%' THEN s.roster || n.id ELSE n.id END;

-- Inputs that are left at their defaults would bury the rest.
SELECT DISTINCT 'Worked out from', n.kind || ' ' || n.id, p.key || ' = ' || p.shown, p.place, p.origin,
       '(written ' || p.as_written || ')', NULL
FROM ingredient n
CROSS JOIN printable p ON p.state = n.state AND p.key = n.key
WHERE NOT n.is_macro AND n.source = 'engine' AND p.source <> 'default'
ORDER BY n.kind, n.id, p.line IS NULL, p.file, p.line;

SELECT DISTINCT printf('Made by the %s call at %s', n.kind, n.call), '"' || n.id || '"', 'defined at ' || p.place, p.origin,
       iif(length(p.shown) > 400, substr(p.shown, 1, 397) || '...', p.shown)
FROM ingredient n
CROSS JOIN printable p ON p.state = n.state AND p.key = n.key
WHERE n.is_macro AND n.call NOT NULL
ORDER BY 1, p.file, p.line;
