#include "model/spelling.h"

#include "base/file_name.h"
#include "model/edit_distance.h"
#include "model/loader.h"

/* What is known of the unknown keys of one kind. */
struct speller {
    const struct kind *kind;
    uint32_t *letters;       /* of each field's key */
    struct name_map guesses; /* to the field that was meant, or to the kind if there is none */
};

static uint32_t letters_of(struct slice key) {
    uint32_t letters = 0;
    for (size_t i = 0; i < key.size; i++)
        letters |= UINT32_C(1) << (key.data[i] & 31);
    return letters;
}

static struct speller *speller_for(struct loader *loader, const struct kind *kind) {
    struct spelling *spelling = &loader->spelling;
    for (size_t i = spelling->by_kind.count; i-- > 0;)
        if (spelling->by_kind.items[i].kind == kind)
            return &spelling->by_kind.items[i];
    uint32_t *letters = loader_allocate(loader, (kind->fields.count + 1) * sizeof *letters);
    if (!letters ||
        !loader_check(loader, VECTOR_PUSH(spelling->by_kind,
                                          (struct speller){.kind = kind, .letters = letters})))
        return NULL;
    for (size_t i = 0; i < kind->fields.count; i++)
        letters[i] = letters_of(kind->fields.items[i]->key);
    return &spelling->by_kind.items[spelling->by_kind.count - 1];
}

static struct slice without_number(struct slice key) {
    while (key.size && is_digit(key.data[key.size - 1]))
        key.size--;
    return key;
}

/* Long names may be two edits off, and very short ones none. */
static int most_edits(const struct field *field) {
    size_t size = file_name(field->key).size;
    if (size < 4 || slice_is(field->type_name, "derived"))
        return 0;
    return size < 10 ? 1 : 2;
}

static const struct field *guess(const struct speller *speller, struct slice key) {
    const struct field *nearest = NULL;
    int least = 2;
    uint32_t letters = letters_of(key);
    bool is_numbered = without_number(key).size < key.size;
    for (size_t i = 0; key.size <= LONGEST_COMPARED && i < speller->kind->fields.count; i++) {
        const struct field *field = speller->kind->fields.items[i];
        /* An edit loses at most one letter and gains one, which rules out nearly all at once. */
        if (__builtin_popcount(letters & ~speller->letters[i]) > least ||
            __builtin_popcount(speller->letters[i] & ~letters) > least ||
            key.size > field->key.size + 2 || field->key.size > key.size + 2)
            continue;
        /* Weapon4 is no slip for Weapon1. */
        if (is_numbered && slice_equal_nocase(without_number(key), without_number(field->key)))
            continue;
        int distance = edit_distance(key, field->key);
        if (distance <= most_edits(field) && (!nearest || distance < least)) {
            nearest = field;
            least = distance;
        }
    }
    return nearest;
}

static const struct field *meant_by(struct loader *loader, const struct kind *kind,
                                    struct slice key) {
    struct speller *speller = speller_for(loader, kind);
    const void *known = speller ? name_map_get(&speller->guesses, key) : kind;
    if (!known) {
        known = kind_inactive_field(kind, key);
        /* A key that another kind reads is misplaced, perhaps, but not misspelt. */
        if (!known && !name_map_get(&loader->dictionary->keys_in_use, key))
            known = guess(speller, key);
        known = known ? known : kind;
        name_map_put(&speller->guesses, arena_copy(&loader->arena, key), known);
        loader_check(loader, !speller->guesses.out_of_memory);
    }
    return known == kind ? NULL : known;
}

void spelling_check(struct loader *loader, const struct entity *entity,
                    const struct property *property) {
    const struct kind *kind = entity->kind;
    struct slice key = property->key;
    const struct field *meant =
        kind->fields.count + kind->inactive.count ? meant_by(loader, kind, key) : NULL;
    if (!meant)
        return;
    if (!meant->is_active) {
        if (!name_map_add(&loader->spelling.named, arena_copy(&loader->arena, key), meant))
            NOTE(loader, "key-of-other-engine", property->place,
                 "%.*s is read only by the engine %s; if the mod runs on that, pass --engine %s",
                 BRIEF(key), meant->engine.data, meant->engine.data);
        return;
    }
    /* A section that has the right key too probably means something else by this one. */
    const struct held_property *right = entity_find(entity, meant->key);
    if (!right || !right->property.written.data ||
        right->property.provenance != property->provenance ||
        !slice_equal(right->property.place.file, property->place.file))
        WARN(loader, "key-misspelt", property->place,
             "the game does not read %.*s; did you mean %s?", BRIEF(key), meant->key.data);
}

void spelling_free(struct spelling *spelling) {
    for (size_t i = 0; i < spelling->by_kind.count; i++)
        name_map_free(&spelling->by_kind.items[i].guesses);
    memory_free(spelling->by_kind.items);
    name_map_free(&spelling->named);
}
