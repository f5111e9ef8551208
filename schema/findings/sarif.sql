-- The findings as a SARIF 2.1.0 log. ?1 is rtsql's version. json_patch leaves out the members
-- that are NULL, which SARIF does not allow.

SELECT json_object(
    '$schema', 'https://json.schemastore.org/sarif-2.1.0.json',
    'version', '2.1.0',
    'runs', json_array(json_object(
        'tool', json_object('driver', json_object(
            'name', 'rtsql',
            'version', ?1,
            'rules', json((SELECT json_group_array(json_object('id', code))
                           FROM (SELECT DISTINCT code FROM finding ORDER BY code))))),
        'results', json((
            SELECT json_group_array(json_patch('{}', json_object(
                'ruleId', code,
                'level', severity,
                'message', json_object('text', message),
                'locations', CASE WHEN file IS NOT NULL THEN json_array(json_patch('{}', json_object(
                    'physicalLocation', json_object(
                        'artifactLocation', json_object('uri', uri_of(file)),
                        'region', CASE WHEN line IS NOT NULL THEN json_object('startLine', line) END))))
                END)))
            FROM finding_in_order)))));
