/* Where the loader sends its results. The store implements this; the games never see it. */
#ifndef RTSQL_MODEL_SINK_H
#define RTSQL_MODEL_SINK_H

#include "base/hash.h"
#include "formats/document.h"
#include "model/entity.h"

enum file_status {
    FILE_LOADED,
    FILE_EMPTY,
    FILE_UNREADABLE,
    FILE_HIDDEN, /* by another copy */
    FILE_DELETED,
    FILE_UNUSED,   /* the game could find it, and has no use for it */
    FILE_SETTINGS, /* a player's or a launcher's, and so no part of the game */
};

/* One copy of a text file. */
struct file_record {
    struct slice path;
    size_t position, source;
    struct slice archive; /* absent for a loose file */
    const char *format;
    enum file_status status;
    const char *reason; /* the same for people; NULL if it is loaded */
    bool is_case_sensitive;
    struct slice bytes;              /* absent if it could not be read */
    struct digest content;           /* of those */
    const struct document *document; /* NULL unless it was parsed */
};

/* What the loader works out for a property; see gist.h and links.h. */
struct property_notes {
    struct value gist, targets;
};

/* All copy what they need. They return false once the import is sure to fail. */
struct sink {
    bool (*add_file)(struct sink *sink, const struct file_record *file);
    /* There are notes for each property. */
    bool (*add_entity)(struct sink *sink, const struct entity *entity,
                       const struct property_notes *notes);
    /* Takes nothing of the entity but its kind, ID and rulings. */
    bool (*add_rulings)(struct sink *sink, const struct entity *entity);
    /* A row of the install's, as entity_pack_row makes it. */
    bool (*add_row)(struct sink *sink, struct slice row);
};

#endif
