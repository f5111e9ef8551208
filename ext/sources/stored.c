#include "sources/stored.h"

#include "base/name_map.h"

bool is_about_the_unread(const struct diagnostic *found) {
    return found->place.line == 0 &&
           slice_is_one_of(
               slice_of(found->code),
               "archive-cut-short archive-not-mounted archive-replaced "
               "code-page link-skipped mix-old-hashes package-not-mounted source-unused "
               "special-file unreadable-archive unreadable-file file-not-read");
}

const struct stored_member *stored_member_of(const struct container *container,
                                             const struct member *member) {
    const struct stored_container *stored = container->state;
    return container->type == &stored_container_type ? &stored->members.items[member->offset]
                                                     : NULL;
}

/* Each kind of container has its own rule for two entries of one name, and the outcome is known. */
static bool mark_superseded(struct container *container) {
    struct name_map in_sight = {0};
    for (int hidden = 0; hidden <= 1; hidden++) {
        for (size_t i = 0; i < container->members.count; i++) {
            struct member *member = &container->members.items[i];
            if (stored_member_of(container, member)->was_hidden == hidden)
                member->superseded = name_map_add(&in_sight, member->path, member) != NULL;
        }
    }
    bool ok = !in_sight.out_of_memory;
    name_map_free(&in_sight);
    return ok;
}

/* The limits on containers are not applied: these passed them when they were imported. */
struct container *stored_open(struct storage *storage, struct stored_container *stored,
                              struct slice name, struct error *error) {
    struct container *container =
        container_open(storage, &stored_container_type, name, (struct extent){0}, error);
    if (!container)
        return NULL;
    container->state = stored;
    container->kind = stored->kind;
    stored->opened = container;
    bool ok = true;
    for (size_t i = 0; ok && i < stored->members.count; i++) {
        const struct stored_member *member = &stored->members.items[i];
        ok = VECTOR_PUSH(container->members, (struct member){.path = member->path,
                                                             .size = member->bytes.size,
                                                             .offset = i,
                                                             .date = member->date});
    }
    if (ok && mark_superseded(container))
        return container;
    fail_out_of_memory(error);
    return NULL;
}

static struct container *open_stored_archive(struct container *outer, const struct member *member,
                                             struct slice name, struct error *error) {
    struct stored_container *archive = stored_member_of(outer, member)->archive;
    if (archive)
        return stored_open(outer->storage, archive, name, error);
    error_set(error, "it was not read when it was imported");
    return NULL;
}

static bool read_stored_member(struct container *container, const struct member *member, char *out,
                               struct error *error) {
    const struct stored_container *stored = container->state;
    const struct stored_member *found = stored_member_of(container, member);
    if (!found->has_bytes)
        return FAIL(error, "it was not read when it was imported");
    return disk_read(stored->disk, found->bytes, 0, out, (size_t)member->size, error);
}

bool stored_root(const struct container *container, struct slice *root) {
    for (size_t i = 0; container->type == &stored_container_type && i < container->members.count;
         i++) {
        const struct stored_member *member =
            stored_member_of(container, &container->members.items[i]);
        if (!member->game_path.data || member->game_path.size > member->path.size)
            continue;
        size_t prefix = member->path.size - member->game_path.size;
        if (slice_equal(slice_after(member->path, prefix), member->game_path) &&
            (prefix == 0 || member->path.data[prefix - 1] == '/')) {
            *root = slice_head(member->path, prefix ? prefix - 1 : 0);
            return true;
        }
    }
    return false;
}

const struct container_type stored_container_type = {.open_archive = open_stored_archive,
                                                     .read = read_stored_member};
