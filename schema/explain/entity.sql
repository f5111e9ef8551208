-- Every effective value of the subject.

SELECT t.text, iif(EXISTS (SELECT 1 FROM effective), NULL,
                   'It loads' || coalesce(' from ' || s.file || ':' || s.line, '') || ', and has no values.')
FROM title t, subject s;

-- Long values are cut here; asking for the key shows them whole.
SELECT iif(field IS NULL AND EXISTS (SELECT 1 FROM own_field), 'Written, but not known to rtsql', 'Values') AS heading,
       key, iif(length(shown) > 32, substr(shown, 1, 29) || '...', shown), source, place, origin,
       iif(length(as_written) <= 32, '(written ' || as_written || ')', NULL), NULL
FROM effective
WHERE source <> 'default'
ORDER BY heading, source = 'engine', source, file, line, key;

SELECT 'Defaults', group_concat(key || '=' || shown, ', ')
FROM (SELECT * FROM effective WHERE source = 'default' ORDER BY key)
HAVING count(*);

SELECT 'Keys with lines that lost; ask for one to see why', group_concat(key, ', ')
FROM (SELECT DISTINCT key FROM ruled WHERE copy IS NULL AND outcome <> 'won' ORDER BY key)
HAVING count(*);

SELECT 'Also in the rosters', group_concat(k.roster, ', ')
FROM subject s
JOIN known k ON k.kind = s.kind AND k.bare = s.bare AND k.roster <> s.roster
HAVING count(*);
