-- What only Tiberian Sun and Red Alert 2 have.

CREATE VIEW ts_warheads AS
SELECT i.name AS install, e.name AS warhead, w.spread, w.prone_damage, w.wall, w.emp, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'warhead'
CROSS JOIN ts_warhead w ON w.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ts_verses AS
SELECT i.name AS install, e.name AS warhead, substr(p.key, 8) COLLATE NOCASE AS armor, CAST(p.value AS NUMERIC) AS factor,
       p.file, p.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'warhead'
CROSS JOIN stored_properties p ON p.state = e.state AND p.key LIKE 'Verses/%'
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ts_projectiles AS
SELECT i.name AS install, e.name AS projectile, p.hits_ground, p.hits_air, p.arcing, p.rot, p.airburst_weapon,
       s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'projectile'
CROSS JOIN ts_projectile p ON p.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ts_weapons AS
SELECT i.name AS install, e.name AS weapon, w.warhead, w.projectile, w.rof, w.expected_dps, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon'
CROSS JOIN ts_weapon w ON w.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ts_theaters AS
SELECT i.name AS install, e.name AS theater, t.position, t.root, t.suffix, t.mm_suffix, t.arctic, t.ice, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'theater'
CROSS JOIN ts_theater t ON t.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ts_prerequisites AS
SELECT i.name AS install, l.unit, p.position, p.prerequisite, p.building, nullif(l.roster, '') COLLATE NOCASE AS roster, p.file, p.line
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN ts_prerequisite p ON p.state = l.state;

CREATE VIEW ts_map_overrides AS
SELECT i.name AS install, e.name AS map, o.kind, o.section, o.key, o.value, s.file, o.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN ts_map_override o ON o.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW countries AS
SELECT i.name AS install, e.name AS country,
       (SELECT value FROM stored_properties WHERE state = e.state AND is_defaults = 0 AND key = 'Side')
           COLLATE NOCASE AS side,
       s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'country'
LEFT JOIN state s ON s.id = e.state;
