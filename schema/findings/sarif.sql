-- The findings as a SARIF 2.1.0 log, and a remark if some did not fit. ?1 is rtsql's version.
-- It has no partialFingerprints: GitHub reads only its own, which its upload action works out.
-- json_patch leaves out the members that are NULL, which SARIF does not allow.

WITH described AS MATERIALIZED (
    -- GitHub needs all three texts, and takes 1,024 characters in each, escapes included.
    SELECT code, sarif_text(substr(upper(substr(code, 1, 1)) || replace(substr(code, 2), '-', ' '), 1, 512)) AS title,
           sarif_text(substr(coalesce(meaning_of(code), own.description, code), 1, 512)) AS meaning,
           sarif_text(iif(meaning_of(code) IS NULL, coalesce('This rule is in ' || own.script || '.', ''),
                          'The Diagnostics page of the rtsql manual lists every code.')) AS further
    FROM (SELECT DISTINCT code FROM sarif_result)
    LEFT JOIN own_rule own USING (code)
    ORDER BY code),
placed AS MATERIALIZED (
    SELECT r.severity, r.code, p.uri, iif(p.is_exact, r.line, NULL) AS line,
           iif(p.is_exact, '', coalesce(r.file || coalesce(':' || r.line, '') || ': ', '')) || r.message AS message
    FROM sarif_result r
    CROSS JOIN sarif_place p ON p.file IS r.file
    ORDER BY r.turn),
cut AS (
    SELECT iif(found > kept, printf('The log has the %d gravest of %d findings, as GitHub takes no more;'
                                    || ' --format json has them all', kept, found), NULL) AS remark
    FROM (SELECT (SELECT count(*) FROM listed) AS found, (SELECT count(*) FROM sarif_result) AS kept)),
notice AS (
    SELECT 'warning' AS level, remark AS text FROM cut WHERE remark IS NOT NULL
    UNION ALL
    SELECT 'note', 'Left out: ' || phrase FROM left_out WHERE phrase IS NOT NULL)
SELECT json_object(
    '$schema', 'https://json.schemastore.org/sarif-2.1.0.json',
    'version', '2.1.0',
    'runs', json_array(json_object(
        'tool', json_object('driver', json_object(
            'name', 'rtsql',
            'version', ?1,
            'rules', json((
                SELECT json_group_array(json_object(
                    'id', code,
                    'shortDescription', json_object('text', title),
                    'fullDescription', json_object('text', meaning),
                    'help', json_object('text', rtrim(meaning, '.') || '. ' || further)))
                FROM described)))),
        'invocations', json_array(json_patch('{}', json_object(
            'executionSuccessful', json('true'),
            'toolExecutionNotifications', json((
                SELECT nullif(json_group_array(json_object('level', level, 'message', json_object('text', text))), '[]')
                FROM notice))))),
        'results', json((
            SELECT json_group_array(json_object(
                'ruleId', code,
                'level', severity,
                'message', json_object('text', sarif_text(message)),
                'locations', json_array(json_patch('{}', json_object(
                    'physicalLocation', json_object(
                        'artifactLocation', json_object('uri', uri),
                        'region', CASE WHEN line IS NOT NULL THEN json_object('startLine', line) END))))))
            FROM placed))))),
    remark
FROM cut;
