/* Hashes of names and of content, both by xxHash. */
#ifndef RTSQL_BASE_HASH_H
#define RTSQL_BASE_HASH_H

#include "base/slice.h"

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct digest {
    char bytes[16];
};

static inline struct digest digest_of(struct slice bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data, bytes.size));
    struct digest digest;
    memcpy(digest.bytes, canonical.digest, sizeof digest.bytes);
    return digest;
}

static inline struct slice digest_slice(const struct digest *digest) {
    return (struct slice){digest->bytes, sizeof digest->bytes};
}

/* Hashes up to 16 bytes, loaded as two overlapping words so that case is folded without a loop. */
static inline uint64_t hash_piece(const char *bytes, size_t size, uint64_t fold, uint64_t seed) {
    uint64_t words[2] = {0, 0};
    if (size >= sizeof(uint64_t)) {
        memcpy(&words[0], bytes, sizeof(uint64_t));
        memcpy(&words[1], bytes + size - sizeof(uint64_t), sizeof(uint64_t));
    } else if (size >= sizeof(uint32_t)) {
        uint32_t halves[2];
        memcpy(&halves[0], bytes, sizeof(uint32_t));
        memcpy(&halves[1], bytes + size - sizeof(uint32_t), sizeof(uint32_t));
        words[0] = halves[0];
        words[1] = halves[1];
    } else if (size > 0) {
        words[0] = (unsigned char)bytes[0] | (uint64_t)(unsigned char)bytes[size / 2] << 8;
        words[1] = (unsigned char)bytes[size - 1];
    }
    words[0] |= fold;
    words[1] |= fold;
    return XXH3_64bits_withSeed(words, sizeof words, seed + (size << 40));
}

/* With `folds_case`, names that differ only in letter case hash alike. */
static inline uint64_t hash_name(struct slice name, bool folds_case, uint64_t seed) {
    const size_t piece = 2 * sizeof(uint64_t);
    uint64_t fold = folds_case ? 0x2020202020202020U : 0;
    for (; name.size > piece; name = slice_after(name, piece))
        seed = hash_piece(name.data, piece, fold, seed);
    return hash_piece(name.data, name.size, fold, seed);
}

#endif
