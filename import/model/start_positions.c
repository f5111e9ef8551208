#include "model/start_positions.h"

void add_start_position(struct entity *map, struct slice file, struct start_position_row start) {
    struct arena *arena = &map->arena;
    entity_pack_row(&map->rows, SLICE("start_position"), &start, sizeof start);

    struct slice schema = start.schema.type == VALUE_TEXT
                              ? start.schema.text
                              : arena_format(arena, "%d", (int)start.schema.integer);
    struct slice team = start.team.type == VALUE_TEXT ? start.team.text : SLICE("");
    struct slice position =
        arena_format(arena, "%.15g, %.15g%s%.*s", value_as_real(start.x), value_as_real(start.z),
                     team.size ? ", team " : "", WHOLE(team));
    entity_set(map, (struct property){.key = arena_format(arena, "start/%.*s/%lld", WHOLE(schema),
                                                          (long long)start.slot.integer),
                                      .value = value_text(position),
                                      .place = {file, (uint32_t)start.line.integer}});
}
