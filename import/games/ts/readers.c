/* Which entities a heading stands for, also in a file that is not read. */
#include "games/ts/ts.h"

void ts_add_reader(struct ts *ts, struct slice heading, const struct kind *kind, struct slice id) {
    struct ts_reader *reader = loader_allocate(ts->loader, sizeof *reader);
    if (!reader)
        return;
    *reader = (struct ts_reader){kind, id, NULL};
    struct ts_reader *first = name_map_add(&ts->readers, heading, reader);
    if (first) {
        reader->next = first->next;
        first->next = reader;
    }
}

/* A side has no section of its own, and an animation has its in the art file. */
void ts_index_readers(struct ts *ts) {
    const struct kind *global = dictionary_kind(ts->loader->dictionary, "global");
    for (size_t i = 0; i < GLOBAL_COUNT; i++)
        ts_add_reader(ts, ts->globals[i].id, global, ts->globals[i].id);
    for (struct slice rest = slice_of(ts_other_globals), name; slice_split(&rest, ',', &name);)
        ts_add_reader(ts, name, global, name);
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++) {
        const struct ts_registry *registry = &ts->registries[kind];
        for (size_t i = 0; kind != SIDE && kind != ANIMATION && i < registry->types.count; i++)
            ts_add_reader(ts, registry->types.items[i]->id, registry->fields,
                          registry->types.items[i]->name);
    }
}

const struct kind *ts_guess_kind(struct ts *ts) {
    static const char *const telling_keys[][2] = {
        {"Strength", "unit"},  {"TechLevel", "unit"},    {"Cost", "unit"},
        {"Primary", "unit"},   {"ROF", "weapon"},        {"Damage", "weapon"},
        {"Verses", "warhead"}, {"Inviso", "projectile"}, {"Arcing", "projectile"}};
    /* A map's houses and teams have a tech level too. */
    if (entries_find(&ts->entries, "Credits") || entries_find(&ts->entries, "TaskForce"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(telling_keys); i++)
        if (entries_find(&ts->entries, telling_keys[i][0]))
            return dictionary_kind(ts->loader->dictionary, telling_keys[i][1]);
    return NULL;
}

const struct ts_registry *ts_registry_called(const struct ts *ts, struct slice heading) {
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++)
        if (heading.size && slice_equal(heading, slice_of(ts->registries[kind].section)))
            return &ts->registries[kind];
    return NULL;
}

void ts_find_listed(struct ts *ts, const struct document *document, struct name_map *own) {
    for (enum ts_kind kind = 0; kind < THEATER; kind++) {
        const struct ts_registry *registry = &ts->registries[kind];
        FOR_EACH_KEY (key, registry->section && kind != SIDE && kind != COUNTRY
                               ? top_section(document, registry->section)
                               : NULL)
            name_map_add(own, key->value, registry->fields);
    }
}
