/* Builds the document tree from SDL's blocks. A block with blocks in it is a section, and any other
 * is a key; its first item is its name, and the rest are its value. */
#ifndef RTSQL_FORMATS_SDL_BUILDER_H
#define RTSQL_FORMATS_SDL_BUILDER_H

#include "formats/builder.h"
#include "formats/sdl_lexer.h"

/* Starts as {.builder.document = ...}. */
struct sdl_builder {
    struct builder builder;
    enum { BETWEEN_BLOCKS, BEFORE_NAME, IN_KEY } state;
    /* The values of the open blocks, with each one's SDL_OPEN before its own. */
    VECTOR(struct sdl_token) values;
};

/* The rarer steps. */
bool sdl_builder_grow(struct sdl_builder *builder);
bool sdl_builder_nest(struct sdl_builder *builder);
void sdl_builder_join(struct sdl_builder *builder, struct node *node);

static inline struct node *sdl_builder_newest(const struct sdl_builder *builder) {
    return &builder->builder.document->nodes.items[builder->builder.document->nodes.count - 1];
}

static inline bool sdl_builder_push(struct sdl_builder *builder, struct sdl_token token) {
    if (builder->values.count == builder->values.capacity && !sdl_builder_grow(builder))
        return false;
    /* Only what is needed later: copying the whole token is measurably slower. */
    struct sdl_token *kept = &builder->values.items[builder->values.count++];
    kept->start = token.start;
    kept->size = token.size;
    kept->kind = token.kind;
    kept->flags = token.flags;
    return true;
}

/* Each is false when the parser must stop. `line` is in the document's own file. The first adds a
 * whole block at once. */
static inline bool sdl_builder_add_key(struct sdl_builder *builder, struct slice name,
                                       struct slice value, uint32_t line) {
    if ((builder->state != BETWEEN_BLOCKS && !sdl_builder_nest(builder)) ||
        !builder_add_key(&builder->builder, name, value, line))
        return false;
    if (!builder->builder.document->nodes.items[builder->builder.section].live)
        sdl_builder_newest(builder)->live = false;
    return true;
}

static inline bool sdl_builder_open(struct sdl_builder *builder, struct sdl_token token,
                                    uint32_t line) {
    if (!sdl_builder_add_key(builder, SLICE(""), SLICE(""), line))
        return false;
    if (token.flags & SDL_DISABLED)
        sdl_builder_newest(builder)->live = false;
    builder->state = BEFORE_NAME;
    return sdl_builder_push(builder, token);
}

/* Outside any block, a value stands as a key of that name. */
static inline bool sdl_builder_value(struct sdl_builder *builder, struct sdl_token token,
                                     uint32_t line) {
    if (builder->state == BEFORE_NAME) {
        sdl_builder_newest(builder)->name = sdl_text(token);
        builder->state = IN_KEY;
        return true;
    }
    if (builder->values.count == 0)
        return builder_add_key(&builder->builder, sdl_text(token), SLICE(""), line);
    return sdl_builder_push(builder, token);
}

/* False if no block is open. */
static inline bool sdl_builder_close(struct sdl_builder *builder) {
    if (builder->values.count == 0)
        return false;
    struct node *node = sdl_builder_newest(builder);
    if (builder->state == BETWEEN_BLOCKS) {
        node = &builder->builder.document->nodes.items[builder->builder.section];
        builder_close_section(&builder->builder);
    }
    const struct sdl_token *last = &builder->values.items[builder->values.count - 1];
    if (last->kind == SDL_OPEN) {
        builder->values.count--;
    } else if (last[-1].kind == SDL_OPEN) {
        node->value = sdl_text(*last);
        builder->values.count -= 2;
    } else {
        sdl_builder_join(builder, node);
    }
    builder->state = BETWEEN_BLOCKS;
    return true;
}

/* Closes whatever is still open. */
void sdl_builder_finish(struct sdl_builder *builder);

#endif
