/* What differs between the three games of this engine, beyond the keys in the dictionary. */
#ifndef RTSQL_GAMES_TS_DIALECT_H
#define RTSQL_GAMES_TS_DIALECT_H

#include <stdbool.h>

enum layer_condition {
    ALWAYS = 0,
    WITH_FIRESTORM = 1 << 0,
    OUTSIDE_CAMPAIGNS = 1 << 1,
};

struct standard_file {
    const char *name;
    const char *setting; /* the key in OPENTS.INI that renames it */
    unsigned conditions;
};

struct dialect {
    const char *game;
    struct standard_file layers[7], art[3]; /* each ends in an entry without a name */
    const char *country_registry, *weapon_registry, *theater_registry;
    const char *armors, *theaters,
        *prerequisite_groups; /* space-separated, in the engine's order */
    bool has_extensions;      /* those of Ares and Phobos */
    bool has_fixed_values;    /* a few types are set up in code */
    bool has_minimum_damage;  /* even 0% deals something */
};

const struct dialect *ts_dialect(const char *game);

#endif
