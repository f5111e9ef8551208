#include "assemble/arguments.h"

struct sdl_token sdl_skip_group(struct sdl_frame *frame, struct sdl_token left, size_t taken) {
    if (frame->next) {
        frame->next += left.size - taken - 1;
        return sdl_frame_next(frame);
    }
    for (size_t depth = 1;;) {
        struct sdl_token token = sdl_lex(&frame->lexer);
        depth += token.kind == SDL_LEFT;
        if (token.kind == SDL_END || (token.kind == SDL_RIGHT && --depth == 0))
            return token;
    }
}

static struct sdl_token skip_block(struct sdl_frame *frame) {
    for (size_t depth = 1;;) {
        struct sdl_token token = sdl_frame_next(frame);
        depth += token.kind == SDL_OPEN;
        if (token.kind == SDL_END || (token.kind == SDL_CLOSE && --depth == 0))
            return token;
    }
}

/* A word, a string with its quotes, or a whole group or block. */
static struct slice read_ordinal(struct sdl_frame *frame, struct sdl_token first) {
    const char *end = first.start + first.size;
    if (first.kind == SDL_LEFT || first.kind == SDL_OPEN) {
        struct sdl_token last =
            first.kind == SDL_LEFT ? sdl_skip_group(frame, first, 0) : skip_block(frame);
        end = last.start + last.size;
    } else if (first.kind == SDL_STRING && !(first.flags & SDL_UNTERMINATED)) {
        end += *end == '"' ? 1 : CURLY_QUOTE_BYTES;
    }
    return slice_between(sdl_token_begin(first), end);
}

/* Raw text up to the first ')', whatever lies between. */
static struct slice read_named(struct sdl_frame *frame, const char *start, uint32_t line) {
    const char *end = start;
    for (; end < frame->lexer.end && *end != ')'; end++)
        line += *end == '\n';
    frame->lexer.line = line;
    frame->lexer.at = end < frame->lexer.end ? end + 1 : end;
    while (frame->next && frame->next->kind != SDL_END && frame->next->start < end)
        frame->next++;
    /* If a string or comment hid the ')' from the lexer, its tokens are no use from here on. */
    frame->next = frame->next && frame->next->kind == SDL_RIGHT && frame->next->start == end
                      ? frame->next + 1
                      : NULL;
    return slice_between(start, end);
}

/* An enclosing call's `w` takes the placeholder of an inner `wx`, unless some enclosing call has
 * `wx` itself. */
static void yield_to_enclosing(struct sdl_assembler *assembler, struct sdl_argument *inner,
                               size_t enclosing_count, struct place place) {
    const struct sdl_argument *captor = NULL;
    for (size_t i = 0; i < enclosing_count; i++) {
        const struct sdl_argument *outer = &assembler->arguments.items[i];
        if (outer->name.size == 0 || outer->name.data[0] != inner->name.data[0] ||
            !slice_equal(outer->name, slice_head(inner->name, outer->name.size)))
            continue;
        if (outer->name.size == inner->name.size)
            return;
        captor = !captor || outer->name.size >= captor->name.size ? outer : captor;
    }
    if (!captor)
        return;
    struct slice suffix = slice_after(inner->name, captor->name.size);
    inner->value = arena_format(assembler->arena, "%.*s%.*s", WHOLE(captor->value), WHOLE(suffix));
    sdl_report(assembler->library, SEVERITY_WARNING, "prefix-capture", NO_SLICE, place,
               "the argument %.*s of an enclosing call captures %%%.*s, which becomes %.*s",
               BRIEF(captor->name), BRIEF(inner->name), BRIEF(inner->value));
}

bool sdl_read_arguments(struct sdl_assembler *assembler) {
    struct sdl_frame *frame = assembler->top;
    size_t enclosing_count = assembler->arguments.count;
    for (bool are_ordinal = false;
         assembler->arguments.count - enclosing_count <= MAX_CALL_ARGUMENTS;) {
        struct sdl_token token = sdl_frame_next(frame);
        if (token.kind >= SDL_RIGHT)
            return token.kind == SDL_RIGHT;
        const char *after = token.start + token.size;
        struct sdl_argument argument = {0};
        if (are_ordinal) {
            argument.value = read_ordinal(frame, token);
        } else if (token.kind == SDL_WORD && after < frame->lexer.end && *after == '(') {
            argument =
                (struct sdl_argument){sdl_text(token), read_named(frame, after + 1, token.line)};
            yield_to_enclosing(assembler, &argument, enclosing_count, sdl_place(assembler, token));
        } else if (token.kind == SDL_WORD && slice_equal(sdl_text(token), SLICE("args"))) {
            are_ordinal = true;
            continue;
        } else {
            struct slice ignored = read_ordinal(frame, token);
            sdl_report(assembler->library, SEVERITY_WARNING, "argument-ignored", NO_SLICE,
                       sdl_place(assembler, token),
                       "'%.*s' is no argument: write name(value) with no space, or args and then "
                       "the values",
                       BRIEF(ignored));
            continue;
        }
        if (!VECTOR_PUSH(assembler->arguments, argument)) {
            assembler->arena->out_of_memory = true;
            return false;
        }
    }
    return false;
}

/* The argument with the longest name that `text` starts with, and that name's size. Of two with one
 * name the later counts. */
static const struct sdl_argument *match(const struct sdl_argument *arguments, size_t count,
                                        struct slice text, size_t *size) {
    const struct sdl_argument *best = NULL;
    size_t first_ordinal = 0;
    *size = 0;
    for (; first_ordinal < count && arguments[first_ordinal].name.size; first_ordinal++) {
        struct slice name = arguments[first_ordinal].name;
        if (name.size >= *size && text.size && name.data[0] == text.data[0] &&
            slice_equal(name, slice_head(text, name.size))) {
            best = &arguments[first_ordinal];
            *size = name.size;
        }
    }
    for (size_t i = 0, number = 0;
         i < text.size && is_digit(text.data[i]) && (i == 0 || number > 0); i++) {
        number = number * 10 + (size_t)(text.data[i] - '0');
        if (number >= count - first_ordinal)
            break;
        best = &arguments[first_ordinal + number];
        *size = i + 1;
    }
    return best;
}

/* Returns what follows the placeholder. */
static const char *fill_placeholder(struct sdl_assembler *assembler, struct slice rest,
                                    uint32_t line) {
    struct sdl_frame *frame = assembler->top;
    size_t size;
    const struct sdl_argument *argument = match(assembler->arguments.items + frame->first_argument,
                                                frame->argument_count, rest, &size);
    buffer_add_slice(&assembler->scratch, argument ? argument->value : SLICE("%"));

    size_t whole = size;
    while (whole < rest.size && (is_letter(rest.data[whole]) || is_digit(rest.data[whole])))
        whole++;
    if (argument && argument->name.size && whole > size)
        sdl_report(assembler->library, SEVERITY_WARNING, "prefix-capture", NO_SLICE,
                   place_at(frame->expansion.file, line),
                   "the argument %.*s captures the start of %%%.*s, which becomes %.*s%.*s",
                   BRIEF(argument->name), BRIEF(slice_head(rest, whole)), BRIEF(argument->value),
                   BRIEF(slice_after(slice_head(rest, whole), size)));
    return rest.data + size;
}

/* Placeholders are filled inside words and strings too. Comments are dropped on the way. */
struct slice sdl_substitute(struct sdl_assembler *assembler, struct slice text,
                            uint32_t first_line) {
    static const bool stops[256] = {
        ['%'] = true, ['"'] = true, [';'] = true, ['\\'] = true, ['\n'] = true};
    struct buffer *out = &assembler->scratch;
    struct sdl_lexer source = {text.data, text.data + text.size, first_line};
    const char *copied = source.at;
    bool in_string = false;
    out->size = 0;
    while (out->size <= MAX_EXPANDED_BYTES - assembler->bytes) {
        while (source.at < source.end && !stops[(unsigned char)*source.at])
            source.at++;
        if (source.at == source.end)
            break;
        char c = *source.at;
        if (c == '%' || (c == ';' && !in_string)) {
            buffer_add_slice(out, slice_between(copied, source.at));
            if (c == '%')
                source.at = fill_placeholder(assembler, slice_between(source.at + 1, source.end),
                                             source.line);
            else
                sdl_skip_comment(&source);
            copied = source.at;
            continue;
        }
        source.line += c == '\n';
        in_string = c == '"' ? !in_string : in_string && c != '\n';
        source.at += c == '\\' && in_string && source.at + 1 < source.end &&
                             (source.at[1] == '"' || source.at[1] == '\\')
                         ? 2
                         : 1;
    }
    buffer_add_slice(out, slice_between(copied, source.at));
    assembler->arena->out_of_memory |= out->out_of_memory;
    if (out->size <= MAX_EXPANDED_BYTES - assembler->bytes)
        return arena_copy(assembler->arena, buffer_slice(out));
    assembler->bytes += out->size;
    return SLICE("");
}
