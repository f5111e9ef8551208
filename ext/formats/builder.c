#include "formats/builder.h"

#include "base/limits.h"

bool builder_grow(struct builder *builder, uint32_t line) {
    struct document *document = builder->document;
    size_t most = document->format->has_blocks ? MAX_SDL_NODES : MAX_DOCUMENT_NODES;
    if (document->nodes.count >= most) {
        BUILDER_REPORT(builder, SEVERITY_ERROR, "limit-exceeded", line,
                       "more than %zu sections and keys; the rest is not read", most);
        return false;
    }
    if (!VECTOR_RESERVE(document->nodes, document->nodes.count + 1)) {
        document->arena.out_of_memory = true;
        return false;
    }
    if (document->nodes.capacity > most)
        document->nodes.capacity = most;
    return true;
}

bool builder_open_section(struct builder *builder, struct slice name, uint32_t line) {
    if (builder->depth == MAX_SECTION_DEPTH) {
        BUILDER_REPORT(builder, SEVERITY_ERROR, "limit-exceeded", line,
                       "sections nest more than %d deep; the rest is not read", MAX_SECTION_DEPTH);
        return false;
    }
    if (builder->path_size + name.size > MAX_SECTION_PATH_BYTES) {
        BUILDER_REPORT(builder, SEVERITY_ERROR, "limit-exceeded", line,
                       "the names of this section and those around it exceed %d bytes; the rest "
                       "is not read",
                       MAX_SECTION_PATH_BYTES);
        return false;
    }
    if (!builder_add_key(builder, name, NO_SLICE, line))
        return false;
    builder->section = (uint32_t)builder->document->nodes.count - 1;
    builder->document->nodes.items[builder->section].kind = NODE_SECTION;
    builder->depth++;
    builder->path_size += name.size;
    return true;
}

void builder_close_section(struct builder *builder) {
    struct node *section = &builder->document->nodes.items[builder->section];
    section->span = (uint32_t)builder->document->nodes.count - builder->section;
    builder->section = section->parent;
    builder->depth--;
    builder->path_size -= section->name.size;
}

void builder_finish(struct builder *builder) {
    while (builder->depth > 0)
        builder_close_section(builder);
    builder->document->nodes.items[0].span = (uint32_t)builder->document->nodes.count;
}
