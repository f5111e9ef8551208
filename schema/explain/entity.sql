-- Every effective value of the subject.

SELECT t.text, iif(EXISTS (SELECT 1 FROM effective), NULL,
                   'It loads' || coalesce(' from ' || s.file || ':' || s.line, '')
                       || ', but rtsql models none of its values.')
FROM title t, subject s;

-- Long values are cut here; asking for the key shows them whole.
SELECT 'Values', key, iif(length(shown) > 32, substr(shown, 1, 29) || '...', shown), source, place, origin,
       iif(length(as_written) <= 32, '(written ' || as_written || ')', NULL), NULL
FROM effective
WHERE source <> 'default'
ORDER BY source = 'engine', source, file, line, key;

SELECT 'Defaults', group_concat(key || '=' || shown, ', ')
FROM (SELECT * FROM effective WHERE source = 'default' ORDER BY key)
HAVING count(*);

SELECT 'Also written, but not modelled by rtsql', group_concat(key, ', ')
FROM (
    SELECT DISTINCT d.key
    FROM definition d
    JOIN game_file f ON f.copy = d.copy AND f.loaded
    WHERE d.is_key AND d.live AND NOT instr(d.key, '/') AND d.home NOT IN (SELECT home FROM dismissal)
      AND (f.file IN (SELECT file FROM effective) OR f.format = 'sdl')
      AND d.key NOT IN (SELECT key FROM effective UNION SELECT key FROM own_field)
      AND (f.format = 'sdl' OR NOT EXISTS (SELECT 1 FROM effective e WHERE e.file = f.file AND e.line = d.line))
    ORDER BY d.key
)
HAVING count(*);

SELECT 'Also in the rosters', group_concat(k.roster, ', ')
FROM subject s
JOIN known k ON k.kind = s.kind AND k.bare = s.bare AND k.roster <> s.roster
HAVING count(*);
