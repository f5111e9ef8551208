#include "sources/install.h"

#include "base/file_name.h"
#include "sources/foreign_archive.h"
#include "sources/layout.h"
#include "sources/left_overs.h"
#include "sources/recognise.h"

/* As Windows lists a tree: each folder by upper-cased name, with subfolders in their place. */
static int compare_paths(struct slice a, struct slice b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    for (size_t i = 0; i < shared; i++) {
        if (a.data[i] == b.data[i])
            continue;
        int rank_a = a.data[i] == '/' ? 0 : (unsigned char)to_upper(a.data[i]);
        int rank_b = b.data[i] == '/' ? 0 : (unsigned char)to_upper(b.data[i]);
        if (rank_a != rank_b)
            return rank_a - rank_b;
    }
    return (a.size > b.size) - (a.size < b.size);
}

static int compare_members(const void *left, const void *right) {
    const struct member *a = left;
    const struct member *b = right;
    int order = compare_paths(a->path, b->path);
    order = order ? order : memcmp(a->path.data, b->path.data, a->path.size);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

size_t source_first_member(const struct source *source, struct slice path) {
    size_t low = 0;
    for (size_t high = source->container->members.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_paths(source->container->members.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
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
    source->name = status.kind == OS_FILE ? os_base_name(source->argument) : file_name(real_path);
    text_decode(&storage->decoder, UTF_8, &storage->arena, &source->name);

    const struct container_type *type = &folder_container;
    if (status.kind == OS_FILE)
        type =
            slice_is(file_extension(source->name), "zip") ? &zip_container : &lone_file_container;
    source->is_lone_file = type == &lone_file_container;
    if (type == &zip_container)
        storage->archive_bytes += status.size;
    struct extent extent = {real_path.data, 0, status.size};
    if (source->is_lone_file && !check_not_foreign_archive(&storage->disk, extent, error))
        return false;
    source->container = container_open(storage, type, source->name, extent, error);
    if (source->container)
        VECTOR_SORT(source->container->members, compare_members);
    return source->container != NULL;
}

/* The real path if there is such a file, and otherwise absent. */
static struct slice disk_file(struct install *install, const char *argument) {
    struct error ignored = {0};
    struct os_status status;
    struct slice path;
    bool exists = os_inspect(argument, &status, &ignored) && status.kind == OS_FILE &&
                  os_real_path(argument, &install->storage.arena, &path, &ignored);
    return exists ? path : NO_SLICE;
}

static bool is_outside_sources(struct install *install, const char *argument) {
    struct slice path = disk_file(install, argument);
    for (size_t i = 0; path.data && i < install->sources.count; i++) {
        const struct container *container = install->sources.items[i].container;
        for (size_t j = 0; j < container->members.count; j++)
            if (slice_equal(slice_of(container->members.items[j].disk_path), path))
                return false;
    }
    return path.data != NULL;
}

/* A scenario from elsewhere on the disk becomes one more source. */
static bool open_sources(struct install *install, const struct install_options *options,
                         struct error *error) {
    if (options->source_count == 0)
        return FAIL(error, "no source was given");
    for (size_t i = 0; i < options->source_count + options->scenario_count; i++) {
        struct source source = {.is_scenario = i >= options->source_count};
        source.argument = source.is_scenario ? options->scenarios[i - options->source_count]
                                             : options->sources[i];
        if (source.is_scenario && !is_outside_sources(install, source.argument))
            continue;
        if (!open_source(&install->storage, &source, error))
            return FAIL(error, "cannot read %s: %s", source.argument, error->message);
        if (!VECTOR_PUSH(install->sources, source))
            return fail_out_of_memory(error);
    }
    return true;
}

static bool open_stored_sources(struct install *install, struct error *error) {
    for (size_t i = 0; i < install->stored->list.count; i++) {
        const struct stored_source *stored = &install->stored->list.items[i];
        struct source source = {
            .argument = stored->name.data,
            .name = stored->name,
            .container = stored_open(&install->storage, stored->container, stored->name, error),
            .is_lone_file = strcmp(stored->container->kind, lone_file_container.name) == 0,
            .is_scenario = stored->is_scenario};
        if (!source.container || !VECTOR_PUSH(install->sources, source))
            return fail_out_of_memory(error);
        VECTOR_SORT(source.container->members, compare_members);
    }
    return true;
}

static bool take_options(struct install *install, const struct install_options *options,
                         struct error *error) {
    for (size_t i = 0; i < options->folder_count; i++)
        if (!VECTOR_PUSH(install->folders, options->folders[i]))
            return fail_out_of_memory(error);
    if (options->encoding && !decoder_supports(&install->storage.decoder, options->encoding, error))
        return install_refuse(install, &install->storage.diagnostics, error);
    install->storage.encoding = options->encoding;
    return true;
}

/* The game sees what an archive holds, and not the archive. */
static void unlist_archives(struct install *install) {
    size_t kept = 0;
    for (size_t i = 0; i < install->files.count; i++)
        if (!name_map_get(&install->archives, file_key(install, install->files.items[i].path)))
            install->files.items[kept++] = install->files.items[i];
    install->files.count = kept;
}

static void choose_winners(struct install *install) {
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (file->member->superseded || file->is_deleted || file->is_left_over)
            continue;
        struct slice key = file_key(install, file->path);
        const struct game_file *earlier = name_map_add(&install->winners, key, file);
        if (earlier && earlier->source == file->source && earlier->precedence < file->precedence)
            name_map_put(&install->winners, key, file);
    }
    for (size_t i = 0; i < install->files.count; i++) {
        struct game_file *file = &install->files.items[i];
        const struct game_file *winner = install_find(install, file->path);
        /* A file in a superseded folder may have no rival, and is out of reach all the same. */
        if (winner != file)
            file->hidden_by = winner ? winner : file;
    }
}

const struct game_file *install_find_named(struct install *install, struct slice path) {
    return install->layout && install->layout->find ? install->layout->find(install, path)
                                                    : install_find(install, path);
}

/* A stored scenario has only its path in the game, which it may share with other copies. */
static bool is_scenario(const struct game_file *file, const char *argument,
                        struct slice disk_path) {
    const struct stored_member *stored = stored_member_of(file->container, file->member);
    return stored ? stored->was_loaded && slice_equal(file->path, slice_of(argument))
                  : disk_path.data && slice_equal(slice_of(file->member->disk_path), disk_path);
}

static bool find_scenario(struct install *install, const char *argument, struct error *error) {
    struct slice disk_path = install->stored ? NO_SLICE : disk_file(install, argument);
    const struct game_file *found = NULL;
    for (size_t i = 0; !found && i < install->files.count; i++)
        if (is_scenario(&install->files.items[i], argument, disk_path))
            found = &install->files.items[i];
    if (!found && !disk_path.data)
        found = install_find_named(install,
                                   file_with_slashes(&install->storage.arena, slice_of(argument)));
    if (found)
        return VECTOR_PUSH(install->scenarios, found) || fail_out_of_memory(error);
    error_set(error, "the scenario %s is neither a file nor a path inside the game", argument);
    return install_refuse(install, &install->storage.diagnostics, error);
}

bool install_refuse(const struct install *install, struct diagnostics *diagnostics,
                    struct error *error) {
    if (!install->stored || error->out_of_memory)
        return false;
    diagnose(diagnostics, SEVERITY_ERROR, "import-refused", NOWHERE,
             "this version of rtsql would refuse to import these sources: %s", error->message);
    return true;
}

bool install_check_unlocked(const struct install *install, struct error *error) {
    for (const struct container *container = install->storage.newest; container;
         container = container->older) {
        const struct container *named =
            container->outer && container->outer->type == &lone_file_container ? container->outer
                                                                               : container;
        if (container->locked && named->number < install->sources.count)
            return FAIL(error, "cannot read %s: %s", install->sources.items[named->number].argument,
                        container->locked);
    }
    return true;
}

static bool mount(struct install *install, struct error *error) {
    if (install->layout)
        return install->layout->mount(install, error);
    for (size_t i = install->sources.count; i-- > 0;)
        mount_loose_files(install, &install->sources.items[i]);
    return true;
}

bool install_open(struct install *install, const struct install_options *options,
                  struct error *error) {
    *install = (struct install){.game = options->game, .stored = options->stored};
    if (!take_options(install, options, error) ||
        !(install->stored ? open_stored_sources(install, error)
                          : open_sources(install, options, error)) ||
        !recognise_game(install, options, error) || !mount(install, error))
        return false;
    unlist_archives(install);
    if (install->stored)
        list_left_overs(install);
    choose_winners(install);
    if (install->layout && install->layout->finish)
        install->layout->finish(install);
    const struct storage *storage = &install->storage;
    if (storage->arena.out_of_memory || storage->diagnostics.arena.out_of_memory ||
        install->winners.out_of_memory || install->archives.out_of_memory)
        return fail_out_of_memory(error);
    if (install->unreadable_source.data)
        return FAIL(error, "%s", install->unreadable_source.data);
    for (size_t i = 0; i < options->scenario_count; i++)
        if (!find_scenario(install, options->scenarios[i], error))
            return false;
    return options->only_files || install_check_unlocked(install, error);
}

void install_close(struct install *install) {
    storage_close(&install->storage);
    memory_free(install->sources.items);
    memory_free(install->files.items);
    memory_free(install->folders.items);
    memory_free(install->search_folders.items);
    memory_free((void *)install->scenarios.items);
    name_map_free(&install->winners);
    name_map_free(&install->archives);
    *install = (struct install){0};
}

const struct game_file *install_find(struct install *install, struct slice path) {
    return name_map_get(&install->winners, file_key(install, path));
}

struct slice install_folder(const struct install *install, struct slice standard) {
    for (size_t i = install->folders.count; i-- > 0;)
        if (slice_equal_nocase(install->folders.items[i].standard, standard))
            return install->folders.items[i].actual;
    return standard;
}
