/* A block's values, and the engine's number rules. */
#ifndef RTSQL_FORMATS_SDL_VALUES_H
#define RTSQL_FORMATS_SDL_VALUES_H

#include "formats/document.h"

/* Goes through the values of a block, which may be NULL, without their quotes. */
struct sdl_values {
    struct slice rest;
    bool several;
};

static inline struct sdl_values sdl_values_of(const struct node *block) {
    return block && block->value.size ? (struct sdl_values){block->value, block->has_several_values}
                                      : (struct sdl_values){0};
}

bool sdl_next_value(struct sdl_values *values, struct slice *value);

/* Empty if it has none. */
struct slice sdl_first_value(const struct node *block);

/* Each reads the first value of the text. A number is the whole of it, or else NULL. */
struct value sdl_read_number(struct slice text);
struct value sdl_read_integer(struct slice text);
struct value sdl_read_real(struct slice text);
struct value sdl_read_boolean(struct slice text);

/* Starting from a block's own value, takes the first {if} child that holds, then the first that
 * holds inside that one, and so on. A fact is like "human" or "mp_team a". */
struct slice sdl_choose(const struct node *block, const struct slice *facts, size_t fact_count);

#endif
