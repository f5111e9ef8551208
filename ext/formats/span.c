/* Where in its file a value is written, which is what an editor must replace. */
#include "formats/document.h"

#include <stdlib.h>

static int compare_nodes(const void *node, const void *entry) {
    uint32_t a = *(const uint32_t *)node;
    uint32_t b = ((const struct undecoded_value *)entry)->node;
    return (a > b) - (a < b);
}

/* The offset in the file of the byte at `offset` in what was parsed. */
static uint32_t offset_in_file(const struct text_origin *origin, size_t offset) {
    size_t low = 0;
    for (size_t high = origin->dropped.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (origin->dropped.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)(origin->skipped + offset + low);
}

struct span document_span_of(const struct document *document, struct slice value) {
    const struct text_origin *origin = &document->origin;
    size_t offset = (uintptr_t)value.data - (uintptr_t)origin->parsed.data;
    if (offset > origin->parsed.size || value.size > origin->parsed.size - offset)
        return (struct span){0};
    uint32_t start = offset_in_file(origin, offset);
    uint32_t end = value.size ? offset_in_file(origin, offset + value.size - 1) + 1 : start;
    return (struct span){start, end - start};
}

struct span document_span(const struct document *document, const struct node *node) {
    const struct text_origin *origin = &document->origin;
    uint32_t index = (uint32_t)(node - document->nodes.items);
    const struct undecoded_value *undecoded =
        origin->undecoded.count ? bsearch(&index, origin->undecoded.items, origin->undecoded.count,
                                          sizeof *undecoded, compare_nodes)
                                : NULL;
    return document_span_of(document, undecoded ? undecoded->bytes : node->value);
}
