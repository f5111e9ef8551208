-- The findings as a compiler would print them, for editors to follow.

SELECT printf('%s: %s: %s [%s]', coalesce(file || coalesce(':' || line, ''), 'rtsql'),
              severity, message, code)
FROM finding_in_order;
