/* Says why a layer's section was not read. */
#include "games/ts/ts.h"

/* Sections that hold settings which rtsql does not model, though their keys look like a type's. */
#define SETTINGS "JumpjetControls Radiation CrateRules AudioVisual Basic Map Powerups"

/* The mission [Repair] is no misspelling of the vehicle REPAIR. */
static bool sets_any_field(const struct ts *ts, const struct ts_type *type) {
    for (size_t i = 0; i < ts->entries.count; i++)
        if (kind_field(type->entity.kind, ts->entries.items[i].key))
            return true;
    return !type->has_section;
}

static bool report_namesake(struct ts *ts, const struct section *section, enum ts_kind kind) {
    const struct ts_registry *registry = &ts->registries[kind];
    if (registry->section && slice_is(section->name, registry->section)) {
        if (!slice_equal(section->name, slice_of(registry->section)))
            WARN(ts->loader, "section-case", section->place,
                 "headings are case-sensitive, so the game ignores this; write [%s]",
                 registry->section);
        else if (kind == THEATER)
            WARN(ts->loader, "theaters-ignored", section->place,
                 "the game reads [Theaters] only from the main rules and from Firestorm's, and not "
                 "here");
        return true;
    }
    const struct ts_type *type = kind == SIDE || kind == THEATER || kind == ANIMATION
                                     ? NULL
                                     : ts_find(ts, kind, section->name);
    if (!type || !sets_any_field(ts, type))
        return false;
    if (slice_equal(type->id, section->name))
        WARN(ts->loader, "section-too-early", section->place,
             "%.*s:%u creates the %s %.*s after the game has read that kind's sections in this "
             "file, so it misses this one%s",
             WHOLE(type->created_at.file), type->created_at.line, ts_kind_name(kind),
             WHOLE(type->id), registry->section ? "; add it to its list" : "");
    else
        WARN(ts->loader, "section-case", section->place,
             "%.*s:%u first spells this %s %.*s, and headings are case-sensitive, so the game "
             "ignores this section",
             WHOLE(type->created_at.file), type->created_at.line, ts_kind_name(kind),
             WHOLE(type->id));
    return true;
}

/* What the section seems to define, going by its keys, or NULL. */
static const char *guess_kind(struct ts *ts) {
    static const char *const telling_keys[][2] = {
        {"Strength", "unit"},  {"TechLevel", "unit"},    {"Cost", "unit"},
        {"Primary", "unit"},   {"ROF", "weapon"},        {"Damage", "weapon"},
        {"Verses", "warhead"}, {"Inviso", "projectile"}, {"Arcing", "projectile"}};
    /* A map's houses and teams have a tech level too. */
    if (entries_find(&ts->entries, "Credits") || entries_find(&ts->entries, "TaskForce"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(telling_keys); i++)
        if (entries_find(&ts->entries, telling_keys[i][0]))
            return telling_keys[i][1];
    return NULL;
}

static void report_section(struct ts *ts, struct layer *layer, struct section *section) {
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++) {
        if (slice_equal_nocase(section->name, ts->globals[global].id)) {
            WARN(ts->loader, "section-case", section->place,
                 "headings are case-sensitive, so the game ignores this; write [%.*s]",
                 WHOLE(ts->globals[global].id));
            return;
        }
    }
    layer_entries(layer, section, &ts->entries);
    for (enum ts_kind kind = 0; kind < KIND_COUNT; kind++)
        if (report_namesake(ts, section, kind))
            return;

    const char *kind =
        slice_is_one_of(section->name, SETTINGS) || slice_starts_with(section->name, "Multiplayer")
            ? NULL
            : guess_kind(ts);
    if (kind)
        diagnose(&ts->loader->diagnostics,
                 strcmp(kind, "unit") == 0 ? SEVERITY_WARNING : SEVERITY_NOTE,
                 "section-unregistered", section->place,
                 "nothing up to this file lists or names a %s %.*s, so the game does not read this "
                 "section",
                 kind, BRIEF(section->name));
}

void ts_report_unread_sections(struct ts *ts, struct layer *layer) {
    for (size_t i = 0; i < layer->sections.count; i++)
        if (!layer->sections.items[i]->is_read)
            report_section(ts, layer, layer->sections.items[i]);
}
