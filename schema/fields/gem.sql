-- The keys of the Gem RTS engine that rtsql models. The engine's own defaults are not known, so a
-- key that is absent has no value.
--
-- Each statement names its games and kinds, then lists: key, type, default, unit, description. The
-- types:
--
--   number   the first value, if it is one     flag      set by being there
--   text     the values as written             tags      accumulate; -word removes one, and clear all
--   table    rows of two numbers               derived   not read from a key of this name

SELECT 'gem', 'unit', * FROM (VALUES
('cost',                  'number', NULL, 'manpower', 'The written price'),
('cp',                    'number', NULL, 'command points', 'Counts against the limit on troops'),
('cw',                    'number', NULL, NULL, 'Weight in capturing a flag'),
('score',                 'number', NULL, 'points', 'For killing it'),
('score_factor',          'number', NULL, 'factor', 'On its price, to give that score'),
('charge',                'number', NULL, 'seconds', 'Cooldown'),
('charge/delay',          'number', NULL, 'seconds', 'Before it can first be bought'),
('charge/interval',       'number', NULL, 'seconds', 'Before it can be bought again'),
('fore',                  'number', NULL, 'factor', 'Share of the first cooldown that is already served'),
('level',                 'number', NULL, NULL, 'The rank that a player needs'),
('research_stage',        'number', NULL, NULL, 'The stage of a conquest that it needs'),
('squad_cost_factor',     'number', NULL, 'factor', 'On the prices of its soldiers, which are added to its own'),
('round_multiple',        'number', NULL, 'manpower', 'That sum is rounded to a multiple of this'),
('tags',                  'tags',   NULL, NULL, 'Its classes, period and side'),
('content',               'text',   NULL, NULL, 'What is delivered; crews are in parentheses'),
('button',                'text',   NULL, NULL, 'Its menu'),
('group',                 'text',   NULL, NULL, 'Units of one group share a cooldown'),
('doctrine',              'text',   NULL, NULL, 'The doctrine that offers it'),
('breed',                 'flag',   NULL, NULL, 'Is a soldier, whose ID is a breed'),
('basic',                 'flag',   NULL, NULL, 'Is a basic soldier'),
('not_for_sale',          'flag',   NULL, NULL, 'Cannot be bought'),
('not_for_player_sale',   'flag',   NULL, NULL, 'Only the computer buys it'),
('remove',                'flag',   NULL, NULL, 'Deletes the entry'),
('price',                 'derived', NULL, 'manpower', 'The cost with its soldiers, where squad_cost_factor is set'),
('range',                 'derived', NULL, 'metres', 'Of its longest weapon, crews aside'),
('speed',                 'derived', NULL, 'km/h', 'Of its slowest vehicle'),
('buildable',             'derived', NULL, NULL, 'Whether it is for sale to some army'));

SELECT 'gem', 'weapon item', * FROM (VALUES
('type',                  'derived', NULL, NULL, 'The outer block of the item, or of the first that it comes from'),
('from',                  'derived', NULL, NULL, 'The item that it copies'),
('tag',                   'tags',   NULL, NULL, 'By which inventories find it, beside those in its file name'),
('mass',                  'number', NULL, 'kg', 'Weight'),
('calibre',               'number', NULL, 'mm', 'Bore'),
('range',                 'number', NULL, 'metres', 'Reach: the last value written'),
('range/automatic',       'derived', NULL, 'metres', 'Within this it fires unasked: the first of two values'),
('maxRange',              'number', NULL, 'metres', 'Reach, for a weapon with no range'),
('rechargeTime',          'number', NULL, 'seconds', 'Reload'),
('recoveryTime',          'number', NULL, 'seconds', 'Between shots'),
('speed',                 'number', NULL, 'engine units', 'Of the shot; not metres per second'),
('projectileDamage',      'number', NULL, 'mm', 'Penetration'),
('projectileDamageTable', 'table',  NULL, 'metres and mm', 'Penetration by distance; linear between rows, and flat outside'),
('healthDamage',          'number', NULL, 'hit points', 'Of a hit'),
('filling',               'text',   NULL, NULL, 'The tags of its ammunition, and the rounds that it holds'),
('automatic',             'flag',   NULL, NULL, 'Fires bursts'),
('damage',                'derived', NULL, NULL, 'Its effects; their keys are stored under damage=kind'));

SELECT 'gem', 'vehicle', * FROM (VALUES
('mass',                  'number', NULL, 'kg', 'Weight'),
('props',                 'tags',   NULL, NULL, 'Its classes'),
('targetClass',           'text',   NULL, NULL, 'How enemies rank it'),
('chassis/locomotion/maxSpeed', 'number', NULL, 'km/h', 'Top speed'),
('chassis/fuelBag/volume', 'number', NULL, 'litres', 'Fuel'));

SELECT 'gem', 'breed', * FROM (VALUES
('skin',                  'text',   NULL, NULL, 'Model'),
('nationality',           'text',   NULL, NULL, 'Voice and name'),
('behaviour',             'text',   NULL, NULL, 'Soldier, civilian and so on'),
('veterancy',             'number', NULL, NULL, 'Starting rank'),
('tags',                  'tags',   NULL, NULL, 'Its classes'));

SELECT 'gem', 'side', * FROM (VALUES
('id',                    'number', NULL, NULL, 'Its number'),
('title',                 'text',   NULL, NULL, 'The key of its name in the localisation'),
('icon',                  'text',   NULL, NULL, 'Its flag'));

SELECT 'gem', 'map', * FROM (VALUES
('maxPlayers',            'number', NULL, 'players', 'From map.info'));
