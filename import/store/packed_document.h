/* A parsed file as rows for `section` and `key`. */
#ifndef RTSQL_STORE_PACKED_DOCUMENT_H
#define RTSQL_STORE_PACKED_DOCUMENT_H

#include "formats/document.h"

/* Packs the last three values of MESSAGE_FILE. `keys` and `scratch` are working space. */
void pack_document(struct buffer *out, const struct document *document, struct buffer *keys,
                   struct buffer *scratch);

#endif
