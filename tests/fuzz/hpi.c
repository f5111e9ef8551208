/* The reader of HPI archives. */
#include "fuzz.h"
#include "sources/hpi_chunk.h"

static void add_number(struct buffer *out, size_t number) {
    for (int shift = 0; shift < 32; shift += 8)
        buffer_add_byte(out, (char)(number >> shift));
}

/* Few changes to an archive get past a chunk's checksum, so the input is also tried as the payload
 * of an LZ77 chunk whose header is right. Its first two bytes are the size to unpack to. */
static void unpack_as_chunk(struct slice input) {
    if (input.size < 2)
        return;
    size_t unpacked_size = little_endian_16(input.data);
    struct slice payload = slice_after(input, 2);
    size_t sum = 0;
    for (size_t i = 0; i < payload.size; i++)
        sum += (unsigned char)payload.data[i];

    struct buffer chunk = {0};
    buffer_add_slice(&chunk, SLICE("SQSH\2\1\0"));
    add_number(&chunk, payload.size);
    add_number(&chunk, unpacked_size);
    add_number(&chunk, sum);
    buffer_add_slice(&chunk, payload);

    /* Blocks of the exact size, so that ASan sees an overrun of one byte. */
    char *packed = malloc(chunk.size);
    char *out = malloc(unpacked_size);
    REQUIRE(packed && out && !chunk.out_of_memory);
    memcpy(packed, chunk.data, chunk.size);
    struct error error = {0};
    REQUIRE(hpi_chunk_unpack(packed, chunk.size, out, unpacked_size, &error) ||
            slice_ends_with(slice_of(error.message), "damaged"));
    free(out);
    free(packed);
    buffer_free(&chunk);
}

void fuzz(struct slice input) {
    fuzz_archive(&hpi_container, input);
    unpack_as_chunk(input);
}
