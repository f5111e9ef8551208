-- Deletes the old findings, and for each of them one current finding that is alike but for its
-- line numbers. Of several alike, those furthest down the file are left.

DELETE FROM finding
WHERE rowid IN (
    SELECT id
    FROM (SELECT rowid AS id, row_number() OVER alike AS place, 2 * sum(is_old) OVER alike AS paired
          FROM finding
          WINDOW alike AS (PARTITION BY severity, code, file, lower(without_line_numbers(message))
                           ORDER BY is_old DESC, line
                           ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
    WHERE place <= paired
);
