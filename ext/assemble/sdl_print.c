/* The assembler's output as indented SDL, which parses back to the same tree. */
#include "assemble/sdl.h"

struct printer {
    struct buffer *out;
    size_t depth;
    enum { AFTER_OPEN, AFTER_VALUE, AFTER_CLOSE } state;
    size_t depth_with_blocks; /* blocks up to this depth hold other blocks */
};

static void start_line(struct printer *printer) {
    buffer_add(printer->out, "\n", printer->out->size > 0);
    char *indent = buffer_extend(printer->out, printer->depth);
    if (indent)
        memset(indent, '\t', printer->depth);
}

static void print_value(struct printer *printer, struct sdl_token token) {
    struct buffer *out = printer->out;
    size_t quotes = token.kind == SDL_STRING;
    /* A name that starts like a block's marker must not touch the brace. */
    bool could_be_marker =
        !quotes && (token.start[0] == '#' || (out->size && out->data[out->size - 1] == '#' &&
                                              slice_find(SLICE("+-"), token.start[0])));
    if (printer->state == AFTER_CLOSE || printer->depth == 0)
        start_line(printer);
    else if (printer->state == AFTER_VALUE || could_be_marker)
        buffer_add_byte(out, ' ');
    buffer_add(out, "\"", quotes);
    buffer_add_slice(out, sdl_text(token));
    /* A backslash at the end of an unterminated string would escape the closing quote. */
    bool stays_open = token.flags & SDL_UNTERMINATED && slice_ends_with(sdl_text(token), "\\");
    buffer_add(out, stays_open ? "\n" : "\"", quotes);
    printer->state = AFTER_VALUE;
}

static void print_close(struct printer *printer) {
    if (printer->depth-- <= printer->depth_with_blocks) {
        start_line(printer);
        printer->depth_with_blocks = printer->depth;
    }
    buffer_add_byte(printer->out, '}');
    printer->state = AFTER_CLOSE;
}

bool sdl_print(struct sdl_library *library, struct sdl_file *root, struct buffer *out,
               struct error *error) {
    struct arena arena = {0};
    struct sdl_frame frames[MAX_EXPANSION_DEPTH + 1];
    struct sdl_assembler assembler = {.library = library, .arena = &arena, .frames = frames};
    struct printer printer = {.out = out};
    sdl_assembler_start(&assembler, root, sdl_file_text(library, root));
    bool fits = true;
    for (struct sdl_token token; fits && (token = sdl_next(&assembler)).kind != SDL_END;) {
        if (token.kind == SDL_OPEN) {
            start_line(&printer);
            buffer_add_slice(out, token.flags & SDL_DISABLED ? SLICE("{##") : SLICE("{"));
            printer.depth_with_blocks = printer.depth++;
            printer.state = AFTER_OPEN;
        } else if (token.kind != SDL_CLOSE) {
            print_value(&printer, token);
        } else if (printer.depth > 0) {
            print_close(&printer);
        }
        fits = out->size <= MAX_EXPANDED_BYTES && printer.depth <= MAX_SECTION_DEPTH + 1;
    }
    while (printer.depth > 0)
        print_close(&printer);
    buffer_add(out, "\n", out->size > 0);

    bool out_of_memory = arena.out_of_memory || out->out_of_memory || library->arena.out_of_memory;
    bool refused = assembler.is_refused || !fits;
    sdl_assembler_free(&assembler);
    arena_free(&arena);
    if (out_of_memory)
        return fail_out_of_memory(error);
    return !refused || FAIL(error,
                            "%.*s grows past the limit on size, nesting or calls; look for a macro "
                            "that runs away",
                            BRIEF(root->path));
}
