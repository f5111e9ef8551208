/* An entity's way from the rules to the sink. */
#include "model/gist.h"
#include "model/loader.h"

static struct slice unique_id(struct loader *loader, const struct entity *entity) {
    struct slice id = entity->id;
    for (;;) {
        size_t *count = loader_allocate(loader, sizeof *count);
        struct slice name = arena_join_path(&loader->arena, entity->kind->name, id);
        size_t *earlier = count ? name_map_add(&loader->entity_names, name, count) : NULL;
        if (!earlier || loader_has_failed(loader))
            return id;
        id = arena_format(&loader->arena, "%.*s#%zu", WHOLE(id), ++*earlier + 1);
    }
}

void loader_name(struct loader *loader, struct entity *entity) {
    if (!entity->is_named)
        entity->id = unique_id(loader, entity);
    entity->is_named = true;
}

static bool has_ruling_at(const struct entity *entity, struct place place) {
    for (size_t i = entity->rulings.count; i-- > 0;) {
        struct place other = entity->rulings.items[i].place;
        if (other.line == place.line && other.value.start == place.value.start &&
            slice_equal(other.file, place.file))
            return true;
    }
    return false;
}

static struct property_notes review(struct loader *loader, struct entity *entity,
                                    const struct held_property *held) {
    const struct property *property = &held->property;
    bool is_written = property->written.data && property->place.line;
    if (is_written && !held->field)
        spelling_check(loader, entity, property);
    if (is_written && property->provenance == FROM_ENGINE &&
        !has_ruling_at(entity, property->place))
        entity_rule(entity, property->key, property->written, property->place,
                    VERDICT(OVERRIDDEN, "engine-sets",
                            "the game's code sets this value, whatever is written"));
    return (struct property_notes){.gist = gist_of(held, loader->rules->format, &entity->arena),
                                   .targets = held->field && held->field->target.data
                                                  ? links_of(loader, entity, held)
                                                  : NULL_VALUE};
}

void loader_emit(struct loader *loader, struct entity *entity) {
    loader_name(loader, entity);
    if (entity->kind->class.data)
        links_define(loader, entity->kind->class, entity->id);
    landmarks_add(&loader->landmarks, entity->place, entity->id);
    bool has_room = loader_check(loader, VECTOR_RESERVE(loader->notes, entity->properties.count));
    for (size_t i = 0; has_room && i < entity->properties.count; i++)
        loader->notes.items[i] = review(loader, entity, &entity->properties.items[i]);
    loader_check(loader, !entity->arena.out_of_memory && !entity->rows.out_of_memory &&
                             !entity->install_rows.out_of_memory &&
                             !loader->entity_names.out_of_memory);
    if (!loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_entity(loader->sink, entity, loader->notes.items);
    loader_emit_rulings(loader, entity);
}

void loader_emit_rulings(struct loader *loader, struct entity *entity) {
    loader_check(loader, !entity->arena.out_of_memory);
    if (entity->rulings.count && !loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_rulings(loader->sink, entity);
    entity_free(entity);
}

void loader_send_row(struct loader *loader) {
    if (loader_check(loader, !loader->row.out_of_memory) && !loader_has_failed(loader))
        loader->sink_failed = !loader->sink->add_row(loader->sink, buffer_slice(&loader->row));
    loader->row.size = 0;
}
