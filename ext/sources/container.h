/* A folder or an archive: a list of members that can be read one at a time. */
#ifndef RTSQL_SOURCES_CONTAINER_H
#define RTSQL_SOURCES_CONTAINER_H

#include "base/diagnostics.h"
#include "base/text.h"
#include "sources/disk.h"

/* What the containers of one install share. It owns them. Starts zeroed. */
struct storage {
    struct arena arena;
    struct disk disk;
    struct decoder decoder;
    struct diagnostics diagnostics;
    struct buffer packed; /* scratch space for compressed bytes */
    struct container *newest;
    const char *encoding; /* of names in a zip that does not mark them as UTF-8; may be NULL */
    size_t member_count;
    uint64_t archive_bytes, unpacked_bytes; /* on disk, and what that is said to hold */
};

struct member {
    struct slice path;     /* UTF-8, with '/' */
    const char *disk_path; /* of a loose file, whose size is not known until it is opened */
    uint64_t size;
    uint64_t offset; /* in a zip, the entry's number */
    uint32_t packed_size, date;
    bool compressed;
    bool is_cut_off;   /* it lies past the archive's end */
    bool superseded;   /* the archive has a later entry of this name */
    bool has_dos_name; /* nothing says how its name is encoded, so it is read as code page 437 */
};

struct container {
    const struct container_type *type;
    struct storage *storage;
    struct slice name;
    const char *kind;     /* its type's name or, for a stored one, that of the type it had */
    struct extent extent; /* of an archive */
    VECTOR(struct member) members;
    void *state; /* the type's own */
    struct container *older;
    size_t number;                 /* in the order of opening */
    const struct container *outer; /* for an archive that opened: what holds it, and as what */
    const struct member *entry;
    const char *locked; /* if a member was wanted and needs a password or another tool: the cause */
};

struct container_type {
    const char *name;
    /* Optional. Fills in the members. */
    bool (*list)(struct container *container, struct error *error);
    /* Optional. Where a member's plain bytes are, once unpacked if need be. */
    bool (*locate)(struct container *container, const struct member *member, struct extent *extent,
                   struct error *error);
    /* Optional. Opens a member as an archive, in place of locating and listing it. */
    struct container *(*open_archive)(struct container *container, const struct member *member,
                                      struct slice name, struct error *error);
    /* For all but loose files. Fills `out`, which has room for the member's size. */
    bool (*read)(struct container *container, const struct member *member, char *out,
                 struct error *error);
    /* Optional. */
    void (*close)(struct container *container);
};

extern const struct container_type folder_container, lone_file_container, zip_container,
    hpi_container;

/* A folder or lone file is given by `extent.path` alone. NULL on failure. */
struct container *container_open(struct storage *storage, const struct container_type *type,
                                 struct slice name, struct extent extent, struct error *error);

/* Opens an archive that is itself a member. */
struct container *container_open_member(struct container *outer, const struct member *member,
                                        const struct container_type *type, struct error *error);

bool container_member_size(struct container *container, const struct member *member, uint64_t *size,
                           struct error *error);

/* Replaces what `out` holds. Refuses a member of more than `limit` bytes. */
bool container_read(struct container *container, const struct member *member, uint64_t limit,
                    struct buffer *out, struct error *error);

/* For container types. Enforces the limits on count, path length and unpacked size. */
bool container_add(struct container *container, struct member member, struct error *error);

/* Counts bytes that may be unpacked. Fails if that is more than the archives on disk could hold. */
bool storage_claim(struct storage *storage, uint64_t size, struct error *error);

/* Whether a path passes through version control's or a packer's own folders. */
bool path_is_clutter(struct slice path);

void storage_close(struct storage *storage);

#endif
