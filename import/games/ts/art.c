/* The art file. An animation has its keys from there, and any other section is an entity itself. */
#include "games/ts/ts.h"

#define FOUNDATION "Foundation"

void ts_read_art(struct ts *ts) {
    struct layer *art = &ts->art;
    const struct kind *kind = dictionary_kind(ts->loader->dictionary, "art");
    if (art->files.count == 0)
        links_doubt(ts->loader, "art");
    ts_read_types(ts, art, ANIMATION);
    /* All are named first, as a parent may come after its heir. */
    for (size_t i = 0; i < art->sections.count; i++) {
        struct section *section = art->sections.items[i];
        struct entity entity = {.kind = kind, .id = section->name};
        if (section->is_read)
            links_define(ts->loader, kind->name, section->name);
        else
            loader_name(ts->loader, &entity);
        layer_claim(art, section, kind->name, entity.id);
    }
    for (size_t i = 0; i < art->sections.count; i++) {
        struct section *section = art->sections.items[i];
        struct entity entity = {
            .kind = kind, .id = section->as_donor.id, .place = section->place, .is_named = true};
        if (!slice_equal(section->as_donor.kind, kind->name))
            continue;
        layer_entries(art, section, &ts->entries);
        ts_read_fields(ts, &entity, NULL);
        ts_emit(ts, &entity);
    }
}

void ts_read_foundation(struct ts *ts, struct ts_type *building) {
    struct entity *entity = &building->entity;
    building->image = entity_text(entity, "Image");
    layer_entries(&ts->art, layer_section(&ts->art, building->image), &ts->entries);
    const struct entry *foundation = entries_find(&ts->entries, FOUNDATION);
    if (foundation)
        entity_set(entity, entry_property(foundation, value_text(foundation->value)));
    for (size_t i = 0; i < ts->entries.beaten.count; i++) {
        const struct beaten_entry *beaten = &ts->entries.beaten.items[i];
        if (slice_equal(beaten->entry.key, SLICE(FOUNDATION)))
            ts_rule(ts, entity, &beaten->entry, beaten->verdict);
    }
}

static void rule_foundation(struct ts *ts, const struct ts_type *building,
                            const struct document *document, struct verdict verdict) {
    const struct node *section =
        document_find(document, document_root(document), NODE_SECTION, building->image);
    const struct node *key = document_find(document, section, NODE_KEY, SLICE(FOUNDATION));
    struct entity entity = {.kind = ts->registries[BUILDING].fields, .id = building->name};
    if (key)
        entity_rule(&entity, key->name, key->value, document_place(document, key), verdict);
    loader_emit_rulings(ts->loader, &entity);
}

void ts_rule_art(struct ts *ts, const struct document *document, struct verdict verdict) {
    const struct kind *kind = dictionary_kind(ts->loader->dictionary, "art");
    FOR_EACH_SECTION (section, document_root(document)) {
        const struct ts_type *animation = ts_find(ts, ANIMATION, section->name);
        struct ts_reader reader = {kind, section->name, NULL};
        if (animation && slice_equal(animation->id, section->name))
            reader.kind = ts->registries[ANIMATION].fields;
        ts_rule_apart(ts, &reader, document, section, verdict);
    }
    for (size_t i = 0; i < ts->registries[BUILDING].types.count; i++)
        if (ts->registries[BUILDING].types.items[i]->image.data)
            rule_foundation(ts, ts->registries[BUILDING].types.items[i], document, verdict);
}
