-- Figures for balancing, worked out from the other tables. docs/views.md states their assumptions.

CREATE VIEW unit_values AS
SELECT install, unit, name, side, kind, roster, default_roster, cost, dps, hit_points,
       dps / cost AS dps_per_cost, CAST(hit_points AS REAL) / cost AS hit_points_per_cost
FROM units
WHERE buildable AND cost > 0;

CREATE VIEW time_to_kill AS
WITH hit AS (
    SELECT i.name AS install, i.game, a.unit AS attacker, t.unit AS target, m.slot, m.weapon,
           w.state, w.role, w.burst, target.hit_points,
           CASE WHEN immune.value THEN 0 ELSE coalesce(special.damage, w.damage) END AS damage,
           -- From burst to burst. Only Tiberian Sun waits for a burst to end before it reloads.
           coalesce(w.damage * w.burst / ts.expected_dps, max(w.reload_s, 1 / 30.0)) AS cycle_s
    FROM install i
    CROSS JOIN unit_listing a ON a.install = i.id AND i.game <> 'gem'
    CROSS JOIN unit_weapon m ON m.state = a.state AND m.slot NOT IN ('ExplodeAs', 'SelfDestructAs', 'DeathWeapon')
    CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon' AND e.name = m.weapon
    CROSS JOIN weapon w ON w.state = e.state AND w.role IN ('ordinary', 'bomb', 'commandfire', 'stockpile', 'meteor')
    LEFT JOIN property air_only ON air_only.state = w.state AND air_only.key = 'toairweapon'
    LEFT JOIN ts_weapon ts ON ts.state = w.state
    LEFT JOIN entity p ON p.install = i.id AND p.kind = 'projectile' AND p.name = ts.projectile
    LEFT JOIN ts_projectile projectile ON projectile.state = p.state
    LEFT JOIN property vehicles_only ON vehicles_only.state = p.state AND vehicles_only.key = 'AV'
    CROSS JOIN unit_listing t ON t.install = i.id
    CROSS JOIN unit target ON target.state = t.state AND target.hit_points > 0
    LEFT JOIN property immune ON immune.state = t.state AND immune.key = 'Immune'
    LEFT JOIN damage special ON special.state = w.state
                            AND special.target = CASE i.game WHEN 'ta' THEN t.unit ELSE target.armor END
    WHERE CASE target.kind WHEN 'aircraft' THEN projectile.hits_air IS NOT 0
                           ELSE projectile.hits_ground IS NOT 0 AND air_only.value IS NOT 1 END
      AND (target.kind = 'vehicle' OR vehicles_only.value IS NOT 1)
),
-- The shots before the fatal one. The slack keeps an inexact fraction from costing a whole shot.
fight AS (
    SELECT *, CASE WHEN damage > 0 THEN CAST(1.0 * hit_points / damage - 1e-9 AS INTEGER) END AS earlier
    FROM hit
)
SELECT install, attacker, target, slot, weapon, damage, earlier + 1 AS shots,
       CASE WHEN role <> 'stockpile' OR earlier = 0 THEN round(
           earlier / burst * cycle_s
           -- Then the gaps within the last burst. Tiberian Sun's are 4 frames on average, unless set.
           + CASE WHEN game IN ('ta', 'tak')
                  THEN earlier % burst * (SELECT total(value) FROM property
                                          WHERE state = fight.state AND key = 'burstrate')
                  ELSE (SELECT earlier % burst * 4 + total(value - 4) FROM property
                        WHERE state = fight.state AND value <> -1
                          AND key >= 'BurstDelay0' AND key < 'BurstDelay' || min(earlier % burst, 4)) / 15
             END, 3) END AS seconds
FROM fight;

-- A filter cannot enter a recursive query, so the search is a subquery of each install, and json_each
-- turns its result into one row a depth. A depth is text of the form `,unit:builder,unit:builder`.
-- Those are state numbers, which unlike names need no escaping.
CREATE VIEW build_tree AS
SELECT i.name AS install, l.unit, CAST(tier.key AS INTEGER) AS depth,
       (SELECT b.unit FROM unit_listing b
        WHERE b.install = i.id
          AND b.state = (SELECT CAST(substr(tier.value, instr(tier.value, ',' || l.state || ':')
                                                        + length(l.state) + 2) AS INTEGER)))
           COLLATE NOCASE AS builder,
       nullif(l.roster, '') COLLATE NOCASE AS roster
FROM install i
CROSS JOIN json_each((
    WITH RECURSIVE
    listed AS NOT MATERIALIZED (
        SELECT n.unit, n.state, u.kind, u.buildable
        FROM unit_listing n CROSS JOIN unit u ON u.state = n.state
        WHERE n.install = i.id AND i.game <> 'gem'
    ),
    factory AS NOT MATERIALIZED (
        SELECT n.unit, n.state, p.value AS product
        FROM listed n CROSS JOIN property p ON p.state = n.state AND p.key = 'Factory'
    ),
    deployment AS NOT MATERIALIZED (
        SELECT n.unit, n.state, n.buildable, p.value AS building
        FROM listed n CROSS JOIN property p ON p.state = n.state AND p.key = 'DeploysInto'
    ),
    -- The search starts from the best rank of these that has any.
    candidate (rank, unit, state) AS (
        SELECT 1, n.unit, n.state
        FROM entity e
        CROSS JOIN property p ON p.state = e.state AND p.key = 'commander'
        CROSS JOIN listed n ON n.unit = p.value
        WHERE e.install = i.id AND e.kind = 'side'
        UNION ALL
        SELECT 1, d.unit, d.state
        FROM entity e
        CROSS JOIN property p ON p.state = e.state AND p.key = 'BaseUnit'
        CROSS JOIN deployment d ON instr(lower(',' || p.value || ','), lower(',' || d.unit || ','))
        WHERE e.install = i.id AND e.kind = 'global' AND d.building <> ''
        UNION ALL
        SELECT 2, n.unit, n.state
        FROM listed n CROSS JOIN property p ON p.state = n.state AND p.key = 'Commander' AND p.value
        UNION ALL
        SELECT 2, d.unit, d.state
        FROM deployment d CROSS JOIN factory f ON f.unit = d.building AND f.product = 'BuildingType'
        WHERE d.buildable
        UNION ALL
        SELECT 3, n.unit, n.state
        FROM listed n
        WHERE i.game NOT IN ('ta', 'tak') AND n.buildable
          AND NOT EXISTS (SELECT 1 FROM ts_prerequisite WHERE state = n.state)
    ),
    start AS (
        SELECT state FROM candidate WHERE rank = (SELECT min(rank) FROM candidate) ORDER BY unit
    ),
    -- A unit can be had in any of its ways, once each need of that way has one of its providers.
    need (unit, state, way, need, provider) AS (
        SELECT n.unit, n.state, 'menu', 'builder', b.state
        FROM listed b
        CROSS JOIN menu_entry m ON m.state = b.state
        CROSS JOIN listed n ON n.unit = m.unit
        UNION ALL
        SELECT n.unit, n.state, 'deploy', 'vehicle', d.state
        FROM deployment d
        CROSS JOIN listed n ON n.unit = d.building
        UNION ALL
        SELECT n.unit, n.state, 'build', p.position, (SELECT state FROM listed WHERE unit = p.building)
        FROM listed n
        CROSS JOIN ts_prerequisite p ON p.state = n.state AND n.buildable
        UNION ALL
        SELECT n.unit, n.state, 'build', p.position, b.state
        FROM listed n
        CROSS JOIN property o ON o.state = n.state AND o.key = 'PrerequisiteOverride' AND n.buildable
        CROSS JOIN listed b ON instr(lower(',' || o.value || ','), lower(',' || b.unit || ','))
        CROSS JOIN ts_prerequisite p ON p.state = n.state
        UNION ALL
        -- Where the rules have a construction yard, a unit needs a factory even if none suits it.
        SELECT n.unit, n.state, 'build', 'factory', NULL
        FROM (SELECT 1 FROM factory WHERE product = 'BuildingType' LIMIT 1)
        CROSS JOIN listed n ON n.buildable
        UNION ALL
        SELECT n.unit, n.state, 'build', 'factory', b.state
        FROM factory b
        CROSS JOIN listed n ON n.buildable AND b.product = replace(n.kind, 'vehicle', 'unit') || 'Type'
        WHERE EXISTS (SELECT 1 FROM unit_side mine CROSS JOIN unit_side its USING (side)
                      WHERE mine.state = n.state AND its.state = b.state)
    ),
    -- `reached` is every depth so far, so a provider's place in it says how early it comes. The
    -- builder is the first provider of the need that is met last.
    search (newest, reached) AS (
        SELECT units, units FROM (SELECT group_concat(',' || state || ':0', '') AS units FROM start)
        UNION ALL
        SELECT next.value, reached || next.value
        FROM search CROSS JOIN json_each((
            SELECT '"' || group_concat(',' || state || ':' || CAST(substr(reached, place + 1, 20) AS INTEGER), '') || '"'
            FROM (SELECT state, max(place) AS place
                  FROM (SELECT unit, state, way, min(nullif(instr(reached, ',' || provider || ':'), 0)) AS place
                        FROM need
                        WHERE NOT instr(reached, ',' || state || ':')
                        GROUP BY state, way, need)
                  GROUP BY state, way HAVING count(place) = count(*)
                  ORDER BY unit, 2)
        )) next
    )
    SELECT '["' || group_concat(newest, '","') || '"]' FROM search
)) tier
CROSS JOIN unit_listing l ON l.install = i.id AND instr(tier.value, ',' || l.state || ':');

-- ID 0 stands for no weapon, so it is never free.
CREATE VIEW ta_free_weapon_ids AS
WITH RECURSIVE slot (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM slot WHERE id < 255)
SELECT i.name AS install, CAST(slot.id AS INTEGER) AS weapon_id
FROM install i
CROSS JOIN slot
WHERE i.game = 'ta' AND NOT EXISTS (SELECT 1 FROM weapon_slot w WHERE w.install = i.id AND w.weapon_id = slot.id);

CREATE VIEW history AS
SELECT p.install, (SELECT i.position FROM installs i WHERE i.install = p.install) AS position,
       p.kind, p.id, p.key, p.value
FROM properties p;
