/* Which of a Gem RTS game's files are SDL, and an install as the assembler's library of them. */
#ifndef RTSQL_SOURCES_GEM_FILES_H
#define RTSQL_SOURCES_GEM_FILES_H

#include "assemble/library.h"
#include "sources/install.h"

bool gem_is_sdl(struct slice path);

/* Whether the name is like "tank+.def", which adds to "tank.def". */
bool gem_is_supplement(struct slice path);

struct gem_files {
    struct sdl_library library;
    struct install *install;
    struct gem_file *files; /* one for each of the install's */
    bool are_modes_sought;  /* the library knows every mode that a file tests */
};

/* With no modes the game is a multiplayer one. Call gem_files_close either way. */
bool gem_files_open(struct gem_files *files, struct install *install, const char *const *modes,
                    size_t mode_count, struct error *error);
void gem_files_close(struct gem_files *files);

/* Reads a file and its supplements, once. NULL if it cannot be read.  */
struct sdl_file *gem_files_read(struct gem_files *files, const struct game_file *file);

/* The file, if some root has read it; else NULL. */
const struct sdl_file *gem_files_used(const struct gem_files *files, const struct game_file *file);

/* Warns of each mode, other than the single-player and the default one, that no file tests. Call it
 * after assembling: only a mode that the assembler did not meet makes it search all the files. */
void gem_check_modes(struct gem_files *files, struct diagnostics *out);

/* Appends the file at a path, assembled. */
bool gem_files_print(struct gem_files *files, struct slice path, struct buffer *out,
                     struct error *error);

/* The same for just one file. Faults are added to the diagnostics of the install's storage. */
bool gem_print_assembled(struct install *install, struct slice path, const char *const *modes,
                         size_t mode_count, struct buffer *out, struct error *error);

#endif
