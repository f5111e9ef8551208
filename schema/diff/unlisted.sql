-- How many rows --raw has on lines that no change of the plain diff comes from.
--
-- Every key of a file that only one install loads is a row of --raw, so those are counted where
-- they lie. Only the files that both load go through key_changes, which has to sort them.
WITH shown (is_new, file, line) AS MATERIALIZED (
    SELECT DISTINCT i.name = ?2, lower(p.file), p.line
    FROM listed c
    CROSS JOIN install i ON i.name IN (?1, ?2)
    CROSS JOIN entity e ON e.install = i.id AND e.kind = c.kind AND e.name = c.id
    CROSS JOIN stored_properties p ON p.state = e.state AND p.is_defaults = 0
                                  AND p.key BETWEEN coalesce(c.key, '') AND coalesce(c.key, x'ff')
    WHERE p.line IS NOT NULL),
lone AS MATERIALIZED (
    SELECT new_document IS NOT NULL AS is_new, lower(file) AS file, d.id AS first_section, d.last_section,
           f.rowid << 32 AS line_zero, -- so that one number names a file and a line
           (SELECT sum(key_count) FROM section WHERE id BETWEEN d.id AND d.last_section) AS key_count
    FROM differing_file f
    CROSS JOIN document d ON d.id = coalesce(old_document, new_document)
    WHERE old_document IS NULL OR new_document IS NULL),
paired AS MATERIALIZED (
    SELECT lower(file) AS file, old_line, new_line FROM key_changes
    WHERE old_install = ?1 AND new_install = ?2
      AND file IN (SELECT file FROM differing_file WHERE old_document <> new_document))
SELECT (SELECT count(*) FROM paired
        WHERE printf('1:%s:%d', file, new_line) NOT IN (SELECT printf('%d:%s:%d', is_new, file, line) FROM shown)
          AND printf('0:%s:%d', file, old_line) NOT IN (SELECT printf('%d:%s:%d', is_new, file, line) FROM shown))
     + (SELECT coalesce(sum(key_count), 0) FROM lone)
     - (SELECT count(*)
        FROM lone l
        CROSS JOIN section s NOT INDEXED ON s.id BETWEEN l.first_section AND l.last_section
        CROSS JOIN key k NOT INDEXED ON k.id >= s.first_key AND k.id < s.first_key + s.key_count
        WHERE l.file IN (SELECT file FROM shown)
          AND l.line_zero + s.line + (k.place >> 1)
              IN (SELECT line_zero + line FROM shown JOIN lone USING (is_new, file)))
     + (SELECT count(*) FROM differing_file
        WHERE change IS NOT NULL
          AND lower(file) NOT IN (SELECT file FROM paired UNION ALL SELECT file FROM lone WHERE key_count));
