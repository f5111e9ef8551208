/* Which bytes of which file an assembled block's values are, so that they can be edited. */
#ifndef RTSQL_ASSEMBLE_SPANS_H
#define RTSQL_ASSEMBLE_SPANS_H

#include "assemble/sdl.h"

/* Fills in the `values` of the first `count` nodes' origins. The nodes must not be decoded yet. */
void sdl_find_spans(const struct document *document, struct sdl_origin *origins, size_t count);

#endif
