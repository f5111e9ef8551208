/* SDL's format descriptor: the assembler's output, built into a tree. */
#include "assemble/sdl.h"
#include "assemble/spans.h"
#include "formats/sdl_plain.h"
#include "formats/sdl_values.h"

static bool note_origin(struct sdl_assembly *assembly, struct sdl_assembler *assembler,
                        uint32_t line) {
    bool ok = VECTOR_PUSH(assembly->origins,
                          (struct sdl_origin){sdl_keep_expansion(assembler), line, {0}});
    assembler->arena->out_of_memory |= !ok;
    return ok;
}

/* Where the root's own text is being read and nothing needs a second look. */
static bool take_short_cut(struct sdl_builder *builder, struct sdl_assembly *assembly,
                           struct sdl_assembler *assembler) {
    struct sdl_frame *frame = assembler->top;
    if (frame != assembler->frames || frame->next || assembler->is_watchful)
        return true;
    bool ok = sdl_build_plain_blocks(builder, &frame->lexer);
    const struct document *document = builder->builder.document;
    while (ok && assembly->wants_origins && assembly->origins.count < document->nodes.count)
        ok = note_origin(assembly, assembler, document->nodes.items[assembly->origins.count].line);
    return ok;
}

/* A call that gives only a key's value, as in {mass ("heavy")}, becomes the key's origin. A frame
 * that has not been kept yet began after the key did. */
static void note_value_origin(struct sdl_assembly *assembly, struct sdl_assembler *assembler,
                              uint32_t line) {
    if (assembler->top->expansion.macro && !assembler->top->kept)
        assembly->origins.items[assembly->origins.count - 1] =
            (struct sdl_origin){sdl_keep_expansion(assembler), line, {0}};
}

static void build(struct document *document, struct sdl_assembly *assembly,
                  struct sdl_assembler *assembler) {
    struct sdl_builder builder = {.builder.document = document};
    bool wants_origins = assembly->wants_origins;
    if (wants_origins && !VECTOR_RESERVE(assembly->origins, document->nodes.capacity))
        document->arena.out_of_memory = true;
    for (bool ok = take_short_cut(&builder, assembly, assembler); ok;) {
        struct sdl_token token = sdl_next(assembler);
        if (wants_origins && token.kind <= SDL_STRING && builder.state == IN_KEY)
            note_value_origin(assembly, assembler, token.line);
        if (token.kind <= SDL_STRING)
            ok = sdl_builder_value(&builder, token, sdl_root_line(assembler, token));
        else if (token.kind == SDL_OPEN)
            ok = sdl_builder_open(&builder, token, sdl_root_line(assembler, token));
        else if (token.kind == SDL_END)
            break;
        else if (!sdl_builder_close(&builder))
            sdl_report(assembly->library, SEVERITY_ERROR, "syntax-error", NO_SLICE,
                       sdl_place(assembler, token),
                       "this '}' closes nothing, so the game stops with an error");
        while (ok && wants_origins && assembly->origins.count < document->nodes.count)
            ok = note_origin(assembly, assembler, token.line);
        if (ok && token.kind == SDL_CLOSE)
            ok = take_short_cut(&builder, assembly, assembler);
    }

    document->damaged |= assembler->is_refused;
    if (builder.values.count && !document->damaged) {
        const struct node *open = builder.state == BETWEEN_BLOCKS
                                      ? &document->nodes.items[builder.builder.section]
                                      : sdl_builder_newest(&builder);
        /* Where files are missing, one of them may well hold the brace. */
        sdl_report(
            assembly->library, assembler->is_incomplete ? SEVERITY_WARNING : SEVERITY_ERROR,
            "syntax-error", NO_SLICE, document_place(document, open),
            "no '}' closes {%.*s, so the game stops with an error; rtsql closes it at the end",
            BRIEF(open->name));
    }
    sdl_builder_finish(&builder);
}

static void assemble(struct document *document, struct slice text, struct sdl_assembly *assembly) {
    struct sdl_frame frames[MAX_EXPANSION_DEPTH + 1];
    struct sdl_assembler assembler = {
        .library = assembly->library, .arena = &document->arena, .frames = frames};
    bool had_fault = document->damaged;
    document->damaged = false;
    assembly->root->is_plain = document->is_plain;
    sdl_assembler_start(&assembler, assembly->root, text);
    build(document, assembly, &assembler);
    /* What a runaway made before it was stopped is large, and worth nothing. */
    if (document->damaged)
        document->nodes.count = document->nodes.items[0].span = 1;
    else if (assembly->wants_origins && !document->arena.out_of_memory)
        sdl_find_spans(document, assembly->origins.items, assembly->origins.count);
    document->damaged |= had_fault;
    document->is_plain &= !assembler.has_odd_file;
    assembly->is_incomplete = assembler.is_incomplete;
    sdl_assembler_free(&assembler);
}

static void parse(struct document *document, struct slice text) {
    if (document->context) {
        assemble(document, text, document->context);
        return;
    }
    struct sdl_library library = {.modes = (const char *[]){SDL_DEFAULT_MODE}, .mode_count = 1};
    struct sdl_file root = {.path = document->file};
    assemble(document, text, &(struct sdl_assembly){.library = &library, .root = &root});
    sdl_library_summarise(&library, NULL, &document->diagnostics);
    sdl_library_free(&library);
}

const struct format sdl_format = {
    .name = "sdl",
    .encoding = UTF_8,
    .folds_case = true,
    .allows_bom = true,
    .has_blocks = true,
    .parse = parse,
    .read_integer = sdl_read_integer,
    .read_real = sdl_read_real,
    .read_boolean = sdl_read_boolean,
    .read_number = sdl_read_number,
};
