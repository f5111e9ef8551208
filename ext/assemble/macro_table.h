/* The macros that a root has so far. Thousands of roots include the same files of definitions, so
 * those that a file ends with have a table of their own, which each root only refers to. */
#ifndef RTSQL_ASSEMBLE_MACRO_TABLE_H
#define RTSQL_ASSEMBLE_MACRO_TABLE_H

#include "assemble/library.h"

struct sdl_macro {
    struct slice name, body;
    struct place place; /* of the body's start */
    size_t turn;        /* when its root defined it; 0 in a file's table */
    bool has_placeholders;
};

enum { MOST_SHARED_TABLES = 12 };

/* Starts zeroed. */
struct sdl_macro_table {
    struct name_map own;
    struct sdl_shared_table {
        const struct name_map *macros;
        size_t turn;
    } shared[MOST_SHARED_TABLES]; /* the latest last */
    size_t shared_count;
    size_t definitions; /* so far */
};

/* What "(define NAME ... )" in `file` defines. */
struct sdl_macro sdl_macro_between(struct slice file, struct sdl_token name,
                                   struct sdl_token right);

/* Borrows the macro. */
void sdl_macros_define(struct sdl_macro_table *table, struct sdl_macro *macro);

/* Makes that table for a lexed file, the first time. */
void sdl_macros_survey(struct sdl_library *library, struct sdl_file *file);

/* Takes all its definitions at once. False if they have to be read in the usual way. */
bool sdl_macros_share(struct sdl_macro_table *table, const struct sdl_file *file);

/* The latest definition, or NULL. */
const struct sdl_macro *sdl_macros_find(const struct sdl_macro_table *table, struct slice name);

#endif
