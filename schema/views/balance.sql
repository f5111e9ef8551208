-- Figures for balancing, worked out from the other tables. docs/views.md states their assumptions.

CREATE VIEW unit_values AS
SELECT install, unit, name, side, kind, roster, default_roster, cost, dps, hit_points,
       CAST(dps / cost AS REAL) AS dps_per_cost, CAST(1.0 * hit_points / cost AS REAL) AS hit_points_per_cost
FROM units
WHERE buildable AND cost > 0;

CREATE VIEW time_to_kill AS
WITH hit AS (
    SELECT i.name AS install, a.unit AS attacker, t.unit AS target, m.slot, m.weapon,
           w.state, w.burst, w.cycle_s, w.gap_s, w.is_single, target.hit_points,
           iif(target.is_immune, 0, coalesce(special.damage, w.damage)) AS damage
    FROM install i
    CROSS JOIN unit_listing a ON a.install = i.id
    CROSS JOIN unit_weapon m ON m.state = a.state AND m.is_fired
    CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon' AND e.name = m.weapon
    CROSS JOIN weapon w ON w.state = e.state AND w.target_classes IS NOT NULL
    CROSS JOIN unit_listing t ON t.install = i.id
    CROSS JOIN unit target ON target.state = t.state AND target.hit_points > 0
    LEFT JOIN damage special ON special.state = w.state AND special.target = target.damage_name
    WHERE instr(w.target_classes, ' ' || target.target_class || ' ')
),
-- The shots before the fatal one. The slack keeps an inexact fraction from costing a whole shot.
fight AS (
    SELECT *, CASE WHEN damage > 0 THEN CAST(1.0 * hit_points / damage - 1e-9 AS INTEGER) END AS earlier
    FROM hit
)
SELECT install, attacker, target, slot, weapon, CAST(damage AS NUMERIC) AS damage,
       CAST(earlier + 1 AS INTEGER) AS shots,
       -- The whole bursts, and then the gaps within the last.
       CAST(CASE WHEN is_single IS NOT 1 OR earlier = 0 THEN round(
           earlier / burst * cycle_s + earlier % burst * gap_s
           + (SELECT total(extra_s) FROM burst_delay WHERE state = fight.state AND shot < earlier % burst),
           3) END AS REAL) AS seconds
FROM fight;

CREATE VIEW build_tree AS
SELECT i.name AS install, l.unit, b.depth, b.builder, nullif(l.roster, '') COLLATE NOCASE AS roster
FROM install i
CROSS JOIN build_step b ON b.install = i.id
CROSS JOIN unit_listing l ON l.install = i.id AND l.unit = b.unit;

CREATE VIEW history AS
SELECT p.install, (SELECT i.position FROM installs i WHERE i.install = p.install) AS position,
       p.kind, p.id, p.key, p.value, p.number
FROM properties p;
