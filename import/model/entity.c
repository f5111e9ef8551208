#include "model/entity.h"

#include "base/hash.h"
#include "model/packed.h"

enum { LONGEST_SEARCHED = 8 };

static uint32_t hash_key(struct slice key) {
    return (uint32_t)hash_name(key, true, 0);
}

static bool has_key(const struct held_property *held, struct slice key, uint32_t hash) {
    return held->hash == hash && slice_equal_nocase(held->property.key, key);
}

static struct held_property *find(const struct entity *entity, struct slice key, uint32_t hash) {
    struct held_property *items = entity->properties.items;
    for (size_t i = 0; !entity->index && i < entity->properties.count; i++)
        if (has_key(&items[i], key, hash))
            return &items[i];
    for (size_t i = hash; entity->index && entity->index[i &= entity->index_size - 1]; i++)
        if (has_key(&items[entity->index[i] - 1], key, hash))
            return &items[entity->index[i] - 1];
    return NULL;
}

/* Adds the newest property to the index, which is kept at most half full. */
static void index_newest(struct entity *entity) {
    size_t count = entity->properties.count;
    size_t first = count - 1;
    if (count > LONGEST_SEARCHED && 2 * count > entity->index_size) {
        memory_free(entity->index);
        entity->index_size =
            entity->index_size ? 4 * entity->index_size : 8 * (size_t)LONGEST_SEARCHED;
        entity->index = memory_zeroed(entity->index_size, sizeof *entity->index);
        entity->arena.out_of_memory |= !entity->index;
        first = 0;
    }
    for (size_t i = first; entity->index && i < count; i++) {
        size_t slot = entity->properties.items[i].hash;
        while (entity->index[slot &= entity->index_size - 1])
            slot++;
        entity->index[slot] = (uint32_t)i + 1;
    }
}

const struct held_property *entity_find(const struct entity *entity, struct slice key) {
    return find(entity, key, hash_key(key));
}

void entity_set_field(struct entity *entity, const struct field *field, struct property property) {
    if (field && !field->is_pattern)
        property.key = field->key;
    struct held_property held = {property, field, NULL, hash_key(property.key)};
    struct held_property *earlier = find(entity, property.key, held.hash);
    if (earlier)
        *earlier = held;
    else if (VECTOR_PUSH(entity->properties, held))
        index_newest(entity);
    else
        entity->arena.out_of_memory = true;
}

void entity_set(struct entity *entity, struct property property) {
    entity_set_field(entity, kind_field(entity->kind, property.key), property);
}

void entity_replace(struct entity *entity, struct property property, struct verdict on_earlier) {
    const struct held_property *earlier = entity_find(entity, property.key);
    if (earlier && earlier->property.written.data && earlier->property.place.line)
        entity_rule(entity, earlier->property.key, earlier->property.written,
                    earlier->property.place, on_earlier);
    entity_set(entity, property);
}

void entity_rule(struct entity *entity, struct slice key, struct slice written, struct place place,
                 struct verdict verdict) {
    entity->arena.out_of_memory |=
        !VECTOR_PUSH(entity->rulings, (struct ruling){key, written, place, verdict});
}

void entity_link(struct entity *entity, struct slice key, struct slice target,
                 enum resolution resolution) {
    struct held_property *held = find(entity, key, hash_key(key));
    struct link *link = held ? arena_allocate(&entity->arena, sizeof *link) : NULL;
    if (!link)
        return;
    *link = (struct link){target, resolution, held->links};
    held->links = link;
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
    const struct held_property *held = entity_find(entity, slice_of(key));
    if (held)
        return held->property;
    const struct field *field = kind_field(entity->kind, slice_of(key));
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
    memory_free(entity->properties.items);
    memory_free(entity->index);
    memory_free(entity->rulings.items);
    buffer_free(&entity->rows);
    buffer_free(&entity->install_rows);
    arena_free(&entity->arena);
    *entity = (struct entity){.kind = entity->kind};
}
