#include "formats/sdl_builder.h"

#include "base/limits.h"

/* Makes room for one more value. */
bool sdl_builder_grow(struct sdl_builder *builder) {
    /* Each open block has its brace among them. */
    size_t most = MAX_OPEN_VALUES + builder->builder.depth + (builder->state != BETWEEN_BLOCKS);
    if (builder->values.count >= most) {
        const struct node *nodes = builder->builder.document->nodes.items;
        const struct node *block = builder->state == BETWEEN_BLOCKS
                                       ? &nodes[builder->builder.section]
                                       : sdl_builder_newest(builder);
        BUILDER_REPORT(&builder->builder, SEVERITY_ERROR, "limit-exceeded", block->line,
                       "this block has more than %d values, so the file is not read",
                       MAX_OPEN_VALUES);
        return false;
    }
    if (!VECTOR_RESERVE(builder->values, builder->values.count + 1)) {
        builder->builder.document->arena.out_of_memory = true;
        return false;
    }
    if (builder->values.capacity > most)
        builder->values.capacity = most;
    return true;
}

/* The newest node turns out to hold a block, and so is a section. */
bool sdl_builder_nest(struct sdl_builder *builder) {
    struct node key = *sdl_builder_newest(builder);
    builder->builder.document->nodes.count--;
    builder->state = BETWEEN_BLOCKS;
    if (!builder_open_section(&builder->builder, key.name, key.line)) {
        builder->values.count = 0;
        return false;
    }
    sdl_builder_newest(builder)->live = key.live;
    return true;
}

static size_t quotes_of(const struct sdl_token *token) {
    return token->kind == SDL_STRING;
}

/* Several values keep their quotes. Most are written with one space between, and need no copy. */
void sdl_builder_join(struct sdl_builder *builder, struct node *node) {
    const struct sdl_token *end = builder->values.items + builder->values.count;
    const struct sdl_token *first = end;
    size_t size = 0;
    bool is_as_written = true;
    for (; first[-1].kind != SDL_OPEN; first--) {
        const struct sdl_token *token = first - 1;
        const char *after = token->start + token->size + quotes_of(token);
        size += token->size + 2 * quotes_of(token) + 1;
        is_as_written &=
            !token->flags &&
            (first == end ||
             ((uintptr_t)after + 1 == (uintptr_t)sdl_token_begin(*first) && *after == ' '));
    }
    builder->values.count -= (size_t)(end - first) + 1;
    node->has_several_values = true;
    if (is_as_written) {
        node->value = (struct slice){sdl_token_begin(*first), size - 1};
        return;
    }
    char *text = arena_allocate(&builder->builder.document->arena, size);
    if (!text)
        return;
    node->value = (struct slice){text, size - 1};
    for (const struct sdl_token *token = first; token < end; token++) {
        memset(text, '"', token->size + 2 * quotes_of(token));
        memcpy(text + quotes_of(token), token->start, token->size);
        text += token->size + 2 * quotes_of(token);
        *text++ = ' ';
    }
}

void sdl_builder_finish(struct sdl_builder *builder) {
    /* After a failure the open blocks and their values may no longer match. */
    bool is_sound =
        !builder->builder.document->damaged && !builder->builder.document->arena.out_of_memory;
    while (is_sound && sdl_builder_close(builder))
        continue;
    builder_finish(&builder->builder);
    memory_free(builder->values.items);
}
