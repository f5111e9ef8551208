-- The rows of a plain diff. Like the other scripts here that make `listed`, it takes the names of
-- the old install, the new one and the mod as ?1, ?2 and ?3.
CREATE TEMP TABLE listed AS
SELECT * FROM changes WHERE old_install = ?1 AND new_install = ?2 ORDER BY kind, id, key;
