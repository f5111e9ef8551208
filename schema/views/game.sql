-- What the engine loads, in the same shape for every game.

CREATE VIEW fields AS
SELECT f.game, k.value AS kind, f.key, f.type, f.default_value, f.unit, f.description,
       f.engine, f.label, f.topic, f.better, f.target_kind, f.traits, f.file
FROM field f
CROSS JOIN json_each(f.kinds) k;

CREATE VIEW properties AS
SELECT i.name AS install, e.kind, e.name AS id, v.key, v.value, v.written, v.source, v.file, v.line,
       CAST(v.field IS NOT NULL AS INTEGER) AS known,
       CAST(CASE WHEN typeof(coalesce(v.gist, v.value)) IN ('integer', 'real')
                 THEN coalesce(v.gist, v.value) END AS NUMERIC) AS number
FROM install i
CROSS JOIN entity e ON e.install = i.id
CROSS JOIN stored_values v ON v.state = e.state;

CREATE VIEW definitions AS
SELECT i.name AS install, e.kind, e.name AS id, v.key, v.written, v.file, v.line,
       'won' AS outcome, NULL AS reason, NULL AS explanation,
       (SELECT origin FROM files WHERE install = i.name AND file = v.file AND loaded) AS origin, v.start, v.size
FROM install i
CROSS JOIN entity e ON e.install = i.id
CROSS JOIN stored_properties v ON v.state = e.state AND v.is_defaults = 0
WHERE v.source IN ('file', 'inherited') AND v.written IS NOT NULL AND v.line IS NOT NULL
UNION ALL
SELECT i.name, r.kind, r.name, l.key, l.written, r.file COLLATE NOCASE, CAST(r.line + l.line AS INTEGER),
       r.outcome, r.reason, r.why, r.origin,
       CAST(r.start + (l.span >> 27) AS INTEGER), CAST(l.span & 0x7FFFFFF AS INTEGER)
FROM install i
CROSS JOIN stored_rulings r ON r.install = i.id
CROSS JOIN ruled_line l ON l.run = r.run;

CREATE VIEW links AS
SELECT i.name AS install, e.kind, e.name AS id, v.key, f.target_kind,
       coalesce(t.key, v.value) COLLATE NOCASE AS target,
       CAST(CASE WHEN v.targets <> 1 AND t.value IS NOT 2 THEN t.value
                 WHEN d.name IS NULL THEN 1
                 WHEN d.is_certain THEN 0 END AS INTEGER) AS resolved,
       v.file, v.line
FROM install i
CROSS JOIN entity e ON e.install = i.id
CROSS JOIN stored_properties v ON v.state = e.state AND v.is_defaults = 0 AND v.targets IS NOT NULL
CROSS JOIN field f ON f.id = v.field
LEFT JOIN json_each(nullif(v.targets, 1)) t
LEFT JOIN dangling d ON d.install = i.id AND d.class = f.target_class AND d.name = coalesce(t.key, v.value);

CREATE VIEW units AS
SELECT i.name AS install, l.unit, u.name, u.kind, u.side, nullif(l.roster, '') COLLATE NOCASE AS roster, u.default_roster, u.hit_points,
       u.armor, u.cost, u.cost_energy, u.build_time, u.speed, u.sight, u.dps, u.range, u.buildable,
       s.file, s.line
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN unit u ON u.state = l.state
LEFT JOIN state s ON s.id = l.state;

CREATE VIEW unit_sides AS
SELECT i.name AS install, l.unit, u.side, nullif(l.roster, '') COLLATE NOCASE AS roster
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN unit_side u ON u.state = l.state;

CREATE VIEW unit_weapons AS
SELECT i.name AS install, l.unit, w.slot, w.weapon, w.written, nullif(l.roster, '') COLLATE NOCASE AS roster, w.file, w.line
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN unit_weapon w ON w.state = l.state;

CREATE VIEW menu_entries AS
SELECT i.name AS install, l.unit AS builder, m.unit, m.position, m.menu, m.button, m.source,
       nullif(l.roster, '') COLLATE NOCASE AS roster, m.file, m.line
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN menu_entry m ON m.state = l.state;

CREATE VIEW weapons AS
SELECT i.name AS install, e.name AS weapon, t.weapon_id, w.name, w.damage, w.burst, w.reload_s,
       w.range, w.dps, w.role, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon'
CROSS JOIN weapon w ON w.state = e.state
LEFT JOIN weapon_slot t ON t.install = i.id AND t.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW weapon_damage AS
SELECT i.name AS install, e.name AS weapon, d.target, d.damage, d.dps, d.file, d.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon'
CROSS JOIN damage d ON d.state = e.state;

CREATE VIEW registered_types AS
SELECT i.name AS install, r.registry, r.position, r.id, r.origin, r.file, r.line
FROM install i
CROSS JOIN registration r ON r.install = i.id;

CREATE VIEW sides AS
SELECT i.name AS install, e.name AS side, d.position, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'side'
CROSS JOIN side d ON d.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW side_members AS
SELECT i.name AS install, e.name AS side, m.member, m.position, m.file, m.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'side'
CROSS JOIN side_member m ON m.state = e.state;

CREATE VIEW maps AS
SELECT i.name AS install, e.name AS map, m.name, m.description, m.players, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN map m ON m.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW schemas AS
SELECT i.name AS install, e.name AS map, m.schema, m.type, m.start_count, m.file, m.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN map_schema m ON m.state = e.state;

CREATE VIEW schema_choices AS
SELECT i.name AS install, e.name AS map,
       CAST(CASE typeof(c.choice) WHEN 'integer' THEN c.choice END AS INTEGER) AS players,
       CASE typeof(c.choice) WHEN 'text' THEN c.choice END COLLATE NOCASE AS difficulty, c.schema
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN schema_choice c ON c.state = e.state;

CREATE VIEW start_positions AS
SELECT i.name AS install, e.name AS map, p.schema, p.slot, p.x, p.z, p.team, m.file, p.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN start_position p ON p.state = e.state
LEFT JOIN map_schema m ON m.state = p.state AND m.schema = p.schema;
