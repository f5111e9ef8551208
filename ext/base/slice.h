/* Borrowed runs of bytes. Case folding is ASCII only, as in all three engines. */
#ifndef RTSQL_BASE_SLICE_H
#define RTSQL_BASE_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct slice {
    const char *data; /* not terminated; NULL means "absent", which differs from empty */
    size_t size;
};

#define NO_SLICE ((struct slice){NULL, 0})
#define SLICE(literal) ((struct slice){"" literal, sizeof(literal) - 1})
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The two arguments of a "%.*s". BRIEF shortens text of unknown length for a message. */
#define WHOLE(text) (int)(text).size, (text).data
#define BRIEF(text) (int)slice_first_characters(text, 80).size, (text).data

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c) {
    static const bool blanks[256] = {[' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true};
    return blanks[(unsigned char)c];
}

static inline char to_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

static inline bool is_letter(char c) {
    return to_upper(c) >= 'A' && to_upper(c) <= 'Z';
}

static inline struct slice slice_of(const char *text) {
    return (struct slice){text, text ? strlen(text) : 0};
}

static inline struct slice slice_between(const char *start, const char *end) {
    return (struct slice){start, (size_t)(end - start)};
}

/* The first `size` bytes, and what follows them. Both stop at the end of `text`. */
static inline struct slice slice_head(struct slice text, size_t size) {
    return (struct slice){text.data, size < text.size ? size : text.size};
}

static inline struct slice slice_after(struct slice text, size_t size) {
    size = size < text.size ? size : text.size;
    return size ? (struct slice){text.data + size, text.size - size} : text;
}

static inline const char *slice_find(struct slice text, char byte) {
    return text.size ? memchr(text.data, byte, text.size) : NULL;
}

static inline struct slice slice_trim(struct slice text) {
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    while (text.size && is_blank(text.data[0]))
        text = (struct slice){text.data + 1, text.size - 1};
    return text;
}

static inline bool slice_equal(struct slice a, struct slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Orders by upper-cased bytes, as NTFS lists a folder. */
int slice_compare_nocase(struct slice a, struct slice b);

static inline bool slice_equal_nocase(struct slice a, struct slice b) {
    if (a.size != b.size || (a.size && to_upper(a.data[0]) != to_upper(b.data[0])))
        return false;
    return slice_equal(a, b) || slice_compare_nocase(a, b) == 0;
}

/* These four ignore case. */
static inline __attribute__((always_inline)) bool slice_is(struct slice text, const char *word) {
    return slice_equal_nocase(text, slice_of(word));
}

static inline bool slice_starts_with(struct slice text, const char *prefix) {
    return slice_is(slice_head(text, strlen(prefix)), prefix);
}

static inline bool slice_ends_with(struct slice text, const char *suffix) {
    return text.size >= strlen(suffix) &&
           slice_is(slice_after(text, text.size - strlen(suffix)), suffix);
}

/* Whether `text` is one of the space-separated `words`. */
bool slice_is_one_of(struct slice text, const char *words);

bool slice_contains(struct slice text, const char *part);

/* The number, from 1, of the line that `position` is on. */
unsigned slice_line_at(struct slice text, const char *position);
bool slice_is_ascii(struct slice text);

/* Takes the text before the next `separator` off `*rest`. False once all of it is taken. */
bool slice_split(struct slice *rest, char separator, struct slice *piece);

/* Takes the next run of non-blank bytes off `*rest`. False if there is none. */
bool slice_next_word(struct slice *rest, struct slice *word);

/* The first `count` characters of UTF-8 text. */
struct slice slice_first_characters(struct slice text, size_t count);

#endif
