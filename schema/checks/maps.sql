-- Maps that the lobby offers to more players than any of their schemas can seat. A map with no
-- start position at all is reported by the import.

WITH RECURSIVE
crowd(size) AS (SELECT 1 UNION ALL SELECT size + 1 FROM crowd WHERE size < 64),
capacity AS MATERIALIZED (
    SELECT m.map, m.file, m.line,
           -- The lobby's text is free, like "2, 4" or "2-8": take its largest number.
           (SELECT max(size) FROM crowd
            WHERE ' ' || m.players || ' ' GLOB '*[^0-9]' || size || '[^0-9]*') AS advertised,
           -- Not start_count, which counts a slot each time that it is repeated.
           (SELECT max((SELECT count(*) FROM start_positions p
                        WHERE p.install = s.install AND p.map = s.map AND p.schema = s.schema))
            FROM schemas s
            WHERE s.install = m.install AND s.map = m.map
              AND (s.type = 'multiplayer' OR s.type LIKE 'Network%')) AS seats
    FROM maps m
    WHERE m.install = :install
)
SELECT 'warning' AS severity, 'map-too-few-starts' AS code, file, line,
       printf('%s is offered for %d players, but has start positions for only %d',
              map, advertised, seats) AS message
FROM capacity
WHERE seats > 0 AND seats < advertised;
