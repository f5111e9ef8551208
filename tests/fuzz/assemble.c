/* The SDL assembler. The input is a bundle, whose first file is the root. */
#include "assemble/sdl.h"
#include "fuzz.h"

enum { MOST_FILES = 16 };

struct files {
    struct sdl_file items[MOST_FILES];
    size_t count;
};

static struct sdl_file *find(void *context, struct slice path) {
    struct files *files = context;
    for (size_t i = 0; i < files->count; i++)
        if (slice_equal_nocase(files->items[i].path, path))
            return &files->items[i];
    return NULL;
}

/* A path that comes again supplements the first file with that path. */
static void split(struct slice bundle, struct files *files) {
    struct sdl_file file = {0};
    while (files->count < MOST_FILES && next_bundled_file(&bundle, &file.path, &file.bytes)) {
        if (!slice_is_ascii(file.path))
            continue;
        struct sdl_file *last = find(files, file.path);
        while (last && last->supplement)
            last = last->supplement;
        if (last)
            last->supplement = &files->items[files->count];
        files->items[files->count++] = file;
    }
}

void fuzz(struct slice input) {
    struct files files = {0};
    split(input, &files);
    if (files.count == 0)
        return;
    struct sdl_file *root = &files.items[0];
    struct sdl_library library = {
        .find = find, .context = &files, .modes = (const char *[]){"mp"}, .mode_count = 1};

    struct sdl_assembly assembly = {.library = &library, .root = root, .wants_origins = true};
    struct document document;
    read_checked(&document, (struct document_source){.format = &sdl_format,
                                                     .bytes = root->bytes,
                                                     .file = root->path,
                                                     .context = &assembly});
    bool is_empty = document.nodes.count == 1;
    REQUIRE(is_empty || assembly.origins.count == document.nodes.count);

    struct buffer printed = {0};
    struct error error = {0};
    if (!document.damaged)
        REQUIRE(sdl_print(&library, root, &printed, &error));
    sdl_library_diagnose(&library, NULL, &document.diagnostics);

    buffer_free(&printed);
    memory_free(assembly.origins.items);
    document_free(&document);
    sdl_library_free(&library);
}
