-- What an upgrade must know of format 2; see format-1.sql.

CREATE TABLE rtsql_old_install AS
SELECT id, name, rank, game, imported_at, is_partial FROM install;

CREATE TABLE rtsql_old_container AS
SELECT install, position, type, holder, entry, member, listing FROM container;

CREATE TABLE rtsql_old_file AS
SELECT install, holder, entry, coalesce(member, path) AS member, path, date, content,
       status IN ('loaded', 'empty', 'unreadable') AS was_loaded, status = 'hidden' AS was_hidden
FROM file;

CREATE TABLE rtsql_old_object (name TEXT COLLATE NOCASE);

INSERT INTO rtsql_old_object SELECT name FROM own_object;
