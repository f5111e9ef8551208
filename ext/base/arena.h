/* Many small allocations that are freed together. Starts zeroed. */
#ifndef RTSQL_BASE_ARENA_H
#define RTSQL_BASE_ARENA_H

#include "base/slice.h"

#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf /* there, "printf" means Microsoft's */
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_STYLE, index, (index) + 1)))

struct arena {
    struct arena_block *newest;
    size_t used;        /* bytes of the newest block */
    bool out_of_memory; /* sticky */
};

/* Zeroed memory, or NULL. */
void *arena_allocate(struct arena *arena, size_t size);

/* These give text that is also NUL-terminated. When memory runs out they give "" and set the
 * flag, so that callers can carry on and check once. */
struct slice arena_copy(struct arena *arena, struct slice text);
struct slice arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
struct slice arena_vformat(struct arena *arena, const char *format, va_list arguments)
    __attribute__((format(PRINTF_STYLE, 2, 0)));

/* "folder/name", or just the name if `folder` is empty. */
struct slice arena_join_path(struct arena *arena, struct slice folder, struct slice name);

/* The bytes that it has taken from the allocator. */
size_t arena_size(const struct arena *arena);

void arena_free(struct arena *arena);

#endif
