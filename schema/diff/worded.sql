-- Puts each change into words, under the heading and the name of its entity.
CREATE TEMP TABLE worded AS
WITH named AS MATERIALIZED (
    SELECT c.*, u.state IS NOT NULL AS is_unit, u.side, nullif(coalesce(u.name, w.name, m.name), '') AS name,
           coalesce(k.label, upper(substr(c.kind, 1, 1)) || replace(substr(c.kind, 2), '_', ' ') || 's') AS kind_label,
           instr(c.traits, 'order') AND sum(instr(c.traits, 'order') > 0) OVER (PARTITION BY c.kind) > 10 AS is_shift,
           iif(instr(c.traits, 'percent'), 100, 1) AS scale,
           -- Four figures are easier to read, if they tell the two apart.
           iif(printf('%.4g', c.old_value) = printf('%.4g', c.new_value)
                   OR max(abs(coalesce(c.old_value, 0)), abs(coalesce(c.new_value, 0))) >= 9999, '%.10g', '%.4g')
               || iif(instr(c.traits, 'percent'), '%%', '') AS style
    FROM listed c
    CROSS JOIN install i ON i.name = iif(c.key IS NULL AND c.change = 'removed', ?1, ?2)
    CROSS JOIN entity e ON e.install = i.id AND e.kind = c.kind AND e.name = c.id
    LEFT JOIN kind k ON k.game = i.game AND k.name = c.kind
    LEFT JOIN unit u ON u.state = e.state
    LEFT JOIN weapon w ON w.state = e.state
    LEFT JOIN map m ON m.state = e.state),
shown AS (
    SELECT *, iif(typeof(old_value) IN ('text', 'null'), coalesce(nullif(old_value, ''), 'none'),
                  printf(style, old_value * scale)) AS old,
              iif(typeof(new_value) IN ('text', 'null'), coalesce(nullif(new_value, ''), 'none'),
                  printf(style, new_value * scale)) AS new
    FROM named)
SELECT kind || '/' || id || coalesce('/' || key, '') AS path, cause, is_unit, kind,
       iif(is_unit, coalesce(side, 'Other units'), kind_label) AS heading,
       iif(name IS NULL OR name = id, id, printf('%s (%s)', name, id)) AS subject,
       coalesce(key || ': ', '') AS by_key,
       -- A path of rtsql's making means nothing to a player.
       coalesce(iif(instr(key, '/'), label, key) || ': ', '') AS by_label,
       CASE WHEN key IS NULL THEN change
            WHEN change = 'changed' THEN printf('%s → %s', old, new) || iif(percent IS NULL, '', printf(' (%+.1f%%)', percent))
            ELSE printf('%s, %s', change, iif(change = 'added', new, 'was ' || old)) END AS what
FROM shown WHERE is_shift IS NOT 1
UNION ALL
-- One insertion in a list moves all that follows it.
SELECT NULL, NULL, 0, 'zz', 'Positions', kind, '', '',
       printf('%d of them move in their list; --format csv has each', count(*))
FROM named WHERE is_shift GROUP BY kind;
