-- What sarif.sql reads. A log has room for ?1 results, and the gravest get it.

CREATE TEMP TABLE sarif_result (turn INTEGER PRIMARY KEY, severity, code, file COLLATE NOCASE, line, message);

INSERT INTO sarif_result
SELECT row_number() OVER (ORDER BY file, line, code, message) AS turn, severity, code, file, line, message
FROM finding_in_order
ORDER BY severity <> 'error', severity <> 'warning', turn
LIMIT ?1;

-- sarif.c adds a row for each file. `is_exact` is 0 where an archive or a source stands for it.
CREATE TEMP TABLE sarif_place (file COLLATE NOCASE UNIQUE, uri, is_exact);
