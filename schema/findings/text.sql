-- The findings as a compiler would print them, for editors to follow: a line for each cause. The message
-- is that of the first place, and is not said to be that of the others.

SELECT printf('%s: %s: %s%s [%s]', coalesce(f.file || coalesce(':' || f.line, ''), 'rtsql'), f.severity, f.message,
              iif(c.count = 1, '', printf(
                  ' (first of %d with this cause; then %s%s)', c.count,
                  (SELECT group_concat(place, ', ')
                   FROM (SELECT file || coalesce(':' || line, '') AS place FROM listed
                         WHERE lead = c.lead AND turn > c.lead ORDER BY turn LIMIT 2)),
                  iif(c.count > 3, ', ...', ''))),
              f.code)
FROM (SELECT lead, count(*) AS count FROM listed GROUP BY lead) c
CROSS JOIN listed f ON f.lead = c.lead AND f.turn = c.lead
ORDER BY c.lead;
