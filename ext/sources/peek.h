/* A look inside a file while mounting, where its content decides what or where it is. */
#ifndef RTSQL_SOURCES_PEEK_H
#define RTSQL_SOURCES_PEEK_H

#include "formats/document.h"
#include "sources/install.h"

struct peek {
    struct buffer bytes;
    struct document document;
};

/* The root section, or NULL if `file` is NULL or unreadable; whoever loads it later says why. Call
 * peek_close either way. */
const struct node *peek_open(struct peek *peek, struct install *install,
                             const struct game_file *file, const struct format *format);
void peek_close(struct peek *peek);

/* Whether a file has a top-level section of this name. */
bool file_has_section(struct install *install, const struct game_file *file,
                      const struct format *format, const char *name);

#endif
