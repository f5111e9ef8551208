/* Faults in game data: what the engine fails on, drops or misreads. */
#ifndef RTSQL_BASE_DIAGNOSTICS_H
#define RTSQL_BASE_DIAGNOSTICS_H

#include "base/arena.h"
#include "base/memory.h"

#include <stdint.h>

enum severity {
    SEVERITY_ERROR,   /* the game fails, or the data is unreadable */
    SEVERITY_WARNING, /* the game drops or misreads something */
    SEVERITY_NOTE,    /* harmless, but worth knowing */
};

/* Where something is written. Either part may be unknown: an absent file, or line 0. */
struct place {
    struct slice file;
    uint32_t line;
};

#define NOWHERE ((struct place){NO_SLICE, 0})

struct diagnostic {
    enum severity severity;
    const char *code; /* stable; docs/diagnostics.md lists them all */
    struct place place;
    struct slice message;
};

/* Starts zeroed. Running out of memory sets the arena's flag. */
struct diagnostics {
    VECTOR(struct diagnostic) list;
    struct arena arena;
    bool is_undecoded; /* messages quote raw bytes, so their owner reveals what is invisible */
};

/* Borrows `code` and the place's file name. The message is kept to one line, and any invisible
 * character in it is shown and named. */
void diagnose(struct diagnostics *diagnostics, enum severity severity, const char *code,
              struct place place, const char *format, ...) PRINTF_LIKE(5);

size_t diagnostics_count(const struct diagnostics *diagnostics, enum severity severity);

/* Orders by file, then line, and drops repeats: an engine may read one line twice. */
void diagnostics_sort(struct diagnostics *diagnostics);

void diagnostics_free(struct diagnostics *diagnostics);

const char *severity_name(enum severity severity);

#endif
