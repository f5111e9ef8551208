#include "model/entity.h"

#include "model/packed.h"

void entity_set_field(struct entity *entity, const struct field *field, struct property property) {
    unsigned char *slot = &entity->slots[field - entity->kind->fields.items];
    property.key = field->key;
    if (*slot)
        entity->known.items[*slot - 1] = property;
    else if (VECTOR_PUSH(entity->known, property))
        *slot = (unsigned char)entity->known.count;
    else
        entity->arena.out_of_memory = true;
}

void entity_set(struct entity *entity, struct property property) {
    const struct field *field = kind_field(entity->kind, property.key);
    if (field)
        entity_set_field(entity, field, property);
    else if (!VECTOR_PUSH(entity->others, property))
        entity->arena.out_of_memory = true;
}

void entity_override(struct entity *entity, const char *key, struct value value,
                     enum provenance provenance) {
    struct property property = entity_get(entity, key);
    property.value = value;
    property.provenance = provenance;
    entity_set(entity, property);
}

void entity_depends(struct entity *entity, const char *key, const struct inputs *inputs) {
    struct property property = entity_get(entity, key);
    property.inputs = inputs;
    entity_set(entity, property);
}

struct property entity_get(const struct entity *entity, const char *key) {
    const struct field *field = kind_field(entity->kind, slice_of(key));
    unsigned char slot = field ? entity->slots[field - entity->kind->fields.items] : 0;
    if (slot)
        return entity->known.items[slot - 1];
    return (struct property){.key = slice_of(key),
                             .value = field ? field->default_value : NULL_VALUE,
                             .provenance = BY_DEFAULT};
}

void entity_pack_row(struct buffer *out, struct slice table, const void *row, size_t size) {
    pack(out, value_text(table));
    size_t start = pack_nested_begin(out);
    for (size_t at = 0; at < size; at += sizeof(struct value))
        pack(out, *(const struct value *)((const char *)row + at));
    pack_nested_end(out, start);
}

void entity_free(struct entity *entity) {
    memory_free(entity->known.items);
    memory_free(entity->others.items);
    buffer_free(&entity->rows);
    buffer_free(&entity->install_rows);
    arena_free(&entity->arena);
    *entity = (struct entity){.kind = entity->kind};
}
