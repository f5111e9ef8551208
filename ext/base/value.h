/* A typed value, as SQL knows them. A zeroed one is NULL. Text and blobs are borrowed. */
#ifndef RTSQL_BASE_VALUE_H
#define RTSQL_BASE_VALUE_H

#include "base/slice.h"

#include <stdint.h>

enum value_type { VALUE_NULL, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BLOB };

struct value {
    enum value_type type;
    union {
        struct slice text;
        int64_t integer;
        double real;
    };
};

#define NULL_VALUE ((struct value){.type = VALUE_NULL})

static inline struct value value_integer(int64_t integer) {
    return (struct value){.type = VALUE_INTEGER, .integer = integer};
}

static inline struct value value_real(double real) {
    return (struct value){.type = VALUE_REAL, .real = real};
}

/* An integer if `number` is whole, else a real. */
static inline struct value value_number(double number) {
    const double exact_range = 9007199254740992.0;
    bool whole = number > -exact_range && number < exact_range && number == (double)(int64_t)number;
    return whole ? value_integer((int64_t)number) : value_real(number);
}

/* Absent text gives NULL. */
static inline struct value value_text(struct slice text) {
    return (struct value){.type = text.data ? VALUE_TEXT : VALUE_NULL, .text = text};
}

static inline struct value value_string(const char *text) {
    return value_text(slice_of(text));
}

static inline struct value value_blob(struct slice bytes) {
    return (struct value){.type = VALUE_BLOB, .text = bytes};
}

/* 0 for anything but a number. */
static inline double value_as_real(struct value value) {
    if (value.type == VALUE_INTEGER)
        return (double)value.integer;
    return value.type == VALUE_REAL ? value.real : 0;
}

#endif
