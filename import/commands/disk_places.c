#include "commands/disk_places.h"

#include "base/file_name.h"

/* A real file on disk, and whether it is the member that was asked for. */
struct holder {
    const char *real_path;
    bool is_exact;
};

static struct holder holder_of(const struct container *container, const struct member *member) {
    if (member->disk_path)
        return (struct holder){member->disk_path, true};
    for (; container->outer; container = container->outer)
        member = container->entry;
    return (struct holder){member->disk_path ? member->disk_path : container->extent.path, false};
}

/* The first holder that is given for a path counts. */
static void add_holder(struct disk_places *places, struct slice path,
                       const struct container *container, const struct member *member) {
    struct holder *holder = name_map_get(&places->holders, path)
                                ? NULL
                                : arena_allocate(&places->arena, sizeof *holder);
    if (!holder)
        return;
    *holder = holder_of(container, member);
    name_map_put(&places->holders, path, holder);
}

static void add_game_files(struct disk_places *places, bool hidden) {
    for (size_t i = 0; i < places->install->files.count; i++) {
        const struct game_file *file = &places->install->files.items[i];
        if ((file->hidden_by != NULL) == hidden)
            add_holder(places, file->path, file->container, file->member);
    }
}

static void add_members(struct disk_places *places, const struct container *container,
                        struct slice root) {
    for (size_t i = 0; i < container->members.count; i++) {
        const struct member *member = &container->members.items[i];
        if (file_is_below(member->path, root))
            add_holder(places, slice_after(member->path, root.size ? root.size + 1 : 0), container,
                       member);
    }
}

/* A finding may be about an archive, which the game does not list among its files. */
static void add_archives(struct disk_places *places) {
    const struct install *install = places->install;
    for (size_t i = install->sources.count; i-- > 0;)
        add_members(places, install->sources.items[i].container, install->sources.items[i].root);
    for (const struct container *archive = install->storage.newest; archive;
         archive = archive->older) {
        if (!archive->outer)
            continue;
        add_holder(places, archive->name, archive->outer, archive->entry);
        add_members(places, archive, NO_SLICE);
    }
}

bool disk_places_open(struct disk_places *places, const struct install *install,
                      const char *operand, struct error *error) {
    places->install = install;
    if (!os_real_path(".", &places->arena, &places->working_folder, error))
        return FAIL(error, "cannot find the working folder: %s", error->message);
    if (!os_real_path(operand, &places->arena, &places->operand, error))
        return FAIL(error, "cannot find %s: %s", operand, error->message);
    if (install) {
        add_game_files(places, false);
        add_game_files(places, true);
        add_archives(places);
    }
    return (!places->arena.out_of_memory && !places->holders.out_of_memory) ||
           fail_out_of_memory(error);
}

void disk_places_close(struct disk_places *places) {
    name_map_free(&places->holders);
    arena_free(&places->arena);
}

/* "" on Linux, and on Windows "C:" or "//server/share". */
static struct slice drive_of(struct slice path) {
    int slashes = slice_starts_with(path, "//") ? 4 : 1;
    for (size_t i = 0; i < path.size; i++)
        if (path.data[i] == '/' && --slashes == 0)
            return slice_head(path, i);
    return path;
}

static bool next_name(struct slice *rest, struct slice *name) {
    while (slice_split(rest, '/', name))
        if (name->size)
            return true;
    return false;
}

static struct disk_place from_working_folder(const struct disk_places *places, struct holder holder,
                                             struct arena *arena) {
    struct slice from = places->working_folder;
    struct slice to = slice_of(holder.real_path);
    if (!slice_equal_nocase(drive_of(from), drive_of(to)))
        return (struct disk_place){to, true, holder.is_exact};
    struct slice up;
    struct slice down;
    bool goes_up;
    bool goes_down;
    do {
        goes_up = next_name(&from, &up);
        goes_down = next_name(&to, &down);
    } while (goes_up && goes_down && slice_equal(up, down));
    struct slice path = SLICE("");
    for (; goes_up; goes_up = next_name(&from, &up))
        path = arena_join_path(arena, path, SLICE(".."));
    if (goes_down)
        path = arena_join_path(arena, path, slice_of(down.data));
    return (struct disk_place){path.size ? path : SLICE("."), false, holder.is_exact};
}

static bool exists_below(struct slice folder, struct slice file, struct arena *arena,
                         struct holder *holder) {
    struct error ignored = {0};
    struct os_status status;
    const char *path = arena_join_path(arena, folder, file).data;
    if (!os_inspect(path, &status, &ignored))
        return false;
    *holder = (struct holder){path, true};
    return true;
}

/* For a folder, for what a source's listing skipped, and for a rule that gives a real path. */
static bool find_on_disk(const struct disk_places *places, struct slice file, struct arena *arena,
                         struct holder *holder) {
    for (size_t i = places->install->sources.count; i-- > 0;) {
        const struct source *source = &places->install->sources.items[i];
        struct slice top = slice_of(source->container->extent.path);
        if (source->container->type == &folder_container &&
            ((source->root.size &&
              exists_below(arena_join_path(arena, top, source->root), file, arena, holder)) ||
             exists_below(top, file, arena, holder)))
            return true;
    }
    return exists_below(places->working_folder, file, arena, holder);
}

struct disk_place disk_place_of(const struct disk_places *places, struct slice file,
                                struct arena *arena) {
    if (file.size && !places->install)
        return (struct disk_place){file, false, true};
    const struct holder *known = file.size ? name_map_get(&places->holders, file) : NULL;
    struct holder holder = known ? *known : (struct holder){places->operand.data, false};
    if (!known && file.size)
        find_on_disk(places, file, arena, &holder);
    return from_working_folder(places, holder, arena);
}
