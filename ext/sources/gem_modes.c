/* Whether the modes that the user gave mean anything to a Gem RTS game's files. */
#include "assemble/sdl.h"
#include "sources/gem_files.h"

enum { MOST_MODES_LISTED = 12 };

static bool is_known(const struct sdl_library *library, const char *mode) {
    return strcmp(mode, SDL_DEFAULT_MODE) == 0 || strcmp(mode, SDL_SINGLE_PLAYER_MODE) == 0 ||
           name_map_get(&library->tested_mode_by_name, slice_of(mode));
}

/* Also in macros that are never called, and in files that were not assembled. */
static void note_tested_modes(struct sdl_library *library, struct slice text) {
    struct sdl_lexer lexer = {text.data, text.data + text.size, 1};
    bool follows_left = false;
    for (struct sdl_token token; (token = sdl_lex(&lexer)).kind != SDL_END;) {
        if (follows_left && token.kind == SDL_WORD && slice_is(sdl_text(token), "mod")) {
            token = sdl_lex(&lexer);
            bool negated = sdl_is_not(token);
            if (negated)
                token = sdl_lex(&lexer);
            if (token.kind <= SDL_STRING)
                sdl_test_mode(library, sdl_text(token), negated);
        }
        follows_left = token.kind == SDL_LEFT;
    }
}

static void search_files(struct gem_files *files) {
    const struct install *install = files->install;
    struct buffer bytes = {0};
    for (size_t i = 0; i < install->files.count && !files->are_modes_sought; i++) {
        const struct game_file *file = &install->files.items[i];
        struct error error;
        error.out_of_memory = false;
        if (!file->hidden_by && gem_is_sdl(file->path) &&
            game_file_read(file, MAX_TEXT_FILE_BYTES, &bytes, &error))
            note_tested_modes(&files->library, buffer_slice(&bytes));
        files->library.arena.out_of_memory |= error.out_of_memory;
    }
    files->are_modes_sought = true;
    buffer_free(&bytes);
}

static int compare_modes(const void *a, const void *b) {
    return strcmp(((const struct slice *)a)->data, ((const struct slice *)b)->data);
}

static struct slice advice(struct sdl_library *library, const char *mode) {
    struct arena *arena = &library->arena;
    VECTOR_SORT(library->tested_modes, compare_modes);
    const struct slice *tested = library->tested_modes.items;
    size_t count = library->tested_modes.count;
    struct slice meant = NO_SLICE;
    for (size_t i = 0; i < count; i++)
        meant = slice_is(tested[i], mode) ? tested[i] : meant;
    if (slice_is(SLICE(SDL_DEFAULT_MODE), mode))
        meant = SLICE(SDL_DEFAULT_MODE);
    if (meant.data)
        return arena_format(arena, "modes are case-sensitive, so write %.*s", BRIEF(meant));
    struct slice list = count ? SLICE("the files test") : SLICE("the files test no mode at all");
    for (size_t i = 0; i < count && i < MOST_MODES_LISTED; i++)
        list = arena_format(arena, "%s%s %.*s", list.data, i ? "," : "", BRIEF(tested[i]));
    return count > MOST_MODES_LISTED
               ? arena_format(arena, "%s and %zu more", list.data, count - MOST_MODES_LISTED)
               : list;
}

void gem_check_modes(struct gem_files *files, struct diagnostics *out) {
    struct sdl_library *library = &files->library;
    for (size_t i = 0; i < library->mode_count; i++) {
        const char *mode = library->modes[i];
        if (!is_known(library, mode))
            search_files(files);
        if (is_known(library, mode))
            continue;
        struct slice message = arena_format(
            &library->arena, "no file tests the mode '%.*s', so it switches nothing on; %s",
            BRIEF(slice_of(mode)), advice(library, mode).data);
        text_decode(&library->decoder, UTF_8, &library->arena, &message);
        diagnose(out, SEVERITY_WARNING, "mode-not-tested", NOWHERE, "%s", message.data);
    }
    out->arena.out_of_memory |= library->arena.out_of_memory;
}
