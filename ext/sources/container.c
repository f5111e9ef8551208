#include "sources/container.h"

#include "base/file_name.h"
#include "base/limits.h"

#include <inttypes.h>

struct container *container_open(struct storage *storage, const struct container_type *type,
                                 struct slice name, struct extent extent, struct error *error) {
    struct container *container = arena_allocate(&storage->arena, sizeof *container);
    if (container) {
        *container =
            (struct container){.type = type,
                               .storage = storage,
                               .name = name,
                               .kind = type->name,
                               .extent = extent,
                               .older = storage->newest,
                               .number = storage->newest ? storage->newest->number + 1 : 0};
        storage->newest = container;
        uint64_t claimed = storage->unpacked_bytes;
        if (type->list && !type->list(container, error)) {
            storage->unpacked_bytes = claimed;
            return NULL;
        }
    }
    if (storage->arena.out_of_memory) {
        fail_out_of_memory(error);
        return NULL;
    }
    return container;
}

static bool locate(struct container *container, const struct member *member, struct extent *extent,
                   struct error *error) {
    if (member->disk_path)
        return disk_locate(&container->storage->disk, member->disk_path, extent, error);
    if (!container->type->locate)
        return FAIL(error, "the game does not open an archive inside %.*s", BRIEF(container->name));
    return container->type->locate(container, member, extent, error);
}

static struct container *open_located(struct container *outer, const struct member *member,
                                      const struct container_type *type, struct error *error) {
    struct extent extent = {0};
    if (!locate(outer, member, &extent, error))
        return NULL;
    if (member->disk_path)
        outer->storage->archive_bytes += extent.size;
    return container_open(outer->storage, type, file_name(member->path), extent, error);
}

struct container *container_open_member(struct container *outer, const struct member *member,
                                        const struct container_type *type, struct error *error) {
    struct container *archive =
        outer->type->open_archive
            ? outer->type->open_archive(outer, member, file_name(member->path), error)
            : open_located(outer, member, type, error);
    if (archive) {
        archive->outer = outer;
        archive->entry = member;
    }
    return archive;
}

bool container_member_size(struct container *container, const struct member *member, uint64_t *size,
                           struct error *error) {
    struct extent extent = {.size = member->size};
    bool found = !member->disk_path || locate(container, member, &extent, error);
    *size = extent.size;
    return found;
}

bool container_read(struct container *container, const struct member *member, uint64_t limit,
                    struct buffer *out, struct error *error) {
    uint64_t size;
    if (!container_member_size(container, member, &size, error))
        return false;
    if (size > limit)
        return FAIL(error, "its %" PRIu64 " bytes are over the limit of %" PRIu64, size, limit);
    if (member->disk_path)
        return disk_load(&container->storage->disk, (struct extent){member->disk_path, 0, size}, 0,
                         size, out, error);
    out->size = 0;
    char *space = buffer_extend(out, (size_t)size);
    return space ? container->type->read(container, member, space, error)
                 : fail_out_of_memory(error);
}

bool storage_claim(struct storage *storage, uint64_t size, struct error *error) {
    if (storage->unpacked_bytes + size >
        FREE_UNPACKED_BYTES + MAX_UNPACKING_RATIO * storage->archive_bytes)
        return FAIL(error,
                    "with it the archives unpack to more than the limit of %d times their size",
                    MAX_UNPACKING_RATIO);
    storage->unpacked_bytes += size;
    return true;
}

bool container_add(struct container *container, struct member member, struct error *error) {
    if (container->members.count == MAX_CONTAINER_MEMBERS)
        return FAIL(error, "it holds more than the limit of %d files", MAX_CONTAINER_MEMBERS);
    if (member.path.size > MAX_FILE_PATH_BYTES)
        return FAIL(error, "a path in it is longer than the limit of %d bytes",
                    MAX_FILE_PATH_BYTES);
    if (++container->storage->member_count > MAX_TOTAL_MEMBERS)
        return FAIL(error, "with it the sources hold more than the limit of %d files",
                    MAX_TOTAL_MEMBERS);
    /* No import reads more of a member than this, so one damaged size does not condemn the rest. */
    uint64_t readable = member.size < MAX_TEXT_FILE_BYTES ? member.size : MAX_TEXT_FILE_BYTES;
    return (member.is_cut_off || storage_claim(container->storage, readable, error)) &&
           (VECTOR_PUSH(container->members, member) || fail_out_of_memory(error));
}

bool path_is_clutter(struct slice path) {
    for (struct slice part; slice_split(&path, '/', &part);)
        if (part.size && (part.data[0] == '.' || part.data[0] == '_') &&
            (slice_is_one_of(part, ".git .svn __MACOSX") || slice_starts_with(part, "._")))
            return true;
    return false;
}

void storage_close(struct storage *storage) {
    for (struct container *container = storage->newest; container; container = container->older) {
        if (container->type->close)
            container->type->close(container);
        memory_free(container->members.items);
    }
    disk_close(&storage->disk);
    decoder_free(&storage->decoder);
    diagnostics_free(&storage->diagnostics);
    buffer_free(&storage->packed);
    arena_free(&storage->arena);
    storage->newest = NULL;
}
