#include "sources/hpi_directory.h"

#include "base/limits.h"
#include "base/name_map.h"

enum { V1_NODE = 8, V1_ENTRY = 9, V1_FILE = 9, V2_FOLDER = 20, V2_FILE = 24 };

/* A name in a folder, and the record of the file or folder that it stands for. */
struct entry {
    struct slice name;
    const char *record;
    bool is_folder, superseded;
};

struct level {
    struct slice path;
    VECTOR(struct entry) entries;
    size_t next;
};

struct walk {
    struct hpi_directory directory;
    struct container *container;
    struct error *error;
    size_t entries_left; /* a tree visits each record once; only a cycle needs more */
    struct level levels[MAX_FOLDER_DEPTH + 1];
};

static bool fail_damaged(struct walk *walk) {
    return FAIL(walk->error, "its directory is damaged");
}

/* NULL unless `count` records of `size` bytes fit at `offset`. */
static const char *records_at(const struct walk *walk, uint32_t offset, uint32_t count,
                              size_t size) {
    struct slice records = walk->directory.records;
    if (count == 0)
        return records.data;
    return offset <= records.size && count <= (records.size - offset) / size ? records.data + offset
                                                                             : NULL;
}

static bool add_entry(struct walk *walk, struct level *level, uint32_t name_offset,
                      const char *record, bool is_folder) {
    struct slice rest =
        slice_head(slice_after(walk->directory.names, name_offset), MAX_FILE_PATH_BYTES);
    const char *nul = slice_find(rest, '\0');
    if (!nul || !record)
        return fail_damaged(walk);
    if (walk->entries_left-- == 0)
        return FAIL(walk->error, "its folders form a cycle, or hold more than %d entries",
                    MAX_CONTAINER_MEMBERS);
    struct entry entry = {slice_between(rest.data, nul), record, is_folder, false};
    return VECTOR_PUSH(level->entries, entry) || fail_out_of_memory(walk->error);
}

static bool read_folder_v1(struct walk *walk, struct level *level, const char *node) {
    uint32_t count = little_endian_32(node);
    const char *entry = records_at(walk, little_endian_32(node + 4), count, V1_ENTRY);
    if (!entry)
        return fail_damaged(walk);
    for (; count > 0; count--, entry += V1_ENTRY) {
        bool is_folder = entry[8] & 1;
        const char *record =
            records_at(walk, little_endian_32(entry + 4), 1, is_folder ? V1_NODE : V1_FILE);
        if (!add_entry(walk, level, little_endian_32(entry), record, is_folder))
            return false;
    }
    return true;
}

/* `array` points at the offset and count of a folder's files, or of its subfolders. */
static bool read_array_v2(struct walk *walk, struct level *level, const char *array, bool folders) {
    size_t size = folders ? V2_FOLDER : V2_FILE;
    uint32_t count = little_endian_32(array + 4);
    const char *record = records_at(walk, little_endian_32(array), count, size);
    if (!record)
        return fail_damaged(walk);
    for (; count > 0; count--, record += size)
        if (!add_entry(walk, level, little_endian_32(record), record, folders))
            return false;
    return true;
}

static bool read_folder(struct walk *walk, struct level *level, struct entry folder) {
    level->entries.count = level->next = 0;
    bool ok = walk->directory.version == 1
                  ? read_folder_v1(walk, level, folder.record)
                  : read_array_v2(walk, level, folder.record + 12, false) &&
                        read_array_v2(walk, level, folder.record + 4, true);

    /* The game searches a folder from its end, and never merges two folders of one name. */
    struct name_map later = {0};
    for (size_t i = level->entries.count; ok && i-- > 0;) {
        struct entry *entry = &level->entries.items[i];
        entry->superseded = folder.superseded || name_map_add(&later, entry->name, entry);
    }
    ok = ok && (!later.out_of_memory || fail_out_of_memory(walk->error));
    name_map_free(&later);
    return ok;
}

static struct member member_of(const struct walk *walk, struct entry file, struct slice path) {
    struct member member = {.path = path, .superseded = file.superseded};
    if (walk->directory.version == 1) {
        member.offset = little_endian_32(file.record);
        member.size = little_endian_32(file.record + 4);
        member.compressed = file.record[8] != 0;
    } else {
        member.offset = little_endian_32(file.record + 4);
        member.size = little_endian_32(file.record + 8);
        member.packed_size = little_endian_32(file.record + 12);
        member.date = little_endian_32(file.record + 16);
        member.compressed = member.packed_size != 0;
    }
    return member;
}

static bool walk_tree(struct walk *walk) {
    struct storage *storage = walk->container->storage;
    size_t root_size = walk->directory.version == 1 ? V1_NODE : V2_FOLDER;
    struct entry root = {.record = records_at(walk, walk->directory.root, 1, root_size)};
    if (!root.record)
        return fail_damaged(walk);
    bool ok = read_folder(walk, &walk->levels[0], root);

    for (size_t open = 1; ok && open > 0;) {
        struct level *level = &walk->levels[open - 1];
        if (level->next == level->entries.count) {
            open--;
            continue;
        }
        struct entry entry = level->entries.items[level->next++];
        text_decode(&storage->decoder, WINDOWS_1252, &storage->arena, &entry.name);
        struct slice path = arena_join_path(&storage->arena, level->path, entry.name);
        if (!entry.is_folder) {
            ok = container_add(walk->container, member_of(walk, entry, path), walk->error);
        } else if (open == COUNT_OF(walk->levels) || path.size > MAX_FILE_PATH_BYTES) {
            ok = FAIL(walk->error, "its folders form a cycle, or nest deeper than the limit of %d",
                      MAX_FOLDER_DEPTH);
        } else {
            walk->levels[open].path = path;
            ok = read_folder(walk, &walk->levels[open++], entry);
        }
    }
    return ok;
}

bool hpi_directory_list(struct hpi_directory directory, struct container *container,
                        struct error *error) {
    size_t most_entries = directory.records.size / V1_ENTRY;
    struct walk walk = {
        .directory = directory,
        .container = container,
        .error = error,
        .entries_left = most_entries < MAX_CONTAINER_MEMBERS ? most_entries : MAX_CONTAINER_MEMBERS,
    };
    bool ok = walk_tree(&walk);
    for (size_t i = 0; i < COUNT_OF(walk.levels); i++)
        memory_free(walk.levels[i].entries.items);
    return ok;
}
