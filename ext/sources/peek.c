#include "sources/peek.h"

#include "base/limits.h"

const struct node *peek_open(struct peek *peek, struct install *install,
                             const struct game_file *file, const struct format *format) {
    struct error error = {0};
    *peek = (struct peek){0};
    if (file && game_file_read(file, MAX_TEXT_FILE_BYTES, &peek->bytes, &error)) {
        struct document_source source = {.format = format, .bytes = buffer_slice(&peek->bytes)};
        if (document_read(&peek->document, source, &install->storage.decoder))
            return document_root(&peek->document);
        error.out_of_memory = true;
    }
    install->storage.arena.out_of_memory |= error.out_of_memory;
    return NULL;
}

void peek_close(struct peek *peek) {
    document_free(&peek->document);
    buffer_free(&peek->bytes);
}

bool file_has_section(struct install *install, const struct game_file *file,
                      const struct format *format, const char *name) {
    struct peek peek;
    const struct node *root = peek_open(&peek, install, file, format);
    bool found = document_find(&peek.document, root, NODE_SECTION, slice_of(name)) != NULL;
    peek_close(&peek);
    return found;
}
