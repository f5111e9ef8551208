-- What only Gem RTS has.

CREATE VIEW gem_units AS
SELECT i.name AS install, l.unit, l.roster, u.written_cost, u.cp, u.cw, u.score, u.button, u.tags, u.incomplete,
       s.file, s.line
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN gem_unit u ON u.state = l.state
LEFT JOIN state s ON s.id = l.state;

CREATE VIEW gem_members AS
SELECT i.name AS install, l.unit, l.roster, m.position, m.member, m.kind, m.count, m.crew_of
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN gem_member m ON m.state = l.state;

CREATE VIEW gem_items AS
SELECT i.name AS install, e.name AS item, t.type, t.base, t.is_pattern, t.calibre, t.penetration, t.incomplete,
       s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind IN ('item', 'weapon')
CROSS JOIN gem_item t ON t.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW gem_penetration AS
SELECT i.name AS install, e.name AS weapon, p.ammo, p.distance, p.mm, p.file, p.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'weapon'
CROSS JOIN gem_penetration_point p ON p.state = e.state;

CREATE VIEW gem_vehicles AS
SELECT i.name AS install, e.name AS vehicle, v.class, v.nation, v.mass, v.max_speed, v.fuel, v.props, v.incomplete,
       s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'vehicle'
CROSS JOIN gem_vehicle v ON v.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW gem_armor AS
SELECT i.name AS install, e.name AS vehicle, a.volume, a.face, a.mm, a.file, a.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'vehicle'
CROSS JOIN gem_plate a ON a.state = e.state;

CREATE VIEW gem_breeds AS
SELECT i.name AS install, e.name AS breed, b.nationality, b.skin, b.incomplete, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'breed'
CROSS JOIN gem_breed b ON b.state = e.state
LEFT JOIN state s ON s.id = e.state;

-- A macro is an entity whose properties are its bodies, each under the file that defines it.
CREATE VIEW gem_macro_values AS
SELECT i.name AS install, e.kind, e.name AS id, p.key, p.value, p.file, p.line,
       n.id AS macro, d.file AS macro_file, d.line AS macro_line
FROM install i
CROSS JOIN entity e ON e.install = i.id
CROSS JOIN stored_properties p ON p.state = e.state
CROSS JOIN input n ON n.list = p.inputs AND n.kind = 'macro'
CROSS JOIN entity m ON m.install = i.id AND m.kind = 'macro' AND m.name = n.id
CROSS JOIN stored_properties d ON d.state = m.state AND d.key = n.key;
