/* Where the files of a game are on disk, as seen from the working folder. */
#ifndef RTSQL_COMMANDS_DISK_PLACES_H
#define RTSQL_COMMANDS_DISK_PLACES_H

#include "sources/install.h"

struct disk_place {
    struct slice path; /* with '/', and relative unless it is on another drive */
    bool is_absolute;
    bool is_exact; /* it is the file itself, and not an archive or source that stands for it */
};

/* Starts zeroed. */
struct disk_places {
    const struct install *install;
    struct slice working_folder, operand;
    struct name_map holders;
    struct arena arena;
};

/* `operand` is the source or database being checked, and `install` is NULL for a database. Call
 * disk_places_close either way. */
bool disk_places_open(struct disk_places *places, const struct install *install,
                      const char *operand, struct error *error);
void disk_places_close(struct disk_places *places);

/* `file` is a path in the game, which a database leaves as it is. If it is absent or is found
 * nowhere, the place is the operand. The result lasts as long as `arena` and `file` do. */
struct disk_place disk_place_of(const struct disk_places *places, struct slice file,
                                struct arena *arena);

#endif
