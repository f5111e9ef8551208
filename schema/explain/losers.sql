-- The other lines of KEY, each with the rule that decided.
SELECT iif(outcome = 'won', 'Added to it', 'Lost'),
       key || coalesce(' = ' || iif(length(written) > 60, substr(written, 1, 57) || '...', nullif(written, '')), ''),
       file || ':' || line, origin, iif(outcome = 'won', NULL, why)
FROM rival
ORDER BY outcome <> 'won', copy, turn;
