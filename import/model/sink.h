/* Where the loader sends its results. The store implements this; the games never see it. */
#ifndef RTSQL_MODEL_SINK_H
#define RTSQL_MODEL_SINK_H

#include "formats/document.h"
#include "model/entity.h"

/* One copy of a text file. */
struct file_record {
    struct slice path;
    size_t position, source;
    struct slice archive; /* absent for a loose file */
    const char *format;
    const char *reason;              /* why it is not loaded, or NULL */
    struct slice bytes;              /* absent if it could not be read */
    const struct document *document; /* NULL unless it was parsed */
    bool is_settings;                /* a player's or a launcher's, and so no part of the game */
};

/* Both copy what they need. They return false once the import is sure to fail. */
struct sink {
    bool (*add_file)(struct sink *sink, const struct file_record *file);
    bool (*add_entity)(struct sink *sink, const struct entity *entity);
};

#endif
