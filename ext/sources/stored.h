/* Sources as an earlier import stored them, so that the install can be derived again once they are
 * gone. They mount like any others. Whoever reads them from a database fills these in. */
#ifndef RTSQL_SOURCES_STORED_H
#define RTSQL_SOURCES_STORED_H

#include "sources/container.h"

struct stored_member {
    struct slice path;      /* in its container */
    struct slice game_path; /* as it was mounted; absent for an archive */
    struct extent bytes;    /* on the install's disk, if `has_bytes` */
    size_t entry;           /* its place in the container's listing */
    uint32_t date;
    bool has_bytes;
    bool was_loaded, was_hidden;
    struct stored_container *archive; /* if it was mounted as one */
};

struct stored_container {
    const char *kind; /* what it was: the name of a container type */
    VECTOR(struct stored_member) members;
    struct disk *disk;
    struct container *opened; /* set while mounting */
};

struct stored_source {
    struct slice name;
    struct stored_container *container;
    bool is_scenario;
};

struct stored_sources {
    VECTOR(struct stored_source) list;
    struct diagnostics findings; /* about what was never read, and so cannot be found again */
    bool is_partial;             /* the first format stored it, which listed only some files */
};

/* Whether a finding is about something that could not be read or was passed over. That was not
 * stored, so the finding cannot be made again from a stored install. */
bool is_about_the_unread(const struct diagnostic *found);

extern const struct container_type stored_container_type;

/* NULL on failure. */
struct container *stored_open(struct storage *storage, struct stored_container *stored,
                              struct slice name, struct error *error);

/* NULL unless the container is a stored one. */
const struct stored_member *stored_member_of(const struct container *container,
                                             const struct member *member);

/* The folder that held the game, where the paths of the mounted files show it. */
bool stored_root(const struct container *container, struct slice *root);

#endif
