/* Loose files: everything below a folder, or one file by itself. */
#include "base/file_name.h"
#include "base/limits.h"
#include "sources/container.h"

struct folder {
    struct slice path, disk_path;
    size_t depth;
    bool behind_link;
};

struct walk {
    struct container *container;
    struct error *error;
    struct slice root;
    struct folder current;
    VECTOR(struct folder) pending;
    bool refused; /* as opposed to one folder being unreadable */
};

static bool skip(struct walk *walk, const char *code, struct slice path, const char *why) {
    diagnose(&walk->container->storage->diagnostics, SEVERITY_WARNING, code, place_at(path, 0),
             "skipped: %s", why);
    return true;
}

/* A link is followed only to another place in the source. Why not, or else NULL. */
static const char *follow_link(struct walk *walk, struct slice *disk_path, enum os_kind *kind) {
    struct arena *arena = &walk->container->storage->arena;
    struct error cause = {0};
    struct os_status target;
    if (!os_real_path(disk_path->data, arena, disk_path, &cause) ||
        !os_inspect(disk_path->data, &target, &cause))
        return arena_format(arena, "this link leads nowhere: %s", cause.message).data;
    *kind = target.kind;
    bool is_folder = target.kind == OS_FOLDER;
    if (is_folder &&
        (walk->current.behind_link || slice_equal(*disk_path, walk->current.disk_path) ||
         file_is_below(walk->current.disk_path, *disk_path)))
        return "following this link could go round in circles";
    if (!file_is_below(*disk_path, walk->root) ||
        !slice_equal(slice_head(*disk_path, walk->root.size), walk->root))
        return "this link leads out of the source; give its target as a source of its own";
    return NULL;
}

static bool add_entry(struct walk *walk, struct slice name, enum os_kind kind) {
    struct storage *storage = walk->container->storage;
    struct slice disk_path = arena_join_path(&storage->arena, walk->current.disk_path, name);
    text_decode(&storage->decoder, UTF_8, &storage->arena, &name);
    struct slice path = arena_join_path(&storage->arena, walk->current.path, name);

    bool is_link = kind == OS_LINK;
    const char *refusal = is_link ? follow_link(walk, &disk_path, &kind) : NULL;
    if (refusal)
        return skip(walk, "link-skipped", path, refusal);
    if (kind == OS_FILE)
        return container_add(walk->container,
                             (struct member){.path = path, .disk_path = disk_path.data},
                             walk->error);
    if (kind != OS_FOLDER)
        return skip(walk, "special-file", path, "this is a pipe, socket or device");
    if (walk->current.depth == MAX_FOLDER_DEPTH)
        return FAIL(walk->error, "its folders nest deeper than the limit of %d", MAX_FOLDER_DEPTH);
    if (walk->pending.count == MAX_CONTAINER_MEMBERS)
        return FAIL(walk->error, "it holds more than the limit of %d folders",
                    MAX_CONTAINER_MEMBERS);
    struct folder folder = {path, disk_path, walk->current.depth + 1,
                            is_link || walk->current.behind_link};
    return VECTOR_PUSH(walk->pending, folder) || fail_out_of_memory(walk->error);
}

static bool visit(void *context, const char *name, enum os_kind kind) {
    struct walk *walk = context;
    walk->refused = !path_is_clutter(slice_of(name)) && !add_entry(walk, slice_of(name), kind);
    return !walk->refused;
}

static bool list_folder(struct container *container, struct error *error) {
    struct storage *storage = container->storage;
    struct walk walk = {.container = container, .error = error};
    bool ok = os_real_path(container->extent.path, &storage->arena, &walk.root, error) &&
              (VECTOR_PUSH(walk.pending, (struct folder){.disk_path = walk.root}) ||
               fail_out_of_memory(error));
    for (size_t i = 0; ok && i < walk.pending.count; i++) {
        walk.current = walk.pending.items[i];
        if (os_list_folder(walk.current.disk_path.data, visit, &walk, error))
            continue;
        ok = i > 0 && !walk.refused && !error->out_of_memory;
        if (ok)
            diagnose(&storage->diagnostics, SEVERITY_ERROR, "unreadable-file",
                     place_at(walk.current.path, 0), "cannot list this folder: %s", error->message);
    }
    memory_free(walk.pending.items);
    return ok;
}

static bool list_lone_file(struct container *container, struct error *error) {
    return container_add(
        container, (struct member){.path = container->name, .disk_path = container->extent.path},
        error);
}

const struct container_type folder_container = {.name = "folder", .list = list_folder};
const struct container_type lone_file_container = {.name = "file", .list = list_lone_file};
