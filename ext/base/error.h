/* Why a job could not be done. Faults in game data are diagnostics instead. */
#ifndef RTSQL_BASE_ERROR_H
#define RTSQL_BASE_ERROR_H

#include "base/arena.h"

struct error {
    bool out_of_memory;
    char message[1024];
};

/* The message may quote the one that it replaces. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Both are false, so that a function can `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

static inline bool fail_out_of_memory(struct error *error) {
    error->out_of_memory = true;
    return FAIL(error, "out of memory");
}

#endif
