-- Puts each change into words, under the heading and the name of its entity.
CREATE TEMP TABLE worded AS
WITH named AS MATERIALIZED (
    SELECT c.*, u.state IS NOT NULL AS is_unit, u.side, nullif(coalesce(u.name, w.name, m.name), '') AS name,
           c.key = 'position' AND sum(c.key = 'position') OVER (PARTITION BY c.kind) > 10 AS is_shift,
           iif(c.key LIKE 'Verses/%', 100, 1) AS scale,
           c.key NOT IN ('position', 'ID', 'buildable') AND NOT (c.old_value = 1 AND c.new_value = 0
               AND c.key IN (SELECT key FROM field WHERE type IN ('flag', 'bool'))) AS is_amount,
           -- Four figures are easier to read, if they tell the two apart.
           iif(printf('%.4g', c.old_value) = printf('%.4g', c.new_value)
                   OR max(abs(coalesce(c.old_value, 0)), abs(coalesce(c.new_value, 0))) >= 9999, '%.10g', '%.4g')
               || iif(c.key LIKE 'Verses/%', '%%', '') AS style
    FROM listed c
    CROSS JOIN install i ON i.name = iif(c.key IS NULL AND c.change = 'removed', ?1, ?2)
    CROSS JOIN entity e ON e.install = i.id AND e.kind = c.kind AND e.name = c.id
    LEFT JOIN unit u ON u.state = e.state
    LEFT JOIN weapon w ON w.state = e.state
    LEFT JOIN map m ON m.state = e.state),
shown AS (
    SELECT *, iif(typeof(old_value) = 'text', coalesce(nullif(old_value, ''), 'none'),
                  printf(style, old_value * scale)) AS old,
              iif(typeof(new_value) = 'text', coalesce(nullif(new_value, ''), 'none'),
                  printf(style, new_value * scale)) AS new,
              CASE WHEN key = 'DAMAGE/default' THEN 'damage'
                   WHEN key LIKE 'DAMAGE/%' THEN 'damage against ' || substr(key, 8)
                   WHEN key LIKE 'Verses/%' THEN 'Verses against ' || substr(key, 8)
                   WHEN key LIKE 'dps/%' THEN 'dps against ' || substr(key, 5)
                   WHEN key LIKE 'menu/%' THEN 'builds ' || substr(key, 6)
                   ELSE key END AS label
    FROM named)
SELECT kind || '/' || id || coalesce('/' || key, '') AS path, cause, is_unit, kind,
       CASE WHEN is_unit THEN coalesce(side, 'Other units')
            ELSE upper(substr(kind, 1, 1)) || replace(substr(kind, 2), '_', ' ') || iif(kind LIKE '%s', 'es', 's')
       END AS heading,
       iif(name IS NULL OR name = id, id, printf('%s (%s)', name, id)) AS subject,
       CASE WHEN key IS NULL THEN change
            WHEN change = 'changed' THEN printf('%s: %s → %s', label, old, new)
                                         || iif(percent IS NULL OR NOT is_amount, '', printf(' (%+.1f%%)', percent))
            ELSE printf('%s: %s, %s', label, change, iif(change = 'added', new, 'was ' || old)) END AS item
FROM shown WHERE is_shift IS NOT 1
UNION ALL
-- One insertion in a list moves all that follows it.
SELECT NULL, NULL, 0, 'zz', 'Positions', kind,
       printf('%d of them move in their list; --format csv has each', count(*))
FROM named WHERE is_shift GROUP BY kind;

UPDATE worded SET heading = 'Countries' WHERE kind = 'country';
