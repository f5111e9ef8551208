/* LZ77 streams that no packer would write. Their checksums are right, so they reach the decoder. */
#include "sources/hpi_chunk.h"

#include "unit.h"

#include <stdlib.h>

/* Buffers have their exact sizes, so that the sanitizers see any overrun. */
static bool unpacks_to(struct slice stream, struct slice expected) {
    uint32_t fields[] = {(uint32_t)stream.size, (uint32_t)expected.size, 0};
    for (size_t i = 0; i < stream.size; i++)
        fields[2] += (unsigned char)stream.data[i];

    const struct slice start = SLICE("SQSH\2\1\0");
    size_t size = HPI_CHUNK_HEADER_BYTES + stream.size;
    char *chunk = malloc(size);
    char *out = malloc(expected.size);
    memcpy(chunk, start.data, start.size);
    for (size_t i = 0; i < sizeof fields; i++)
        chunk[start.size + i] = (char)(fields[i / 4] >> i % 4 * 8);
    memcpy(chunk + HPI_CHUNK_HEADER_BYTES, stream.data, stream.size);

    struct error error = {0};
    bool ok = hpi_chunk_unpack(chunk, size, out, expected.size, &error);
    if (ok)
        assert_memory_equal(out, expected.data, expected.size);
    else
        assert_non_null(strstr(error.message, "damaged"));
    free(chunk);
    free(out);
    return ok;
}

TEST(a_match_may_overlap_what_it_writes) {
    assert_true(unpacks_to(SLICE("\x18xyz\x23\0\0\0"), SLICE("xyzyzyzy")));
}

TEST(the_unwritten_ring_reads_as_zeros_and_wraps) {
    assert_true(unpacks_to(SLICE("\x06x\xF1\xFF\0\0"), SLICE("x\0\0x")));
}

TEST(padding_after_the_end_mark_is_ignored) {
    assert_true(unpacks_to(SLICE("\x02x\0\0y"), SLICE("x")));
}

TEST(a_match_cannot_write_past_the_stated_size) {
    assert_false(unpacks_to(SLICE("\x06x\x1F\0\0\0"), SLICE("xxxx")));
}

TEST(a_stream_that_ends_early_is_damaged) {
    const struct slice stream = SLICE("\x02x\x11\0");
    assert_true(unpacks_to(stream, SLICE("xxxx")));
    for (size_t size = 0; size < stream.size; size++)
        assert_false(unpacks_to(slice_head(stream, size), SLICE("xxxx")));
}

int main(void) {
    const struct CMUnitTest chunks[] = {
        cmocka_unit_test(a_match_may_overlap_what_it_writes),
        cmocka_unit_test(the_unwritten_ring_reads_as_zeros_and_wraps),
        cmocka_unit_test(padding_after_the_end_mark_is_ignored),
        cmocka_unit_test(a_match_cannot_write_past_the_stated_size),
        cmocka_unit_test(a_stream_that_ends_early_is_damaged),
    };
    return cmocka_run_group_tests(chunks, NULL, NULL);
}
