#include "sources/gem_mount.h"

#include "assemble/sdl.h"
#include "base/file_name.h"
#include "formats/sdl_values.h"
#include "sources/layout.h"

static void set_package(struct gem_mounter *mounter, size_t first_file) {
    for (size_t i = first_file; i < mounter->install->files.count; i++)
        mounter->install->files.items[i].package = mounter->package;
}

static struct game_file loose_file(const struct gem_mounter *mounter, const struct member *member,
                                   struct slice folder) {
    return (struct game_file){.path = slice_after(member->path, folder.size ? folder.size + 1 : 0),
                              .source = mounter->source,
                              .container = mounter->source->container,
                              .member = member};
}

struct game_file gem_find_member(struct gem_mounter *mounter, struct slice folder,
                                 const char *name) {
    struct slice path = arena_join_path(&mounter->install->storage.arena, folder, slice_of(name));
    const struct container *container = mounter->source->container;
    for (size_t i = source_first_member(mounter->source, path);
         i < container->members.count && slice_equal_nocase(container->members.items[i].path, path);
         i++)
        if (!container->members.items[i].superseded)
            return loose_file(mounter, &container->members.items[i], mounter->source->root);
    return (struct game_file){0};
}

/* Unlike the other games' archives, one does not replace another of its name. */
static void mount_zip(struct gem_mounter *mounter, struct game_file file, struct slice folder) {
    size_t first_file = mounter->install->files.count;
    if (file.member)
        mount_archive(mounter->install, file.source,
                      try_archive(mounter->install, file, &zip_container), folder);
    set_package(mounter, first_file);
}

void gem_mount_pak(struct gem_mounter *mounter, struct game_file pak) {
    mount_zip(mounter, pak, NO_SLICE);
}

static void add_loose(struct gem_mounter *mounter, struct game_file file) {
    size_t first_file = mounter->install->files.count;
    mount_file(mounter->install, file.source, file.container, file.member, file.path);
    set_package(mounter, first_file);
}

/* In name order, so that a loose set/ beats gamelogic.pak. */
bool gem_mount_folder(struct gem_mounter *mounter, struct slice folder) {
    const struct container *container = mounter->source->container;
    size_t first = source_first_member(mounter->source, folder);
    size_t i = first;
    for (; i < container->members.count && file_is_below(container->members.items[i].path, folder);
         i++) {
        struct game_file file = loose_file(mounter, &container->members.items[i], folder);
        if (slice_ends_with(file.path, ".pak"))
            mount_zip(mounter, file, file_folder(file.path));
        else if (!slice_ends_with(file.path, ".pat") &&
                 !(folder.size == mounter->source->root.size &&
                   slice_is_one_of(file.path, "mod.info .info")))
            add_loose(mounter, file);
    }
    return i > first;
}

static struct slice game_path(struct gem_mounter *mounter, struct slice written) {
    struct slice path = file_with_slashes(&mounter->install->storage.arena, written);
    return slice_after(path, slice_starts_with(path, "resource/") ? strlen("resource/") : 0);
}

static void delete_paths(struct gem_mounter *mounter, const struct node *block) {
    size_t *earlier_files = arena_allocate(&mounter->install->storage.arena, sizeof *earlier_files);
    if (!earlier_files)
        return;
    *earlier_files = mounter->install->files.count;
    struct slice path;
    for (struct sdl_values values = sdl_values_of(block); sdl_next_value(&values, &path);)
        name_map_put(&mounter->deletions, game_path(mounter, path), earlier_files);
}

static bool is_deleted(const struct gem_mounter *mounter, struct slice path, size_t index) {
    for (size_t size = 1; mounter->deletions.count && size <= path.size; size++) {
        const size_t *earlier_files =
            size == path.size || path.data[size - 1] == '/'
                ? name_map_get(&mounter->deletions, slice_head(path, size))
                : NULL;
        if (earlier_files && index < *earlier_files)
            return true;
    }
    return false;
}

/* Deletions are gathered, so that one pass over the files serves any number of them. */
static void apply_deletions(struct gem_mounter *mounter) {
    struct install *install = mounter->install;
    for (size_t i = 0; i < install->files.count; i++)
        install->files.items[i].is_deleted |= is_deleted(mounter, install->files.items[i].path, i);
    install->storage.arena.out_of_memory |= mounter->deletions.out_of_memory;
    name_map_free(&mounter->deletions);
}

static bool is_at(const struct game_file *file, struct slice path) {
    return !file->is_deleted && slice_equal_nocase(file->path, path);
}

/* The file takes the place of any that has the new name. */
static void remap(struct gem_mounter *mounter, const struct node *block) {
    struct sdl_values values = sdl_values_of(block);
    struct slice old_path;
    struct slice new_path;
    if (!sdl_next_value(&values, &old_path) || !sdl_next_value(&values, &new_path))
        return;
    old_path = game_path(mounter, old_path);
    new_path = game_path(mounter, new_path);
    apply_deletions(mounter);
    struct game_file *files = mounter->install->files.items;
    size_t count = mounter->install->files.count;
    bool exists = false;
    for (size_t i = 0; !exists && i < count; i++)
        exists = is_at(&files[i], old_path);
    for (size_t i = 0; exists && i < count; i++) {
        if (is_at(&files[i], old_path))
            files[i].path = new_path;
        else if (is_at(&files[i], new_path))
            files[i].is_deleted = true;
    }
}

static void follow_orders(struct gem_mounter *mounter, struct game_file file) {
    struct peek peek;
    const struct node *root = peek_open(&peek, mounter->install, &file, &sdl_format);
    for (const struct node *block = root; block != node_after(root); block++) {
        if (block->live && slice_is_one_of(block->name, "delete delete_global delete_scene"))
            delete_paths(mounter, block);
        else if (block->live && slice_is(block->name, "remap"))
            remap(mounter, block);
    }
    peek_close(&peek);
}

void gem_mount_patch(struct gem_mounter *mounter, struct game_file patch) {
    size_t first_file = mounter->install->files.count;
    mount_zip(mounter, patch, NO_SLICE);
    for (size_t i = first_file; i < mounter->install->files.count; i++)
        if (slice_ends_with(mounter->install->files.items[i].path, ".patch"))
            follow_orders(mounter, mounter->install->files.items[i]);
}

void gem_mount_manifest(struct gem_mounter *mounter, struct game_file manifest) {
    if (!manifest.member)
        return;
    follow_orders(mounter, manifest);
    add_loose(mounter, manifest);
}

void gem_finish_mounting(struct gem_mounter *mounter) {
    struct install *install = mounter->install;
    struct game_file *files = install->files.items;
    size_t count = install->files.count;
    apply_deletions(mounter);
    for (size_t i = 0; i < count / 2; i++) {
        struct game_file swapped = files[i];
        files[i] = files[count - 1 - i];
        files[count - 1 - i] = swapped;
    }
}
