-- Deletes the shared rows that no install uses. The states, and the tables that hang from a state or
-- an install, have gone before: the code that runs this finds them through their foreign keys.

CREATE TEMP TABLE dead_run AS
SELECT id FROM run EXCEPT SELECT run FROM part EXCEPT SELECT run FROM ruling;

DELETE FROM run WHERE id IN dead_run;

DELETE FROM property WHERE run IN dead_run;

DELETE FROM ruled_line WHERE run IN dead_run;

DROP TABLE dead_run;

DELETE FROM input WHERE list NOT IN (SELECT inputs FROM property WHERE inputs IS NOT NULL);

CREATE TEMP TABLE dead_section (id INTEGER PRIMARY KEY, first_key, key_count);

INSERT INTO dead_section
SELECT s.id, s.first_key, s.key_count
FROM document d CROSS JOIN section s ON s.id BETWEEN d.id AND d.last_section
WHERE d.id NOT IN (SELECT document FROM file WHERE document IS NOT NULL);

DELETE FROM document WHERE id IN (SELECT id FROM dead_section);

DELETE FROM section WHERE id IN (SELECT id FROM dead_section);

-- A run of keys may also serve a section that stays.
DELETE FROM dead_section
WHERE first_key IN (SELECT first_key FROM section
                    WHERE key_count > 0 AND first_key IN (SELECT first_key FROM dead_section));

DELETE FROM key
WHERE id IN (SELECT k.id
             FROM (SELECT DISTINCT first_key, key_count FROM dead_section) run
             CROSS JOIN key k ON k.id >= run.first_key AND k.id < run.first_key + run.key_count);

DROP TABLE dead_section;

DELETE FROM field WHERE game NOT IN (SELECT game FROM install);

DELETE FROM kind WHERE game NOT IN (SELECT game FROM install);
