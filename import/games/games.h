/* The games that rtsql knows. */
#ifndef RTSQL_GAMES_GAMES_H
#define RTSQL_GAMES_GAMES_H

#include "model/loader.h"

extern const struct game_rules ta_rules, ts_rules, gem_rules;

/* For the name of a recognised game. */
const struct game_rules *rules_for_game(const char *game);

/* Its place among all games, from 0. */
size_t number_of_game(const char *game);

#endif
