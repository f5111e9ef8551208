#include "assemble/library.h"

#include "base/file_name.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/scan.h"

/* A token takes 24 bytes, and may stand for two of text. Past either of these, a file is lexed each
 * time that it is read. */
enum { LARGEST_LEXED_FILE = MEBIBYTE, MOST_KEPT_TOKENS = 2000000 };

struct sdl_fault {
    struct diagnostic found;
    uint64_t about, where; /* hashes of its code and subject, and of those with its place */
    size_t lines;          /* that it stands for in a summary */
};

static struct slice bytes_of(const uint64_t *hash) {
    return (struct slice){(const char *)hash, sizeof *hash};
}

struct slice sdl_file_text(struct sdl_library *library, const struct sdl_file *file) {
    struct slice text = file->bytes;
    while (text.size && text.data[text.size - 1] == '\0')
        text.size--;
    const char *nul = slice_find(text, '\0');
    if (nul) {
        text = slice_between(text.data, nul);
        uint32_t line = slice_line_at(text, nul);
        sdl_report(library, SEVERITY_ERROR, "nul-byte", NO_SLICE, place_at(file->path, line),
                   "a NUL byte ends the text here for the game; the file was probably saved as "
                   "UTF-16, which the game cannot read");
        /* In UTF-16 the first character has one, and nothing is worth reading. */
        text.size = text.size < 4 ? 0 : text.size;
    }
    return slice_after(text,
                       slice_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

bool sdl_library_lex(struct sdl_library *library, struct sdl_file *file) {
    if (file->is_prepared)
        return true;
    file->text = sdl_file_text(library, file);
    file->is_plain = scan_is_plain(file->text);
    file->is_prepared = file->text.size > LARGEST_LEXED_FILE || library->tokens > MOST_KEPT_TOKENS;
    if (file->is_prepared)
        return true;
    struct sdl_lexer lexer = {file->text.data, file->text.data + file->text.size, 1};
    VECTOR(size_t) open = {0};
    bool ok = VECTOR_PUSH(library->lexed, file);
    for (bool done = false; ok && !done;) {
        struct sdl_token token = sdl_lex(&lexer);
        size_t index = file->tokens.count;
        done = token.kind == SDL_END;
        ok = VECTOR_PUSH(file->tokens, token) &&
             (token.kind != SDL_LEFT || VECTOR_PUSH(open, index));
        for (bool closes = ok && token.kind >= SDL_RIGHT; closes && open.count; closes = done) {
            size_t left = open.items[--open.count];
            file->tokens.items[left].size = (uint32_t)(index - left);
        }
    }
    memory_free(open.items);
    file->tokens.count = ok ? file->tokens.count : 0;
    file->is_prepared = ok;
    library->tokens += file->tokens.count;
    library->arena.out_of_memory |= !ok;
    return ok;
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

struct slice sdl_resolve_path(struct buffer *scratch, struct slice from, struct slice written) {
    /* These three lead to the real disk, or to the player's profile. */
    if (written.size == 0 || written.data[0] == '!' || written.data[0] == '@' ||
        slice_starts_with(written, "//"))
        return NO_SLICE;
    scratch->size = 0;
    if (!is_separator(written.data[0]))
        buffer_add_slice(scratch, file_folder(from));
    while (written.size) {
        size_t size = 0;
        while (size < written.size && !is_separator(written.data[size]))
            size++;
        struct slice part = slice_head(written, size);
        written = slice_after(written, size + 1);
        if (slice_is(part, "..")) {
            if (scratch->size == 0)
                return NO_SLICE;
            scratch->size = file_folder(buffer_slice(scratch)).size;
        } else if (part.size && !slice_is(part, ".")) {
            buffer_add(scratch, "/", scratch->size > 0);
            buffer_add_slice(scratch, part);
        }
    }
    return buffer_slice(scratch);
}

bool sdl_test_mode(struct sdl_library *library, struct slice name, bool negated) {
    if (!negated && slice_starts_with(name, "not_")) {
        negated = true;
        name = slice_after(name, strlen("not_"));
    }
    struct name_map *tested = &library->tested_mode_by_name;
    tested->exact = true;
    if (!name_map_get(tested, name)) {
        struct slice kept = arena_copy(&library->arena, name);
        name_map_put(tested, kept, library);
        library->arena.out_of_memory |=
            !VECTOR_PUSH(library->tested_modes, kept) || tested->out_of_memory;
    }
    bool is_on = false;
    for (size_t i = 0; i < library->mode_count; i++)
        is_on |= slice_equal(name, slice_of(library->modes[i]));
    return is_on != negated;
}

void sdl_report(struct sdl_library *library, enum severity severity, const char *code,
                struct slice subject, struct place place, const char *format, ...) {
    /* One past the limit, so that `diagnose` says that there are more. */
    if (library->faults.count > MAX_DIAGNOSTICS)
        return;
    uint64_t about = hash_name(subject, false, hash_name(slice_of(code), false, 0));
    uint64_t where = hash_name(place.file, false, about + place.line);
    library->fault_by_place.exact = true;
    if (name_map_get(&library->fault_by_place, (struct slice){(const char *)&where, sizeof where}))
        return;
    struct sdl_fault *fault = arena_allocate(&library->arena, sizeof *fault);
    if (!fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    fault->found = diagnostic_make(&library->arena, severity, code, place, format, arguments);
    va_end(arguments);
    fault->where = where;
    fault->about = subject.data ? about : where;
    name_map_put(&library->fault_by_place, bytes_of(&fault->where), fault);
    library->arena.out_of_memory |=
        !VECTOR_PUSH(library->faults, fault) || library->fault_by_place.out_of_memory;
}

static void add_fault(struct sdl_library *library, struct decoder *decoder, struct diagnostic found,
                      size_t others, struct diagnostics *out) {
    if (decoder)
        text_decode(decoder, UTF_8, &library->arena, &found.message);
    if (others)
        found.message = arena_format(&library->arena, "%s (and on %zu more line%s)",
                                     found.message.data, others, others == 1 ? "" : "s");
    diagnostics_add(out, found);
}

void sdl_library_diagnose(struct sdl_library *library, struct decoder *decoder,
                          struct diagnostics *out) {
    for (size_t i = 0; i < library->faults.count; i++)
        add_fault(library, decoder, library->faults.items[i]->found, 0, out);
    out->arena.out_of_memory |= library->arena.out_of_memory;
}

void sdl_library_summarise(struct sdl_library *library, struct decoder *decoder,
                           struct diagnostics *out) {
    struct name_map firsts = {.exact = true};
    for (size_t i = 0; i < library->faults.count; i++) {
        struct sdl_fault *fault = library->faults.items[i];
        struct sdl_fault *first = name_map_add(&firsts, bytes_of(&fault->about), fault);
        fault->lines = 0;
        (first ? first : fault)->lines++;
    }
    for (size_t i = 0; i < library->faults.count; i++) {
        const struct sdl_fault *fault = library->faults.items[i];
        if (fault->lines)
            add_fault(library, decoder, fault->found, fault->lines - 1, out);
    }
    out->arena.out_of_memory |= library->arena.out_of_memory || firsts.out_of_memory;
    name_map_free(&firsts);
}

void sdl_library_free(struct sdl_library *library) {
    for (size_t i = 0; i < library->lexed.count; i++) {
        memory_free(library->lexed.items[i]->tokens.items);
        library->lexed.items[i]->tokens.items = NULL;
        name_map_free(&library->lexed.items[i]->macros);
    }
    memory_free((void *)library->lexed.items);
    memory_free((void *)library->faults.items);
    name_map_free(&library->fault_by_place);
    memory_free(library->tested_modes.items);
    name_map_free(&library->tested_mode_by_name);
    decoder_free(&library->decoder);
    arena_free(&library->arena);
}
