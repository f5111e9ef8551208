-- What the page shows of Tiberian Sun and Red Alert 2 alone.

INSERT INTO item
SELECT 'builders', install, json_array(unit, 'Unlocked by', json_group_array(building))
FROM (SELECT DISTINCT install, unit, building FROM ts_prerequisites WHERE building IS NOT NULL ORDER BY building)
GROUP BY install, unit;
