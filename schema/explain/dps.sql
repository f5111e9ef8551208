-- The formula for dps, with its numbers. The results are those of the views.

-- The weapon itself, or each one of the unit. `exclusion` says why it is not part of a unit's dps.
CREATE TEMP TABLE shot AS
WITH mounted(slot, weapon) AS (
    SELECT NULL, id FROM subject WHERE kind = 'weapon'
    UNION ALL
    SELECT u.slot, u.weapon
    FROM subject s CROSS JOIN unit_weapons u ON u.install = (SELECT install FROM question) AND u.unit = s.id
    WHERE s.kind = 'unit' AND (u.slot GLOB '*Weapon[0-9]*' OR u.slot LIKE '%Primary'
        OR u.slot LIKE '%Secondary' OR u.slot = 'Elite')
)
SELECT m.slot, m.weapon, printf('%.12g', round(w.dps, 2)) AS dps,
       CASE WHEN w.dps IS NULL THEN NULL
            WHEN q.format = 'tdf' THEN printf('%s × %s × 30 / %d', w.damage, w.burst, max(round(w.reload_s * 30), 1))
            ELSE printf('%s × %s × 15 / %s', w.damage, w.burst, t.rof) END AS formula,
       CASE WHEN m.slot IS NULL THEN NULL
            WHEN w.weapon IS NULL THEN 'the slot is empty, as its name finds no weapon'
            WHEN m.slot LIKE 'Elite%' THEN 'it is for elite units'
            WHEN w.role NOT IN ('ordinary', 'bomb', 'meteor') THEN 'its role is ' || w.role
            WHEN w.dps IS NULL THEN 'its ROF is not above 0'
            WHEN q.format = 'ini' AND w.damage <= 0 THEN 'it does no damage' END AS exclusion
FROM question q
CROSS JOIN mounted m
LEFT JOIN weapons w ON w.install = (SELECT install FROM question) AND w.weapon = m.weapon
LEFT JOIN ts_weapons t ON t.install = (SELECT install FROM question) AND t.weapon = m.weapon
WHERE q.key LIKE 'dps' AND q.format <> 'sdl';

SELECT 'Formula: ' || iif(q.format = 'tdf', 'damage × burst × 30 ticks a second / reload in whole ticks',
                                            'Damage × Burst × 15 frames a second / ROF'),
       slot, weapon, formula || ' = ' || dps,
       coalesce('not counted: ' || exclusion, iif(formula IS NULL, 'there is no dps, as ROF is not above 0', NULL))
FROM shot, question q
ORDER BY exclusion NOT NULL, length(slot), slot;

SELECT iif(q.format = 'tdf', 'The weapons fire together, so they add up',
    'It fires one weapon at a time, so the best counts'),
       iif(q.format = 'tdf', group_concat(s.dps, ' + '), 'max(' || group_concat(s.dps, ', ') || ')')
           || ' = ' || printf('%.12g', round(w.value, 2))
FROM (SELECT * FROM shot WHERE exclusion IS NULL ORDER BY length(slot), slot) s, question q, winner w
HAVING count(*) > 1;
