/* Any bytes are listed or refused with a reason, and so is each member. */
#include "../fuzz.h"
#include "base/limits.h"

static void check_refusal(const struct error *error) {
    REQUIRE(error->message[0] && !error->out_of_memory);
}

static void read_member(struct container *container, const struct member *member) {
    struct error error = {0};
    struct buffer bytes = {0};
    if (container_read(container, member, MEBIBYTE, &bytes, &error))
        REQUIRE(bytes.size == member->size);
    else
        check_refusal(&error);
    buffer_free(&bytes);
    if (container->type->locate && member->size <= MEBIBYTE &&
        !container_open_member(container, member, container->type, &error))
        check_refusal(&error);
}

void fuzz_archive(const struct container_type *type, struct slice input) {
    struct storage storage = {0};
    struct error error = {0};
    struct extent extent = {0};
    REQUIRE(disk_spill(&storage.disk, input, &extent, &error));
    struct container *container = container_open(&storage, type, SLICE("input"), extent, &error);
    if (!container)
        check_refusal(&error);
    for (size_t i = 0; container && i < container->members.count; i++)
        read_member(container, &container->members.items[i]);
    storage_close(&storage);
}
