-- What an upgrade must know of format 2; see format-1.sql.

CREATE TABLE rtsql_old_install AS
SELECT id, name, rank, game, imported_at, is_partial FROM install;

CREATE TABLE rtsql_old_file AS
SELECT install, holder, entry, coalesce(member, path) AS member, path, date, content,
       reason IS NULL OR reason IN ('empty', 'unreadable') AS was_loaded,
       coalesce(reason LIKE 'hidden%', 0) AS was_hidden
FROM file;

CREATE TABLE rtsql_old_object (name TEXT COLLATE NOCASE);

INSERT INTO rtsql_old_object SELECT name FROM own_object;
