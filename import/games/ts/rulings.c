/* What becomes of each line that tries to set a value. */
#include "base/hash.h"
#include "games/ts/ts.h"
#include "model/written.h"

#define EARLIER_LAYER "earlier-layer"

/* They stay in memory until their entity is emitted, and a line of Verses makes eleven. */
enum { MOST_HELD_RULINGS = 400000 };

static bool is_from_line(const struct property *property) {
    return property->provenance == FROM_FILE || property->provenance == INHERITED;
}

static void rule_on_property(struct entity *entity, const struct property *property,
                             struct verdict verdict) {
    entity_rule(entity, property->key, property->written, property->place, verdict);
}

void ts_set(struct entity *entity, const struct field *field, struct property property) {
    const struct held_property *held = entity_find(entity, property.key);
    if (held && held->property.written.data)
        rule_on_property(entity, &held->property,
                         slice_equal(held->property.place.file, property.place.file)
                             ? SET_AGAIN
                             : VERDICT(OVERRIDDEN, EARLIER_LAYER,
                                       "an earlier layer: a later one sets the key again"));
    entity_set_field(entity, field, property);
}

void ts_force(struct entity *entity, struct property property, struct verdict on_written) {
    const struct held_property *held = entity_find(entity, property.key);
    if (held && is_from_line(&held->property))
        rule_on_property(entity, &held->property, on_written);
    property.provenance = FROM_ENGINE;
    property.inputs = NULL;
    entity_set(entity, property);
}

void ts_rule(struct ts *ts, struct entity *entity, const struct entry *entry,
             struct verdict verdict) {
    size_t before = entity->rulings.count;
    if (ts->held_rulings > MOST_HELD_RULINGS)
        return;
    if (!ts_rule_verses(ts, entity, entry, verdict))
        entity_rule(entity, entry->key, entry->value, entry->place, verdict);
    ts->held_rulings += entity->rulings.count - before;
    if (ts->held_rulings > MOST_HELD_RULINGS)
        REPORT_ERROR(ts->loader, "limit-exceeded", entry->place,
                     "more than %d values lose; the reasons for the rest are not recorded",
                     MOST_HELD_RULINGS);
}

void ts_rule_apart(struct ts *ts, const struct ts_reader *reader, const struct document *document,
                   const struct node *section, struct verdict verdict) {
    struct entity entity = {.kind = reader->kind, .id = reader->id};
    size_t held = ts->held_rulings;
    entity_rule(&entity, NO_SLICE, NO_SLICE, place_at(document->file, section->line), verdict);
    FOR_EACH_CHILD (key, section) {
        struct entry entry = entry_of(document, key);
        ts_rule(ts, &entity, &entry, verdict);
    }
    ts->held_rulings = held;
    loader_emit_rulings(ts->loader, &entity);
}

struct line_of_key {
    uint64_t file, line, key;
};

/* Keeps the last word on each line: a layer may read a section twice, and two layers one file. */
static void drop_outdated_rulings(struct ts *ts, struct entity *entity) {
    struct ruling *rulings = entity->rulings.items;
    size_t count = entity->rulings.count;
    struct line_of_key *lines = arena_allocate(&entity->arena, count * sizeof *lines);
    struct name_map seen = {.exact = true};
    size_t first_kept = count;
    for (size_t i = count; lines && i-- > 0;) {
        struct place place = rulings[i].place;
        const struct held_property *held = entity_find(entity, rulings[i].key);
        bool has_won = held && is_from_line(&held->property) &&
                       held->property.place.line == place.line &&
                       slice_equal(held->property.place.file, place.file);
        lines[i] = (struct line_of_key){(uintptr_t)place.file.data, place.line,
                                        hash_name(rulings[i].key, true, 0)};
        if (!has_won &&
            !name_map_add(&seen, (struct slice){(const char *)&lines[i], sizeof *lines}, entity))
            rulings[--first_kept] = rulings[i];
    }
    entity->rulings.count = count - first_kept;
    memmove(rulings, rulings + first_kept, entity->rulings.count * sizeof *rulings);
    loader_free_map(ts->loader, &seen);
}

/* Only now is it known which of the later layers wins. */
static void name_winners(struct entity *entity) {
    struct slice file = NO_SLICE;
    struct slice why = NO_SLICE;
    for (size_t i = 0; i < entity->rulings.count; i++) {
        struct ruling *ruling = &entity->rulings.items[i];
        const struct held_property *held = strcmp(ruling->verdict.reason, EARLIER_LAYER) == 0
                                               ? entity_find(entity, ruling->key)
                                               : NULL;
        if (!held || !is_from_line(&held->property))
            continue;
        if (!slice_equal(file, held->property.place.file)) {
            file = held->property.place.file;
            why = arena_format(&entity->arena, "an earlier layer: %.*s is read later, and wins",
                               WHOLE(file));
        }
        ruling->verdict.why = why;
    }
}

void ts_emit(struct ts *ts, struct entity *entity) {
    if (entity->rulings.count) {
        drop_outdated_rulings(ts, entity);
        name_winners(entity);
    }
    loader_emit(ts->loader, entity);
}
