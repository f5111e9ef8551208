#include "base/invisible.h"

#include "base/buffer.h"
#include "base/scan.h"

#include <stdio.h>

enum { LATIN_NO_BREAK_SPACE = 0xA0, LATIN_SOFT_HYPHEN = 0xAD };

/* The first range that holds a code point names it. */
static const struct range {
    unsigned first, last;
    const char *name;
} ranges[] = {
    {0x001A, 0x001A, "a DOS end-of-file mark"},
    {0x0000, 0x001F, "a control character"},
    {0x007F, 0x009F, "a control character"},
    {0x00A0, 0x00A0, "a no-break space"},
    {0x00AD, 0x00AD, "a soft hyphen"},
    {0x034F, 0x034F, "a zero-width joiner"},
    {0x061C, 0x061C, "a mark of writing direction"},
    {0x180E, 0x180E, "a zero-width space"},
    {0x2009, 0x200A, "a thin space"},
    {0x2000, 0x2008, "a typographic space"},
    {0x200B, 0x200B, "a zero-width space"},
    {0x200C, 0x200C, "a zero-width non-joiner"},
    {0x200D, 0x200D, "a zero-width joiner"},
    {0x200E, 0x200F, "a mark of writing direction"},
    {0x2028, 0x2029, "a Unicode line break"},
    {0x202A, 0x202E, "a mark of writing direction"},
    {0x202F, 0x202F, "a narrow no-break space"},
    {0x205F, 0x205F, "a typographic space"},
    {0x2060, 0x2064, "a zero-width joiner"},
    {0x2066, 0x2069, "a mark of writing direction"},
    {0x3000, 0x3000, "an ideographic space"},
    {0x3164, 0x3164, "a Hangul filler"},
    {0xFEFF, 0xFEFF, "a byte-order mark"},
};

struct character {
    const struct range *range; /* NULL if it can be seen */
    unsigned code;
    size_t size;
};

/* The character that starts the text. None of the ranges takes more than three bytes. */
static struct character character_at(struct slice text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    struct character found = {.code = bytes[0], .size = 1};
    if (is_plain_byte(text.data[0]) || (bytes[0] >= 0x80 && (bytes[0] < 0xC2 || bytes[0] > 0xEF)))
        return found;
    if (bytes[0] >= 0x80) {
        found.size = bytes[0] < 0xE0 ? 2 : 3;
        found.code &= 0x7FU >> found.size;
    }
    for (size_t i = 1; i < found.size; i++) {
        if (i == text.size || (bytes[i] & 0xC0) != 0x80)
            return (struct character){.size = 1};
        found.code = found.code << 6 | (bytes[i] & 0x3F);
    }
    for (size_t i = 0; i < COUNT_OF(ranges) && !found.range; i++)
        if (found.code >= ranges[i].first && found.code <= ranges[i].last)
            found.range = &ranges[i];
    return found;
}

/* Text in another alphabet has long runs with no plain byte, where a wider look is wasted. */
static struct slice skip_plain(struct slice text) {
    return text.size && is_plain_byte(text.data[0]) ? scan_skip_plain(text) : text;
}

struct slice invisible_find(struct slice text) {
    for (; (text = skip_plain(text)).size; text = slice_after(text, 1)) {
        struct character character = character_at(text);
        if (character.range)
            return slice_head(text, character.size);
    }
    return NO_SLICE;
}

bool invisible_may_be_in(struct slice bytes) {
    for (; (bytes = skip_plain(bytes)).size; bytes = slice_after(bytes, 1)) {
        unsigned char byte = (unsigned char)bytes.data[0];
        if (byte == LATIN_NO_BREAK_SPACE || byte == LATIN_SOFT_HYPHEN || character_at(bytes).range)
            return true;
    }
    return false;
}

struct slice invisible_reveal(struct arena *arena, struct slice message) {
    struct slice found = invisible_find(message);
    if (!found.data)
        return message;
    struct buffer shown = {0};
    struct buffer legend = {0};
    bool is_named[COUNT_OF(ranges)] = {0};
    for (; found.data; found = invisible_find(message)) {
        struct character character = character_at(found);
        char mark[16];
        snprintf(mark, sizeof mark, "<U+%04X>", character.code);
        buffer_add_slice(&shown, slice_between(message.data, found.data));
        buffer_add_slice(&shown, slice_of(mark));
        message = slice_after(message, (size_t)(found.data - message.data) + found.size);
        if (character.range && !is_named[character.range - ranges]) {
            is_named[character.range - ranges] = true;
            buffer_add_slice(&legend, legend.size ? SLICE(", ") : SLICE(""));
            buffer_add_slice(&legend, slice_of(mark));
            buffer_add_slice(&legend, SLICE(" is "));
            buffer_add_slice(&legend, slice_of(character.range->name));
        }
    }
    struct slice result = arena_format(arena, "%.*s%.*s (%.*s)", WHOLE(buffer_slice(&shown)),
                                       WHOLE(message), WHOLE(buffer_slice(&legend)));
    arena->out_of_memory |= shown.out_of_memory || legend.out_of_memory;
    buffer_free(&shown);
    buffer_free(&legend);
    return result;
}
