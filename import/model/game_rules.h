/* All that the importer knows of one family of games. */
#ifndef RTSQL_MODEL_GAME_RULES_H
#define RTSQL_MODEL_GAME_RULES_H

#include "formats/format.h"
#include "sources/install.h"

struct loader;

struct engine {
    const char *name;  /* for --engine, and of its dictionary */
    const char *games; /* space-separated */
    bool combines;     /* with the others that do */
};

struct game_rules {
    const char *games;        /* space-separated */
    const char *modes;        /* likewise; NULL if any name will do */
    const char *default_mode; /* if any, where none is given */
    bool takes_scenarios;
    bool reads_all_text;  /* any winning text file may matter, even one that turns out unused */
    const char *no_names; /* space-separated values that refer to nothing; may be NULL */

    const char *dictionaries;       /* their folder below dictionaries/ */
    const char *common_dictionary;  /* the one that is always in use; it may be an engine's */
    const struct engine *engines;   /* ends in one without a name */
    const char *const *field_types; /* the types in the dictionaries, ending in NULL */
    const struct format *format;    /* whose rules make a number of a key that is not known */

    /* Without --engine: the names of those to use, space-separated. Sets `*evidence`, a phrase such
     * as "it has Ares.dll", unless they are simply the game's usual ones. */
    const char *(*choose_engines)(struct install *install, const char **evidence);

    /* NULL for a file that is not text, and so is not stored. */
    const struct format *(*format_of)(const struct install *install, struct slice path);

    /* Optional. Whether the game tells this file's names apart by case, though its format does not.
     */
    bool (*is_case_sensitive)(struct slice path);

    /* Opens files and emits entities. */
    void (*load)(struct loader *loader);

    /* For a winning text file that `load` did not open. May also warn. */
    const char *(*why_unread)(struct loader *loader, const struct game_file *file);
};

#endif
