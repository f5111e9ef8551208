-- The rows of a diff with --raw.
CREATE TEMP TABLE listed AS
SELECT * FROM raw ORDER BY file COLLATE NOCASE, coalesce(new_line, old_line);
