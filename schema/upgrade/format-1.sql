-- What an upgrade must know of format 1. Each format has such a file, which makes the same tables.
-- They are not temporary ones, as those are in memory and these grow with the database.

CREATE TABLE rtsql_old_install AS
SELECT id, name, rank, game, imported_at, 1 AS is_partial FROM install;

CREATE TABLE rtsql_old_container AS
SELECT install, position, type, holder, entry, member, NULL AS listing FROM container;

CREATE TABLE rtsql_old_file AS
SELECT install, holder, entry, coalesce(member, path) AS member, path, date, content,
       reason IS NULL OR reason IN ('empty', 'unreadable') AS was_loaded,
       coalesce(reason LIKE 'hidden%', 0) AS was_hidden
FROM file;

CREATE TABLE rtsql_old_object (name TEXT COLLATE NOCASE);

INSERT INTO rtsql_old_object VALUES
    ('install'), ('option'), ('field'), ('content'), ('document'), ('section'), ('key'),
    ('container'), ('file'), ('diagnostic'), ('state'), ('entity'), ('property'), ('input'),
    ('unit_listing'), ('unit'), ('unit_side'), ('unit_weapon'), ('menu_entry'), ('weapon_slot'),
    ('weapon'), ('damage'), ('registration'), ('side'), ('side_member'), ('map'), ('map_schema'),
    ('schema_choice'), ('start_position'), ('ta_category'), ('ta_placed_feature'), ('ta_feature'),
    ('ta_movement_class'), ('ts_warhead'), ('ts_projectile'), ('ts_weapon'), ('ts_theater'),
    ('ts_prerequisite'), ('ts_map_override'), ('gem_unit'), ('gem_member'), ('gem_item'),
    ('gem_penetration_point'), ('gem_vehicle'), ('gem_plate'), ('gem_breed'), ('unit_values'),
    ('time_to_kill'), ('build_tree'), ('ta_free_weapon_ids'), ('history'), ('changes'),
    ('key_changes'), ('installs'), ('files'), ('sections'), ('keys'), ('diagnostics'), ('fields'),
    ('properties'), ('units'), ('unit_sides'), ('unit_weapons'), ('menu_entries'), ('weapons'),
    ('weapon_damage'), ('registered_types'), ('sides'), ('side_members'), ('countries'), ('maps'),
    ('schemas'), ('schema_choices'), ('start_positions'), ('gem_units'), ('gem_members'),
    ('gem_items'), ('gem_penetration'), ('gem_vehicles'), ('gem_armor'), ('gem_breeds'),
    ('gem_macro_values'), ('ta_categories'), ('ta_features'), ('ta_movement_classes'),
    ('ta_sounds'), ('ta_placed_features'), ('ts_warheads'), ('ts_verses'), ('ts_projectiles'),
    ('ts_weapons'), ('ts_theaters'), ('ts_prerequisites'), ('ts_map_overrides');
