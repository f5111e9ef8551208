/* Looks at 16 bytes at once. Names and values are so short that a loop over their bytes, or a call
 * to memchr for each, would cost more than the rest of a parser. */
#ifndef RTSQL_BASE_SCAN_H
#define RTSQL_BASE_SCAN_H

#include "base/slice.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SCAN_BYTES = 16, WINDOW_BYTES = 2 * SCAN_BYTES };

/* The compiler's vector type. Comparing one with a byte gives -1 where they match, else 0. */
typedef signed char bytes_16 __attribute__((vector_size(SCAN_BYTES)));

static inline bytes_16 scan_load(const char *bytes) {
    bytes_16 loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/* The result of a comparison, as one bit for each byte. */
static inline uint64_t scan_bits(bytes_16 matches) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
    uint64_t bits = 0;
    for (int i = 0; i < SCAN_BYTES; i++)
        bits |= (uint64_t)(matches[i] & 1) << i;
    return bits;
#endif
}

/* The position of the lowest bit, or `limit` if that is less. */
static inline size_t first_bit(uint64_t bits, size_t limit) {
    return (size_t)__builtin_ctzll(bits | UINT64_C(1) << limit);
}

static inline uint64_t without_first_bit(uint64_t bits) {
    return bits & (bits - 1);
}

/* One bit for each of WINDOW_BYTES bytes that equals `byte`, or is below it or outside ASCII. */
static inline uint64_t window_equal(const char *window, signed char byte) {
    return scan_bits(scan_load(window) == byte) | scan_bits(scan_load(window + SCAN_BYTES) == byte)
                                                      << SCAN_BYTES;
}

static inline uint64_t window_below(const char *window, signed char byte) {
    return scan_bits(scan_load(window) < byte) | scan_bits(scan_load(window + SCAN_BYTES) < byte)
                                                     << SCAN_BYTES;
}

/* Whether the text is ASCII with no NUL. */
static inline bool scan_is_plain(struct slice text) {
    bytes_16 odd = {0};
    size_t i = 0;
    for (; i + WINDOW_BYTES <= text.size; i += WINDOW_BYTES)
        odd |= (scan_load(text.data + i) < 1) | (scan_load(text.data + i + SCAN_BYTES) < 1);
    struct slice rest = slice_after(text, i);
    return !scan_bits(odd) && slice_is_ascii(rest) && !slice_find(rest, '\0');
}

#endif
