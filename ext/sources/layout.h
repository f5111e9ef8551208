/* How one engine lays out its files, and the steps that a mount order is made of. */
#ifndef RTSQL_SOURCES_LAYOUT_H
#define RTSQL_SOURCES_LAYOUT_H

#include "sources/install.h"

/* How much a file says about the game that it belongs to. */
enum evidence {
    NO_EVIDENCE,
    FAINT_EVIDENCE, /* each counts only where no game has any better */
    WEAK_EVIDENCE,
    STRONG_EVIDENCE,
};

struct layout {
    const char *games;      /* space-separated names for --game */
    const char *looked_for; /* for the message when nothing is found */

    bool has_packages; /* so a file's path in the game need not be its path below the root */

    /* Judges one member of a source. With evidence, `*root` is the game folder that it implies. */
    enum evidence (*recognise)(struct container *container, const struct member *member,
                               struct slice *root);

    /* Adds the files of every source, highest rank first. Sets the install's game if the user
     * did not. */
    bool (*mount)(struct install *install, struct error *error);

    /* Optional. Files compete if they have the same key, which is otherwise their path. */
    struct slice (*file_key)(struct install *install, struct slice path);

    /* Optional. Stands in for install_find where members of archives may lack names. */
    const struct game_file *(*find)(struct install *install, struct slice path);

    /* Optional. Runs once install_find works, and may set the game in place of `mount`. */
    void (*finish)(struct install *install);
};

/* Total Annihilation and Kingdoms. */
extern const struct layout ta_layout;

/* Tiberian Sun, Red Alert 2 and Yuri's Revenge. */
extern const struct layout ts_layout;

/* Men of War II, Assault Squad 2 and Gates of Hell. */
extern const struct layout gem_layout;

static inline struct slice file_key(struct install *install, struct slice path) {
    return install->layout && install->layout->file_key ? install->layout->file_key(install, path)
                                                        : path;
}

/* Running out of memory in these sets the flag of the storage's arena. */

/* Lists a file after all those added so far. */
void mount_file(struct install *install, const struct source *source, struct container *container,
                const struct member *member, struct slice path);

/* Every file below the source's root. */
void mount_loose_files(struct install *install, const struct source *source);

/* Every member of an archive, below `folder`. */
void mount_archive(struct install *install, const struct source *source, struct container *archive,
                   struct slice folder);

/* NULL, after a diagnostic, if it cannot be read. */
struct container *try_archive(struct install *install, struct game_file file,
                              const struct container_type *type);

/* The same, but also NULL if an archive of that path is mounted already. */
struct container *open_archive(struct install *install, struct game_file file,
                               const struct container_type *type);

#endif
