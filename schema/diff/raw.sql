-- The rows of a diff with --raw: every key that differs, and a row without a path for each other
-- file whose bytes do.
CREATE TEMP TABLE listed AS
WITH differing_key AS MATERIALIZED (SELECT * FROM key_changes WHERE old_install = ?1 AND new_install = ?2)
SELECT * FROM (
    SELECT * FROM differing_key
    UNION ALL
    SELECT o.name, n.name, file, NULL, change, NULL, NULL, NULL, NULL
    FROM differing_file, install o, install n
    WHERE o.name = ?1 AND n.name = ?2 AND change IS NOT NULL
      AND file COLLATE NOCASE NOT IN (SELECT file FROM differing_key))
ORDER BY file COLLATE NOCASE, coalesce(new_line, old_line);
