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

/* False if a key is repeated. */
static bool index_fields(struct dictionary *dictionary, struct kind *kind) {
    const struct field *fields = kind->fields.items;
    bool unique = true;
    for (size_t i = 0; i < kind->fields.count; i++) {
        unique &= !name_map_add(&kind->by_key, fields[i].key, &fields[i]);
        size_t place = i;
        for (; place > 0 &&
               slice_compare_nocase(fields[kind->sorted[place - 1]].key, fields[i].key) > 0;
             place--)
            kind->sorted[place] = kind->sorted[place - 1];
        kind->sorted[place] = (unsigned char)i;
    }
    dictionary->arena.out_of_memory |= kind->by_key.out_of_memory;
    return unique;
}

bool dictionary_finish(struct dictionary *dictionary, const char *const *type_names,
                       struct error *error) {
    for (struct kind *kind = dictionary->kinds; kind < dictionary->kinds + dictionary->count;
         kind++) {
        for (size_t i = 0; i < kind->fields.count; i++)
            if (!resolve_type(&kind->fields.items[i], type_names))
                return FAIL(error, "the dictionary mistypes %.*s",
                            WHOLE(kind->fields.items[i].key));
        if (!index_fields(dictionary, kind))
            return FAIL(error, "the dictionary repeats a key of %.*s", WHOLE(kind->name));
    }
    return !dictionary->arena.out_of_memory || fail_out_of_memory(error);
}

const struct kind *dictionary_combine(struct dictionary *dictionary, const char *general_name,
                                      const char *special_name) {
    const struct kind *general = dictionary_kind(dictionary, general_name);
    const struct kind *special = dictionary_kind(dictionary, special_name);
    assert(dictionary->count < MOST_KINDS &&
           general->fields.count + special->fields.count <= MOST_FIELDS);
    struct kind *kind = &dictionary->kinds[dictionary->count++];
    *kind = (struct kind){.name = general->name};
    bool ok = true;
    for (size_t i = 0; i < general->fields.count; i++)
        if (!kind_field(special, general->fields.items[i].key))
            ok = ok && VECTOR_PUSH(kind->fields, general->fields.items[i]);
    for (size_t i = 0; i < special->fields.count; i++)
        ok = ok && VECTOR_PUSH(kind->fields, special->fields.items[i]);
    dictionary->arena.out_of_memory |= !ok;
    index_fields(dictionary, kind);
    return kind;
}

void dictionary_free(struct dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->count; i++) {
        memory_free(dictionary->kinds[i].fields.items);
        name_map_free(&dictionary->kinds[i].by_key);
    }
    arena_free(&dictionary->arena);
}
