-- How many rows --raw has on lines that no change of the plain diff comes from.
WITH shown (place) AS MATERIALIZED (
    SELECT printf('%s:%s:%d', i.name = ?2, lower(coalesce(p.file, s.file)), p.line)
    FROM listed c
    CROSS JOIN install i ON i.name IN (?1, ?2)
    CROSS JOIN entity e ON e.install = i.id AND e.kind = c.kind AND e.name = c.id
    CROSS JOIN state s ON s.id = e.state
    CROSS JOIN property p ON p.state = s.id AND p.key BETWEEN coalesce(c.key, '') AND coalesce(c.key, x'ff'))
SELECT count(*) FROM raw
WHERE printf('1:%s:%d', lower(file), new_line) NOT IN shown
  AND printf('0:%s:%d', lower(file), old_line) NOT IN shown
   OR path IS NULL;
