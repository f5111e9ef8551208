/* A stack of sources, mounted as the game would mount them: every file, in the order in which the
 * game lists them, and which copy of each path wins. */
#ifndef RTSQL_SOURCES_INSTALL_H
#define RTSQL_SOURCES_INSTALL_H

#include "base/name_map.h"
#include "sources/stored.h"

/* A folder that the game knows under another name, as in "units=unitsE". */
struct renamed_folder {
    struct slice standard, actual;
};

struct install_options {
    const char *const *sources; /* the base first */
    size_t source_count;
    const char *const *scenarios; /* each a file on disk, or else a path inside the game */
    size_t scenario_count;
    struct stored_sources *stored; /* in place of `sources`; the scenarios are then among them */
    const char *game;              /* NULL to recognise it */
    const char *encoding;          /* NULL for the game's own */
    const struct renamed_folder *folders;
    size_t folder_count;
    bool only_files; /* an unknown game is no failure, and its files are listed as they lie */
};

/* One thing that the user pointed at. */
struct source {
    const char *argument;
    struct slice name;           /* its real base name */
    struct container *container; /* a folder or zip; anything else is a folder of one file */
    struct slice root;           /* the game's folder inside it */
    bool is_lone_file, is_scenario;
};

struct game_file {
    struct slice path; /* inside the game */
    const struct source *source;
    struct container *container; /* its name is the file's origin */
    const struct member *member;
    uint64_t precedence;                /* within one source, beats an earlier copy with less */
    const struct game_file *hidden_by;  /* NULL for the copy that wins */
    const struct game_file *supplement; /* the next file that adds to this one */
    uint32_t package; /* rises with the order of mounting, in a game that has packages */
    bool is_supplement, is_deleted;
    bool is_layer;     /* a lone file that adds to the rules */
    bool is_left_over; /* an earlier import stored it, and today's rules do not mount it */
};

struct install {
    const struct layout *layout; /* NULL for an unknown game */
    const char *game;
    const struct stored_sources *stored; /* NULL for sources on the disk */
    struct storage storage;
    VECTOR(struct source) sources;
    VECTOR(struct game_file) files;
    VECTOR(struct renamed_folder) folders;
    VECTOR(struct slice) search_folders; /* where a game with no paths looks for bare names */
    VECTOR(const struct game_file *) scenarios;
    struct name_map winners, archives;
    struct slice unreadable_source; /* why an archive that is a source could not be mounted */
};

/* Borrows the options' strings. Call install_close either way; after a failure the storage's
 * diagnostics may say more. */
bool install_open(struct install *install, const struct install_options *options,
                  struct error *error);
void install_close(struct install *install);

/* For a reason to refuse the sources, which is in `error`. False, unless they are stored ones: what
 * was once imported is never refused, so the reason becomes a diagnostic. */
bool install_refuse(const struct install *install, struct diagnostics *diagnostics,
                    struct error *error);

/* Fails if some file that was wanted so far lies in a source that cannot be unpacked. */
bool install_check_unlocked(const struct install *install, struct error *error);

/* The first of a source's members that is not listed before `path`. Those below a folder follow it.
 */
size_t source_first_member(const struct source *source, struct slice path);

/* The winning copy, or NULL. */
const struct game_file *install_find(struct install *install, struct slice path);

/* The same for a name that the user gave, which a nameless member of an archive then takes. */
const struct game_file *install_find_named(struct install *install, struct slice path);

/* What a standard folder is called in this install. */
struct slice install_folder(const struct install *install, struct slice standard);

static inline bool game_file_is_archived(const struct game_file *file) {
    return file->container != file->source->container;
}

static inline bool game_file_read(const struct game_file *file, uint64_t limit, struct buffer *out,
                                  struct error *error) {
    return container_read(file->container, file->member, limit, out, error);
}

#endif
