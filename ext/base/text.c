#include "base/text.h"

#include <errno.h>
#include <stdint.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

static struct converter *find_converter(struct decoder *decoder, const char *encoding) {
    for (size_t i = 0; i < decoder->count; i++)
        if (strcmp(decoder->converters[i].encoding, encoding) == 0)
            return &decoder->converters[i];
    iconv_t handle = iconv_open(UTF_8, encoding);
    if ((intptr_t)handle == -1)
        return NULL;
    if (decoder->count == COUNT_OF(decoder->converters))
        iconv_close(decoder->converters[--decoder->count].handle);
    decoder->converters[decoder->count] = (struct converter){encoding, handle};
    return &decoder->converters[decoder->count++];
}

/* Leaves the result in the decoder's scratch buffer, and counts the bytes replaced. */
static size_t run_iconv(struct decoder *decoder, const char *encoding, struct slice text) {
    const size_t most_growth = 4;
    struct buffer *out = &decoder->scratch;
    struct converter *converter = find_converter(decoder, encoding);
    size_t room = text.size * most_growth;
    out->size = 0;
    out->out_of_memory = converter == NULL;
    char *write = converter ? buffer_extend(out, room) : NULL;
    if (!write)
        return 0;

    size_t replaced = 0;
    char *read = (char *)text.data;
    while (iconv(converter->handle, &read, &text.size, &write, &room) == (size_t)-1 &&
           errno != E2BIG && room >= strlen(REPLACEMENT_CHARACTER)) {
        for (const char *byte = REPLACEMENT_CHARACTER; *byte; byte++, room--)
            *write++ = *byte;
        read++;
        text.size--;
        replaced++;
    }
    iconv(converter->handle, NULL, NULL, &write, &room);
    out->size = (size_t)(write - out->data);
    return replaced;
}

/* iconv lets through code points past U+10FFFF. Spoiling their first byte makes it replace them. */
static size_t convert(struct decoder *decoder, const char *encoding, struct slice text) {
    size_t replaced = run_iconv(decoder, encoding, text);
    struct buffer first = decoder->scratch;
    bool spoiled = false;
    for (size_t i = 0; i + 1 < first.size; i++) {
        if ((unsigned char)first.data[i] * 0x100 + (unsigned char)first.data[i + 1] >= 0xF490) {
            first.data[i] = (char)0xFF;
            spoiled = true;
        }
    }
    if (spoiled) {
        decoder->scratch = (struct buffer){0};
        replaced += run_iconv(decoder, UTF_8, buffer_slice(&first));
        buffer_free(&first);
    }
    return replaced;
}

bool decoder_supports(struct decoder *decoder, const char *encoding, struct error *error) {
    if (!encoding[0] || !find_converter(decoder, encoding))
        return FAIL(error, "unknown encoding '%s'; `iconv -l` lists the names", encoding);
    struct slice syntax = SLICE("[name]{key=1;}");
    convert(decoder, encoding, syntax);
    return slice_equal(buffer_slice(&decoder->scratch), syntax) ||
           FAIL(error, "no game can read %s, which does not extend ASCII; convert the files first",
                encoding);
}

size_t text_decode(struct decoder *decoder, const char *encoding, struct arena *arena,
                   struct slice *text) {
    if (slice_is_ascii(*text))
        return 0;
    size_t replaced = convert(decoder, encoding, *text);
    arena->out_of_memory |= decoder->scratch.out_of_memory;
    *text = arena_copy(arena, buffer_slice(&decoder->scratch));
    return replaced;
}

bool text_is_utf8(struct decoder *decoder, struct arena *arena, struct slice text) {
    if (slice_is_ascii(text))
        return true;
    size_t replaced = convert(decoder, UTF_8, text);
    arena->out_of_memory |= decoder->scratch.out_of_memory;
    return replaced == 0;
}

void decoder_free(struct decoder *decoder) {
    for (size_t i = 0; i < decoder->count; i++)
        iconv_close(decoder->converters[i].handle);
    buffer_free(&decoder->scratch);
    decoder->count = 0;
}
