#include "base/slice.h"

#include <stdint.h>

int slice_compare_nocase(struct slice a, struct slice b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    for (size_t i = 0; i < shared; i++) {
        int difference = (unsigned char)to_upper(a.data[i]) - (unsigned char)to_upper(b.data[i]);
        if (difference)
            return difference;
    }
    return (a.size > b.size) - (a.size < b.size);
}

bool slice_is_one_of(struct slice text, const char *words) {
    for (const char *word = words; text.size && *word; word += *word == ' ') {
        size_t size = 0;
        while (size < text.size && word[size] != ' ' && word[size] &&
               to_upper(word[size]) == to_upper(text.data[size]))
            size++;
        word += size;
        if (size == text.size && (*word == ' ' || *word == '\0'))
            return true;
        while (*word && *word != ' ')
            word++;
    }
    return false;
}

bool slice_contains(struct slice text, const char *part) {
    for (; text.size; text = slice_after(text, 1))
        if (slice_starts_with(text, part))
            return true;
    return false;
}

bool slice_is_ascii(struct slice text) {
    uint64_t seen = 0;
    size_t i = 0;
    for (uint64_t words[4]; i + sizeof words <= text.size; i += sizeof words) {
        memcpy(words, text.data + i, sizeof words);
        seen |= words[0] | words[1] | words[2] | words[3];
    }
    for (uint64_t word; i + sizeof word <= text.size; i += sizeof word) {
        memcpy(&word, text.data + i, sizeof word);
        seen |= word;
    }
    for (; i < text.size; i++)
        seen |= (unsigned char)text.data[i];
    return (seen & 0x8080808080808080U) == 0;
}

bool slice_split(struct slice *rest, char separator, struct slice *piece) {
    if (!rest->data)
        return false;
    const char *found = slice_find(*rest, separator);
    *piece = found ? slice_between(rest->data, found) : *rest;
    *rest = found ? slice_after(*rest, piece->size + 1) : NO_SLICE;
    return true;
}

bool slice_next_word(struct slice *rest, struct slice *word) {
    while (rest->size && is_blank(rest->data[0]))
        *rest = slice_after(*rest, 1);
    size_t size = 0;
    while (size < rest->size && !is_blank(rest->data[size]))
        size++;
    *word = slice_head(*rest, size);
    *rest = slice_after(*rest, size);
    return size > 0;
}

struct slice slice_first_characters(struct slice text, size_t count) {
    if (text.size <= count)
        return text;
    for (size_t i = 0; i < text.size; i++) {
        bool starts_character = ((unsigned char)text.data[i] & 0xC0) != 0x80;
        if (starts_character && count-- == 0)
            return slice_head(text, i);
    }
    return text;
}

unsigned slice_line_at(struct slice text, const char *position) {
    unsigned line = 1;
    for (const char *c = text.data; c < position && c < text.data + text.size; c++)
        line += *c == '\n';
    return line;
}
