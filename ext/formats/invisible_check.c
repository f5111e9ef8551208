#include "formats/invisible_check.h"

#include "base/invisible.h"
#include "base/scan.h"
#include "formats/prose.h"

#define ADVICE "delete it, or type a plain space"

bool invisible_check_is_needed(struct invisible_check check, struct slice bytes) {
    return (check.encoding && strcmp(check.encoding, UTF_8) != 0) || invisible_may_be_in(bytes);
}

/* The text as its author's editor shows it, which need not be how the game does: in UTF-8 "à" ends
 * with the byte that Windows-1252 has for a no-break space. */
static struct slice as_typed(struct invisible_check check, struct slice text) {
    if (check.encoding && strcmp(check.encoding, UTF_8) != 0)
        text_decode(check.decoder, check.encoding, check.arena, &text);
    else if (!text_is_utf8(check.decoder, check.arena, text))
        text_decode(check.decoder, WINDOWS_1252, check.arena, &text);
    return text;
}

/* The part of long text that has the first invisible character. */
static struct slice excerpt(struct slice text, struct slice found) {
    const size_t most_bytes_before = 40;
    const char *start = found.data;
    while (start > text.data && start[-1] != '\n' &&
           ((size_t)(found.data - start) < most_bytes_before || (*start & 0xC0) == 0x80))
        start--;
    return slice_between(start, text.data + text.size);
}

struct slice invisible_check_name(struct invisible_check check, struct slice name) {
    if (!invisible_check_is_needed(check, name))
        return NO_SLICE;
    name = as_typed(check, name);
    struct slice found = invisible_find(name);
    if (!found.data)
        return NO_SLICE;
    return arena_format(check.arena,
                        "the game takes an invisible character for part of the name '%.*s', and so "
                        "does not know it; " ADVICE,
                        BRIEF(excerpt(name, found)));
}

struct slice invisible_check_value(struct invisible_check check, struct slice key,
                                   struct slice value) {
    if (!invisible_check_is_needed(check, value) || prose_is_key(key))
        return NO_SLICE;
    value = as_typed(check, value);
    struct slice found = invisible_find(value);
    if (!found.data || prose_is_text(value))
        return NO_SLICE;
    key = as_typed(check, key);
    return arena_format(
        check.arena,
        "the game takes an invisible character for part of the value '%.*s'%s%.*s; " ADVICE,
        BRIEF(excerpt(value, found)), key.size ? " of " : "", BRIEF(key));
}

/* In TDF a name or value may run over several lines. */
static uint32_t lines_before_oddity(struct slice text) {
    const char *oddity = scan_skip_plain(text).data;
    return oddity ? slice_line_at(text, oddity) - 1 : 0;
}

void invisible_check_document(struct document *document, struct decoder *decoder,
                              const char *encoding) {
    struct arena scratch = {0};
    struct invisible_check check = {decoder, encoding, &scratch};
    if (!invisible_check_is_needed(check, document->text))
        return;
    const struct node *nodes = document->nodes.items;
    for (const struct node *node = nodes + 1; node < nodes + document->nodes.count; node++) {
        struct slice text = node->name;
        struct slice message = invisible_check_name(check, text);
        if (!message.data && !scan_is_plain(node->value) &&
            !prose_is_section(nodes[node->parent].name)) {
            text = node->value;
            message = invisible_check_value(check, node->name, text);
        }
        if (message.data)
            diagnose(&document->diagnostics, SEVERITY_WARNING, INVISIBLE_CHARACTER,
                     place_at(document->file, node->line + lines_before_oddity(text)), "%s",
                     message.data);
        document->arena.out_of_memory |= scratch.out_of_memory;
        arena_free(&scratch);
    }
}
