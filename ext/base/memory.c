#include "base/memory.h"

#include <sqlite3ext.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

SQLITE_EXTENSION_INIT3

void *memory_allocate(size_t size) {
    return sqlite3_malloc64(size ? size : 1);
}

void *memory_zeroed(size_t count, size_t size) {
    void *memory = count <= SIZE_MAX / size ? memory_allocate(count * size) : NULL;
    return memory ? memset(memory, 0, count * size) : NULL;
}

void memory_free(void *memory) {
    sqlite3_free(memory);
}

bool memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    /* Every entity has lists of large items, and most of them stay short. */
    const size_t large_item = 64;
    size_t first = item_size > large_item ? 4 : 16;
    size_t doubled = *capacity ? *capacity * 2 : first;
    size_t grown = wanted > doubled ? wanted : doubled;
    if (grown > SIZE_MAX / item_size)
        return false;
    void *array;
    memcpy(&array, items, sizeof array);
    array = sqlite3_realloc64(array, grown * item_size);
    if (!array)
        return false;
    memcpy(items, &array, sizeof array);
    *capacity = grown;
    return true;
}

void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
