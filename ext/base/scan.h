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

/* Plain bytes are ASCII's printable characters, tabs and line ends. */
static inline bool is_plain_byte(char c) {
    return (c >= ' ' && c < 0x7F) || is_blank(c);
}

static inline bytes_16 scan_not_plain(const char *at) {
    typedef unsigned char wrapping_16 __attribute__((vector_size(SCAN_BYTES)));
    bytes_16 bytes = scan_load(at);
    /* Adding one makes DEL negative too, and a tab differs from a carriage return by one bit. */
    bytes_16 is_printable = (bytes_16)((wrapping_16)bytes + 1) > ' ';
    return ~(is_printable | (bytes == '\n') | ((bytes | 4) == '\r'));
}

/* The text from its first byte that is not plain. */
static inline struct slice scan_skip_plain(struct slice text) {
    size_t i = 0;
    for (; i + WINDOW_BYTES <= text.size; i += WINDOW_BYTES)
        if (scan_bits(scan_not_plain(text.data + i) | scan_not_plain(text.data + i + SCAN_BYTES)))
            break;
    while (i < text.size && is_plain_byte(text.data[i]))
        i++;
    return slice_after(text, i);
}

static inline bool scan_is_plain(struct slice text) {
    return scan_skip_plain(text).size == 0;
}

#endif
