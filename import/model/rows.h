/* The rows behind the views that all games share, for ENTITY_ROW. Each lists the columns of the
 * table of its name in schema/tables/, after `install` and `state`. */
#ifndef RTSQL_MODEL_ROWS_H
#define RTSQL_MODEL_ROWS_H

#include "base/value.h"

struct unit_row {
    struct value name, kind, side, default_roster, hit_points, armor, cost, cost_energy, build_time,
        speed, sight, dps, range, buildable, target_class, damage_name, is_immune;
};

struct unit_side_row {
    struct value side;
};

struct unit_weapon_row {
    struct value slot, weapon, written, is_fired, file, line;
};

struct menu_entry_row {
    struct value position, unit, menu, button, source, file, line;
};

struct weapon_row {
    struct value name, damage, burst, reload_s, range, dps, role, target_classes, cycle_s, gap_s,
        is_single;
};

struct burst_delay_row {
    struct value shot, extra_s;
};

struct working_row {
    struct value key, position, heading, slot, subject, sum, remark;
};

struct damage_row {
    struct value target, damage, dps, file, line;
};

struct side_row {
    struct value position;
};

struct side_member_row {
    struct value position, member, file, line;
};

struct map_row {
    struct value name, description, players;
};

struct map_schema_row {
    struct value schema, type, start_count, file, line;
};

struct schema_choice_row {
    struct value choice, schema;
};

struct start_position_row {
    struct value schema, slot, x, z, team, line;
};

/* For ENTITY_INSTALL_ROW. */

struct unit_listing_row {
    struct value unit, roster;
};

struct weapon_slot_row {
    struct value weapon_id;
};

struct registration_row {
    struct value registry, position, id, origin, file, line;
};

/* For LOADER_ROW. */

struct build_step_row {
    struct value unit, depth, builder;
};

struct dangling_row {
    struct value kind, name, is_certain;
};

#endif
