/* The parts of a path inside a game, where the separator is always '/'. */
#ifndef RTSQL_BASE_FILE_NAME_H
#define RTSQL_BASE_FILE_NAME_H

#include "base/arena.h"

/* For "features/trees/oak.tdf": */
struct slice file_name(struct slice path);       /* "oak.tdf" */
struct slice file_stem(struct slice path);       /* "oak" */
struct slice file_extension(struct slice path);  /* "tdf" */
struct slice file_folder(struct slice path);     /* "features/trees" */
struct slice file_top_folder(struct slice path); /* "features" */

/* Whether `path` lies somewhere below `folder`. The empty folder holds everything. */
bool file_is_below(struct slice path, struct slice folder);

/* A copy with backslashes turned round, and without any "/" or "./" at its start. */
struct slice file_with_slashes(struct arena *arena, struct slice path);

#endif
