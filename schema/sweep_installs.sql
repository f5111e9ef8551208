-- What must follow the loss of an install, be it by a removal or in an upgrade.

DELETE FROM content
WHERE id NOT IN (SELECT content FROM file WHERE content IS NOT NULL
                 UNION ALL SELECT listing FROM container WHERE listing IS NOT NULL);

-- Closes the gap in the order, so that the views need not count installs to give a position.
UPDATE install SET rank = renumbered.position
FROM (SELECT id, row_number() OVER (ORDER BY rank) AS position FROM install) renumbered
WHERE renumbered.id = install.id AND renumbered.position <> install.rank;
