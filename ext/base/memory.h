/* Allocation, through SQLite's allocator so that the host's heap limits apply. */
#ifndef RTSQL_BASE_MEMORY_H
#define RTSQL_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Each returns NULL when memory runs out. */
void *memory_allocate(size_t size);
void *memory_zeroed(size_t count, size_t size);
void memory_free(void *memory);

/* A growable array. Starts zeroed; release it with memory_free(vector.items). */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Both are false when memory runs out, and then leave the vector as it was. */
#define VECTOR_RESERVE(vector, wanted)                                                             \
    ((wanted) <= (vector).capacity ||                                                              \
     memory_grow(&(vector).items, &(vector).capacity, wanted, sizeof *(vector).items))
#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, (vector).count + 1) &&                                                 \
     ((vector).items[(vector).count] = (__VA_ARGS__), ++(vector).count))

#define VECTOR_SORT(vector, compare)                                                               \
    memory_sort((vector).items, (vector).count, sizeof *(vector).items, compare)

/* What the macros call. `items` is the address of the array's pointer. */
bool memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

#endif
