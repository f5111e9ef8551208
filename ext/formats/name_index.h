/* Decides which of several namesakes the engine finds, and makes document_find quick. */
#ifndef RTSQL_FORMATS_NAME_INDEX_H
#define RTSQL_FORMATS_NAME_INDEX_H

#include "formats/document.h"

/* The last key of a name wins, and the first section. Sets each node's `repeat`, and marks and
 * reports overwritten keys. False when memory runs out. */
bool name_index_build(struct document *document);

enum { NAME_SIGNATURES = 1024 };

/* Names that differ in length, or in their first or last letter, are surely different. */
static inline size_t name_signature(struct slice name) {
    if (name.size == 0)
        return 0;
    size_t ends = (name.data[0] & 31U) * 32 + (name.data[name.size - 1] & 31U);
    return (ends + name.size * 67) % NAME_SIGNATURES;
}

#endif
