-- The keys that Tiberian Sun (ts), Red Alert 2 (ra2) and Yuri's Revenge (yr) read, as far as rtsql
-- models them. They are case-sensitive, and are read in this order.
--
-- Each statement names its games and kinds, then lists: key, type, default, unit, description.
-- `infantry`, `vehicle`, `aircraft` and `building` add to `unit`; the capitalised kinds and
-- `difficulty` are sections of kind `global`. The types:
--
--   int, float, bool   the engine's number rules      textN   cut to N characters
--   cells              a float, cut to 1/256          speed   an int, kept within 0 to 100
--   list               split at commas, not trimmed   armor   one of the game's armours
--   weapon, building and so on       the ID of a type, which naming it creates; plural for a list
--   slot, turretN                    a weapon, read only without turrets, or with N weapons or more
--   owners, prerequisites, providers lists of countries or buildings that must exist already
--   side, verses                     have rules of their own
--   derived                          not read from a key of this name

SELECT 'ts ra2 yr', 'unit country superweapon warhead projectile weapon tiberium', * FROM (VALUES
('Name',               'text48',  NULL,  NULL, 'Display name; the ID if absent'));

SELECT 'ra2 yr', 'unit', * FROM (VALUES
('UIName',             'text',    NULL,  NULL, 'The key of its name in the string table'),
('TurretCount',        'int',     0,     NULL, 'Above 0, Weapon1 and so on replace the four usual slots'),
('WeaponCount',        'int',     0,     NULL, 'How many of those are read'),
('Soylent',            'int',     0,     'credits', 'Refund when ground up'),
('BuildTimeMultiplier', 'float',  1,     'factor', 'On its build time'),
('PrerequisiteOverride', 'providers', '', NULL, 'Any one of these buildings replaces the prerequisites'),
('RequiredHouses',     'owners',  '',    NULL, 'If any, only these countries build it'),
('ForbiddenHouses',    'owners',  '',    NULL, 'These countries cannot build it'),
('ClearAllWeapons',    'bool',    0,     NULL, 'Empties its first two slots'));

SELECT 'ts ra2 yr', 'unit', * FROM (VALUES
('Image',              'text',    NULL,  NULL, 'Its section in the art file; the ID if absent'),
('Strength',           'int',     0,     'hit points', 'Health'),
('Armor',              'armor',   'none', NULL, 'Selects the factor in a warhead''s Verses'),
('Cost',               'int',     0,     'credits', 'Price'),
('Points',             'int',     0,     NULL, 'Score for destroying it'),
('ThreatPosed',        'int',     0,     NULL, 'How much the computer fears it'),
('Sight',              'int',     0,     'cells', 'Sight'),
('Speed',              'speed',   0,     'percent of a cell per frame', 'Top speed'),
('ROT',                'int',     0,     '1/256 turn per frame', 'Turning speed'),
('Passengers',         'int',     0,     'units', 'How many it carries'),
('Storage',            'int',     0,     'bails', 'Tiberium or ore that it holds'),
('TechLevel',          'int',     255,   NULL, 'Needed to build it; -1 is never'),
('Ammo',               'int',     -1,    'rounds', '-1 is unlimited'),
('BuildLimit',         'int',     2147483647, 'units', '0 forbids building it'),
('GuardRange',         'cells',   0,     'cells', 'How far it looks for targets'),
('Primary',            'slot',    NULL,  NULL, 'First weapon'),
('Secondary',          'slot',    NULL,  NULL, 'Second weapon'),
('Dock',               'buildings', '',  NULL, 'Where it docks'),
('DeploysInto',        'building', NULL, NULL, 'What it deploys into'),
('UndeploysInto',      'vehicle', NULL,  NULL, 'What it packs up into'),
('Explosion',          'animations', '', NULL, 'Shown at its death'),
('Owner',              'owners',  '',    NULL, 'The countries that can build it'),
('Prerequisite',       'prerequisites', '', NULL, 'The buildings and groups that it needs, all of them'),
('VeteranAbilities',   'list',    '',    NULL, 'Gained as a veteran'),
('EliteAbilities',     'list',    '',    NULL, 'Gained on top of those as an elite'),
('Category',           'text',    'none', NULL, 'Its class, for the computer'),
('MovementZone',       'text',    'Normal', NULL, 'Where it can find paths'),
('Weight',             'float',   1,     NULL, 'For ice and rocking'),
('DeployTime',         'float',   0,     'minutes', 'To open or close'),
('Turret',             'bool',    0,     NULL, 'Has a turret'),
('Crusher',            'bool',    0,     NULL, 'Crushes'),
('Cloakable',          'bool',    0,     NULL, 'Cloaks'),
('SelfHealing',        'bool',    0,     NULL, 'Heals itself'),
('Explodes',           'bool',    0,     NULL, 'Harms what is near when it dies'),
('Crewed',             'bool',    0,     NULL, 'Leaves a survivor'),
('Immune',             'bool',    0,     NULL, 'Takes no damage'),
('TypeImmune',         'bool',    0,     NULL, 'Takes none from friends of its type'),
('Insignificant',      'bool',    0,     NULL, 'Does not count toward defeat'),
('DoubleOwned',        'bool',    0,     NULL, 'Outside campaigns every country owns it'),
('TiberiumHeal',       'bool',    0,     NULL, 'Heals in Tiberium'),
('ImmuneToVeins',      'bool',    0,     NULL, 'Is not harmed by veins'),
('RadarInvisible',     'bool',    0,     NULL, 'Is not shown on radar'),
('NoAutoFire',         'bool',    0,     NULL, 'Fires only on an order'),
('Selectable',         'bool',    1,     NULL, 'Can be selected'),
('LegalTarget',        'bool',    1,     NULL, 'Can be attacked'),
('AllowedToStartInMultiplayer', 'bool', 1, NULL, 'Can be a starting unit'),
('Crushable',          'bool',    0,     NULL, 'Can be crushed'),
('Sensors',            'bool',    0,     NULL, 'Reveals cloaked neighbours'),
('Repairable',         'bool',    1,     NULL, 'Can be repaired'),
('Trainable',          'bool',    1,     NULL, 'Gains rank'),
('dps',                'derived', NULL,  'damage per second', 'Of the best of its ordinary weapons and bombs'),
('range',              'derived', NULL,  'cells', 'The longest of those weapons, or else of any regular one'),
('buildable',          'derived', NULL,  NULL, 'Whether it is within the tech level and has an owner'));

SELECT 'ts', 'unit', * FROM (VALUES
('Elite',              'slot',    NULL,  NULL, 'Replaces the first weapon of an elite'),
('build_time',         'derived', NULL,  'frames', 'With one factory and full power'));

SELECT 'ra2 yr', 'unit', * FROM (VALUES
('ElitePrimary',       'slot',    NULL,  NULL, 'Replaces the first weapon of an elite'),
('EliteSecondary',     'slot',    NULL,  NULL, 'Replaces the second weapon of an elite'),
('DeathWeapon',        'weapon',  NULL,  NULL, 'Set off at its death'));

WITH RECURSIVE slot(number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM slot WHERE number < 18)
SELECT 'ra2 yr', 'unit', column1 || number, 'turret' || number, NULL, NULL, column2
FROM slot CROSS JOIN (VALUES
('Weapon',             'A weapon of a unit with turrets'),
('EliteWeapon',        'Replaces that weapon for an elite'));

SELECT 'ts ra2 yr', 'infantry', * FROM (VALUES
('Crushable',          'bool',    1,     NULL, 'Can be crushed'),
('Sensors',            'bool',    1,     NULL, 'Reveals cloaked neighbours'),
('Repairable',         'bool',    0,     NULL, 'Can be repaired'),
('Cyborg',             'bool',    0,     NULL, 'Is a cyborg'),
('Fearless',           'bool',    0,     NULL, 'Never goes prone'),
('Engineer',           'bool',    0,     NULL, 'Captures and repairs'),
('C4',                 'bool',    0,     NULL, 'Blows up buildings'),
('Civilian',           'bool',    0,     NULL, 'Is a civilian'),
('TiberiumProof',      'bool',    0,     NULL, 'Is not harmed by Tiberium'),
('JumpJet',            'bool',    0,     NULL, 'Flies'),
('Agent',              'bool',    0,     NULL, 'Is a spy'),
('VehicleThief',       'bool',    0,     NULL, 'Steals vehicles'));

SELECT 'ra2 yr', 'infantry', * FROM (VALUES
('OccupyWeapon',       'weapon',  NULL,  NULL, 'Fired from a building'),
('EliteOccupyWeapon',  'weapon',  NULL,  NULL, 'The same, for an elite'));

SELECT 'ts ra2 yr', 'vehicle', * FROM (VALUES
('Harvester',          'bool',    0,     NULL, 'Harvests'),
('Weeder',             'bool',    0,     NULL, 'Harvests veins'),
('DeployToFire',       'bool',    0,     NULL, 'Must deploy to fire'),
('NoMovingFire',       'bool',    0,     NULL, 'Must stop to fire'),
('CrateGoodie',        'bool',    0,     NULL, 'Can come from a crate'),
('SpeedType',          'text',    NULL,  NULL, 'Track if Crusher is set when it is first read, else Wheel'));

SELECT 'ts ra2 yr', 'aircraft', * FROM (VALUES
('Landable',           'bool',    0,     NULL, 'Can land'),
('Carryall',           'bool',    0,     NULL, 'Lifts vehicles'));

SELECT 'ts ra2 yr', 'building', * FROM (VALUES
('Trainable',          'bool',    0,     NULL, 'Gains rank'),
('Power',              'int',     0,     'power', 'Produced; negative drains'),
('Adjacent',           'int',     3,     'cells', 'How far from the base it can be placed'),
('Powered',            'bool',    0,     NULL, 'Needs power to work'),
('Capturable',         'bool',    0,     NULL, 'Can be captured'),
('Wall',               'bool',    0,     NULL, 'Is a wall'),
('Radar',              'bool',    0,     NULL, 'Gives radar'),
('Refinery',           'bool',    0,     NULL, 'Is a refinery'),
('ConstructionYard',   'bool',    0,     NULL, 'Is a construction yard'),
('WeaponsFactory',     'bool',    0,     NULL, 'Is a war factory'),
('Helipad',            'bool',    0,     NULL, 'Is a helipad'),
('IsBaseDefense',      'bool',    0,     NULL, 'Is a defence, for the computer'),
('BaseNormal',         'bool',    1,     NULL, 'Others can be placed next to it'),
('Factory',            'text',    'none', NULL, 'InfantryType, UnitType, AircraftType or BuildingType'),
('FreeUnit',           'text',    NULL,  NULL, 'The vehicle that comes with it'),
('SuperWeapon',        'text',    NULL,  NULL, 'The superweapon that it gives'),
('SuperWeapon2',       'text',    NULL,  NULL, 'A second one'),
('PowersUpBuilding',   'text',    NULL,  NULL, 'The building that it upgrades'),
('Foundation',         'derived', '1x1', 'cells', 'Its size, from the art file'));

SELECT 'ts ra2 yr', 'weapon', * FROM (VALUES
('Damage',             'int',     0,     'hit points', 'Of one shot; negative heals'),
('AmbientDamage',      'int',     0,     'hit points', 'To all that a beam or wave passes'),
('ROF',                'int',     0,     'frames', 'Reload time; there are 15 frames to a second'),
('Burst',              'int',     1,     'shots', 'Before each reload; at least 1'),
('BurstDelay0',        'int',     -1,    'frames', 'After the first shot; -1 is 3 to 5'),
('BurstDelay1',        'int',     -1,    'frames', 'After the second shot'),
('BurstDelay2',        'int',     -1,    'frames', 'After the third shot'),
('BurstDelay3',        'int',     -1,    'frames', 'After the fourth shot'),
('Range',              'cells',   0,     'cells', 'Reach'),
('MinimumRange',       'cells',   0,     'cells', 'Least reach'),
('ProjectileRange',    'cells',   390.625, 'cells', 'How far a ranged projectile flies'),
('Speed',              'speed',   0,     'percent of a cell per frame', 'Of the projectile; the engine works out its own for one with ROT=0'),
('Anim',               'animations', '', NULL, 'Shown when it fires'),
('Warhead',            'warhead', NULL,  NULL, 'Without one it deals nothing'),
('Projectile',         'projectile', NULL, NULL, 'What it fires'),
('IsSonic',            'bool',    0,     NULL, 'Is a sound wave'),
('IsRailgun',          'bool',    0,     NULL, 'Is a railgun'),
('IsLaser',            'bool',    0,     NULL, 'Is drawn as a laser'),
('UseFireParticles',   'bool',    0,     NULL, 'Is a stream of fire'),
('UseSparkParticles',  'bool',    0,     NULL, 'Throws sparks'),
('Charges',            'bool',    0,     NULL, 'Charges before firing'),
('Lobber',             'bool',    0,     NULL, 'Fires in a high arc'),
('TurboBoost',         'bool',    0,     NULL, 'Is faster against aircraft'),
('IonSensitive',       'bool',    0,     NULL, 'Fails in ion storms'),
('Supress',            'bool',    0,     NULL, 'Holds fire near friendly buildings'),
('dps',                'derived', NULL,  'damage per second', '15 times Damage times Burst, over ROF'));

SELECT 'ts ra2 yr', 'projectile', * FROM (VALUES
('AG',                 'bool',    1,     NULL, 'Hits ground targets'),
('AA',                 'bool',    0,     NULL, 'Hits aircraft'),
('AV',                 'bool',    0,     NULL, 'Hits only vehicles'),
('Shadow',             'bool',    1,     NULL, 'Casts a shadow'),
('Arcing',             'bool',    0,     NULL, 'Flies in an arc'),
('High',               'bool',    0,     NULL, 'Clears walls'),
('VeryHigh',           'bool',    0,     NULL, 'Cruises high'),
('Inviso',             'bool',    0,     NULL, 'Is invisible, and hits at once'),
('Inaccurate',         'bool',    0,     NULL, 'Scatters'),
('Proximity',          'bool',    0,     NULL, 'Explodes near its target'),
('Ranged',             'bool',    0,     NULL, 'Runs out of fuel'),
('Dropping',           'bool',    0,     NULL, 'Falls'),
('Degenerates',        'bool',    0,     NULL, 'Weakens as it flies'),
('Bouncy',             'bool',    0,     NULL, 'Bounces'),
('Airburst',           'bool',    0,     NULL, 'Bursts over its target'),
('Splits',             'bool',    0,     NULL, 'Breaks into AirburstWeapon shots; follows Airburst if absent'),
('ROT',                'int',     0,     '1/256 turn per frame', 'Steering; 0 does not home'),
('Arm',                'int',     0,     'frames', 'Before it can explode'),
('Cluster',            'int',     1,     NULL, 'How many explosions or pieces'),
('Acceleration',       'int',     3,     'leptons per frame squared', 'Speeding up'),
('AirburstWeapon',     'weapon',  NULL,  NULL, 'What its pieces are'));

SELECT 'ra2 yr', 'projectile', * FROM (VALUES
('ShrapnelWeapon',     'weapon',  NULL,  NULL, 'Fired at neighbours on a hit'));

SELECT 'ts ra2 yr', 'warhead', * FROM (VALUES
('Verses',             'verses',  NULL,  'factor', 'Damage against each armour in turn; stored as Verses/ and the armour'),
('InfDeath',           'int',     0,     NULL, 'How infantry die'),
('ProneDamage',        'float',   1,     'factor', 'On damage to prone infantry'),
('AnimList',           'animations', '', NULL, 'Shown on a hit'),
('Wall',               'bool',    0,     NULL, 'Harms walls'),
('Wood',               'bool',    0,     NULL, 'Harms trees'),
('Tiberium',           'bool',    0,     NULL, 'Harms Tiberium or ore'),
('Fire',               'bool',    0,     NULL, 'Cracks ice'),
('Conventional',       'bool',    0,     NULL, 'Splashes in water'),
('Rocker',             'bool',    0,     NULL, 'Rocks vehicles'),
('Sparky',             'bool',    0,     NULL, 'Starts fires'),
('EMEffect',           'bool',    0,     NULL, 'Is an EMP'));

SELECT 'ts', 'warhead', * FROM (VALUES
('Spread',             'int',     1,     NULL, 'Larger makes the splash fall off more slowly'),
('Webby',              'bool',    0,     NULL, 'Entangles infantry'));

SELECT 'ra2 yr', 'warhead', * FROM (VALUES
('CellSpread',         'float',   0,     'cells', 'Radius of the splash'),
('PercentAtMax',       'float',   1,     'factor', 'Share of the damage at its rim'));

SELECT 'ts ra2 yr', 'country', * FROM (VALUES
('Side',               'side',    NULL,  NULL, 'Ignored while the list of its side names it'),
('Firepower',          'float',   1,     'factor', 'On damage dealt'),
('Multiplay',          'bool',    0,     NULL, 'Can be picked in multiplayer'),
('MultiplayPassive',   'bool',    0,     NULL, 'Takes no part in multiplayer'));

SELECT 'ts ra2 yr', 'difficulty', * FROM (VALUES
('FirePower',          'float',   1,     'factor', 'On damage dealt'));

SELECT 'ts ra2 yr', 'country difficulty', * FROM (VALUES
('Groundspeed',        'float',   1,     'factor', 'On the speed of ground units'),
('Airspeed',           'float',   1,     'factor', 'On the speed of aircraft'),
('Armor',              'float',   1,     'factor', 'On toughness'),
('ROF',                'float',   1,     'factor', 'On reload times'),
('Cost',               'float',   1,     'factor', 'On prices'),
('BuildTime',          'float',   1,     'factor', 'On build times'));

SELECT 'ts ra2 yr', 'side', * FROM (VALUES
('countries',          'derived', '',    NULL, 'Its list of countries'));

SELECT 'ts ra2 yr', 'superweapon', * FROM (VALUES
('Type',               'text',    'none', NULL, 'Which of the engine''s superweapons it is'),
('WeaponType',         'weapon',  NULL,  NULL, 'What it fires'),
('AuxBuilding',        'building', NULL, NULL, 'A further building that it needs'),
('RechargeTime',       'float',   5,     'minutes', '0 keeps the earlier value'),
('IsPowered',          'bool',    1,     NULL, 'Needs power'));

SELECT 'ts ra2 yr', 'tiberium', * FROM (VALUES
('Value',              'int',     0,     'credits', 'For each bail'),
('Power',              'int',     0,     NULL, 'Its harm, and the force of its explosion'),
('Growth',             'int',     0,     'frames', 'Between growths'),
('Spread',             'int',     0,     'frames', 'Between spreads'),
('GrowthPercentage',   'float',   0.1,   'factor', 'Share of its cells that grow'),
('SpreadPercentage',   'float',   0.1,   'factor', 'Share of its cells that spread'));

SELECT 'ts ra2 yr', 'theater', * FROM (VALUES
('Root',               'text',    NULL,  NULL, 'Names its archive and control file'),
('IsoRoot',            'text',    NULL,  NULL, 'Names its archive of tiles'),
('Suffix',             'text',    NULL,  NULL, 'Extension of its art'),
('MMSuffix',           'text',    NULL,  NULL, 'Extension of its stand-in tiles'),
('ImageLetter',        'text1',   NULL,  NULL, 'Second letter of its building art'),
('IsArctic',           'bool',    0,     NULL, 'Uses the snow footprints of terrain'),
('IsIceGrowthEnabled', 'bool',    0,     NULL, 'Has ice'),
('LowRadarBrightness', 'float',   NULL,  'factor', 'Of the lowest ground on radar'),
('HighRadarBrightness', 'float',  NULL,  'factor', 'Of the highest ground on radar'));

SELECT 'ts ra2 yr', 'General', * FROM (VALUES
('BuildSpeed',         'float',   1,     'minutes per 1000 credits', 'Build time'),
('GameSpeedBias',      'float',   1,     'factor', 'On speeds and build times'),
('MultipleFactory',    'float',   1,     'factor', 'The gain from further factories'),
('VeteranCombat',      'float',   1,     NULL, 'On damage: a bonus, or in Red Alert 2 a factor'),
('VeteranArmor',       'float',   1,     NULL, 'Likewise on toughness'),
('VeteranROF',         'float',   1,     NULL, 'Likewise on reloading'),
('VeteranSpeed',       'float',   1,     NULL, 'Likewise on speed'),
('VeteranSight',       'float',   1,     NULL, 'Likewise on sight'),
('VeteranCap',         'float',   1,     NULL, 'Highest rank; elite needs 2'),
('VeteranRatio',       'float',   10,    'factor', 'Times its own cost that a unit must destroy for a rank'),
('LargeVisceroid',     'vehicle', NULL,  NULL, 'What two small visceroids become'),
('SmallVisceroid',     'vehicle', NULL,  NULL, 'What Tiberium makes of infantry'),
('Technician',         'infantry', NULL, NULL, 'A survivor'),
('Engineer',           'infantry', NULL, NULL, 'A survivor of a construction yard'),
('Pilot',              'infantry', NULL, NULL, 'A survivor of an aircraft'),
('Crew',               'infantry', NULL, NULL, 'The usual survivor'),
('Disguise',           'infantry', NULL, NULL, 'What a spy looks like'),
('Paratrooper',        'infantry', NULL, NULL, 'What is dropped by parachute'),
('RepairBay',          'buildings', '',  NULL, 'Where vehicles are repaired'),
('WallTower',          'building', NULL, NULL, 'The tower that joins walls'),
('GDIGateOne',         'building', NULL, NULL, 'A gate'),
('GDIGateTwo',         'building', NULL, NULL, 'A gate'),
('NodGateOne',         'building', NULL, NULL, 'A gate'),
('NodGateTwo',         'building', NULL, NULL, 'A gate'),
('GDIPowerPlant',      'building', NULL, NULL, 'What the computer builds for power'),
('NodRegularPower',    'building', NULL, NULL, 'Likewise'),
('NodAdvancedPower',   'building', NULL, NULL, 'Likewise'),
('BaseUnit',           'vehicles', '',   NULL, 'What a player starts with'),
('HarvesterUnit',      'vehicles', '',   NULL, 'The harvesters'),
('PadAircraft',        'aircrafts', '',  NULL, 'What comes with a helipad'),
('DropPodWeapon',      'weapon',  NULL,  NULL, 'Fired by a falling drop pod'),
('PrerequisitePower',  'providers', '',  NULL, 'Any of these buildings meets POWER'),
('PrerequisiteFactory', 'providers', '', NULL, 'Any of these buildings meets FACTORY'),
('PrerequisiteBarracks', 'providers', '', NULL, 'Any of these buildings meets BARRACKS'),
('PrerequisiteRadar',  'providers', '',  NULL, 'Any of these buildings meets RADAR'),
('PrerequisiteTech',   'providers', '',  NULL, 'Any of these buildings meets TECH'));

SELECT 'ts', 'General', * FROM (VALUES
('GDIPowerTurbine',    'building', NULL, NULL, 'The upgrade of that power plant'),
('GDIFirestormGenerator', 'building', NULL, NULL, 'What controls the Firestorm wall'),
('PrerequisiteGDIFactory', 'providers', '', NULL, 'Any of these buildings meets GDIFACTORY'),
('PrerequisiteNodFactory', 'providers', '', NULL, 'Any of these buildings meets NODFACTORY'));

SELECT 'ra2 yr', 'General', * FROM (VALUES
('PrerequisiteProc',   'providers', '',  NULL, 'Any of these buildings meets PROC'));

SELECT 'ts ra2 yr', 'AI', column1, 'buildings', '', NULL, 'What the computer builds for ' || column2 FROM (VALUES
('BuildConst',         'a construction yard'),
('BuildPower',         'power'),
('BuildRefinery',      'a refinery'),
('BuildBarracks',      'barracks'),
('BuildTech',          'a tech centre'),
('BuildWeapons',       'a war factory'),
('BuildDefense',       'defence'),
('BuildPDefense',      'powered defence'),
('BuildAA',            'air defence'),
('BuildHelipad',       'a helipad'),
('BuildRadar',         'radar'));

SELECT 'ts ra2 yr', 'MultiplayerDefaults', * FROM (VALUES
('Money',              'int',     3000,  'credits', 'Starting money'),
('MaxMoney',           'int',     10000, 'credits', 'The most that the lobby offers'),
('UnitCount',          'int',     10,    'units', 'Starting units'),
('TechLevel',          'int',     10,    NULL, 'The tech level of a game'));

SELECT 'ts ra2 yr', 'CombatDamage', * FROM (VALUES
('MinDamage',          'int',     1,     'hit points', 'The least that a direct hit deals'),
('MaxDamage',          'int',     1000,  'hit points', 'The most that a hit deals'),
('FlameDamage',        'warhead', NULL,  NULL, 'Of fires'),
('FlameDamage2',       'warhead', NULL,  NULL, 'Of smaller fires'),
('C4Warhead',          'warhead', NULL,  NULL, 'Of demolition charges'),
('IonCannonWarhead',   'warhead', NULL,  NULL, 'Of the ion cannon'),
('FirestormWarhead',   'warhead', NULL,  NULL, 'Of the Firestorm wall'),
('VeinholeWarhead',    'warhead', NULL,  NULL, 'Of veins'));

SELECT 'ts ra2 yr', 'SpecialWeapons', * FROM (VALUES
('HSBuilding',         'buildings', '',  NULL, 'Where hunter-seekers come from'),
('NukeWarhead',        'warhead', NULL,  NULL, 'Of the nuclear missile'),
('NukeProjectile',     'projectile', NULL, NULL, 'That missile going up'),
('NukeDown',           'projectile', NULL, NULL, 'That missile coming down'),
('EMPulseWarhead',     'warhead', NULL,  NULL, 'Of the EMP cannon'),
('EMPulseProjectile',  'projectile', NULL, NULL, 'Its shot'));

SELECT 'ts ra2 yr', 'map', * FROM (VALUES
('Basic/Name',         'text',    NULL,  NULL, 'Title'),
('Basic/MultiplayerOnly', 'bool', 0,     NULL, 'Is a multiplayer map'),
('Basic/Official',     'bool',    0,     NULL, 'Automatic placement uses only the unbroken run of starts from 0'),
('Basic/RequiredAddOn', 'int',    0,     NULL, '1 enables Firestorm in a campaign'),
('Basic/Player',       'text',    NULL,  NULL, 'The player''s country in a campaign'),
('Map/Theater',        'text',    'TEMPERATE', NULL, 'Its theater'),
('Map/Size',           'text',    NULL,  'cells', 'x, y, width and height'),
('Map/LocalSize',      'text',    NULL,  'cells', 'The visible part of that'));
