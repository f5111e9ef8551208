-- Every figure on the report page, from the public views. A dataset names its columns, and each of
-- its rows is a JSON array that belongs to one install. report.c supplies mend_json(), and then runs
-- the file of each game that has something of its own to show.
CREATE TEMP TABLE dataset (name, columns);
CREATE TEMP TABLE item (dataset, install, data);

-- What a game adds to the note of a panel.
INSERT INTO dataset VALUES ('remarks', 'panel text');

INSERT INTO dataset VALUES ('units', 'unit roster default_roster name kind side buildable cost hit_points armor dps range speed sight build_time file');
INSERT INTO item
SELECT 'units', install, json_array(unit, roster, default_roster, name, kind, side, buildable, cost, hit_points, armor,
                                    round(dps, 2), range, speed, sight, build_time, file)
FROM units;

-- Apart from the rest, and the lines of values relative to them, since one added line moves them all.
INSERT INTO dataset VALUES ('lines', 'unit roster line');
INSERT INTO item SELECT 'lines', install, json_array(unit, roster, line) FROM units;

CREATE TEMP TABLE measure (game, key COLLATE NOCASE, unit, PRIMARY KEY (game, key));
INSERT OR IGNORE INTO measure SELECT game, key, unit FROM fields WHERE kind = 'unit' AND unit IS NOT NULL;

INSERT INTO dataset VALUES ('measures', 'key unit');
INSERT INTO item SELECT 'measures', install, json_array(key, unit) FROM installs JOIN measure USING (game);

-- The values that have a unit of measure, each as [key, value, source, line, file if another], and a
-- count of the other keys that are not defaults.
INSERT INTO dataset VALUES ('properties', 'unit roster values others');
INSERT INTO item
SELECT 'properties', u.install, (
    SELECT json_array(u.unit, u.roster, json(mend_json(
               json_group_array(json_array(p.key, iif(typeof(p.value) = 'real', round(p.value, 3), p.value), p.source,
                                           p.line - iif(p.file = u.file, u.line, 0), nullif(p.file, u.file)))
                   FILTER (WHERE m.key IS NOT NULL))),
               count(*) - count(m.key))
    FROM properties p
    LEFT JOIN measure m ON m.game = i.game AND m.key = p.key AND p.known AND p.value <> 0
    WHERE p.install = u.install AND p.kind = 'unit' AND p.id = coalesce(u.roster || '/', '') || u.unit
      AND p.source <> 'default')
FROM installs i CROSS JOIN units u USING (install);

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
FROM weapons WHERE role IS NOT 'pattern';

INSERT INTO dataset VALUES ('builders', 'unit heading builders');
INSERT INTO item
SELECT 'builders', install, json_array(unit, 'Built by', json_group_array(builder))
FROM (SELECT DISTINCT install, unit, builder FROM menu_entries ORDER BY builder)
GROUP BY install, unit;

-- A target can be a single unit, so only the targets that most weapons name get a column.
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

INSERT INTO dataset VALUES ('maps', 'map name players schema starts');
INSERT INTO item
SELECT 'maps', m.install, json_array(m.map, m.name, m.players, s.schema, json(mend_json((
    SELECT json_group_array(json_array(slot, x, z, team)) FROM start_positions p
    WHERE p.install = m.install AND p.map = m.map AND p.schema = s.schema AND x + z IS NOT NULL))))
FROM maps m CROSS JOIN schemas s ON s.install = m.install AND s.map = m.map
WHERE EXISTS (SELECT 1 FROM start_positions p
              WHERE p.install = m.install AND p.map = m.map AND p.schema = s.schema AND x + z IS NOT NULL);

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

-- The keys that say how strong a unit or weapon is. A pattern, such as that of the damage against each
-- target, matches no key here: one edit can change it for all of them.
CREATE TEMP TABLE strength AS
SELECT DISTINCT kind, lower(key) AS key FROM fields WHERE kind IN ('unit', 'weapon') AND better IS NOT NULL;

-- `gain` is the percentage with its sign turned where less is better. The tiers are, from 0: buffs and nerfs
-- of those keys; the rest of what bears on balance; other changes to units and weapons; those to anything
-- else, settings among it; and places in a list.
CREATE TEMP TABLE change AS
SELECT *, row_number() OVER (PARTITION BY old, new, tier > 1 ORDER BY tier, abs(gain) DESC, kind, id, key) AS turn
FROM (SELECT *, CASE WHEN gain IS NOT NULL AND (kind, lower(key)) IN strength THEN 0
                     WHEN instr(traits, 'order') THEN 4
                     WHEN better IS NOT NULL OR topic = 'balance' THEN 1
                     WHEN kind IN ('unit', 'weapon') THEN iif(key IS NULL, 1, 2)
                     ELSE 3 END AS tier
      FROM (SELECT p.old, p.new, c.kind, c.id, c.key, c.change, c.old_value, c.new_value, c.percent, c.cause,
                   c.better, c.topic, c.traits,
                   CASE c.better WHEN 'higher' THEN c.percent WHEN 'lower' THEN -c.percent END AS gain
            FROM pair p CROSS JOIN changes c ON c.old_install = p.old AND c.new_install = p.new));

INSERT INTO dataset VALUES ('pairs', 'old count');
INSERT INTO item
SELECT 'pairs', p.new, json_array(p.old, coalesce(c.count, 0))
FROM pair p LEFT JOIN (SELECT old, new, count(*) AS count FROM change GROUP BY old, new) c USING (old, new);

-- The pairs share a budget of rows for what bears on balance, which goes to the largest changes first,
-- and a smaller one for the rest. A gain that rounds to nothing keeps its sign.
INSERT INTO dataset VALUES ('changes', 'old kind id key change old_value new_value percent gain tier cause');
INSERT INTO item
SELECT 'changes', new, json_array(
    old, kind, id, key, change,
    CASE typeof(old_value) WHEN 'real' THEN round(old_value, 3)
        WHEN 'text' THEN substr(old_value, 1, 200) ELSE old_value END,
    CASE typeof(new_value) WHEN 'real' THEN round(new_value, 3)
        WHEN 'text' THEN substr(new_value, 1, 200) ELSE new_value END,
    round(percent, 1), sign(gain) * max(round(abs(gain), 1), 0.1), tier, cause)
FROM change WHERE turn <= iif(tier > 1, 3000, 9000) / (SELECT count(*) FROM pair);
