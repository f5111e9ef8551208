#include "model/inputs.h"

#include "base/hash.h"

const struct inputs *inputs_add(struct arena *arena, const struct inputs *rest, struct slice kind,
                                struct slice id, struct slice key) {
    struct inputs *inputs = arena_allocate(arena, sizeof *inputs);
    if (!inputs)
        return rest;
    uint64_t hash =
        hash_name(key, false, hash_name(id, false, hash_name(kind, false, rest ? rest->hash : 0)));
    *inputs = (struct inputs){kind, id, key, rest, hash};
    return inputs;
}

const struct inputs *inputs_add_keys(struct arena *arena, const struct inputs *rest,
                                     struct slice kind, struct slice id, const char *keys) {
    for (struct slice list = slice_of(keys), key; slice_next_word(&list, &key);)
        rest = inputs_add(arena, rest, kind, id, key);
    return rest;
}
