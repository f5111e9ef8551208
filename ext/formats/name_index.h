/* Decides which of several namesakes the engine finds, and makes document_find quick. */
#ifndef RTSQL_FORMATS_NAME_INDEX_H
#define RTSQL_FORMATS_NAME_INDEX_H

#include "formats/document.h"

/* The last key of a name wins, and the first section. Sets each node's `repeat`, and marks and
 * reports overwritten keys. False when memory runs out. */
bool name_index_build(struct document *document);

#endif
