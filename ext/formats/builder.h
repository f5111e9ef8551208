/* How a parser fills a document. Enforces the limits on size and nesting. */
#ifndef RTSQL_FORMATS_BUILDER_H
#define RTSQL_FORMATS_BUILDER_H

#include "formats/document.h"

/* Starts as {.document = ...}, inside the root. */
struct builder {
    struct document *document;
    uint32_t section; /* the innermost open one */
    uint32_t depth;
    size_t path_size;
};

/* Makes room for one more node. False, like the two below, when the parser must stop. */
bool builder_grow(struct builder *builder, uint32_t line);

static inline bool builder_add_key(struct builder *builder, struct slice name, struct slice value,
                                   uint32_t line) {
    struct document *document = builder->document;
    if (document->nodes.count == document->nodes.capacity && !builder_grow(builder, line))
        return false;
    document->nodes.items[document->nodes.count++] = (struct node){.name = name,
                                                                   .value = value,
                                                                   .parent = builder->section,
                                                                   .span = 1,
                                                                   .line = line,
                                                                   .kind = NODE_KEY,
                                                                   .live = true};
    return true;
}

bool builder_open_section(struct builder *builder, struct slice name, uint32_t line);
void builder_close_section(struct builder *builder);

/* Closes whatever is still open. */
void builder_finish(struct builder *builder);

/* Reports a fault at a line of the document. An error also marks it as damaged. */
#define BUILDER_REPORT(builder, severity, code, line, ...)                                         \
    ((builder)->document->damaged |= (severity) == SEVERITY_ERROR,                                 \
     diagnose(&(builder)->document->diagnostics, severity, code,                                   \
              place_at((builder)->document->file, line), __VA_ARGS__))

#endif
