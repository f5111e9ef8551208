#include "base/file_name.h"
#include "base/limits.h"
#include "commands/importing.h"
#include "games/games.h"
#include "output/output.h"
#include "output/text.h"
#include "sources/gem_files.h"

/* Takes the path as the game's files write it too, and under a renamed folder's standard name. */
static const struct game_file *find_file(struct install *install, const char *argument) {
    struct arena *arena = &install->storage.arena;
    struct slice path = file_with_slashes(arena, slice_of(argument));
    struct slice top = file_top_folder(path);
    const struct game_file *renamed =
        top.size ? install_find(install, arena_join_path(arena, install_folder(install, top),
                                                         slice_after(path, top.size + 1)))
                 : NULL;
    return renamed ? renamed : install_find(install, path);
}

static bool fail_not_found(const struct install *install, const char *path, struct error *error) {
    print_errors(&install->storage.diagnostics);
    for (size_t i = 0; i < install->files.count; i++) {
        struct slice other = install->files.items[i].path;
        if (slice_equal_nocase(file_name(other), file_name(slice_of(path))))
            return FAIL(error, "the game has no file %s; did you mean %.*s?", path, WHOLE(other));
    }
    return FAIL(error, "the game has no file %s", path);
}

/* A terminal gets readable text, and anything else the exact bytes. */
static bool print_file(struct install *install, const struct game_file *file, const char *encoding,
                       struct buffer *bytes, struct error *error) {
    struct output output = {0};
    if (output_is_terminal(&output)) {
        struct storage *storage = &install->storage;
        const struct format *format =
            install->layout ? rules_for_game(install->game)->format_of(install, file->path) : NULL;
        if (!encoding)
            encoding = format ? format->encoding : UTF_8;
        struct slice text = arena_copy(&storage->arena, buffer_slice(bytes));
        text_decode(&storage->decoder, encoding, &storage->arena, &text);
        bytes->size = 0;
        for (struct slice line; slice_split(&text, '\n', &line);) {
            add_visible(bytes, slice_head(line, line.size - slice_ends_with(line, "\r")), "\t");
            buffer_add(bytes, "\n", line.size || text.data ? 1 : 0);
        }
        if (storage->arena.out_of_memory || bytes->out_of_memory)
            return fail_out_of_memory(error);
    }
    return output_close(&output, output_write(&output, bytes, error), error);
}

static bool assemble(struct install *install, const char *path, const struct load_options *options,
                     struct buffer *out, struct error *error) {
    if (install->game && strcmp(install->game, "gem") != 0)
        return FAIL(error, "--assemble is for the SDL files of Gem RTS");
    bool ok = gem_print_assembled(install, slice_of(path), options->modes, options->mode_count, out,
                                  error);
    print_diagnostics(&install->storage.diagnostics);
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error) {
    const char *path = arguments->operands.items[0];
    struct import_request request =
        request_for(arguments, arguments->operands.items + 1, arguments->operands.count - 1);
    request.install.only_files = true;

    struct install install = {0};
    struct buffer bytes = {0};
    bool ok =
        check_sources(&request.install, error) && install_open(&install, &request.install, error);
    const struct game_file *file = ok ? find_file(&install, path) : NULL;
    if (ok && !file)
        ok = fail_not_found(&install, path, error);
    else if (ok && arguments->assemble)
        ok = assemble(&install, path, &request.load, &bytes, error);
    else if (ok && !game_file_read(file, MAX_FILE_BYTES, &bytes, error))
        ok = FAIL(error, "cannot read %s in %.*s: %s", path, WHOLE(file->container->name),
                  error->message);
    if (ok && file)
        ok = print_file(&install, file, arguments->encoding, &bytes, error);
    buffer_free(&bytes);
    install_close(&install);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

const struct command cat_command = {
    .name = "cat",
    .operands = "PATH SOURCE...",
    .summary = "Print the copy of a file that the game would use",
    .details = "PATH is the path inside the game. A pipe or file gets the exact bytes.",
    .example = "rtsql cat units/armcom.fbi ~/TA mymod.ufo",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = SOURCE_OPTIONS | ASSEMBLE_OPTION,
    .run = run,
};
