/* All that differs between the text formats. The rest is written once, over this. */
#ifndef RTSQL_FORMATS_FORMAT_H
#define RTSQL_FORMATS_FORMAT_H

#include "base/value.h"

struct document;

struct format {
    const char *name;          /* also the prefix of its SQL functions */
    const char *encoding;      /* the one that the game reads */
    const char *line_encoding; /* if any, the one for a line that is not valid in the first */
    bool survives_nul;         /* a NUL ends only its line */
    bool has_blocks;           /* keys and sections are one kind of thing, whose names may repeat */
    bool folds_case;           /* names match without regard to case */
    bool allows_bom;           /* the game itself skips a byte-order mark */

    /* Adds nodes for `text`, whose names and values stay undecoded bytes. */
    void (*parse)(struct document *document, struct slice text);

    /* A value as the engine reads it. NULL where the engine would not take it. */
    struct value (*read_integer)(struct slice text);
    struct value (*read_real)(struct slice text);
    struct value (*read_boolean)(struct slice text);

    /* For a key of unknown type: the number that it starts with, or NULL. */
    struct value (*read_number)(struct slice text);
};

/* Total Annihilation's TDF, FBI and OTA files. */
extern const struct format tdf_format;

/* The rules, art and maps of Tiberian Sun and Red Alert 2. */
extern const struct format ini_format;

#endif
