#include "sources/foreign_archive.h"

#include "base/file_name.h"

enum { TAR_MARK_AT = 257, LONGEST_START = 264 };

static const struct foreign_archive {
    const char *name, *extensions;
    size_t offset;
    const char *mark;
} foreign_archives[] = {
    {"a RAR archive", "rar", 0, "Rar!\x1A\x07"},
    {"a 7z archive", "7z", 0, "7z\xBC\xAF\x27\x1C"},
    {"a tar archive", "tar", TAR_MARK_AT, "ustar"},
    {"a gzip archive", "gz tgz", 0, "\x1F\x8B\x08"},
    {"an xz archive", "xz txz", 0, "\xFD\x37zXZ"},
    {"a bzip2 archive", "bz2 tbz2", 4, "1AY&SY"},
    {"a Zstandard archive", "zst", 0, "\x28\xB5\x2F\xFD"},
    {"a cabinet archive", "cab", 0, "MSCF"},
    {"an ACE archive", "ace", 7, "**ACE**"},
};

bool check_not_foreign_archive(struct disk *disk, struct extent file, struct error *error) {
    char start[LONGEST_START] = "";
    size_t size = file.size < sizeof start ? (size_t)file.size : sizeof start;
    if (!disk_read(disk, file, 0, start, size, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(foreign_archives); i++) {
        const struct foreign_archive *kind = &foreign_archives[i];
        if (memcmp(start + kind->offset, kind->mark, strlen(kind->mark)) == 0)
            return FAIL(error, "it is %s, which rtsql cannot open; unpack it and give the folder",
                        kind->name);
    }
    return true;
}

bool check_holds_no_foreign_archive(const struct container *container, struct error *error) {
    bool is_lone = container->type == &lone_file_container;
    for (size_t i = 0; i < container->members.count; i++) {
        struct slice path = container->members.items[i].path;
        const char *name = slice_ends_with(path, ".zip") ? "a zip" : NULL;
        for (size_t j = 0; j < COUNT_OF(foreign_archives); j++)
            if (slice_is_one_of(file_extension(path), foreign_archives[j].extensions))
                name = foreign_archives[j].name;
        if (name && is_lone)
            return FAIL(error, "rtsql cannot open %s; unpack it and give the folder", name);
        if (name)
            return FAIL(error, "its only game files may be in %.*s, %s; unpack that first",
                        BRIEF(path), name);
    }
    return true;
}
