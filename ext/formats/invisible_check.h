/* Finds invisible characters where they change what a game reads: in names, and in values other
 * than prose. */
#ifndef RTSQL_FORMATS_INVISIBLE_CHECK_H
#define RTSQL_FORMATS_INVISIBLE_CHECK_H

#include "formats/document.h"

#define INVISIBLE_CHARACTER "invisible-character"

struct invisible_check {
    struct decoder *decoder;
    const char *encoding; /* the one that the user chose, or NULL */
    struct arena *arena;  /* for messages */
};

/* Whether a file's bytes are worth checking piece by piece. */
bool invisible_check_is_needed(struct invisible_check check, struct slice bytes);

/* Each takes undecoded bytes, and gives a message in UTF-8, or absent if all is well. */
struct slice invisible_check_name(struct invisible_check check, struct slice name);
struct slice invisible_check_value(struct invisible_check check, struct slice key,
                                   struct slice value);

/* Reports those in the nodes of a document, which must still be undecoded. */
void invisible_check_document(struct document *document, struct decoder *decoder,
                              const char *encoding);

#endif
