/* Zip archives, read by libzip through the shared disk. */
#include "base/file_name.h"
#include "base/limits.h"
#include "base/name_map.h"
#include "sources/foreign_archive.h"

#include <zip.h>

struct zip_state {
    struct container *container;
    zip_t *archive;
    uint64_t position;
    zip_error_t problem;
    struct error read_failure; /* the system's own words, which libzip cannot carry */
};

static zip_int64_t read_stream(struct zip_state *state, void *out, uint64_t size) {
    struct container *container = state->container;
    uint64_t left = container->extent.size - state->position;
    size = size < left ? size : left;
    if (!disk_read(&container->storage->disk, container->extent, state->position, out, (size_t)size,
                   &state->read_failure)) {
        zip_error_set(&state->problem, ZIP_ER_READ, 0);
        return -1;
    }
    state->position += size;
    return (zip_int64_t)size;
}

static zip_int64_t serve_stream(void *context, void *data, zip_uint64_t size,
                                zip_source_cmd_t command) {
    struct zip_state *state = context;
    uint64_t total = state->container->extent.size;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        return read_stream(state, data, size);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)state->position;
    case ZIP_SOURCE_SEEK: {
        zip_int64_t target =
            zip_source_seek_compute_offset(state->position, total, data, size, &state->problem);
        if (target < 0)
            return -1;
        state->position = (uint64_t)target;
        return 0;
    }
    case ZIP_SOURCE_STAT: {
        zip_stat_t *status = data;
        zip_stat_init(status);
        status->size = total;
        status->valid = ZIP_STAT_SIZE;
        return sizeof *status;
    }
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&state->problem, data, size);
    default:
        return 0;
    }
}

static bool fail_with(struct zip_state *state, zip_error_t *problem, struct error *error) {
    struct container *container = state->container;
    switch (zip_error_code_zip(problem)) {
    case ZIP_ER_MEMORY:
        return fail_out_of_memory(error);
    case ZIP_ER_NOZIP:
#if LIBZIP_VERSION_MAJOR > 1 || LIBZIP_VERSION_MINOR >= 11
    case ZIP_ER_TRUNCATED_ZIP:
#endif
        return check_not_foreign_archive(&container->storage->disk, container->extent, error) &&
               FAIL(error, "it is not a zip archive, or it is cut short");
    case ZIP_ER_MULTIDISK:
        return FAIL(error, "it is one part of a split archive; unpack it and give the folder");
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        container->locked = "it needs a password; unpack it and give the folder";
        return FAIL(error, "%s", container->locked);
    case ZIP_ER_COMPNOTSUPP:
        container->locked = "it is compressed by a method that rtsql cannot unpack; unpack it and "
                            "give the folder, or zip it again with Deflate";
        return FAIL(error, "%s", container->locked);
    default:
        return FAIL(error, "%s",
                    state->read_failure.message[0] && zip_error_code_zip(problem) == ZIP_ER_READ
                        ? state->read_failure.message
                        : zip_error_strerror(problem));
    }
}

static bool open_archive(struct zip_state *state, struct error *error) {
    zip_error_t problem;
    zip_error_init(&problem);
    zip_source_t *stream = zip_source_function_create(serve_stream, state, &problem);
    state->archive = stream ? zip_open_from_source(stream, ZIP_RDONLY, &problem) : NULL;
    if (!state->archive) {
        zip_source_free(stream);
        fail_with(state, &problem, error);
    }
    zip_error_fini(&problem);
    return state->archive != NULL;
}

static void name_member(struct zip_state *state, const zip_stat_t *entry, struct member *member) {
    struct storage *storage = state->container->storage;
    struct slice raw = slice_of(zip_get_name(state->archive, entry->index, ZIP_FL_ENC_RAW));
    struct slice name = slice_of(entry->name);
    /* libzip does not show the mark, but when strict it converts each name that lacks it. */
    bool is_unmarked =
        !slice_is_ascii(raw) &&
        !slice_equal(raw, slice_of(zip_get_name(state->archive, entry->index, ZIP_FL_ENC_STRICT)));
    if (is_unmarked && storage->encoding) {
        name = raw;
        text_decode(&storage->decoder, storage->encoding, &storage->arena, &name);
    } else {
        member->has_dos_name = !slice_equal(name, raw);
        text_decode(&storage->decoder, UTF_8, &storage->arena, &name);
    }
    /* Some Windows packers write backslashes, and some start each name with "./". This comes after
     * decoding, as the same byte ends many Japanese and Chinese characters. */
    member->path = file_with_slashes(&storage->arena, name);
}

static bool list_zip(struct container *container, struct error *error) {
    struct zip_state *state = arena_allocate(&container->storage->arena, sizeof *state);
    if (!state)
        return fail_out_of_memory(error);
    state->container = container;
    container->state = state;
    if (!open_archive(state, error))
        return false;

    uint64_t count = (uint64_t)zip_get_num_entries(state->archive, 0);
    for (uint64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(state->archive, i, 0, &entry) != 0)
            return fail_with(state, zip_get_error(state->archive), error);
        struct member member = {.size = entry.size, .offset = i};
        name_member(state, &entry, &member);
        bool is_folder = member.path.size == 0 || slice_ends_with(member.path, "/");
        if (!is_folder && !path_is_clutter(member.path) && !container_add(container, member, error))
            return false;
    }

    struct name_map later = {0};
    for (size_t i = container->members.count; i-- > 0;) {
        struct member *member = &container->members.items[i];
        member->superseded = name_map_add(&later, member->path, member) != NULL;
    }
    bool ok = !later.out_of_memory || fail_out_of_memory(error);
    name_map_free(&later);
    return ok;
}

/* Some Gem RTS packers write 0 for every CRC, and the game does not mind. */
static bool lacks_checksum(const struct zip_state *state, const struct member *member,
                           zip_file_t *file) {
    zip_stat_t entry;
    return zip_error_code_zip(zip_file_get_error(file)) == ZIP_ER_CRC &&
           zip_stat_index(state->archive, member->offset, 0, &entry) == 0 && entry.crc == 0;
}

/* Unpacks into `out` or, without it, into the spill file. */
static bool unpack(struct container *container, const struct member *member, char *out,
                   struct extent *spilled, struct error *error) {
    struct zip_state *state = container->state;
    zip_file_t *file = zip_fopen_index(state->archive, member->offset, 0);
    if (!file)
        return fail_with(state, zip_get_error(state->archive), error);

    char piece[16384];
    bool ok = true;
    uint64_t done = 0;
    /* The read that finds the end is the one that checks the CRC. */
    for (zip_int64_t got; ok && (got = zip_fread(file, piece, sizeof piece)) != 0;) {
        if (got < 0 && lacks_checksum(state, member, file) && done == member->size)
            break;
        if (got < 0)
            ok = fail_with(state, zip_file_get_error(file), error);
        else if ((uint64_t)got > member->size - done)
            ok = FAIL(error, "it unpacks to more than its stated size");
        else if (out)
            memcpy(out + done, piece, (size_t)got);
        else
            ok = disk_spill(&container->storage->disk, (struct slice){piece, (size_t)got}, spilled,
                            error);
        done += (uint64_t)got;
    }
    zip_fclose(file);
    return ok && (done == member->size || FAIL(error, "it unpacks to less than its stated size"));
}

static bool read_zip_member(struct container *container, const struct member *member, char *out,
                            struct error *error) {
    return unpack(container, member, out, NULL, error);
}

static bool locate_zip_member(struct container *container, const struct member *member,
                              struct extent *extent, struct error *error) {
    if (member->size > (uint64_t)MAX_ZIPPED_ARCHIVE_MEBIBYTES * MEBIBYTE)
        return FAIL(error, "it unpacks to more than the limit of %d MiB; unzip it first",
                    MAX_ZIPPED_ARCHIVE_MEBIBYTES);
    return storage_claim(container->storage, member->size, error) &&
           unpack(container, member, NULL, extent, error);
}

static void close_zip(struct container *container) {
    struct zip_state *state = container->state;
    if (state && state->archive)
        zip_discard(state->archive);
}

const struct container_type zip_container = {.name = "zip",
                                             .list = list_zip,
                                             .locate = locate_zip_member,
                                             .read = read_zip_member,
                                             .close = close_zip};
