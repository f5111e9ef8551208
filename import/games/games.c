#include "games/games.h"

static const struct game_rules *const families[] = {&ta_rules, &ts_rules, &gem_rules};

const struct game_rules *rules_for_game(const char *game) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (slice_is_one_of(slice_of(game), families[i]->games))
            return families[i];
    return NULL;
}

size_t number_of_game(const char *game) {
    size_t number = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (struct slice rest = slice_of(families[i]->games), name; slice_next_word(&rest, &name);
             number++)
            if (slice_is(name, game))
                return number;
    return number;
}
