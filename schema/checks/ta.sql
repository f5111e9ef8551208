-- Total Annihilation and Kingdoms.

-- Features and weapons that a feature or a map's schema names.
WITH reference(kind, key, target) AS (VALUES
    ('feature', 'featuredead', 'feature'),
    ('feature', 'featureburnt', 'feature'),
    ('feature', 'featurereclamate', 'feature'),
    ('feature', 'burnweapon', 'weapon'),
    ('schema', 'MeteorWeapon', 'weapon')
)
SELECT 'warning' AS severity, iif(r.target = 'feature', 'unknown-feature', 'unknown-weapon') AS code,
       p.file, p.line,
       printf('no %s is called %s, which is the %s of %s', r.target, p.value, r.key, p.id) AS message
FROM reference r
CROSS JOIN properties p ON p.install = :install AND p.kind = r.kind AND p.key = r.key
WHERE p.value <> ''
  AND NOT EXISTS (SELECT 1 FROM install i CROSS JOIN entity e ON e.install = i.id
                  WHERE i.name = :install AND e.kind = r.target AND e.name = p.value);

-- Features that a map places, once for each map and name.
SELECT 'warning' AS severity, 'unknown-feature' AS code, file, min(line) AS line,
       printf('no feature is called %s, which %s places', feature, map) AS message
FROM ta_placed_features
WHERE install = :install
  AND feature NOT IN (SELECT feature FROM ta_features WHERE install = :install)
GROUP BY map, feature;

-- Units that a map places, likewise. A game patched to read unitsE/ looks for [unitsE] here too.
SELECT 'warning' AS severity, 'unknown-unit' AS code, m.file, min(k.line) AS line,
       printf('no unit is called %s, which %s places', k.value, m.map) AS message
FROM installs i
CROSS JOIN maps m ON m.install = i.install
CROSS JOIN keys k ON k.install = m.install AND k.file = m.file
WHERE i.install = :install AND i.game IN ('ta', 'tak')
  AND k.key = 'Unitname' AND k.live AND k.value <> '' AND k.path LIKE 'GlobalHeader/Schema %/units%/%'
  AND k.value COLLATE NOCASE NOT IN (SELECT unit FROM units WHERE install = :install)
GROUP BY m.map, k.value COLLATE NOCASE;

-- Two units on one button. Which comes first depends on how an archive was packed, so the pair is
-- put in order of name.
SELECT 'warning' AS severity, 'menu-button-shared' AS code, b.file, b.line,
       printf('%s and %s are both on MENU=%d BUTTON=%d of %s, so one hides the other',
              min(a.unit), b.unit, b.menu, b.button, b.builder) AS message
FROM menu_entries a
JOIN menu_entries b USING (install, builder, menu, button)
WHERE a.install = :install AND a.button IS NOT NULL AND a.unit < b.unit
GROUP BY b.builder, b.menu, b.button, b.unit;

-- Units that no chain of menus leads to. The stock game has these for its missions, so only one
-- that a mod adds to its base is a warning.
WITH base_file AS (
    SELECT f.path FROM install i CROSS JOIN file f ON f.install = i.id
    WHERE i.name = :install AND f.source = (SELECT min(source) FROM file WHERE install = i.id)
)
SELECT iif(u.file IN base_file, 'note', 'warning') AS severity, 'unit-unbuildable' AS code,
       u.file, u.line,
       printf('nothing can build %s: no chain of menus leads to it from a commander', u.unit) AS message
FROM installs i
CROSS JOIN units u ON u.install = i.install
WHERE i.install = :install AND i.game IN ('ta', 'tak') AND u.buildable = 0;
