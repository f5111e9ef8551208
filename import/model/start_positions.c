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
                                      .place = place_at(file, (uint32_t)start.line.integer)});
}

void check_seats(struct loader *loader, const struct entity *map, struct slice players,
                 size_t seats) {
    const size_t largest_crowd = 64;
    size_t offered = 0;
    size_t number = 0;
    for (size_t i = 0; i <= players.size; i++) {
        if (i < players.size && is_digit(players.data[i])) {
            number =
                number > largest_crowd ? number : 10 * number + (size_t)(players.data[i] - '0');
            continue;
        }
        offered = number > offered && number <= largest_crowd ? number : offered;
        number = 0;
    }
    if (seats > 0 && seats < offered)
        WARN(loader, "map-too-few-starts", map->place,
             "%.*s is offered for %zu players, but has start positions for only %zu",
             BRIEF(map->id), offered, seats);
}
