-- Patch notes: each edit, and under it what it does to others.
WITH effect AS MATERIALIZED (
    SELECT origin.value AS cause, w.rowid AS turn, w.is_unit, w.subject, w.by_label || w.what AS item
    FROM worded w, json_each('[' || replace(json_quote(w.cause), '; ', '","') || ']') origin
    -- A name that holds the separator is cut in two here, and its effects are then listed as edits.
    WHERE w.cause IS NOT NULL
      AND (origin.value GLOB 'macro/*/*' OR origin.value IN (SELECT path FROM worded))),
edit AS (
    SELECT rowid AS turn, path, is_unit, kind, heading, subject, by_label || what AS item FROM worded
    WHERE rowid NOT IN (SELECT turn FROM effect) OR path IN (SELECT cause FROM effect)
    UNION ALL
    -- A macro is no value of the game's, so it has no change of its own.
    SELECT DISTINCT 0, cause, 0, 'macro', 'Macros', substr(cause, 7, instr(substr(cause, 7), '/') - 1),
           'redefined in ' || substr(cause, 7 + instr(substr(cause, 7), '/'))
    FROM effect WHERE cause NOT IN (SELECT path FROM worded WHERE path IS NOT NULL))
SELECT e.heading, e.subject, e.item, iif(f.subject = e.subject, f.item, f.subject || ', ' || f.item)
FROM edit e
LEFT JOIN effect f ON f.cause = e.path
ORDER BY NOT e.is_unit, e.heading = 'Other units', iif(e.is_unit, e.heading, e.kind), e.subject COLLATE NOCASE,
         e.turn, e.path, f.subject <> e.subject, NOT f.is_unit, f.subject COLLATE NOCASE, f.turn;
