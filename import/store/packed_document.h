/* A parsed file as rows for `section` and `key`. */
#ifndef RTSQL_STORE_PACKED_DOCUMENT_H
#define RTSQL_STORE_PACKED_DOCUMENT_H

#include "formats/document.h"

/* Packs the last two values of MESSAGE_FILE. `scratch` is working space. */
void pack_document(struct buffer *out, const struct document *document, struct buffer *scratch);

#endif
