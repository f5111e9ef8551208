#include "base/arena.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>

enum { FIRST_BLOCK = 512, ALIGNMENT = sizeof(uint64_t) };

/* The fuzzers make this 0: with a block for each allocation, ASan can see an overrun. */
#ifndef LARGEST_ARENA_BLOCK
#define LARGEST_ARENA_BLOCK (256 * 1024)
#endif

struct arena_block {
    struct arena_block *older;
    size_t size;
    char bytes[];
};

static char *take(struct arena *arena, size_t size) {
    struct arena_block *block = arena->newest;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!block || size > block->size - arena->used) {
        size_t planned = block ? block->size * 2 : FIRST_BLOCK;
        planned = planned < LARGEST_ARENA_BLOCK ? planned : LARGEST_ARENA_BLOCK;
        planned = planned > size ? planned : size;
        block = memory_allocate(sizeof *block + planned);
        if (!block) {
            arena->out_of_memory = true;
            return NULL;
        }
        block->older = arena->newest;
        block->size = planned;
        arena->newest = block;
        arena->used = 0;
    }
    arena->used += size;
    return block->bytes + arena->used - size;
}

void *arena_allocate(struct arena *arena, size_t size) {
    char *memory = take(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

struct slice arena_copy(struct arena *arena, struct slice text) {
    return arena_join_path(arena, NO_SLICE, text);
}

struct slice arena_join_path(struct arena *arena, struct slice folder, struct slice name) {
    size_t start = folder.size ? folder.size + 1 : 0;
    char *text = take(arena, start + name.size + 1);
    if (!text)
        return SLICE("");
    if (folder.size) {
        memcpy(text, folder.data, folder.size);
        text[folder.size] = '/';
    }
    if (name.size)
        memcpy(text + start, name.data, name.size);
    text[start + name.size] = '\0';
    return (struct slice){text, start + name.size};
}

struct slice arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    char usual[512];
    va_list first_try;
    va_copy(first_try, arguments);
    int printed = vsnprintf(usual, sizeof usual, format, first_try);
    va_end(first_try);
    size_t size = printed > 0 ? (size_t)printed : 0;
    if (size < sizeof usual)
        return arena_copy(arena, (struct slice){usual, size});
    char *text = take(arena, size + 1);
    if (!text)
        return SLICE("");
    vsnprintf(text, size + 1, format, arguments);
    return (struct slice){text, size};
}

struct slice arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct slice text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

size_t arena_size(const struct arena *arena) {
    size_t size = 0;
    for (const struct arena_block *block = arena->newest; block; block = block->older)
        size += sizeof *block + block->size;
    return size;
}

void arena_free(struct arena *arena) {
    while (arena->newest) {
        struct arena_block *older = arena->newest->older;
        memory_free(arena->newest);
        arena->newest = older;
    }
    *arena = (struct arena){0};
}
