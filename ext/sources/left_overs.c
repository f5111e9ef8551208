#include "sources/left_overs.h"

#include "sources/layout.h"

/* The sources are the first containers to be opened. */
static const struct source *source_of(const struct install *install,
                                      const struct container *container) {
    while (container->outer)
        container = container->outer;
    return &install->sources.items[container->number];
}

/* Opens the archives in a container that are still closed, which makes them the newest. */
static void open_archives(struct install *install, struct container *container) {
    struct error error = {0};
    for (size_t i = 0; i < container->members.count; i++) {
        const struct member *member = &container->members.items[i];
        const struct stored_container *archive = stored_member_of(container, member)->archive;
        if (archive && !archive->opened && !container_open_member(container, member, NULL, &error))
            install->storage.arena.out_of_memory = true;
    }
}

static void list_unmounted(struct install *install, struct container *container,
                           const bool *is_mounted) {
    for (size_t i = 0; i < container->members.count; i++) {
        const struct member *member = &container->members.items[i];
        const struct stored_member *stored = stored_member_of(container, member);
        if (is_mounted[i] || !stored->has_bytes)
            continue;
        size_t index = install->files.count;
        mount_file(install, source_of(install, container), container, member, stored->game_path);
        if (install->files.count > index)
            install->files.items[index].is_left_over = true;
    }
}

void list_left_overs(struct install *install) {
    struct storage *storage = &install->storage;
    if (!storage->newest)
        return;
    for (const struct container *done = NULL; done != storage->newest;) {
        struct container *newest = storage->newest;
        for (struct container *container = newest; container != done; container = container->older)
            open_archives(install, container);
        done = newest;
    }

    bool **is_mounted =
        (bool **)arena_allocate(&storage->arena, (storage->newest->number + 1) * sizeof(bool *));
    for (const struct container *c = storage->newest; is_mounted && c; c = c->older)
        is_mounted[c->number] = arena_allocate(&storage->arena, c->members.count + 1);
    if (!is_mounted || storage->arena.out_of_memory)
        return;
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        is_mounted[file->container->number][file->member - file->container->members.items] = true;
    }
    for (struct container *container = storage->newest; container; container = container->older)
        list_unmounted(install, container, is_mounted[container->number]);
}
