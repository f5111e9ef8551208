#include "sources/install.h"

#include "base/file_name.h"
#include "sources/layout.h"
#include "sources/recognise.h"

/* As Windows lists a tree: each folder by upper-cased name, with subfolders in their place. */
static int compare_members(const void *left, const void *right) {
    const struct member *a = left;
    const struct member *b = right;
    size_t shared = a->path.size < b->path.size ? a->path.size : b->path.size;
    for (size_t i = 0; i < shared; i++) {
        if (a->path.data[i] == b->path.data[i])
            continue;
        int rank_a = a->path.data[i] == '/' ? 0 : (unsigned char)to_upper(a->path.data[i]);
        int rank_b = b->path.data[i] == '/' ? 0 : (unsigned char)to_upper(b->path.data[i]);
        if (rank_a != rank_b)
            return rank_a - rank_b;
    }
    if (a->path.size != b->path.size)
        return a->path.size < b->path.size ? -1 : 1;
    int spelling = memcmp(a->path.data, b->path.data, shared);
    return spelling ? spelling : (a->offset > b->offset) - (a->offset < b->offset);
}

static bool open_source(struct storage *storage, struct source *source, struct error *error) {
    struct os_status status;
    struct slice real_path;
    if (!os_inspect(source->argument, &status, error) ||
        !os_real_path(source->argument, &storage->arena, &real_path, error))
        return false;
    if (status.kind == OS_OTHER)
        return FAIL(error, "it is neither a file nor a folder");
    /* A link to a file keeps its own name, whose extension says what it is. */
    source->name = file_name(status.kind == OS_FILE ? slice_of(source->argument) : real_path);
    text_decode(&storage->decoder, UTF_8, &storage->arena, &source->name);

    const struct container_type *type = &folder_container;
    if (status.kind == OS_FILE)
        type =
            slice_is(file_extension(source->name), "zip") ? &zip_container : &lone_file_container;
    source->is_lone_file = type == &lone_file_container;
    struct extent extent = {real_path.data, 0, status.size};
    source->container = container_open(storage, type, source->name, extent, error);
    if (source->container)
        VECTOR_SORT(source->container->members, compare_members);
    return source->container != NULL;
}

static bool open_sources(struct install *install, const struct install_options *options,
                         struct error *error) {
    if (options->source_count == 0)
        return FAIL(error, "no source was given");
    for (size_t i = 0; i < options->source_count; i++) {
        struct source source = {.argument = options->sources[i]};
        if (!open_source(&install->storage, &source, error))
            return FAIL(error, "cannot read %s: %s", source.argument, error->message);
        if (!VECTOR_PUSH(install->sources, source))
            return fail_out_of_memory(error);
    }
    for (size_t i = 0; i < options->folder_count; i++)
        if (!VECTOR_PUSH(install->folders, options->folders[i]))
            return fail_out_of_memory(error);
    return true;
}

/* The game sees what an archive holds, and not the archive. */
static void unlist_archives(struct install *install) {
    size_t kept = 0;
    for (size_t i = 0; i < install->files.count; i++)
        if (!name_map_get(&install->archives, install->files.items[i].path))
            install->files.items[kept++] = install->files.items[i];
    install->files.count = kept;
}

static void choose_winners(struct install *install) {
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (file->member->superseded)
            continue;
        const struct game_file *earlier = name_map_add(&install->winners, file->path, file);
        if (earlier && earlier->source == file->source && earlier->precedence < file->precedence)
            name_map_put(&install->winners, file->path, file);
    }
    for (size_t i = 0; i < install->files.count; i++) {
        struct game_file *file = &install->files.items[i];
        const struct game_file *winner = install_find(install, file->path);
        /* A file in a superseded folder may have no rival, and is out of reach all the same. */
        if (winner != file)
            file->hidden_by = winner ? winner : file;
    }
}

bool install_open(struct install *install, const struct install_options *options,
                  struct error *error) {
    *install = (struct install){.game = options->game};
    if (!open_sources(install, options, error) || !recognise_game(install, options, error))
        return false;
    if (install->layout) {
        if (!install->layout->mount(install, error))
            return false;
    } else {
        for (size_t i = install->sources.count; i-- > 0;)
            mount_loose_files(install, &install->sources.items[i]);
    }
    unlist_archives(install);
    choose_winners(install);
    const struct storage *storage = &install->storage;
    if (storage->arena.out_of_memory || storage->diagnostics.arena.out_of_memory ||
        install->winners.out_of_memory || install->archives.out_of_memory)
        return fail_out_of_memory(error);
    if (options->only_files && install->unreadable_source.data)
        return FAIL(error, "%s", install->unreadable_source.data);
    return true;
}

void install_close(struct install *install) {
    storage_close(&install->storage);
    memory_free(install->sources.items);
    memory_free(install->files.items);
    memory_free(install->folders.items);
    name_map_free(&install->winners);
    name_map_free(&install->archives);
    *install = (struct install){0};
}

const struct game_file *install_find(const struct install *install, struct slice path) {
    return name_map_get(&install->winners, path);
}

struct slice install_folder(const struct install *install, struct slice standard) {
    for (size_t i = install->folders.count; i-- > 0;)
        if (slice_equal_nocase(install->folders.items[i].standard, standard))
            return install->folders.items[i].actual;
    return standard;
}
