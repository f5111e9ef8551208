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

/* The bytes of a value in its file, from 0. No value starts a file, so that start means unknown. */
struct span {
    uint32_t start, size;
};

/* Where something is written. Any part may be unknown: an absent file, or line 0. */
struct place {
    struct slice file;
    uint32_t line;
    struct span value;
};

static inline struct place place_at(struct slice file, uint32_t line) {
    return (struct place){.file = file, .line = line};
}

#define NOWHERE place_at(NO_SLICE, 0)

struct diagnostic {
    enum severity severity;
    const char *code; /* stable; docs/diagnostics.md lists them all */
    struct place place;
    struct slice message;
    /* Hashes of the texts that the message was given, but not of its wording or its numbers. The
     * cause is of the first "%.*s" alone, so that should be the name or key which is at fault. */
    uint64_t cause, identity;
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

/* The two halves of that, for a caller that keeps a finding before it adds it. Adding copies the
 * message. */
struct diagnostic diagnostic_make(struct arena *arena, enum severity severity, const char *code,
                                  struct place place, const char *format, va_list arguments)
    __attribute__((format(PRINTF_STYLE, 5, 0)));
void diagnostics_add(struct diagnostics *diagnostics, struct diagnostic diagnostic);

size_t diagnostics_count(const struct diagnostics *diagnostics, enum severity severity);

/* Orders by file, then line, and drops repeats: an engine may read one line twice. */
void diagnostics_sort(struct diagnostics *diagnostics);

void diagnostics_free(struct diagnostics *diagnostics);

const char *severity_name(enum severity severity);

/* The other way round. Any other word is a note. */
enum severity severity_named(struct slice name);

#endif
