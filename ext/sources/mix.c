/* MIX archives: an index of hashes, offsets and sizes, then the members as they are. */
#include "sources/mix.h"

#include "base/limits.h"
#include "base/name_map.h"
#include "sources/mix_cipher.h"

#include <zlib.h>

enum { FLAGS_BYTES = 4, COUNTS_BYTES = 6, ENTRY_BYTES = 12, IS_ENCRYPTED = 2 };
enum { LONGEST_NAME = 255, NAME_LIST_HEADER = 52 };

#define NAME_LIST "local mix database.dat"

static struct mix_id id_from_number(uint32_t number) {
    struct mix_id id = {""};
    for (size_t i = sizeof id.digits - 1; i-- > 0; number >>= 4)
        id.digits[i] = "0123456789ABCDEF"[number & 15];
    return id;
}

/* Upper-cases a name, with NULs after it to the next multiple of four. Returns its length. */
static size_t prepare_name(struct slice name, char out[LONGEST_NAME + 4]) {
    name = slice_head(name, LONGEST_NAME);
    for (size_t i = 0; i < name.size; i++)
        out[i] = to_upper(name.data[i]);
    memset(out + name.size, 0, 4);
    return name.size;
}

struct mix_id mix_id_of(struct slice name) {
    char bytes[LONGEST_NAME + 4];
    size_t size = prepare_name(name, bytes);
    size_t odd = size % 4;
    if (odd) {
        char filler = bytes[size - odd];
        for (bytes[size++] = (char)odd; size % 4;)
            bytes[size++] = filler;
    }
    return id_from_number((uint32_t)crc32(0, (const Bytef *)bytes, (uInt)size));
}

/* The hash of Tiberian Dawn and Red Alert 1. */
static struct mix_id old_id_of(struct slice name) {
    char bytes[LONGEST_NAME + 4];
    size_t size = prepare_name(name, bytes);
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i += 4)
        sum = (sum << 1 | sum >> 31) + little_endian_32(bytes + i);
    return id_from_number(sum);
}

bool mix_is_unnamed(struct slice path) {
    bool is_hex = path.size == sizeof(struct mix_id) - 1;
    for (size_t i = 0; is_hex && i < path.size; i++)
        is_hex = slice_find(SLICE("0123456789ABCDEF"), path.data[i]) != NULL;
    return is_hex;
}

static bool load_index(struct container *container, uint64_t offset, uint64_t size,
                       struct error *error) {
    struct storage *storage = container->storage;
    if (offset + size > container->extent.size)
        return FAIL(error, "its index runs past its end, so it is cut short or no MIX archive");
    return disk_load(&storage->disk, container->extent, offset, size, &storage->packed, error);
}

static uint64_t index_size(const char *counts) {
    return COUNTS_BYTES + (uint64_t)ENTRY_BYTES * little_endian_16(counts);
}

/* Leaves the counts and entries, in the clear, in the storage's scratch buffer. */
static bool read_index(struct container *container, uint64_t *body, struct error *error) {
    struct buffer *index = &container->storage->packed;
    if (container->extent.size == 0)
        return FAIL(error, "it is empty");
    if (!load_index(container, 0, COUNTS_BYTES, error))
        return false;
    if (slice_starts_with(buffer_slice(index), "versio"))
        return FAIL(error, "it is a Git LFS pointer; fetch the real file with `git lfs pull`");
    uint64_t start = little_endian_16(index->data) ? 0 : FLAGS_BYTES;
    bool is_encrypted = start && (little_endian_16(index->data + 2) & IS_ENCRYPTED);
    if (!is_encrypted) {
        if (!load_index(container, start, COUNTS_BYTES, error))
            return false;
        *body = start + index_size(index->data);
        return load_index(container, start, *body - start, error);
    }

    char key_block[MIX_KEY_BLOCK_BYTES];
    if (!load_index(container, start, sizeof key_block + MIX_CIPHER_BLOCK_BYTES, error))
        return false;
    memcpy(key_block, index->data, sizeof key_block);
    char *first_block = index->data + sizeof key_block;
    if (!mix_decrypt(key_block, first_block, MIX_CIPHER_BLOCK_BYTES, error))
        return false;
    uint64_t blocks =
        (index_size(first_block) + MIX_CIPHER_BLOCK_BYTES - 1) / MIX_CIPHER_BLOCK_BYTES;
    start += sizeof key_block;
    *body = start + blocks * MIX_CIPHER_BLOCK_BYTES;
    return load_index(container, start, *body - start, error) &&
           mix_decrypt(key_block, index->data, index->size, error);
}

static bool locate_mix_member(struct container *container, const struct member *member,
                              struct extent *extent, struct error *error) {
    return extent_part(container->extent, member->offset, member->size, extent, error);
}

static bool read_mix_member(struct container *container, const struct member *member, char *out,
                            struct error *error) {
    return disk_read(&container->storage->disk, container->extent, member->offset, out,
                     (size_t)member->size, error);
}

/* Modding tools add a list of the names, which the game itself ignores. */
static bool apply_name_list(struct container *container, const struct name_map *by_id,
                            struct error *error) {
    struct storage *storage = container->storage;
    struct mix_id (*id_of)(struct slice) = mix_id_of;
    struct member *list = name_map_get(by_id, slice_of(id_of(SLICE(NAME_LIST)).digits));
    if (!list) {
        id_of = old_id_of;
        list = name_map_get(by_id, slice_of(id_of(SLICE(NAME_LIST)).digits));
    }
    if (!list || !container_read(container, list, MAX_DIRECTORY_BYTES, &storage->packed, error))
        return !error->out_of_memory;
    list->path = SLICE(NAME_LIST);
    if (id_of == old_id_of)
        diagnose(&storage->diagnostics, SEVERITY_WARNING, "mix-old-hashes",
                 place_at(container->name, 0),
                 "this archive hashes names as Red Alert 1 does, so the game finds none of its "
                 "files; rtsql reads them");

    struct slice names = slice_after(buffer_slice(&storage->packed), NAME_LIST_HEADER);
    for (struct slice name; slice_split(&names, '\0', &name);) {
        struct member *member = name_map_get(by_id, slice_of(id_of(name).digits));
        /* A name is shown only if it hashes back: the game finds members by bare ASCII names. */
        if (member && mix_is_unnamed(member->path) && name.size && name.size <= LONGEST_NAME &&
            slice_is_ascii(name) && !slice_find(name, '/'))
            member->path = arena_copy(&storage->arena, name);
    }
    return true;
}

/* Some mods falsify the stated body size to foil extractors, so only the members are checked, and
 * each only when it is read. */
static bool list_mix(struct container *container, struct error *error) {
    struct storage *storage = container->storage;
    uint64_t body = 0;
    if (!read_index(container, &body, error))
        return false;
    size_t count = little_endian_16(storage->packed.data);
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++) {
        const char *entry = storage->packed.data + COUNTS_BYTES + i * ENTRY_BYTES;
        struct member member = {
            .path = arena_copy(&storage->arena,
                               slice_of(id_from_number(little_endian_32(entry)).digits)),
            .offset = body + little_endian_32(entry + 4),
            .size = little_endian_32(entry + 8)};
        member.is_cut_off = member.offset + member.size > container->extent.size;
        fitting += !member.is_cut_off;
        if (!container_add(container, member, error))
            return false;
    }
    if (count && !fitting)
        return FAIL(error,
                    "all its members lie past its end, so it is cut short or no MIX archive");
    if (fitting < count)
        diagnose(&storage->diagnostics, SEVERITY_WARNING, "archive-cut-short",
                 place_at(container->name, 0),
                 "%zu of its %zu members lie past its end and cannot be read", count - fitting,
                 count);

    struct name_map by_id = {0};
    for (size_t i = 0; i < count; i++) {
        struct member *member = &container->members.items[i];
        member->superseded = name_map_add(&by_id, member->path, member) != NULL;
    }
    bool ok =
        by_id.out_of_memory ? fail_out_of_memory(error) : apply_name_list(container, &by_id, error);
    name_map_free(&by_id);
    return ok;
}

const struct container_type mix_container = {
    .name = "mix", .list = list_mix, .locate = locate_mix_member, .read = read_mix_member};
