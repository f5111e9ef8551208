#include "sources/disk.h"

static bool switch_to(struct disk *disk, const char *path, struct error *error) {
    if (disk->open.is_open && disk->open_path == path)
        return true;
    os_close(&disk->open);
    disk->open_path = path;
    return os_open(path, &disk->open, error);
}

bool disk_locate(struct disk *disk, const char *path, struct extent *extent, struct error *error) {
    if (!switch_to(disk, path, error))
        return false;
    *extent = (struct extent){path, 0, disk->open.size};
    return true;
}

bool extent_part(struct extent whole, uint64_t offset, uint64_t size, struct extent *part,
                 struct error *error) {
    /* By subtraction, as the sum could wrap. */
    if (size > whole.size || offset > whole.size - size)
        return FAIL(error, "the data runs past the end of the archive, which may be cut short");
    *part = (struct extent){whole.path, whole.offset + offset, size};
    return true;
}

bool disk_read(struct disk *disk, struct extent extent, uint64_t offset, void *out, size_t size,
               struct error *error) {
    struct extent part;
    if (!extent_part(extent, offset, size, &part, error))
        return false;
    if (!part.path)
        return os_read(&disk->spill, part.offset, out, size, error);
    return switch_to(disk, part.path, error) && os_read(&disk->open, part.offset, out, size, error);
}

bool disk_load(struct disk *disk, struct extent extent, uint64_t offset, uint64_t size,
               struct buffer *out, struct error *error) {
    struct extent part;
    if (!extent_part(extent, offset, size, &part, error))
        return false;
    out->size = 0;
    char *space = buffer_extend(out, (size_t)size);
    return space ? disk_read(disk, part, 0, space, (size_t)size, error) : fail_out_of_memory(error);
}

bool disk_spill(struct disk *disk, struct slice bytes, struct extent *extent, struct error *error) {
    if (!disk->spill.is_open && !os_open_temporary(&disk->spill, error))
        return FAIL(error, "cannot create a temporary file: %s", error->message);
    if (extent->size == 0)
        extent->offset = disk->spill.size;
    extent->size += bytes.size;
    return os_append(&disk->spill, bytes, error) ||
           FAIL(error, "cannot write a temporary file: %s", error->message);
}

void disk_close(struct disk *disk) {
    os_close(&disk->open);
    os_close(&disk->spill);
}
