-- A warning for each file, folder or archive whose loss keeps something out of the diff.
SELECT printf('%s could not be read in %s, so %s not compared', unread, unread_in,
              iif(count(*) = 1 AND file = unread, 'what it defines is',
                  printf('%d file%s that it may hold %s', count(*), iif(count(*) = 1, '', 's'),
                         iif(count(*) = 1, 'is', 'are'))))
FROM uncompared_files
WHERE old_install = ?1 AND new_install = ?2
GROUP BY unread_in, unread;
