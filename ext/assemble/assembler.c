#include "assemble/assembler.h"

#include "assemble/arguments.h"
#include "assemble/arithmetic.h"
#include "assemble/invisible_tokens.h"
#include "base/file_name.h"

#define BASE_GAME_HINT "; if this is a mod, give the base game as the first source"

#define REPORT(assembler, severity, code, token, ...)                                              \
    sdl_report((assembler)->library, severity, code, NO_SLICE, sdl_place(assembler, token),        \
               __VA_ARGS__)

static size_t depth_of(const struct sdl_assembler *assembler) {
    return (size_t)(assembler->top - assembler->frames);
}

static void refuse(struct sdl_assembler *assembler, struct sdl_token token, const char *what,
                   int limit) {
    if (!assembler->is_refused)
        sdl_report(
            assembler->library, SEVERITY_ERROR, "limit-exceeded", NO_SLICE,
            place_at(assembler->frames[0].expansion.file, sdl_root_line(assembler, token)),
            "assembling this file passes the limit of %d %s, so it is refused; look for a macro "
            "that runs away",
            limit, what);
    assembler->is_refused = true;
}

/* Many roots that each stay just within the limits would otherwise take hours. */
static void ration(struct sdl_assembler *assembler, struct sdl_token call) {
    const struct sdl_library *library = assembler->library;
    if (library->calls < MAX_TOTAL_MACRO_CALLS && library->bytes < MAX_TOTAL_EXPANDED_BYTES)
        return;
    if (assembler->calls > MAX_MACRO_CALLS / RATIONED_SHARE)
        refuse(assembler, call, "calls that earlier files have left for it",
               MAX_MACRO_CALLS / RATIONED_SHARE);
    if (assembler->bytes > MAX_EXPANDED_BYTES / RATIONED_SHARE)
        refuse(assembler, call, "bytes that earlier files have left for it",
               MAX_EXPANDED_BYTES / RATIONED_SHARE);
}

/* Points the top frame at a text, with the frame's arguments filled in. */
static void begin_text(struct sdl_assembler *assembler, struct slice text, uint32_t line,
                       bool has_placeholders) {
    struct sdl_frame *frame = assembler->top;
    if (has_placeholders && frame->argument_count) {
        frame->next = NULL;
        text = sdl_substitute(assembler, text, line);
        has_placeholders = slice_find(text, '%') != NULL;
    }
    frame->lexer = (struct sdl_lexer){text.data, text.data + text.size, line};
    frame->has_placeholders = has_placeholders && (frame->expansion.macro || frame->argument_count);
    assembler->bytes += text.size;
    if (assembler->bytes > MAX_EXPANDED_BYTES)
        refuse(assembler, (struct sdl_token){.line = line}, "bytes", MAX_EXPANDED_BYTES);
}

static void begin_file(struct sdl_assembler *assembler, struct sdl_file *file) {
    struct sdl_frame *frame = assembler->top;
    frame->file = file;
    frame->expansion.file = file->path;
    frame->expansion.bytes = &file->bytes;
    frame->kept = NULL;
    file->is_used = true;
    if (!sdl_library_lex(assembler->library, file)) {
        assembler->arena->out_of_memory = true;
        return;
    }
    frame->next = file->tokens.items;
    sdl_macros_survey(assembler->library, file);
    assembler->has_odd_file |= !file->is_plain;
    sdl_check_invisible(assembler->library, file, file->text);
    begin_text(assembler, file->text, 1, frame->argument_count && slice_find(file->text, '%'));
}

/* The new frame has the arguments that were read last. */
static bool push_frame(struct sdl_assembler *assembler, struct sdl_token call) {
    const struct sdl_frame *caller = assembler->top;
    if (depth_of(assembler) == MAX_EXPANSION_DEPTH)
        refuse(assembler, call, "nested includes and macros", MAX_EXPANSION_DEPTH);
    if (++assembler->calls > MAX_MACRO_CALLS)
        refuse(assembler, call, "calls", MAX_MACRO_CALLS);
    ration(assembler, call);
    if (assembler->is_refused)
        return false;
    size_t first_argument = caller->first_argument + caller->argument_count;
    *++assembler->top =
        (struct sdl_frame){.expansion.call_line = call.line,
                           .file = caller->file,
                           .first_argument = first_argument,
                           .argument_count = assembler->arguments.count - first_argument,
                           .is_preset = caller->is_preset};
    return true;
}

static bool has_arguments_waiting(const struct sdl_assembler *assembler) {
    return assembler->arguments.count >
           assembler->top->first_argument + assembler->top->argument_count;
}

/* Reading a file goes on into its supplements. */
static bool leads_to(const struct sdl_file *file, const struct sdl_file *open) {
    while (file && file != open)
        file = file->supplement;
    return file != NULL;
}

/* With arguments, what looks like a cycle may come to an end, and the depth limit catches the rest.
 */
static bool is_cycle(struct sdl_assembler *assembler, struct sdl_token name,
                     const struct sdl_macro *macro, const struct sdl_file *file) {
    for (const struct sdl_frame *frame = assembler->frames;
         frame <= assembler->top && !has_arguments_waiting(assembler); frame++) {
        if (frame->expansion.macro == macro && (macro || leads_to(file, frame->file))) {
            REPORT(assembler, SEVERITY_ERROR, "cycle", name,
                   "%.*s leads back to itself, which would hang the game; rtsql skips it here",
                   BRIEF(sdl_text(name)));
            assembler->is_incomplete = true;
            return true;
        }
    }
    return false;
}

static void call_macro(struct sdl_assembler *assembler, struct sdl_token name) {
    const struct sdl_macro *macro = sdl_macros_find(&assembler->macros, sdl_text(name));
    if (!macro) {
        sdl_report(assembler->library, SEVERITY_WARNING, "undefined-macro", sdl_text(name),
                   sdl_place(assembler, name),
                   "the macro \"%.*s\" is not defined, which stops the game" BASE_GAME_HINT,
                   BRIEF(sdl_text(name)));
        assembler->is_incomplete = true;
    } else if (!is_cycle(assembler, name, macro, NULL) && push_frame(assembler, name)) {
        assembler->top->expansion.macro = macro;
        assembler->top->expansion.file = macro->place.file;
        begin_text(assembler, macro->body, macro->place.line, macro->has_placeholders);
    }
}

static void include_file(struct sdl_assembler *assembler, struct sdl_token name) {
    struct sdl_library *library = assembler->library;
    struct slice path =
        sdl_resolve_path(&assembler->scratch, assembler->top->file->path, sdl_text(name));
    struct sdl_file *file =
        path.data && library->find ? library->find(library->context, path) : NULL;
    assembler->is_incomplete |= !file;
    if (!library->find)
        REPORT(assembler, SEVERITY_NOTE, "include-not-followed", name,
               "a document by itself cannot include %.*s; sdl_assemble can", BRIEF(sdl_text(name)));
    else if (!path.data)
        REPORT(assembler, SEVERITY_WARNING, "include-outside", name,
               "%.*s lies outside the game's resources, so rtsql does not read it",
               BRIEF(sdl_text(name)));
    else if (!file)
        sdl_report(library, SEVERITY_WARNING, "include-missing", path, sdl_place(assembler, name),
                   "there is no %.*s to include, which stops the game" BASE_GAME_HINT, BRIEF(path));
    else if (!is_cycle(assembler, name, NULL, file) && push_frame(assembler, name))
        begin_file(assembler, file);
}

static void report_unclosed(struct sdl_assembler *assembler, struct sdl_token left) {
    REPORT(assembler, SEVERITY_ERROR, "syntax-error", left,
           "no ')' closes this instruction, so the game stops with an error");
}

static void define_macro(struct sdl_assembler *assembler, struct sdl_token left,
                         struct sdl_token name) {
    struct sdl_token right = sdl_skip_group(assembler->top, left, 2);
    struct sdl_macro *macro = arena_allocate(assembler->arena, sizeof *macro);
    if (right.kind == SDL_END)
        report_unclosed(assembler, left);
    if (assembler->macros.definitions >= MAX_DEFINITIONS)
        refuse(assembler, left, "definitions of macros", MAX_DEFINITIONS);
    if (!macro)
        return;
    *macro = sdl_macro_between(assembler->top->expansion.file, name, right);
    sdl_macros_define(&assembler->macros, macro);
    assembler->arena->out_of_memory |= assembler->macros.own.out_of_memory;
}

/* An active body is simply read on, and its ')' ends it. */
static void open_mod(struct sdl_assembler *assembler, struct sdl_token left,
                     struct sdl_token name) {
    struct sdl_frame *frame = assembler->top;
    bool negated = sdl_is_not(name);
    size_t taken = negated ? 3 : 2;
    if (negated && (name = sdl_frame_next(frame)).kind > SDL_STRING) {
        REPORT(assembler, SEVERITY_ERROR, "syntax-error", left,
               "this instruction has no name, so the game stops with an error");
        return;
    }
    if (!sdl_test_mode(assembler->library, sdl_text(name), negated)) {
        if (sdl_skip_group(frame, left, taken).kind == SDL_END)
            report_unclosed(assembler, left);
    } else if (frame->open_mods++) {
        REPORT(assembler, SEVERITY_ERROR, "syntax-error", left,
               "one (mod ...) is inside another, so the game stops with an error");
    }
}

static void check_string(struct sdl_assembler *assembler, struct sdl_token token) {
    if (token.kind == SDL_STRING && token.flags & SDL_UNTERMINATED)
        REPORT(assembler, SEVERITY_ERROR, "syntax-error", token,
               "this string does not end on its line, so the game stops with an error");
    if (token.kind == SDL_STRING && token.flags & SDL_TYPOGRAPHIC)
        sdl_report(
            assembler->library, SEVERITY_WARNING, "typographic-quotes",
            assembler->top->expansion.file, sdl_place(assembler, token),
            "rtsql reads these curly quotes as straight ones, but some of the games reject them");
}

/* After a left parenthesis. */
static bool share_last_definitions(struct sdl_assembler *assembler) {
    struct sdl_frame *frame = assembler->top;
    const struct sdl_file *file = frame->file;
    if (!frame->next || frame->next - 1 != file->last_definitions || frame->argument_count ||
        !sdl_macros_share(&assembler->macros, file))
        return false;
    frame->next = &file->tokens.items[file->tokens.count - 1];
    return true;
}

static void run_instruction(struct sdl_assembler *assembler, struct sdl_token left) {
    if (share_last_definitions(assembler))
        return;
    struct sdl_frame *frame = assembler->top;
    struct sdl_frame before = *frame;
    struct sdl_token head = sdl_frame_next(frame);
    if (head.kind == SDL_WORD && slice_find(SLICE("+-*/"), head.start[0])) {
        if (assembler->sums.count == MAX_SECTION_DEPTH)
            refuse(assembler, left, "nested sums", MAX_SECTION_DEPTH);
        sdl_open_sum(assembler, head);
        return;
    }
    bool is_call = head.kind == SDL_STRING;
    bool is_known = head.kind == SDL_WORD &&
                    (slice_is(sdl_text(head), "define") || slice_is(sdl_text(head), "include") ||
                     slice_is(sdl_text(head), "mod"));
    struct sdl_token name = is_known ? sdl_frame_next(frame) : head;
    if (!is_call && (!is_known || name.kind > SDL_STRING)) {
        REPORT(assembler, SEVERITY_ERROR, "syntax-error", left,
               "'(%.*s' is not an include, define, mod, sum or quoted macro name, so the game "
               "stops with an error",
               BRIEF(head.kind == SDL_WORD ? sdl_text(head) : SLICE("")));
        *frame = before;
        sdl_skip_group(frame, left, 0);
        return;
    }

    check_string(assembler, name);
    if (!is_call && slice_is(sdl_text(head), "define"))
        define_macro(assembler, left, name);
    else if (!is_call && slice_is(sdl_text(head), "mod"))
        open_mod(assembler, left, name);
    else if (sdl_read_arguments(assembler))
        (is_call ? call_macro : include_file)(assembler, name);
    else if (assembler->arguments.count - frame->first_argument - frame->argument_count >
             MAX_CALL_ARGUMENTS)
        refuse(assembler, left, "arguments to one call", MAX_CALL_ARGUMENTS);
    else
        report_unclosed(assembler, left);
}

static bool is_in_sum(const struct sdl_assembler *assembler) {
    return assembler->sums.count &&
           assembler->sums.items[assembler->sums.count - 1].depth == depth_of(assembler);
}

/* False once the root and its supplements are all read. */
static bool end_text(struct sdl_assembler *assembler, struct sdl_token end) {
    struct sdl_frame *frame = assembler->top;
    if (frame->open_mods || is_in_sum(assembler))
        report_unclosed(assembler, end);
    frame->open_mods = 0;
    while (is_in_sum(assembler))
        assembler->sums.count--;
    if (!frame->expansion.macro && frame->file->supplement)
        begin_file(assembler, frame->file->supplement);
    else if (depth_of(assembler) > 0)
        assembler->top--;
    else
        return false;
    return true;
}

static void check_placeholders(struct sdl_assembler *assembler, struct sdl_token token) {
    struct slice text = sdl_text(token);
    for (const char *sign; (sign = slice_find(text, '%'));) {
        text = slice_between(sign + 1, text.data + text.size);
        size_t size = 0;
        while (size < text.size &&
               (is_letter(text.data[size]) || is_digit(text.data[size]) || text.data[size] == '_'))
            size++;
        if (size)
            REPORT(assembler, SEVERITY_WARNING, "placeholder-unfilled", token,
                   "a call gives no value for %%%.*s, so the game keeps it as text",
                   BRIEF(slice_head(text, size)));
    }
}

/* Whether the token is part of the output. */
static bool take(struct sdl_assembler *assembler, struct sdl_token *token) {
    struct sdl_frame *frame = assembler->top;
    if (token->kind == SDL_LEFT) {
        run_instruction(assembler, *token);
        return false;
    }
    if (token->kind == SDL_RIGHT && !is_in_sum(assembler)) {
        if (frame->open_mods)
            frame->open_mods--;
        else
            REPORT(assembler, SEVERITY_NOTE, "stray-parenthesis", *token,
                   "this ')' closes nothing, and the game ignores it");
        return false;
    }
    if (token->kind == SDL_RIGHT)
        *token = sdl_close_sum(assembler, *token);
    check_string(assembler, *token);
    if (frame->has_placeholders && token->kind <= SDL_STRING)
        check_placeholders(assembler, *token);
    if (assembler->sums.count)
        sdl_add_operand(assembler, sdl_text(*token));
    return !assembler->sums.count && !frame->is_preset;
}

struct sdl_token sdl_assembler_handle(struct sdl_assembler *assembler, struct sdl_token token) {
    for (;; token = sdl_frame_next(assembler->top)) {
        bool is_output =
            token.kind == SDL_END ? !end_text(assembler, token) : take(assembler, &token);
        const struct sdl_frame *frame = assembler->top;
        assembler->arguments.count = frame->first_argument + frame->argument_count;
        assembler->is_watchful =
            assembler->sums.count || frame->has_placeholders || frame->is_preset;
        if (assembler->is_refused || assembler->arena->out_of_memory)
            return (struct sdl_token){.start = "", .kind = SDL_END};
        if (is_output)
            return token;
    }
}

/* An item first reads the macros of its own folder. Their blocks are not part of it. */
static void push_presets(struct sdl_assembler *assembler, struct slice root, const char *name) {
    struct sdl_library *library = assembler->library;
    if (!library->find || !slice_starts_with(root, "set/stuff/") || slice_is(file_name(root), name))
        return;
    struct sdl_file *presets = library->find(
        library->context, sdl_resolve_path(&assembler->scratch, root, slice_of(name)));
    if (presets && push_frame(assembler, (struct sdl_token){.line = 1})) {
        assembler->top->is_preset = assembler->is_watchful = true;
        begin_file(assembler, presets);
    }
}

void sdl_assembler_start(struct sdl_assembler *assembler, struct sdl_file *root,
                         struct slice text) {
    assembler->top = assembler->frames;
    *assembler->top =
        (struct sdl_frame){.expansion = {.file = root->path, .bytes = &root->bytes}, .file = root};
    root->is_used = true;
    sdl_check_invisible(assembler->library, root, text);
    begin_text(assembler, text, 1, false);
    push_presets(assembler, root->path, ".defines");
    push_presets(assembler, root->path, ".presets");
}

void sdl_assembler_free(struct sdl_assembler *assembler) {
    assembler->library->calls += assembler->calls;
    assembler->library->bytes += assembler->bytes;
    name_map_free(&assembler->macros.own);
    memory_free(assembler->arguments.items);
    memory_free(assembler->sums.items);
    buffer_free(&assembler->scratch);
}

const struct sdl_expansion *sdl_keep_expansion(struct sdl_assembler *assembler) {
    struct sdl_frame *frame = assembler->top;
    while (frame > assembler->frames && !frame->kept)
        frame--;
    for (; frame <= assembler->top; frame++) {
        struct sdl_expansion *kept =
            frame->kept ? NULL : arena_allocate(assembler->arena, sizeof *kept);
        if (kept) {
            *kept = frame->expansion;
            kept->caller = frame > assembler->frames ? frame[-1].kept : NULL;
            frame->kept = kept;
        }
    }
    return assembler->top->kept;
}
