-- After format-N.sql: copies what is alike in all formats, as the old tables are about to go.
-- ?1 is the ID of an install to leave behind, or 0.

DELETE FROM rtsql_old_install WHERE id = ?1;

CREATE TABLE rtsql_old_option AS SELECT install, position, name, value FROM option;

-- Findings about whole files, of which those about the unread are carried over. Whether the game reads
-- a stored file is judged anew.
CREATE TABLE rtsql_old_finding AS
SELECT install, severity, code, file, message FROM diagnostic d
WHERE line IS NULL
  AND NOT (code = 'file-not-read' AND EXISTS (SELECT 1 FROM file WHERE install = d.install AND path = d.file));

CREATE INDEX rtsql_old_options ON rtsql_old_option (install);
CREATE INDEX rtsql_old_containers ON rtsql_old_container (install);
CREATE INDEX rtsql_old_files ON rtsql_old_file (install);
CREATE INDEX rtsql_old_findings ON rtsql_old_finding (install);

-- A user's indexes and triggers on rtsql's tables and views go with them, and are made again.
CREATE TABLE rtsql_old_attachment AS
SELECT type, name, sql FROM sqlite_master
WHERE type IN ('index', 'trigger') AND sql IS NOT NULL
  AND tbl_name COLLATE NOCASE IN (SELECT name FROM rtsql_old_object WHERE name <> 'content')
  AND name COLLATE NOCASE NOT IN (SELECT name FROM rtsql_old_object);
