-- What the reader of a diff must know: that the engines differ, and each file, folder or archive whose
-- loss keeps something out of it.
SELECT printf('%s was read for %s and %s for %s, so some keys and defaults differ for that reason alone',
              o.name, (SELECT group_concat(value, ' and ') FROM json_each(o.engines)),
              n.name, (SELECT group_concat(value, ' and ') FROM json_each(n.engines)))
FROM install o, install n
WHERE o.name = ?1 AND n.name = ?2 AND o.game = n.game AND o.engines <> n.engines
UNION ALL
SELECT printf('%s could not be read in %s, so %s not compared', unread, unread_in,
              iif(count(*) = 1 AND file = unread, 'what it defines is',
                  printf('%d file%s that it may hold %s', count(*), iif(count(*) = 1, '', 's'),
                         iif(count(*) = 1, 'is', 'are'))))
FROM uncompared_files
WHERE old_install = ?1 AND new_install = ?2
GROUP BY unread_in, unread;
