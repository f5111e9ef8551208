-- Gem RTS. A mod without its base game may have no breeds or no armies, and is then not held to them.

-- Soldiers of a breed that does not exist, once for each breed and roster file.
SELECT 'warning' AS severity, 'unknown-breed' AS code, u.file, min(u.line) AS line,
       printf('there is no set/breed/%s.set, which this roster puts in a unit', m.member) AS message
FROM gem_members m
CROSS JOIN units u USING (install, roster, unit)
WHERE m.install = :install AND m.kind = 'breed'
  AND m.member NOT IN (SELECT breed FROM gem_breeds WHERE install = :install)
  AND EXISTS (SELECT 1 FROM gem_breeds WHERE install = :install)
GROUP BY u.file, m.member;

-- Units with a button in the menu, but in no army. The stock rosters have these.
SELECT 'note' AS severity, 'unit-unbuildable' AS code, u.file, u.line,
       printf('nobody can buy %s/%s: none of its tags names an army', u.roster, u.unit) AS message
FROM gem_units u
WHERE u.install = :install AND u.button IS NOT NULL
  AND EXISTS (SELECT 1 FROM sides WHERE install = :install)
  AND NOT EXISTS (SELECT 1 FROM unit_sides s
                  WHERE (s.install, s.unit, s.roster) = (u.install, u.unit, u.roster));
