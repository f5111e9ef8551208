#include "assemble/invisible_tokens.h"

#include "formats/invisible_check.h"

/* What the tokens so far say about the next one. */
struct context {
    struct slice key;      /* the name of the block or argument that it would be a value of */
    bool is_name;          /* it follows a brace, or the parenthesis of an instruction */
    size_t disabled_depth; /* how many blocks are open, from a disabled one inward */
};

static void advance(struct context *context, struct sdl_token token, struct sdl_token previous) {
    if (token.kind == SDL_OPEN && (context->disabled_depth || token.flags & SDL_DISABLED))
        context->disabled_depth++;
    if (token.kind == SDL_CLOSE && context->disabled_depth)
        context->disabled_depth--;
    bool opens_argument = token.kind == SDL_LEFT && previous.kind == SDL_WORD &&
                          previous.start + previous.size == token.start;
    if (opens_argument)
        context->key = sdl_text(previous);
    else if (token.kind > SDL_STRING)
        context->key = SLICE("");
    else if (context->is_name)
        context->key = sdl_text(token);
    context->is_name = token.kind == SDL_OPEN || (token.kind == SDL_LEFT && !opens_argument);
}

void sdl_check_invisible(struct sdl_library *library, struct sdl_file *file, struct slice text) {
    struct arena scratch = {0};
    struct invisible_check check = {&library->decoder, library->encoding, &scratch};
    bool is_needed = !file->is_checked && !file->is_plain && invisible_check_is_needed(check, text);
    file->is_checked = true;
    if (!is_needed)
        return;
    struct sdl_lexer lexer = {text.data, text.data + text.size, 1};
    struct context context = {.key = SLICE("")};
    uint32_t reported_line = 0;
    for (struct sdl_token token, previous = {.kind = SDL_END};
         (token = sdl_lex(&lexer)).kind != SDL_END; previous = token) {
        struct slice message = NO_SLICE;
        if (token.kind <= SDL_STRING && token.line != reported_line && !context.disabled_depth)
            message = context.is_name ? invisible_check_name(check, sdl_text(token))
                                      : invisible_check_value(check, context.key, sdl_text(token));
        if (message.data) {
            reported_line = token.line;
            sdl_report(library, SEVERITY_WARNING, INVISIBLE_CHARACTER, NO_SLICE,
                       place_at(file->path, token.line), "%s", message.data);
        }
        library->arena.out_of_memory |= scratch.out_of_memory;
        arena_free(&scratch);
        advance(&context, token, previous);
    }
}
