/* A growable run of bytes. Starts zeroed. */
#ifndef RTSQL_BASE_BUFFER_H
#define RTSQL_BASE_BUFFER_H

#include "base/memory.h"
#include "base/slice.h"

struct buffer {
    char *data;
    size_t size, capacity;
    bool out_of_memory; /* sticky, so that a run of appends needs one check */
};

/* Adds `size` unset bytes and returns them, or NULL. */
static inline char *buffer_extend(struct buffer *buffer, size_t size) {
    if (size >= buffer->capacity - buffer->size &&
        !memory_grow(&buffer->data, &buffer->capacity, buffer->size + size + 1, 1)) {
        buffer->out_of_memory = true;
        return NULL;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t size) {
    char *space = buffer_extend(buffer, size);
    if (space && size)
        memcpy(space, bytes, size);
}

static inline void buffer_add_slice(struct buffer *buffer, struct slice text) {
    buffer_add(buffer, text.data, text.size);
}

static inline void buffer_add_byte(struct buffer *buffer, char byte) {
    buffer_add(buffer, &byte, 1);
}

static inline struct slice buffer_slice(const struct buffer *buffer) {
    return (struct slice){buffer->data ? buffer->data : "", buffer->size};
}

static inline void buffer_free(struct buffer *buffer) {
    memory_free(buffer->data);
    *buffer = (struct buffer){0};
}

#endif
