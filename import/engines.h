/* Which of a game's engines an import goes by, and the dictionary that follows from that. */
#ifndef RTSQL_ENGINES_H
#define RTSQL_ENGINES_H

#include "model/loader.h"

/* Those that the user gave or else the rules find, with a note of the evidence. No names if those
 * given are not the game's, or do not go together. */
struct engine_choice settle_engines(const struct game_rules *rules, struct install *install,
                                    const struct load_options *options, struct error *error);

/* Reads the keys of all the game's engines, of which those in `engines` are active. Call
 * dictionary_free either way. */
bool read_dictionary(struct dictionary *dictionary, const char *game, const char *engines,
                     struct error *error);

#endif
