#include "sources/gem_packages.h"

#include "assemble/sdl.h"
#include "base/file_name.h"
#include "formats/sdl_values.h"

struct package {
    struct slice folder;
    struct slice dependencies; /* their IDs, between spaces; those dealt with are taken off */
    struct package *waiting;   /* the one that is mounted once this one is */
    bool is_disabled, is_started;
};

struct packages {
    VECTOR(struct package *) list;
    struct name_map by_id;
};

bool gem_mount_package(struct gem_mounter *mounter, struct slice folder) {
    struct arena *arena = &mounter->install->storage.arena;
    mounter->package++;
    gem_mount_manifest(mounter, gem_find_member(mounter, folder, ".info"));
    bool has_global = gem_mount_folder(mounter, arena_join_path(arena, folder, SLICE("global")));
    return gem_mount_folder(mounter, arena_join_path(arena, folder, SLICE("scene"))) || has_global;
}

static void add_package(struct gem_mounter *mounter, struct packages *packages,
                        struct slice folder) {
    struct arena *arena = &mounter->install->storage.arena;
    struct package *package = arena_allocate(arena, sizeof *package);
    if (!package || !VECTOR_PUSH(packages->list, package)) {
        arena->out_of_memory = true;
        return;
    }
    package->folder = folder;
    struct game_file manifest = gem_find_member(mounter, folder, ".info");
    struct buffer dependencies = {0};
    struct peek peek;
    const struct node *root =
        peek_open(&peek, mounter->install, manifest.member ? &manifest : NULL, &sdl_format);
    FOR_EACH_KEY (key, root) {
        if (slice_is_one_of(key->name, "id legacy_id"))
            name_map_add(&packages->by_id, arena_copy(arena, sdl_first_value(key)), package);
        package->is_disabled |= slice_is(key->name, "default_disabled") &&
                                value_as_real(sdl_read_boolean(key->value)) != 0;
        struct slice id;
        for (struct sdl_values ids = sdl_values_of(slice_is(key->name, "dependency") ? key : NULL);
             sdl_next_value(&ids, &id);) {
            buffer_add_slice(&dependencies, id);
            buffer_add_byte(&dependencies, ' ');
        }
    }
    package->dependencies = arena_copy(arena, buffer_slice(&dependencies));
    arena->out_of_memory |= dependencies.out_of_memory;
    buffer_free(&dependencies);
    peek_close(&peek);
}

/* Depth first, in the order in which each lists its dependencies. */
static void mount_with_dependencies(struct gem_mounter *mounter, const struct packages *packages,
                                    struct package *package) {
    while (package) {
        package->is_started = true;
        struct slice id;
        if (!slice_next_word(&package->dependencies, &id)) {
            gem_mount_package(mounter, package->folder);
            package = package->waiting;
            continue;
        }
        struct package *needed = name_map_get(&packages->by_id, id);
        if (needed && !needed->is_started) {
            needed->waiting = package;
            package = needed;
        }
    }
}

bool gem_mount_packages(struct gem_mounter *mounter) {
    struct storage *storage = &mounter->install->storage;
    const struct container *container = mounter->source->container;
    struct slice parent =
        arena_join_path(&storage->arena, mounter->source->root, SLICE("packages"));
    struct packages packages = {0};
    for (size_t i = source_first_member(mounter->source, parent);
         i < container->members.count && file_is_below(container->members.items[i].path, parent);
         i++) {
        struct slice path = container->members.items[i].path;
        struct slice name = file_top_folder(slice_after(path, parent.size + 1));
        size_t count = packages.list.count;
        if (name.size && !(count && file_is_below(path, packages.list.items[count - 1]->folder)))
            add_package(mounter, &packages, slice_head(path, parent.size + 1 + name.size));
    }

    for (size_t i = 0; i < packages.list.count; i++)
        if (!packages.list.items[i]->is_started && !packages.list.items[i]->is_disabled)
            mount_with_dependencies(mounter, &packages, packages.list.items[i]);
    for (size_t i = 0; i < packages.list.count; i++)
        if (!packages.list.items[i]->is_started)
            diagnose(
                &storage->diagnostics, SEVERITY_NOTE, "package-not-mounted",
                place_at(packages.list.items[i]->folder, 0),
                "this package is off by default; to apply it, give its folder as a later source");
    storage->arena.out_of_memory |= packages.by_id.out_of_memory;
    name_map_free(&packages.by_id);
    memory_free((void *)packages.list.items);
    return packages.list.count > 0;
}
