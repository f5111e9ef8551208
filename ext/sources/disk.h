/* Random access to files, and to parts of them, with one file open at a time: an install may have
 * more archives than a process has descriptors. */
#ifndef RTSQL_SOURCES_DISK_H
#define RTSQL_SOURCES_DISK_H

#include "base/buffer.h"
#include "base/os.h"

/* A run of bytes in a file. */
struct extent {
    const char *path; /* borrowed; NULL for the spill file */
    uint64_t offset, size;
};

/* Starts zeroed. */
struct disk {
    const char *open_path;
    struct os_file open;
    struct os_file spill; /* holds archives that had to be unpacked to be read */
};

/* The whole of a file. */
bool disk_locate(struct disk *disk, const char *path, struct extent *extent, struct error *error);

/* Narrows an extent, after checking that the part lies inside it. */
bool extent_part(struct extent whole, uint64_t offset, uint64_t size, struct extent *part,
                 struct error *error);

/* `offset` counts from the start of the extent. Both check it first. */
bool disk_read(struct disk *disk, struct extent extent, uint64_t offset, void *out, size_t size,
               struct error *error);
bool disk_load(struct disk *disk, struct extent extent, uint64_t offset, uint64_t size,
               struct buffer *out, struct error *error);

/* Appends `bytes` to the spill file and to `*extent`, which starts zeroed. */
bool disk_spill(struct disk *disk, struct slice bytes, struct extent *extent, struct error *error);

void disk_close(struct disk *disk);

static inline uint16_t little_endian_16(const void *bytes) {
    const unsigned char *byte = bytes;
    return (uint16_t)(byte[0] | byte[1] << 8);
}

static inline uint32_t little_endian_32(const void *bytes) {
    return little_endian_16(bytes) | (uint32_t)little_endian_16((const char *)bytes + 2) << 16;
}

#endif
