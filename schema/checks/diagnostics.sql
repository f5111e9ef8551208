-- What the import found.
--
-- Every file in this folder is run as a file given to `rtsql check --rules` would be: each row of
-- each query is a finding about the install named :install.

SELECT severity, code, file, line, message
FROM diagnostics
WHERE install = :install;
