-- What was asked: of install ?1, about ?2, which is ID or KIND:ID, and perhaps its key ?3.
--
-- The other scripts here add temporary tables to this one. Those that print do so with SELECTs
-- whose columns are a heading, cells and a note; see import/commands/explain_layout.h. They decide
-- nothing: the rules have recorded what won, what lost and why.
CREATE TEMP TABLE question AS
WITH prefix(kind) AS (
    SELECT lower(substr(?2, 1, instr(?2, ':') - 1))
    WHERE NOT EXISTS (SELECT 1 FROM entity WHERE install = ?1 AND name = ?2)
)
SELECT i.id AS install_id, i.name AS install, i.game, p.kind,
       substr(?2, coalesce(length(p.kind) + 2, 1)) AS id, ?3 AS key
FROM install i
LEFT JOIN prefix p ON p.kind IN (SELECT kind FROM entity WHERE install = ?1
                                 UNION SELECT kind FROM ruling WHERE install = ?1
                                 UNION SELECT kind FROM fields)
WHERE i.id = ?1
