-- Every figure on the report page, from the public views. A dataset names its columns, and each of
-- its rows is a JSON array that belongs to one install. report.c supplies mend_json().
CREATE TEMP TABLE dataset (name, columns);
CREATE TEMP TABLE item (dataset, install, data);

INSERT INTO dataset VALUES ('units', 'unit roster name kind side buildable cost hit_points armor dps range speed sight build_time file');
INSERT INTO item
SELECT 'units', install, json_array(unit, roster, name, kind, side, buildable, cost, hit_points, armor,
                                    round(dps, 2), range, speed, sight, build_time, file)
FROM units;

-- Apart from the rest, and the lines of values relative to them, since one added line moves them all.
INSERT INTO dataset VALUES ('lines', 'unit roster line');
INSERT INTO item SELECT 'lines', install, json_array(unit, roster, line) FROM units;

-- The values that have a unit of measure, each as [key, value, source, line, file if another].
INSERT INTO dataset VALUES ('properties', 'unit roster values');
INSERT INTO item
SELECT 'properties', u.install, json_array(u.unit, u.roster, json(mend_json((
    SELECT json_group_array(json_array(p.key, iif(typeof(p.value) = 'real', round(p.value, 3), p.value), p.source,
                                       p.line - iif(p.file = u.file, u.line, 0), nullif(p.file, u.file)))
    FROM properties p
    WHERE p.install = u.install AND p.kind = 'unit' AND p.id = coalesce(u.roster || '/', '') || u.unit
      AND p.source <> 'default' AND p.value <> 0
      AND p.key IN (SELECT key FROM fields WHERE kind = 'unit' AND unit IS NOT NULL)))))
FROM units u;

INSERT INTO dataset VALUES ('measures', 'key unit');
INSERT INTO item
SELECT 'measures', i.install, json_array(f.key, f.unit)
FROM installs i JOIN fields f ON f.game = i.game AND f.kind = 'unit' AND f.unit IS NOT NULL;

-- An outlier is among the three best or the two worst buys of its roster.
INSERT INTO dataset VALUES ('buys', 'unit roster dps_per_cost hit_points_per_cost dps_outlier hit_points_outlier');
INSERT INTO item
SELECT 'buys', install, json_array(
    unit, roster, round(dps_per_cost, 4), round(hit_points_per_cost, 4),
    dps > 0 AND (row_number() OVER (roster ORDER BY dps_per_cost DESC) <= 3
                 OR row_number() OVER (roster ORDER BY nullif(dps_per_cost, 0) NULLS LAST) <= 2),
    hit_points > 0 AND (row_number() OVER (roster ORDER BY hit_points_per_cost DESC) <= 3
                        OR row_number() OVER (roster ORDER BY nullif(hit_points_per_cost, 0) NULLS LAST) <= 2))
FROM unit_values
WHERE dps > 0 OR hit_points > 0
WINDOW roster AS (PARTITION BY install, roster);

INSERT INTO dataset VALUES ('mounts', 'unit roster weapons');
INSERT INTO item
SELECT 'mounts', install, json_array(unit, roster, json_group_array(json_array(slot, weapon)))
FROM (SELECT DISTINCT install, unit, roster, iif(roster IS NULL, slot, NULL) AS slot, weapon
      FROM unit_weapons WHERE weapon IS NOT NULL)
GROUP BY install, unit, roster;

INSERT INTO dataset VALUES ('weapons', 'weapon name damage burst reload_s range dps role');
INSERT INTO item
SELECT 'weapons', install, json_array(weapon, name, damage, burst, round(reload_s, 3), range, round(dps, 2), role)
FROM weapons WHERE role <> 'pattern';

INSERT INTO dataset VALUES ('builders', 'unit builders');
INSERT INTO item
SELECT 'builders', install, json_array(unit, json_group_array(builder))
FROM (SELECT install, unit, builder FROM menu_entries
      UNION SELECT install, unit, building FROM ts_prerequisites WHERE building IS NOT NULL)
GROUP BY install, unit;

-- Total Annihilation names single units, so only the targets that most weapons name get a column.
CREATE TEMP TABLE target AS
SELECT install, target, row_number() OVER (PARTITION BY install ORDER BY count(*) DESC, target) AS rank
FROM weapon_damage GROUP BY install, target;

INSERT INTO dataset VALUES ('targets', 'target rank');
INSERT INTO item SELECT 'targets', install, json_array(target, rank) FROM target WHERE rank <= 14;

INSERT INTO dataset VALUES ('damage', 'weapon by_rank');
INSERT INTO item
SELECT 'damage', t.install, json_array(d.weapon, json_group_object(CAST(t.rank AS TEXT), d.damage))
FROM target t CROSS JOIN weapon_damage d ON d.install = t.install AND d.target = t.target
WHERE t.rank <= 14
GROUP BY t.install, d.weapon HAVING max(d.damage) > 0;

INSERT INTO dataset VALUES ('penetration', 'weapon ammo points');
INSERT INTO item
SELECT 'penetration', install, json_array(weapon, ammo, json_group_array(json_array(distance, mm)))
FROM gem_penetration
GROUP BY install, weapon, ammo HAVING count(*) > 1;

INSERT INTO dataset VALUES ('maps', 'map name players schema starts');
INSERT INTO item
SELECT 'maps', m.install, json_array(m.map, m.name, m.players, s.schema, json(mend_json((
    SELECT json_group_array(json_array(slot, x, z, team)) FROM start_positions p
    WHERE p.install = m.install AND p.map = m.map AND p.schema = s.schema))))
FROM maps m CROSS JOIN schemas s ON s.install = m.install AND s.map = m.map
WHERE s.start_count > 0;

INSERT INTO dataset VALUES ('diagnostics', 'severity code count examples');
INSERT INTO item
SELECT 'diagnostics', install, json_array(severity, code, count(*),
                                          json_group_array(json_array(file, line, message)) FILTER (WHERE turn <= 3))
FROM (SELECT *, row_number() OVER (PARTITION BY install, severity, code) AS turn FROM diagnostics)
GROUP BY install, severity, code;

-- Up to five installs of a game are all compared with each other. Of more, each is compared with the
-- one before it and with the first.
CREATE TEMP TABLE pair AS
WITH version AS (
    SELECT install, game, row_number() OVER (PARTITION BY game ORDER BY position) AS turn,
           count(*) OVER (PARTITION BY game) AS versions
    FROM installs)
SELECT o.install AS old, n.install AS new
FROM version o JOIN version n ON n.game = o.game AND n.turn <> o.turn
WHERE n.versions <= 5 OR o.turn IN (1, n.turn - 1);

-- `gain` is the percentage with its sign turned where less is better, for the keys that say how
-- strong a unit or weapon is.
CREATE TEMP TABLE change AS
SELECT *, row_number() OVER (PARTITION BY old, new
    ORDER BY gain IS NULL, key = 'position', kind NOT IN ('unit', 'weapon'), abs(gain) DESC) AS turn
FROM (SELECT p.old, p.new, c.kind, c.id, c.key, c.change, c.old_value, c.new_value, c.percent, c.cause,
             CASE WHEN c.kind NOT IN ('unit', 'weapon') OR c.kind = 'weapon' AND c.key = 'speed' THEN NULL
                  WHEN c.key IN ('cost', 'price', 'cp', 'BuildCost', 'BuildCostMetal', 'BuildCostEnergy', 'BuildTime',
                                 'reloadtime', 'ROF', 'rechargeTime') THEN -c.percent
                  WHEN c.key IN ('MaxDamage', 'Strength', 'dps', 'range', 'speed', 'MaxVelocity', 'Sight',
                                 'SightDistance', 'Damage', 'DAMAGE/default', 'projectileDamage',
                                 'healthDamage') THEN c.percent
             END AS gain
      FROM pair p CROSS JOIN changes c ON c.old_install = p.old AND c.new_install = p.new);

INSERT INTO dataset VALUES ('pairs', 'old count');
INSERT INTO item
SELECT 'pairs', p.new, json_array(p.old, coalesce(c.count, 0))
FROM pair p LEFT JOIN (SELECT old, new, count(*) AS count FROM change GROUP BY old, new) c USING (old, new);

-- The pairs share a budget of rows, which goes to the largest changes first.
INSERT INTO dataset VALUES ('changes', 'old kind id key change old_value new_value percent gain cause');
INSERT INTO item
SELECT 'changes', new, json_array(
    old, kind, id, key, change,
    CASE typeof(old_value) WHEN 'real' THEN round(old_value, 3)
        WHEN 'text' THEN substr(old_value, 1, 200) ELSE old_value END,
    CASE typeof(new_value) WHEN 'real' THEN round(new_value, 3)
        WHEN 'text' THEN substr(new_value, 1, 200) ELSE new_value END,
    round(percent, 1), round(gain, 1), cause)
FROM change WHERE turn <= 12000 / (SELECT count(*) FROM pair);
