/* Carries out SDL's instructions in one forward pass, as the engine does, and yields what is left:
 * braces and values. It keeps its own stack, so deep input cannot overflow the real one. */
#ifndef RTSQL_ASSEMBLE_ASSEMBLER_H
#define RTSQL_ASSEMBLE_ASSEMBLER_H

#include "assemble/macro_table.h"
#include "base/limits.h"

/* One reading of a file or of a macro's body. */
struct sdl_expansion {
    struct slice file;                  /* where its text is written */
    const struct slice *bytes;          /* of that file; NULL for a macro */
    const struct sdl_macro *macro;      /* NULL for a file */
    const struct sdl_expansion *caller; /* NULL for the root */
    uint32_t call_line;                 /* in the caller's text */
};

struct sdl_argument {
    struct slice name, value; /* an ordinal one has no name */
};

struct sdl_frame {
    struct sdl_lexer lexer;
    const struct sdl_token *next; /* in place of the lexer, for a file that is lexed already */
    struct sdl_expansion expansion;
    const struct sdl_expansion *kept; /* a lasting copy, made on demand */
    struct sdl_file *file;            /* the one being read, which relative includes start from */
    size_t first_argument, argument_count;
    unsigned open_mods;
    bool has_placeholders, is_preset;
};

struct sdl_sum {
    char sign;
    bool is_number;
    size_t operands, depth;
    double result;
};

/* Set the first three members, and leave the rest zeroed. Tokens point into the arena and the
 * library's files. */
struct sdl_assembler {
    struct sdl_library *library;
    struct arena *arena;
    struct sdl_frame *frames; /* room for MAX_EXPANSION_DEPTH + 1 */

    struct sdl_frame *top;
    struct sdl_macro_table macros;
    VECTOR(struct sdl_argument) arguments; /* of all the frames */
    VECTOR(struct sdl_sum) sums;           /* arithmetic under way */
    struct buffer scratch;
    size_t calls, bytes;
    bool is_watchful;   /* tokens need a second look */
    bool is_incomplete; /* an include or macro was missing */
    bool is_refused;    /* it went past a limit */
    bool has_odd_file;  /* an included one is not plain */
};

/* `text` is the root's own, without a byte-order mark. */
void sdl_assembler_start(struct sdl_assembler *assembler, struct sdl_file *root, struct slice text);
void sdl_assembler_free(struct sdl_assembler *assembler);

/* For sdl_next: takes any token but a plain one, and reads on to the next that counts. */
struct sdl_token sdl_assembler_handle(struct sdl_assembler *assembler, struct sdl_token token);

static inline __attribute__((always_inline)) struct sdl_token
sdl_frame_next(struct sdl_frame *frame) {
    if (!frame->next)
        return sdl_lex(&frame->lexer);
    struct sdl_token token = *frame->next;
    frame->next += token.kind != SDL_END;
    return token;
}

/* A value, a brace, or SDL_END. */
static inline __attribute__((always_inline)) struct sdl_token
sdl_next(struct sdl_assembler *assembler) {
    struct sdl_token token = sdl_frame_next(assembler->top);
    bool is_plain =
        token.kind <= SDL_CLOSE && token.flags <= SDL_DISABLED && !assembler->is_watchful;
    return is_plain ? token : sdl_assembler_handle(assembler, token);
}

/* Where the latest token is written, and the line of the root that led to it. */
static inline struct place sdl_place(const struct sdl_assembler *assembler,
                                     struct sdl_token token) {
    return place_at(assembler->top->expansion.file, token.line);
}

static inline uint32_t sdl_root_line(const struct sdl_assembler *assembler,
                                     struct sdl_token token) {
    return assembler->top == assembler->frames ? token.line
                                               : assembler->frames[1].expansion.call_line;
}

/* The expansion that the latest token came from, with its callers, in the arena. */
const struct sdl_expansion *sdl_keep_expansion(struct sdl_assembler *assembler);

#endif
