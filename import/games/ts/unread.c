/* The sections of a layer that no rule of ours reads. The game knows more keys than the dictionary,
 * and any of them may name a type. So such a section is an entity of the kind `section`, unless it
 * looks like a type's or has a known name misspelt, and no unknown key names it. */
#include "games/ts/ts.h"

/* Sections that hold settings, though their keys look like a type's. */
#define SETTINGS "Basic Map"

enum suspicion {
    UNSUSPECTED,
    MISSPELT_HEADING,
    LATE_THEATERS,
    MISSPELT_TYPE,
    TOO_EARLY,
    UNREGISTERED,
};

struct stray {
    struct layer *layer;
    struct section *section;
    enum suspicion suspicion;
    struct ts_reader meant;     /* what it seems to be for */
    const struct ts_type *type; /* the same, if that exists */
    bool looks_like_type;
    struct stray *later; /* under the same heading, in a later layer */
};

struct heading {
    struct stray *first, *last;
    bool is_named;
    struct slice id; /* of its entity, if it has one */
};

struct strays {
    struct ts *ts;
    const struct kind *kind;
    VECTOR(struct heading *) headings;
    struct name_map by_name;
    VECTOR(struct stray *) to_search; /* those that are kept, whose values may name others */
};

/* ---- What a section seems to be ---- */

static bool sets_any_field(const struct ts *ts, const struct ts_type *type) {
    for (size_t i = 0; i < ts->entries.count; i++)
        if (kind_field(type->entity.kind, ts->entries.items[i].key))
            return true;
    return !type->has_section;
}

static void suspect_type(struct ts *ts, struct stray *stray, enum ts_kind kind) {
    struct slice name = stray->section->name;
    const struct ts_type *type =
        kind == SIDE || kind == THEATER || kind == ANIMATION ? NULL : ts_find(ts, kind, name);
    if (!type || !sets_any_field(ts, type))
        return;
    if (type->turn > stray->layer->turn)
        stray->suspicion = UNREGISTERED;
    else
        stray->suspicion = slice_equal(type->id, name) ? TOO_EARLY : MISSPELT_TYPE;
    stray->type = type;
    stray->meant = (struct ts_reader){type->entity.kind, type->name, NULL};
}

static void suspect_heading(struct ts *ts, struct stray *stray, struct slice heading) {
    stray->suspicion =
        slice_equal(heading, stray->section->name) ? LATE_THEATERS : MISSPELT_HEADING;
    stray->meant =
        (struct ts_reader){dictionary_kind(ts->loader->dictionary, "global"), heading, NULL};
}

static void examine(struct ts *ts, struct stray *stray) {
    struct slice name = stray->section->name;
    layer_entries(stray->layer, stray->section, &ts->entries);
    const struct kind *guess =
        slice_is_one_of(name, SETTINGS) || slice_starts_with(name, "Multiplayer")
            ? NULL
            : ts_guess_kind(ts);
    stray->looks_like_type = guess != NULL;
    for (enum ts_kind kind = 0; !stray->suspicion && kind < KIND_COUNT; kind++) {
        if (ts->registries[kind].section && slice_is(name, ts->registries[kind].section))
            suspect_heading(ts, stray, slice_of(ts->registries[kind].section));
        else
            suspect_type(ts, stray, kind);
    }
    if (stray->suspicion)
        return;
    /* [GUARD] with a Strength is no misspelling of the mission, but [easy] has a Cost by right. */
    struct slice global = ts_global_heading(name);
    if (global.data && !(guess && is_one_of_headings(global, ts_other_globals))) {
        suspect_heading(ts, stray, global);
    } else if (guess) {
        stray->suspicion = UNREGISTERED;
        stray->meant = (struct ts_reader){guess, name, NULL};
    }
}

static void add_stray(struct strays *strays, struct layer *layer, struct section *section) {
    struct loader *loader = strays->ts->loader;
    struct stray *stray = loader_allocate(loader, sizeof *stray);
    struct heading *heading = name_map_get(&strays->by_name, section->name);
    if (!stray)
        return;
    *stray = (struct stray){.layer = layer, .section = section};
    examine(strays->ts, stray);
    if (heading) {
        heading->last = heading->last->later = stray;
    } else if ((heading = loader_allocate(loader, sizeof *heading)) &&
               loader_check(loader, VECTOR_PUSH(strays->headings, heading))) {
        heading->first = heading->last = stray;
        name_map_put(&strays->by_name, section->name, heading);
    }
}

/* ---- What may be read all the same ---- */

/* The map's own entity has its settings, triggers and terrain. */
static bool is_part_of_map(const struct stray *stray) {
    const struct game_file *file = name_map_get(&stray->layer->files, stray->section->place.file);
    return file && ts_is_playable_map(file);
}

static void keep(struct strays *strays, struct stray *stray) {
    if (stray->section->is_read)
        return;
    struct loader *loader = strays->ts->loader;
    struct heading *heading = name_map_get(&strays->by_name, stray->section->name);
    if (heading && !heading->id.data) {
        struct entity entity = {.kind = strays->kind, .id = stray->section->name};
        loader_name(loader, &entity);
        heading->id = entity.id;
        ts_add_reader(strays->ts, stray->section->name, strays->kind, entity.id);
    }
    if (heading)
        layer_claim(stray->layer, stray->section, strays->kind->name, heading->id);
    loader_check(loader, VECTOR_PUSH(strays->to_search, stray));
}

static void keep_named(struct strays *strays, struct slice list) {
    for (struct slice item; ts_next_item(&list, &item);) {
        struct heading *heading = name_map_get(&strays->by_name, slice_trim(item));
        if (!heading || heading->is_named)
            continue;
        heading->is_named = true;
        for (struct stray *stray = heading->first; stray; stray = stray->later)
            keep(strays, stray);
    }
}

/* Besides the unknown keys, those that name a type and are kept as text, such as FreeUnit. */
static void search_entity(struct strays *strays, const struct entity *entity) {
    for (size_t i = 0; i < entity->properties.count; i++) {
        const struct held_property *held = &entity->properties.items[i];
        const struct field *field = held->field;
        if (!field || (slice_is(field->type_name, "text") && !slice_is(field->target, "art")))
            keep_named(strays, held->property.written);
    }
}

/* An animation may deal damage. The art's other values name pictures and sounds. */
static void search_art(struct strays *strays, const struct layer *art) {
    for (size_t i = 0; i < art->sections.count; i++)
        for (const struct section_part *part = art->sections.items[i]->newest; part;
             part = part->older)
            FOR_EACH_KEY (key, part->node)
                if (slice_equal(key->name, SLICE("Warhead")) ||
                    slice_equal(key->name, SLICE("Weapon")))
                    keep_named(strays, key->value);
}

static void keep_what_may_be_read(struct strays *strays) {
    struct ts *ts = strays->ts;
    for (size_t i = 0; i < strays->headings.count; i++)
        for (struct stray *stray = strays->headings.items[i]->first; stray; stray = stray->later)
            if (stray->section->is_parent || !(stray->suspicion || is_part_of_map(stray)))
                keep(strays, stray);
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < ts->registries[kind].types.count; i++)
            search_entity(strays, &ts->registries[kind].types.items[i]->entity);
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++)
        search_entity(strays, &ts->globals[global]);
    for (size_t i = 0; i < ts->other_globals.count; i++)
        search_entity(strays, ts->other_globals.items[i]);
    search_art(strays, &ts->art);
    /* A parent is searched in its own right. */
    while (strays->to_search.count) {
        const struct section *section = strays->to_search.items[--strays->to_search.count]->section;
        for (const struct section_part *part = section->newest; part; part = part->older)
            FOR_EACH_KEY (key, part->node)
                keep_named(strays, key->value);
    }
}

/* ---- The outcome ---- */

/* A finding that is also the reason why the section's lines lose. */
PRINTF_LIKE(4)
static void reject(struct ts *ts, const struct stray *stray, const char *code, const char *format,
                   ...) {
    bool is_unregistered = stray->suspicion == UNREGISTERED;
    bool is_harmless = is_unregistered && !slice_is(stray->meant.kind->name, "unit");
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic found =
        diagnostic_make(&ts->loader->arena, is_harmless ? SEVERITY_NOTE : SEVERITY_WARNING, code,
                        stray->section->place, format, arguments);
    va_end(arguments);
    if (!is_unregistered || stray->looks_like_type)
        diagnostics_add(&ts->loader->diagnostics, found);
    for (const struct section_part *part = stray->section->newest; part; part = part->older)
        ts_rule_apart(ts, &stray->meant, part->document, part->node,
                      (struct verdict){IGNORED, code, found.message, 0});
}

static void dismiss(struct ts *ts, const struct stray *stray) {
    const struct ts_type *type = stray->type;
    if (stray->suspicion == MISSPELT_HEADING)
        reject(ts, stray, "section-case",
               "headings are case-sensitive, so the game ignores this; write [%.*s]",
               WHOLE(stray->meant.id));
    else if (stray->suspicion == LATE_THEATERS)
        reject(ts, stray, "theaters-ignored",
               "the game reads [Theaters] only from the main rules and from Firestorm's, and not "
               "here");
    else if (stray->suspicion == MISSPELT_TYPE)
        reject(ts, stray, "section-case",
               "%s:%u first spells this %s %.*s, and headings are case-sensitive, so the game "
               "ignores this section",
               ts_file_of(ts, type->created_at), type->created_at.line, ts_kind_name(type->kind),
               WHOLE(type->id));
    else if (stray->suspicion == TOO_EARLY)
        reject(ts, stray, "section-too-early",
               "%s:%u creates the %s %.*s after the game has read that kind's sections in this "
               "file, so it misses this one%s",
               ts_file_of(ts, type->created_at), type->created_at.line, ts_kind_name(type->kind),
               WHOLE(type->id), ts->registries[type->kind].section ? "; add it to its list" : "");
    else
        reject(ts, stray, "section-unregistered",
               "nothing up to this file lists or names a %s %.*s, so the game does not read this "
               "section",
               stray->meant.kind->name.data, BRIEF(stray->section->name));
}

static void settle(struct strays *strays, const struct heading *heading) {
    struct ts *ts = strays->ts;
    struct entity entity = {.kind = strays->kind, .id = heading->id, .is_named = true};
    for (const struct stray *stray = heading->first; stray; stray = stray->later) {
        if (stray->section->is_read) {
            entity.place = entity.place.line ? entity.place : stray->section->place;
            layer_entries(stray->layer, stray->section, &ts->entries);
            ts_read_fields(ts, &entity, NULL);
        } else if (stray->suspicion) {
            dismiss(ts, stray);
        }
    }
    if (entity.place.line)
        ts_emit(ts, &entity);
}

static int compare_turns(const void *left, const void *right) {
    size_t a = (*(struct layer *const *)left)->turn;
    size_t b = (*(struct layer *const *)right)->turn;
    return (a > b) - (a < b);
}

void ts_settle_unread_sections(struct ts *ts) {
    struct strays strays = {.ts = ts,
                            .kind = dictionary_kind(ts->loader->dictionary, "section"),
                            .by_name.exact = true};
    memory_sort((void *)ts->layers.items, ts->layers.count, sizeof(struct layer *), compare_turns);
    for (size_t i = 0; i < ts->layers.count; i++) {
        struct layer *layer = ts->layers.items[i];
        for (size_t j = 0; layer->turn && j < layer->sections.count; j++)
            if (!layer->sections.items[j]->is_read)
                add_stray(&strays, layer, layer->sections.items[j]);
    }
    keep_what_may_be_read(&strays);
    for (size_t i = 0; i < strays.headings.count; i++)
        settle(&strays, strays.headings.items[i]);
    memory_free((void *)strays.headings.items);
    memory_free((void *)strays.to_search.items);
    loader_free_map(ts->loader, &strays.by_name);
}
