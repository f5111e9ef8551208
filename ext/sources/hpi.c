/* HPI archives (.hpi, .ufo, .ccx, .gp3, .kmp): version 1 for Total Annihilation, version 2 for
 * Kingdoms. Only the directory and the members asked for are ever read. */
#include "base/limits.h"
#include "sources/hpi_chunk.h"
#include "sources/hpi_directory.h"

enum { V1_TAG = 0x00010000, V1_HEADER = 20, V2_TAG = 0x00020000, V2_HEADER = 32 };
enum { CHUNK_BYTES = 65536 };

#define TRAILER_START "Copyright "
#define TRAILER_END " Cavedog Entertainment"
#define TRAILER TRAILER_START "YYYY" TRAILER_END

struct hpi_state {
    int version;
    bool ciphered;
    unsigned char key;
};

static void decipher(const struct hpi_state *state, uint64_t offset, char *bytes, size_t size) {
    unsigned char key = state->key;
    unsigned char position = (unsigned char)offset;
    if (state->ciphered)
        for (size_t i = 0; i < size; i++)
            bytes[i] = (char)(bytes[i] ^ key ^ position++);
}

static bool load(struct container *container, uint64_t offset, uint64_t size, struct buffer *out,
                 struct error *error) {
    if (!disk_load(&container->storage->disk, container->extent, offset, size, out, error))
        return false;
    decipher(container->state, offset, out->data, out->size);
    return true;
}

static bool check_directory_size(uint64_t size, struct error *error) {
    return size <= MAX_DIRECTORY_BYTES ||
           FAIL(error, "its directory is over the limit of %d MiB", MAX_DIRECTORY_BYTES / MEBIBYTE);
}

static bool check_trailer(struct container *container, struct error *error) {
    char bytes[sizeof TRAILER - 1];
    struct slice trailer = {bytes, sizeof bytes};
    uint64_t size = container->extent.size;
    if (size >= V1_HEADER + sizeof bytes) {
        if (!disk_read(&container->storage->disk, container->extent, size - sizeof bytes, bytes,
                       sizeof bytes, error))
            return false;
        if (slice_starts_with(trailer, TRAILER_START) && slice_ends_with(trailer, TRAILER_END))
            return true;
    }
    return FAIL(error, "it does not end in Cavedog's copyright line, so it is probably cut short");
}

static bool list_v1(struct container *container, const char *header, struct error *error) {
    struct hpi_state *state = container->state;
    unsigned char seed = (unsigned char)header[12];
    state->ciphered = seed != 0 && seed != 0xFF;
    state->key = (unsigned char)(seed << 2 | seed >> 6);

    /* Offsets in the directory count from the start of the file, so load it from there. */
    struct buffer *block = &container->storage->packed;
    uint32_t end = little_endian_32(header + 8);
    if (!check_trailer(container, error) || !check_directory_size(end, error) ||
        !load(container, 0, end, block, error))
        return false;
    struct hpi_directory directory = {1, buffer_slice(block), buffer_slice(block),
                                      little_endian_32(header + 16)};
    return hpi_directory_list(directory, container, error);
}

/* `field` points at the block's offset and length. It is one chunk, or else plain. */
static bool load_block_v2(struct container *container, const char *field, struct buffer *out,
                          struct error *error) {
    struct buffer *packed = &container->storage->packed;
    uint32_t size = little_endian_32(field + 4);
    if (!check_directory_size(size, error) ||
        !load(container, little_endian_32(field), size, packed, error))
        return false;
    if (!hpi_chunk_size(buffer_slice(packed), &size)) {
        buffer_add_slice(out, buffer_slice(packed));
        return !out->out_of_memory || fail_out_of_memory(error);
    }
    if (!check_directory_size(size, error) || !storage_claim(container->storage, size, error))
        return false;
    char *space = buffer_extend(out, size);
    return space ? hpi_chunk_unpack(packed->data, packed->size, space, size, error)
                 : fail_out_of_memory(error);
}

static bool list_v2(struct container *container, const char *header, struct error *error) {
    struct buffer records = {0};
    struct buffer names = {0};
    bool ok = load_block_v2(container, header + 8, &records, error) &&
              load_block_v2(container, header + 16, &names, error) &&
              hpi_directory_list(
                  (struct hpi_directory){2, buffer_slice(&records), buffer_slice(&names), 0},
                  container, error);
    buffer_free(&records);
    buffer_free(&names);
    return ok;
}

static bool list_hpi(struct container *container, struct error *error) {
    struct hpi_state *state = arena_allocate(&container->storage->arena, sizeof *state);
    if (!state)
        return fail_out_of_memory(error);
    container->state = state;

    char header[V2_HEADER];
    if (container->extent.size < sizeof header)
        return FAIL(error, "it is too short to be an HPI archive");
    if (!disk_read(&container->storage->disk, container->extent, 0, header, sizeof header, error))
        return false;
    uint32_t tag = little_endian_32(header + 4);
    if (memcmp(header, "HAPI", 4) != 0)
        return FAIL(error, "it is not an HPI archive");
    if (tag != V1_TAG && tag != V2_TAG)
        return FAIL(error, "it is a saved game, or an unknown version of HPI");
    state->version = tag == V1_TAG ? 1 : 2;
    return tag == V1_TAG ? list_v1(container, header, error) : list_v2(container, header, error);
}

/* A table of packed lengths, then the chunks back to back. */
static bool read_chunks_v1(struct container *container, const struct member *member, char *out,
                           struct error *error) {
    struct buffer *packed = &container->storage->packed;
    struct buffer lengths = {0};
    uint64_t table_size = (member->size + CHUNK_BYTES - 1) / CHUNK_BYTES * sizeof(uint32_t);
    uint64_t offset = member->offset + table_size;
    bool ok = load(container, member->offset, table_size, &lengths, error);
    for (size_t i = 0, done = 0; ok && done < member->size; i++, done += CHUNK_BYTES) {
        uint32_t length = little_endian_32(lengths.data + i * sizeof(uint32_t));
        size_t left = (size_t)member->size - done;
        ok = (length <= 2 * CHUNK_BYTES ||
              FAIL(error, "a compressed chunk states the wrong size")) &&
             load(container, offset, length, packed, error) &&
             hpi_chunk_unpack(packed->data, packed->size, out + done,
                              left < CHUNK_BYTES ? left : CHUNK_BYTES, error);
        offset += length;
    }
    buffer_free(&lengths);
    return ok;
}

static bool read_hpi_member(struct container *container, const struct member *member, char *out,
                            struct error *error) {
    const struct hpi_state *state = container->state;
    struct storage *storage = container->storage;
    size_t size = (size_t)member->size;
    if (size == 0)
        return true;
    if (!member->compressed) {
        if (!disk_read(&storage->disk, container->extent, member->offset, out, size, error))
            return false;
        decipher(state, member->offset, out, size);
        return true;
    }
    if (state->version == 1)
        return read_chunks_v1(container, member, out, error);
    return load(container, member->offset, member->packed_size, &storage->packed, error) &&
           hpi_chunk_unpack(storage->packed.data, storage->packed.size, out, size, error);
}

const struct container_type hpi_container = {
    .name = "hpi", .list = list_hpi, .read = read_hpi_member};
