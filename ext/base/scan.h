/* Finds a parser's delimiters 64 bytes at a time. Names and values are so short that a call to
 * memchr for each would cost more than the rest of the parser. */
#ifndef RTSQL_BASE_SCAN_H
#define RTSQL_BASE_SCAN_H

#include "base/slice.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SCAN_BLOCK = 64 };

static inline uint64_t scan_16(const char *bytes, char byte) {
#ifdef __SSE2__
    __m128i loaded = _mm_loadu_si128((const __m128i *)bytes);
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, _mm_set1_epi8(byte)));
#else
    uint64_t found = 0;
    for (int i = 0; i < 16; i++)
        found |= (uint64_t)(bytes[i] == byte) << i;
    return found;
#endif
}

/* Bit i is set if the block has `byte` at i. */
static inline uint64_t scan_block(const char *block, char byte) {
    return scan_16(block, byte) | scan_16(block + 16, byte) << 16 |
           scan_16(block + 32, byte) << 32 | scan_16(block + 48, byte) << 48;
}

/* The block of `text` at `start`. The last one is copied to `spare` and filled up with NULs. */
static inline const char *block_at(struct slice text, size_t start, char spare[SCAN_BLOCK]) {
    if (text.size - start >= SCAN_BLOCK)
        return text.data + start;
    memset(spare, 0, SCAN_BLOCK);
    return memcpy(spare, text.data + start, text.size - start);
}

/* The delimiters of the block in hand. Starts zeroed. */
struct scanner {
    size_t start, end;
    uint64_t delimiters;
};

typedef uint64_t block_classifier(const void *parser, size_t start);

/* The offset of the first delimiter from `at`, or else `size`. */
static inline size_t scanner_next(struct scanner *scanner, size_t at, size_t size,
                                  block_classifier *classify, const void *parser) {
    for (; at < size; at = scanner->end) {
        if (at >= scanner->end || at < scanner->start)
            *scanner = (struct scanner){at, at + SCAN_BLOCK, classify(parser, at)};
        uint64_t ahead = scanner->delimiters >> (at - scanner->start);
        if (ahead)
            return at + (size_t)__builtin_ctzll(ahead);
    }
    return size;
}

#endif
