#include "model/fields.h"

#include <assert.h>

static struct kind *find_kind(struct dictionary *dictionary, struct slice name) {
    for (size_t i = 0; i < dictionary->count; i++)
        if (slice_equal(dictionary->kinds[i].name, name))
            return &dictionary->kinds[i];
    assert(dictionary->count < MOST_KINDS);
    dictionary->kinds[dictionary->count].name = arena_copy(&dictionary->arena, name);
    return &dictionary->kinds[dictionary->count++];
}

const struct kind *dictionary_kind(struct dictionary *dictionary, const char *name) {
    return find_kind(dictionary, slice_of(name));
}

static void keep(struct dictionary *dictionary, struct slice *text) {
    if (text->data)
        *text = arena_copy(&dictionary->arena, *text);
}

bool dictionary_add(struct dictionary *dictionary, struct slice kind_name, struct field field,
                    struct error *error) {
    struct kind *kind = find_kind(dictionary, kind_name);
    if (kind->fields.count == MOST_FIELDS)
        return FAIL(error, "the dictionary has too many fields for %.*s", WHOLE(kind_name));
    keep(dictionary, &field.key);
    keep(dictionary, &field.type_name);
    keep(dictionary, &field.unit);
    keep(dictionary, &field.description);
    if (field.default_value.type == VALUE_TEXT)
        keep(dictionary, &field.default_value.text);
    return (VECTOR_PUSH(kind->fields, field) && !dictionary->arena.out_of_memory) ||
           fail_out_of_memory(error);
}

static bool resolve_type(struct field *field, const char *const *type_names) {
    struct slice name = field->type_name;
    for (unsigned scale = 1; name.size && is_digit(name.data[name.size - 1]); scale *= 10)
        field->width += scale * (unsigned)(name.data[--name.size] - '0');
    while (type_names[field->type] && !slice_is(name, type_names[field->type]))
        field->type++;
    return type_names[field->type] != NULL;
}

static int compare_fields(const void *a, const void *b) {
    return slice_compare_nocase(((const struct field *)a)->key, ((const struct field *)b)->key);
}

bool dictionary_finish(struct dictionary *dictionary, const char *const *type_names,
                       struct error *error) {
    for (struct kind *kind = dictionary->kinds; kind < dictionary->kinds + dictionary->count;
         kind++) {
        VECTOR_SORT(kind->fields, compare_fields);
        for (size_t i = 0; i < kind->fields.count; i++) {
            struct field *field = &kind->fields.items[i];
            if (!resolve_type(field, type_names) || name_map_add(&kind->by_key, field->key, field))
                return FAIL(error, "the dictionary repeats or mistypes %.*s", WHOLE(field->key));
        }
        if (kind->by_key.out_of_memory)
            return fail_out_of_memory(error);
    }
    return true;
}

void dictionary_free(struct dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->count; i++) {
        memory_free(dictionary->kinds[i].fields.items);
        name_map_free(&dictionary->kinds[i].by_key);
    }
    arena_free(&dictionary->arena);
}
