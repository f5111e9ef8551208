-- A diff with --mod, by what each override has become.
SELECT iif(verdict = 'hides', 'Overrides that hide the update', 'Overrides that are now redundant'),
       iif(kind = 'file', 'Whole files', kind || ' ' || id),
       CASE WHEN kind = 'file' THEN printf('%s: %s by the update', file, change)
            WHEN key IS NULL THEN printf('%s by the update; the mod defines it (%s:%d)', change, file, line)
            ELSE printf('%s: %s → %s; the mod has %s (%s:%d)', key, coalesce(old_value, 'none'),
                        coalesce(new_value, 'none'), coalesce(mod_value, 'none'), file, line) END,
       NULL
FROM listed ORDER BY verdict, rowid;
