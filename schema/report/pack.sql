-- The datasets as one JSON document. A row that a run of installs shares is given once, after the
-- positions of the first and the last of them, so that many versions cost little more than one.
WITH version AS MATERIALIZED (
    SELECT install, position, game,
           coalesce((SELECT label FROM kind WHERE game = i.game AND name = 'game'), game) AS title,
           (SELECT unit FROM kind WHERE game = i.game AND name = 'map') AS map_unit
    FROM installs i),
mended AS MATERIALIZED (SELECT dataset, install, mend_json(data) AS data FROM item),
run AS (
    SELECT dataset, min(position) AS first, max(position) AS last, data
    FROM (SELECT dataset, data, position,
                 position - dense_rank() OVER (PARTITION BY dataset, data ORDER BY position) AS gap
          FROM mended JOIN version USING (install))
    GROUP BY dataset, data, gap)
-- No text may end the script element that holds this.
SELECT replace(json_object(
    'installs', json((SELECT json_group_array(json_object('name', install, 'position', position,
        'game', game, 'title', title, 'map_unit', map_unit)) FROM version)),
    'columns', json((SELECT json_group_object(name, columns) FROM dataset)),
    'runs', json((SELECT json_group_object(dataset, json(runs)) FROM (
        SELECT dataset, json_group_array(json_array(first, last, json(data))) AS runs FROM run GROUP BY dataset)))),
    '<', '\u003c');
