-- What the page shows of Gem RTS alone; report/gem.js draws it.

INSERT INTO dataset VALUES ('penetration', 'weapon ammo points');
INSERT INTO item
SELECT 'penetration', install, json_array(weapon, ammo, json_group_array(json_array(distance, mm)))
FROM gem_penetration
WHERE distance IS NOT NULL AND mm IS NOT NULL
GROUP BY install, weapon, ammo HAVING count(*) > 1;
