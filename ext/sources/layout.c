#include "sources/layout.h"

#include "base/file_name.h"

void mount_file(struct install *install, const struct source *source, struct container *container,
                const struct member *member, struct slice path) {
    struct game_file file = {
        .path = path, .source = source, .container = container, .member = member};
    if (!VECTOR_PUSH(install->files, file))
        install->storage.arena.out_of_memory = true;
}

void mount_loose_files(struct install *install, const struct source *source) {
    struct container *container = source->container;
    size_t skipped = source->root.size ? source->root.size + 1 : 0;
    for (size_t i = 0; i < container->members.count; i++) {
        const struct member *member = &container->members.items[i];
        if (file_is_below(member->path, source->root))
            mount_file(install, source, container, member, slice_after(member->path, skipped));
    }
}

void mount_archive(struct install *install, const struct source *source, struct container *archive,
                   struct slice folder) {
    for (size_t i = 0; archive && i < archive->members.count; i++) {
        const struct member *member = &archive->members.items[i];
        struct slice path = folder.size
                                ? arena_join_path(&install->storage.arena, folder, member->path)
                                : member->path;
        mount_file(install, source, archive, member, path);
    }
}

struct container *open_archive(struct install *install, struct game_file file,
                               const struct container_type *type) {
    /* A later source's archive replaces one of the same name whole, as if copied over it. */
    const struct source *mounted_from =
        name_map_add(&install->archives, file_key(install, file.path), file.source);
    if (mounted_from && mounted_from != file.source)
        diagnose(
            &install->storage.diagnostics, SEVERITY_NOTE, "archive-replaced",
            place_at(file.path, 0),
            "a later source has an archive of this name, so nothing in the earlier one is read");
    return mounted_from ? NULL : try_archive(install, file, type);
}

struct container *try_archive(struct install *install, struct game_file file,
                              const struct container_type *type) {
    struct error error = {0};
    struct container *archive = container_open_member(file.container, file.member, type, &error);
    if (archive) {
        archive->name = file_name(file.path);
        return archive;
    }
    install->storage.arena.out_of_memory |= error.out_of_memory;
    if (install->stored) /* its findings say why */
        return NULL;
    /* Mods ship empty archives to stand in for those that they do without. */
    uint64_t size = 1;
    struct error ignored = {0};
    container_member_size(file.container, file.member, &size, &ignored);
    diagnose(&install->storage.diagnostics, size ? SEVERITY_ERROR : SEVERITY_NOTE,
             "unreadable-archive", place_at(file.path, 0), "%s; none of its files is loaded",
             error.message);
    if (file.source->is_lone_file && !game_file_is_archived(&file))
        install->unreadable_source = arena_format(&install->storage.arena, "cannot read %s: %s",
                                                  file.source->argument, error.message);
    return NULL;
}
