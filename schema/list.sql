-- What `rtsql list` prints: a row for each install, in the order of import.
SELECT install, game,
    (SELECT count(*) FROM units WHERE install = i.install) AS units,
    (SELECT count(*) FROM weapons WHERE install = i.install) AS weapons,
    (SELECT count(*) FROM maps WHERE install = i.install) AS maps,
    (SELECT count(*) FROM diagnostics WHERE install = i.install AND severity = 'error') AS errors,
    (SELECT count(*) FROM diagnostics WHERE install = i.install AND severity = 'warning')
        AS warnings,
    imported_at,
    (SELECT group_concat(value, ' + ') FROM json_each(sources)) AS sources
FROM installs i
ORDER BY position;
