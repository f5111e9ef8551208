/* Values packed end to end in a buffer. One form serves for hashing rows, for handing them to the
 * writing thread and for feeding them to SQLite. It never reaches a file. */
#ifndef RTSQL_MODEL_PACKED_H
#define RTSQL_MODEL_PACKED_H

#include "base/buffer.h"
#include "base/value.h"

/* Most values are integers as SQLite would print them, and those are stored only as numbers. */
static inline bool is_plain_integer(struct slice text, int64_t *integer) {
    const size_t most_digits = 9;
    if (text.size == 0 || text.size > most_digits || (text.data[0] == '0' && text.size > 1))
        return false;
    int64_t sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]))
            return false;
        sum = sum * 10 + (text.data[i] - '0');
    }
    *integer = sum;
    return true;
}

/* A type byte; then eight bytes of number, or four of size and the text. */
static inline size_t packed_size(struct value value) {
    if (value.type == VALUE_TEXT || value.type == VALUE_BLOB)
        return 1 + sizeof(uint32_t) + value.text.size;
    return value.type == VALUE_NULL ? 1 : 1 + sizeof(int64_t);
}

static inline __attribute__((always_inline)) void pack(struct buffer *out, struct value value) {
    char *at = buffer_extend(out, packed_size(value));
    if (!at)
        return;
    *at++ = (char)value.type;
    if (value.type == VALUE_TEXT || value.type == VALUE_BLOB) {
        uint32_t size = (uint32_t)value.text.size;
        memcpy(at, &size, sizeof size);
        if (size)
            memcpy(at + sizeof size, value.text.data, size);
    } else if (value.type != VALUE_NULL) {
        memcpy(at, &value.integer, sizeof value.integer);
    }
}

static inline void pack_all(struct buffer *out, const struct value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        pack(out, values[i]);
}

#define PACK(out, ...)                                                                             \
    pack_all(out, (struct value[]){__VA_ARGS__}, COUNT_OF(((struct value[]){__VA_ARGS__})))

/* The value that starts at `at`, whose bytes it borrows, and where it ends. */
static inline struct value packed_value(const char *at) {
    enum value_type type = (enum value_type)at[0];
    if (type == VALUE_TEXT || type == VALUE_BLOB) {
        uint32_t size;
        memcpy(&size, at + 1, sizeof size);
        return (struct value){.type = type, .text = {at + 1 + sizeof size, size}};
    }
    struct value value = {.type = type};
    if (type != VALUE_NULL)
        memcpy(&value.integer, at + 1, sizeof value.integer);
    return value;
}

static inline const char *packed_end(const char *at) {
    return at + packed_size(packed_value(at));
}

/* Takes the next value off `*rest`. */
static inline struct value unpack(struct slice *rest) {
    const char *at = rest->data;
    *rest = slice_between(packed_end(at), at + rest->size);
    return packed_value(at);
}

/* Starts a blob whose content is whatever is packed until pack_nested_end. */
static inline size_t pack_nested_begin(struct buffer *out) {
    pack(out, value_blob(NO_SLICE));
    return out->size;
}

static inline struct slice pack_nested_end(struct buffer *out, size_t start) {
    if (out->out_of_memory)
        return SLICE("");
    uint32_t size = (uint32_t)(out->size - start);
    memcpy(out->data + start - sizeof size, &size, sizeof size);
    return (struct slice){out->data + start, size};
}

#endif
