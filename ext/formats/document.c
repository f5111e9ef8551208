/* Reading a document: parse the bytes, decode what was kept, then index it by name. */
#include "formats/document.h"

#include "base/invisible.h"
#include "base/limits.h"
#include "base/scan.h"
#include "formats/block_names.h"
#include "formats/builder.h"
#include "formats/invisible_check.h"
#include "formats/name_index.h"

#include <stddef.h>

/* The part of `bytes` that is worth parsing. */
static struct slice readable_text(struct builder *builder, struct slice bytes) {
    if (slice_starts_with(bytes, BYTE_ORDER_MARK)) {
        bytes = slice_after(bytes, strlen(BYTE_ORDER_MARK));
        if (!builder->document->format->allows_bom)
            BUILDER_REPORT(builder, SEVERITY_WARNING, "byte-order-mark", 1,
                           "starts with a byte-order mark. rtsql skips it, but the game takes it "
                           "for a key and loses the first section; save the file without one");
    }
    /* NULs after the last character are padding, and end the text for the games too. */
    while (bytes.size && bytes.data[bytes.size - 1] == '\0')
        bytes.size--;
    const char *nul = slice_find(bytes, '\0');
    if (!nul)
        return bytes;
    uint32_t line = slice_line_at(bytes, nul);
    bool survives = builder->document->format->survives_nul;
    BUILDER_REPORT(builder, SEVERITY_ERROR, "nul-byte", line,
                   "a NUL byte ends the %s here for the game; the file was probably saved as "
                   "UTF-16, which the game cannot read",
                   survives ? "line" : "text");
    /* In UTF-16 the first character has one, and nothing is worth reading. */
    const ptrdiff_t mark_and_character = 4;
    if (nul - bytes.data < mark_and_character)
        return SLICE("");
    builder->document->damaged = !survives;
    return survives ? bytes : slice_between(bytes.data, nul);
}

/* The line that a node's name or value was cut from, or else just that text. */
static struct slice line_around(const struct document *document, struct slice part) {
    const char *start = part.data;
    const char *end = part.data + part.size;
    const char *limit = document->text.data + document->text.size;
    if ((uintptr_t)start < (uintptr_t)document->text.data || (uintptr_t)end > (uintptr_t)limit)
        return part;
    while (start > document->text.data && start[-1] != '\n')
        start--;
    while (end < limit && *end != '\n')
        end++;
    return slice_between(start, end);
}

struct decoding {
    struct builder *builder;
    struct decoder *decoder;
    const char *encoding;
    bool is_chosen;
    bool watch_for_utf8; /* until the first warning */
    const char *line_encoding;
    bool reported_bad_byte;
};

/* Nodes are not always in the order of their lines: INI gathers the parts of a section. */
static void note_code_page(struct document *document, const char *encoding, uint32_t line) {
    if (strcmp(encoding, UTF_8) != 0 && (!document->code_page || line < document->code_page_line)) {
        document->code_page = encoding;
        document->code_page_line = line;
    }
}

static void decode(struct decoding *decoding, struct slice *text, uint32_t line) {
    struct builder *builder = decoding->builder;
    if (decoding->watch_for_utf8 &&
        text_is_utf8(decoding->decoder, &builder->document->arena, *text)) {
        decoding->watch_for_utf8 = false;
        BUILDER_REPORT(builder, SEVERITY_WARNING, "utf8-text", line,
                       "this text is UTF-8, but the game shows it as %s, garbled; use "
                       "--encoding utf-8 to read it as it was typed",
                       decoding->encoding);
    }
    const char *encoding = decoding->encoding;
    if (decoding->line_encoding && !text_is_utf8(decoding->decoder, &builder->document->arena,
                                                 line_around(builder->document, *text)))
        encoding = decoding->line_encoding;
    if (!decoding->is_chosen)
        note_code_page(builder->document, encoding, line);
    size_t bad = text_decode(decoding->decoder, encoding, &builder->document->arena, text);
    if (bad && !decoding->reported_bad_byte) {
        decoding->reported_bad_byte = true;
        BUILDER_REPORT(builder, SEVERITY_WARNING, "undecodable-byte", line,
                       "a byte is not valid %s and reads as U+FFFD; --encoding names another "
                       "encoding",
                       encoding);
    }
}

/* Decoding may triple the size of text, and an import copies it several times more. */
static void refuse_too_much_to_decode(struct builder *builder) {
    struct document *document = builder->document;
    size_t size = 0;
    for (size_t i = 1; i < document->nodes.count; i++) {
        const struct node *node = &document->nodes.items[i];
        size += slice_is_ascii(node->name) ? 0 : node->name.size;
        size += slice_is_ascii(node->value) ? 0 : node->value.size;
        if (size > MAX_DECODED_BYTES) {
            BUILDER_REPORT(builder, SEVERITY_ERROR, "limit-exceeded", node->line,
                           "more than %d MiB of names and values are not ASCII, so the file is "
                           "not read",
                           MAX_DECODED_BYTES / MEBIBYTE);
            document->nodes.count = document->nodes.items[0].span = 1;
        }
    }
}

static void decode_document(struct builder *builder, struct decoder *decoder, const char *chosen) {
    struct document *document = builder->document;
    const char *encoding = chosen ? chosen : document->format->encoding;
    /* The parser's messages quote the bytes that it saw. */
    struct diagnostics *diagnostics = &document->diagnostics;
    const char *line_encoding = chosen ? NULL : document->format->line_encoding;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        struct slice *message = &diagnostics->list.items[i].message;
        text_decode(decoder,
                    line_encoding && !text_is_utf8(decoder, &diagnostics->arena, *message)
                        ? line_encoding
                        : encoding,
                    &diagnostics->arena, message);
        *message = invisible_reveal(&diagnostics->arena, *message);
    }
    /* SDL's nodes may come from other files, so its assembler checks each file's text instead. */
    if (!document->format->has_blocks)
        invisible_check_document(document, decoder, chosen);

    struct decoding decoding = {.builder = builder,
                                .decoder = decoder,
                                .encoding = encoding,
                                .is_chosen = chosen != NULL,
                                .line_encoding = line_encoding,
                                .watch_for_utf8 = !chosen && strcmp(encoding, UTF_8) != 0};
    for (size_t i = 1; i < document->nodes.count; i++) {
        struct node *node = &document->nodes.items[i];
        if (!slice_is_ascii(node->name))
            decode(&decoding, &node->name, node->line);
        if (slice_is_ascii(node->value))
            continue;
        document->arena.out_of_memory |= !VECTOR_PUSH(
            document->origin.undecoded, (struct undecoded_value){(uint32_t)i, node->value});
        decode(&decoding, &node->value, node->line);
    }
}

bool document_read(struct document *document, struct document_source source,
                   struct decoder *decoder) {
    const size_t usual_bytes_per_node = 16;
    *document =
        (struct document){.format = source.format, .file = source.file, .context = source.context};
    struct builder builder = {.document = document};
    struct slice text = source.bytes;
    if (text.size > MAX_TEXT_FILE_BYTES) {
        BUILDER_REPORT(&builder, SEVERITY_ERROR, "limit-exceeded", 1,
                       "larger than %d MiB, so it is not read", MAX_TEXT_FILE_BYTES / MEBIBYTE);
        text.size = 0;
    }
    document->is_plain = scan_is_plain(text);
    if (!document->is_plain)
        text = readable_text(&builder, text);

    size_t expected = 1 + slice_head(text, MEBIBYTE).size / usual_bytes_per_node;
    if (!VECTOR_RESERVE(document->nodes, expected))
        return false;
    document->nodes.items[document->nodes.count++] =
        (struct node){.name = SLICE(""), .span = 1, .kind = NODE_SECTION, .live = true};
    document->text = document->origin.parsed = text;
    document->origin.skipped = text.size ? (uint32_t)(text.data - source.bytes.data) : 0;
    document->diagnostics.is_undecoded = true;
    source.format->parse(document, text);
    document->diagnostics.is_undecoded = false;

    /* SDL's macros and includes can make more text than the file has. */
    if (!document->is_plain && (text.size > MAX_DECODED_BYTES || source.format->has_blocks))
        refuse_too_much_to_decode(&builder);
    if (!document->is_plain)
        decode_document(&builder, decoder, source.encoding);
    document->has_steps = !source.format->has_blocks;
    if (document->has_steps && !name_index_build(document))
        return false;
    diagnostics_sort(&document->diagnostics);
    return !document->arena.out_of_memory && !document->diagnostics.arena.out_of_memory;
}

bool document_assign_steps(struct document *document) {
    document->has_steps = document->has_steps || block_names_assign(document);
    return document->has_steps;
}

size_t document_size(const struct document *document) {
    return document->nodes.capacity * sizeof *document->nodes.items +
           document->index_size * sizeof *document->index + arena_size(&document->arena) +
           document->diagnostics.list.capacity * sizeof *document->diagnostics.list.items +
           arena_size(&document->diagnostics.arena);
}

void document_free(struct document *document) {
    memory_free(document->nodes.items);
    memory_free(document->empty_keys.items);
    memory_free(document->index);
    memory_free(document->origin.dropped.items);
    memory_free(document->origin.undecoded.items);
    arena_free(&document->arena);
    diagnostics_free(&document->diagnostics);
    *document = (struct document){0};
}
