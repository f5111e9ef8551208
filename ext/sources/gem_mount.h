/* Mounting Gem RTS packages: folders, the archives in them, and what they delete. Files are listed
 * in the engine's order, the later winning, and turned round at the end. */
#ifndef RTSQL_SOURCES_GEM_MOUNT_H
#define RTSQL_SOURCES_GEM_MOUNT_H

#include "sources/peek.h"

/* Starts as {.install = ...}. */
struct gem_mounter {
    struct install *install;
    const struct source *source;
    uint32_t package;
    struct name_map
        deletions; /* of a file, or a folder with its slash, to how many files came before */
};

/* A member of the source in hand, by its path below `folder`. `member` is NULL if there is none. */
struct game_file gem_find_member(struct gem_mounter *mounter, struct slice folder,
                                 const char *name);

/* Every file below a folder of the source, at the root of the game. Whether there were any. */
bool gem_mount_folder(struct gem_mounter *mounter, struct slice folder);

/* A .pak, at the root of the game. */
void gem_mount_pak(struct gem_mounter *mounter, struct game_file pak);

/* A .pat, and then its deletions and renames. */
void gem_mount_patch(struct gem_mounter *mounter, struct game_file patch);

/* Lists a manifest under its own path, and carries out its deletions. */
void gem_mount_manifest(struct gem_mounter *mounter, struct game_file manifest);

void gem_finish_mounting(struct gem_mounter *mounter);

#endif
