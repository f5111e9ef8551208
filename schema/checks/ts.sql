-- Tiberian Sun, Red Alert 2 and Yuri's Revenge.

-- Types that the import keeps as text, without looking them up. One with a section is let pass, as
-- the game may create it on first mention.
SELECT 'warning' AS severity, 'unknown-type' AS code, p.file, p.line,
       printf('no type is called %s, which is the %s of %s', p.value, p.key, p.id) AS message
FROM properties p
WHERE p.install = :install AND p.kind = 'unit'
  AND p.key IN ('FreeUnit', 'PowersUpBuilding', 'SuperWeapon', 'SuperWeapon2')
  AND p.value NOT IN ('', 'none', '<none>')
  AND p.value NOT IN (SELECT id FROM registered_types WHERE install = :install)
  AND p.value NOT IN (SELECT name FROM sections WHERE install = :install);

-- Units with a tech level and a price, but no owner. The stock game has such buildings, which
-- vehicles deploy into or maps place.
SELECT iif(u.kind = 'building', 'note', 'warning') AS severity, 'unit-unbuildable' AS code,
       u.file, u.line,
       printf('nothing can build %s: it has a TechLevel and a Cost, but no Owner', u.unit) AS message
FROM units u
CROSS JOIN properties level
    ON (level.install, level.kind, level.id, level.key) = (u.install, 'unit', u.unit, 'TechLevel')
WHERE u.install = :install AND u.buildable = 0 AND u.cost > 0 AND level.value BETWEEN 0 AND 10
  AND NOT EXISTS (SELECT 1 FROM properties p
                  WHERE (p.install, p.kind, p.id, p.key) = (u.install, 'unit', u.unit, 'Owner') AND p.value <> '');

-- Units that wait for a group of buildings with no member.
SELECT 'warning' AS severity, 'unit-unbuildable' AS code, p.file, p.line,
       printf('nothing can build %s: no building meets its prerequisite %s', p.unit, p.prerequisite) AS message
FROM ts_prerequisites p
JOIN units u USING (install, unit)
WHERE p.install = :install AND p.building IS NULL AND u.buildable;

-- Elite weapons that are worse in damage per second or in range, and make up for it with neither
-- of them, against any armour.
SELECT 'warning' AS severity, 'elite-weaker' AS code, promoted.file, promoted.line,
       printf('the %s of %s, %s, is weaker than its %s, %s: %.4g DPS at range %g, against %.4g at %g',
              promoted.slot, promoted.unit, elite.weapon, usual.slot, regular.weapon,
              elite.dps, elite.range, regular.dps, regular.range) AS message
FROM unit_weapons promoted
CROSS JOIN unit_weapons usual ON usual.install = promoted.install AND usual.unit = promoted.unit
    AND usual.slot = iif(promoted.slot = 'Elite', 'Primary', substr(promoted.slot, length('Elite') + 1))
CROSS JOIN weapons elite ON elite.install = promoted.install AND elite.weapon = promoted.weapon
CROSS JOIN weapons regular ON regular.install = usual.install AND regular.weapon = usual.weapon
WHERE promoted.install = :install AND promoted.slot LIKE 'Elite%'
  -- The nominal figure says little about the other roles, or about a blast with no direct damage.
  AND elite.role = 'ordinary' AND regular.role = 'ordinary' AND elite.dps > 0
  AND elite.dps <= regular.dps AND elite.range <= regular.range
  AND (elite.dps < regular.dps OR elite.range < regular.range)
  AND NOT EXISTS (SELECT 1 FROM weapon_damage e JOIN weapon_damage r USING (install, target)
                  WHERE e.install = :install AND e.weapon = elite.weapon AND r.weapon = regular.weapon
                    AND e.dps > r.dps);
