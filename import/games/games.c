#include "games/games.h"

static const struct game_rules *const engines[] = {&ta_rules, &ts_rules, &gem_rules};

const struct game_rules *rules_for_game(const char *game) {
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (slice_is_one_of(slice_of(game), engines[i]->games))
            return engines[i];
    return NULL;
}
