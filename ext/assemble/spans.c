#include "assemble/spans.h"

#include "formats/sdl_values.h"

static bool lies_in(struct slice part, struct slice whole) {
    size_t offset = (uintptr_t)part.data - (uintptr_t)whole.data;
    return offset <= whole.size && part.size <= whole.size - offset;
}

/* Reads the block again from the end of its name. Absent if an instruction or a child block comes
 * before its last value. */
static struct slice written_values(const struct node *block, struct slice bytes) {
    struct sdl_lexer lexer = {block->name.data + block->name.size, bytes.data + bytes.size, 1};
    if (block->name.data[-1] == '"' && lexer.at < lexer.end && *lexer.at == '"')
        lexer.at++;
    struct sdl_values values = sdl_values_of(block);
    const char *start = NULL;
    for (struct slice value; sdl_next_value(&values, &value);) {
        struct sdl_token token = sdl_lex(&lexer);
        if (token.kind > SDL_STRING || !slice_equal(sdl_text(token), value))
            return NO_SLICE;
        if (!block->has_several_values)
            return sdl_text(token);
        start = start ? start : sdl_token_begin(token);
    }
    return start ? slice_between(start, lexer.at) : NO_SLICE;
}

/* Nearly always the values are still the file's own bytes, with only a space and quotes before. */
static bool follows_name(const struct node *block) {
    const size_t longest_gap = 3;
    const char *end = block->name.data + block->name.size;
    return (uintptr_t)block->value.data - (uintptr_t)end <= longest_gap;
}

void sdl_find_spans(const struct document *document, struct sdl_origin *origins, size_t count) {
    for (size_t i = 1; i < count && i < document->nodes.count; i++) {
        const struct node *block = &document->nodes.items[i];
        const struct slice *bytes = origins[i].expansion->bytes;
        if (!bytes || block->value.size == 0 || !lies_in(block->name, slice_after(*bytes, 1)))
            continue;
        struct slice values = follows_name(block) && lies_in(block->value, *bytes)
                                  ? block->value
                                  : written_values(block, *bytes);
        if (values.data)
            origins[i].values =
                (struct span){(uint32_t)(values.data - bytes->data), (uint32_t)values.size};
    }
}
