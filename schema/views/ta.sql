-- What only Total Annihilation has.

CREATE VIEW ta_categories AS
SELECT i.name AS install, l.unit, c.category, nullif(l.roster, '') COLLATE NOCASE AS roster
FROM install i
CROSS JOIN unit_listing l ON l.install = i.id
CROSS JOIN ta_category c ON c.state = l.state;

CREATE VIEW ta_features AS
SELECT i.name AS install, e.name AS feature, f.description, f.metal, f.energy, f.hit_points,
       f.footprint_x, f.footprint_z, f.height, f.blocking, f.reclaimable, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'feature'
CROSS JOIN ta_feature f ON f.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ta_movement_classes AS
SELECT i.name AS install, e.name AS class, c.number, c.footprint_x, c.footprint_z, c.max_slope,
       c.max_water_slope, c.min_water_depth, c.max_water_depth, s.file, s.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'movement_class'
CROSS JOIN ta_movement_class c ON c.state = e.state
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ta_sounds AS
SELECT i.name AS install, e.name AS class, p.key AS event, p.value AS sound, s.file, p.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'sound_class'
CROSS JOIN stored_properties p ON p.state = e.state AND p.field IS NOT NULL AND p.key NOT LIKE '%text'
LEFT JOIN state s ON s.id = e.state;

CREATE VIEW ta_placed_features AS
SELECT i.name AS install, e.name AS map, p.schema, p.position, p.feature, p.x, p.z, s.file, p.line
FROM install i
CROSS JOIN entity e ON e.install = i.id AND e.kind = 'map'
CROSS JOIN ta_placed_feature p ON p.state = e.state
LEFT JOIN state s ON s.id = e.state;

-- ID 0 stands for no weapon, so it is never free.
CREATE VIEW ta_free_weapon_ids AS
WITH RECURSIVE slot (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM slot WHERE id < 255)
SELECT i.name AS install, CAST(slot.id AS INTEGER) AS weapon_id
FROM install i
CROSS JOIN slot
WHERE i.game = 'ta' AND NOT EXISTS (SELECT 1 FROM weapon_slot w WHERE w.install = i.id AND w.weapon_id = slot.id);
