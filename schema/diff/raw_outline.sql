-- A diff with --raw, by file.
SELECT file, NULL,
       CASE WHEN path IS NULL THEN iif(change = 'changed', 'changed, but in no key that is read', change)
            WHEN change = 'changed' THEN printf('%s: %s → %s', path, old_value, new_value)
            ELSE printf('%s: %s %s', path, change, coalesce(new_value, old_value)) END,
       NULL
FROM listed ORDER BY rowid;
