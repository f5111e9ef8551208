#include "sources/hpi_chunk.h"

#include "sources/disk.h"

#include <zlib.h>

enum { AT_METHOD = 5, AT_SCRAMBLED = 6, AT_PAYLOAD_SIZE = 7, AT_UNPACKED_SIZE = 11, AT_SUM = 15 };
enum { METHOD_LZ77 = 1, METHOD_ZLIB = 2 };
enum { RING_SIZE = 4096 };

/* A match names a position in a ring that starts zeroed and is written from position 1. The ring
 * only ever mirrors the output, so the output serves in its place. */
static bool unpack_lz77(const unsigned char *in, size_t in_size, char *out, size_t out_size) {
    const unsigned char *end = in + in_size;
    size_t done = 0;
    for (unsigned tags = 1; in < end; tags >>= 1) {
        if (tags == 1)
            tags = *in++ | 0x100U; /* the high bit marks when eight tags are used up */
        if (!(tags & 1)) {
            if (in == end || done == out_size)
                break;
            out[done++] = (char)*in++;
            continue;
        }
        if (end - in < 2)
            break;
        size_t match = little_endian_16(in);
        size_t length = (match & 15) + 2;
        in += 2;
        if (match >> 4 == 0)
            break;
        if (length > out_size - done)
            return false;
        size_t distance = (done - (match >> 4)) % RING_SIZE + 1;
        for (; length > 0; length--, done++)
            out[done] = (char)(done >= distance ? out[done - distance] : 0);
    }
    return done == out_size;
}

bool hpi_chunk_size(struct slice bytes, uint32_t *unpacked_size) {
    if (bytes.size < HPI_CHUNK_HEADER_BYTES || memcmp(bytes.data, "SQSH", 4) != 0)
        return false;
    *unpacked_size = little_endian_32(bytes.data + AT_UNPACKED_SIZE);
    return true;
}

bool hpi_chunk_unpack(char *chunk, size_t chunk_size, char *out, size_t out_size,
                      struct error *error) {
    uint32_t unpacked_size;
    if (!hpi_chunk_size((struct slice){chunk, chunk_size}, &unpacked_size))
        return FAIL(error, "a compressed chunk has no header");
    unsigned char *payload = (unsigned char *)chunk + HPI_CHUNK_HEADER_BYTES;
    uint32_t size = little_endian_32(chunk + AT_PAYLOAD_SIZE);
    if (size > chunk_size - HPI_CHUNK_HEADER_BYTES || unpacked_size != out_size)
        return FAIL(error, "a compressed chunk states the wrong size");

    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += payload[i];
    if (sum != little_endian_32(chunk + AT_SUM))
        return FAIL(error, "a compressed chunk fails its checksum");
    if (chunk[AT_SCRAMBLED])
        for (size_t i = 0; i < size; i++)
            payload[i] = (unsigned char)((payload[i] - i) ^ i);

    bool unpacked;
    if (chunk[AT_METHOD] == METHOD_LZ77) {
        unpacked = unpack_lz77(payload, size, out, out_size);
    } else if (chunk[AT_METHOD] == METHOD_ZLIB) {
        uLongf produced = out_size;
        int status = uncompress((Bytef *)out, &produced, payload, size);
        if (status == Z_MEM_ERROR)
            return fail_out_of_memory(error);
        unpacked = status == Z_OK && produced == out_size;
    } else {
        return FAIL(error, "a chunk uses the unknown method %d", (unsigned char)chunk[AT_METHOD]);
    }
    return unpacked || FAIL(error, "a compressed chunk is damaged");
}
