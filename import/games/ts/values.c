/* From a section's entries to an entity's fields. A key that is absent, or that the engine cannot
 * read, leaves the value as it was. */
#include "base/limits.h"
#include "formats/ini.h"
#include "formats/number.h"
#include "games/ts/ts.h"
#include "model/written.h"

enum { LEPTONS_PER_CELL = 256, FULL_SPEED = 100 };

/* After REFERENCE and REFERENCES comes one type for each kind in `referable`. */
enum field_type {
    INTEGER,
    FLOAT,
    BOOLEAN,
    CELLS,
    SPEED,
    TEXT,
    LIST,
    ARMOR,
    SLOT,
    TURRET,
    OWNERS,
    PREREQUISITES,
    PROVIDERS,
    COUNTRY_SIDE,
    VERSES,
    DERIVED,
    REFERENCE,
    REFERENCES = REFERENCE + 8,
};

static const enum ts_kind referable[] = {WEAPON,  WARHEAD,  PROJECTILE, BUILDING,
                                         VEHICLE, AIRCRAFT, INFANTRY,   ANIMATION};

const char *const ts_field_types[] = {
    "int",        "float",      "bool",        "cells",     "speed",    "text",
    "list",       "armor",      "slot",        "turret",    "owners",   "prerequisites",
    "providers",  "side",       "verses",      "derived",   "weapon",   "warhead",
    "projectile", "building",   "vehicle",     "aircraft",  "infantry", "animation",
    "weapons",    "warheads",   "projectiles", "buildings", "vehicles", "aircrafts",
    "infantries", "animations", NULL,
};

static void report_misread(struct ts *ts, const struct entry *entry, struct ini_number number,
                           bool is_whole) {
    double real;
    if (!number.valid)
        WARN(ts->loader, "value-ignored", entry->place,
             "the game cannot read %.*s=%.*s, and keeps the value that it had", BRIEF(entry->key),
             BRIEF(entry->value));
    else if (!is_whole || number_scan_real(entry->value, "", &real) < entry->value.size)
        WARN(ts->loader, "number-misread", entry->place, "the game reads %.*s=%.*s as %.15g%s",
             BRIEF(entry->key), BRIEF(entry->value), number.value,
             slice_find(entry->value, ',')
                 ? ": it stops at a comma, and takes only a point for decimals"
                 : "");
    else if (real != number.value)
        NOTE(ts->loader, "fraction-dropped", entry->place,
             "%.*s is a whole number, so the game reads %.*s as %.15g", BRIEF(entry->key),
             BRIEF(entry->value), number.value);
}

/* False if the old value stays. */
static bool read_number(struct ts *ts, struct entity *entity, const struct field *field,
                        const struct entry *entry, struct value *value) {
    bool is_whole = field->type == INTEGER || field->type == SPEED;
    struct ini_number number =
        is_whole ? ini_scan_integer(entry->value)
                 : (field->type == BOOLEAN ? ini_scan_boolean : ini_scan_real)(entry->value);
    if (!number.valid || number.used < entry->value.size)
        report_misread(ts, entry, number, is_whole);
    if (!number.valid) {
        ts_rule(ts, entity, entry,
                VERDICT(IGNORED, "value-ignored",
                        "the game cannot read this value, and keeps the one that it had"));
        return false;
    }
    if (((field->type == CELLS || field->type == SPEED) && number.value == -1) ||
        (number.value == 0 && slice_is(field->key, "RechargeTime"))) {
        ts_rule(ts, entity, entry,
                VERDICT(IGNORED, "keeps-value",
                        number.value == 0 ? "0 leaves the value as it was"
                                          : "-1 leaves the value as it was"));
        return false;
    }

    if (field->type == CELLS) {
        double leptons = value_as_real(ini_read_real(entry->value)) * LEPTONS_PER_CELL;
        number.value = (double)number_keep_bits(leptons, 32, true) / LEPTONS_PER_CELL;
    } else if (field->type == SPEED && (number.value < 0 || number.value > FULL_SPEED)) {
        number.value = number.value < 0 ? 0 : FULL_SPEED;
        NOTE(ts->loader, "speed-clamped", entry->place,
             "speeds run from 0 to 100, so the game reads %.*s as %g", BRIEF(entry->value),
             number.value);
    }
    *value = value_number(number.value);
    return true;
}

static struct slice read_text(struct ts *ts, const struct field *field, const struct entry *entry) {
    struct slice kept =
        field->width ? slice_first_characters(entry->value, field->width) : entry->value;
    if (kept.size < entry->value.size)
        NOTE(ts->loader, "text-cut", entry->place, "the game keeps only %u characters of %.*s",
             field->width, BRIEF(entry->key));
    return kept;
}

static void read_armor(struct ts *ts, struct entity *unit, const struct field *field,
                       const struct entry *entry) {
    const struct ts_armor *armor = name_map_get(&ts->armor_by_name, entry->value);
    ts_set(unit, field, entry_property(entry, value_text(armor ? armor->name : SLICE("none"))));
    if (!armor)
        entity_link(unit, field->key, entry->value, ts->layering.is_partial ? UNKNOWABLE : MISSING);
}

static struct value read_reference(struct ts *ts, const struct entry *entry, enum ts_kind kind) {
    const struct ts_type *type = ts_obtain(ts, kind, entry->value, REFERENCED, entry->place);
    return type ? value_text(type->entity.id) : NULL_VALUE;
}

/* A unit with turrets has numbered weapons in place of the usual four. */
static bool is_slot_in_use(struct ts *ts, struct entity *unit, const struct field *field,
                           const struct entry *entry) {
    bool has_turrets = entity_number(unit, "TurretCount") > 0;
    if (field->type == SLOT ? !has_turrets
                            : has_turrets && field->width <= entity_number(unit, "WeaponCount"))
        return true;
    NOTE(ts->loader, "slot-not-read", entry->place,
         "with TurretCount=%g and WeaponCount=%g the game does not read %.*s",
         entity_number(unit, "TurretCount"), entity_number(unit, "WeaponCount"), BRIEF(entry->key));
    ts_rule(
        ts, unit, entry,
        VERDICT(IGNORED, "slot-not-read",
                arena_format(&unit->arena,
                             "with TurretCount=%g and WeaponCount=%g the game does not read "
                             "this slot",
                             entity_number(unit, "TurretCount"), entity_number(unit, "WeaponCount"))
                    .data));
    return false;
}

static void read_field(struct ts *ts, struct entity *entity, struct ts_type *type,
                       const struct field *field, const struct entry *entry) {
    struct value value = NULL_VALUE;
    switch (field->type) {
    case INTEGER:
    case FLOAT:
    case BOOLEAN:
    case CELLS:
    case SPEED:
        if (!read_number(ts, entity, field, entry, &value))
            return;
        break;
    case TEXT:
    case LIST:
        value = value_text(read_text(ts, field, entry));
        break;
    case ARMOR:
        read_armor(ts, entity, field, entry);
        return;
    case SLOT:
    case TURRET:
        if (!is_slot_in_use(ts, entity, field, entry))
            return;
        value = read_reference(ts, entry, WEAPON);
        break;
    case OWNERS:
        ts_set(entity, field, entry_property(entry, value_text(ts_read_owners(ts, entry))));
        ts_link_countries(ts, entity, entry);
        return;
    case PREREQUISITES:
    case PROVIDERS:
        value = value_text(ts_read_buildings(ts, entry, field->type == PREREQUISITES));
        ts_set(entity, field, entry_property(entry, value));
        ts_link_buildings(ts, entity, entry, field->type == PREREQUISITES);
        return;
    case COUNTRY_SIDE:
        ts_read_country_side(ts, type, entry);
        return;
    case VERSES: /* read with the warhead, as it also resets when absent */
        return;
    default:
        value = field->type >= REFERENCES
                    ? value_text(ts_read_references(ts, entry, referable[field->type - REFERENCES]))
                    : read_reference(ts, entry, referable[field->type - REFERENCE]);
    }
    ts_set(entity, field, entry_property(entry, value));
}

struct given {
    const struct field *field;
    const struct entry *entry;
};

static int compare_given(const void *left, const void *right) {
    const struct given *a = left;
    const struct given *b = right;
    if (a->field != b->field)
        return a->field->id < b->field->id ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

/* The game tells keys apart by case, and properties do not, so a second spelling ends in "#2". */
static struct slice name_of_unknown(struct ts *ts, struct entity *entity, struct slice key) {
    const struct held_property *held = entity_find(entity, key);
    if (!held || slice_equal(held->property.key, key))
        return key;
    struct arena *arena = &ts->loader->arena;
    struct slice whose = arena_format(arena, "%.*s/%.*s/%.*s", WHOLE(entity->kind->name),
                                      WHOLE(entity->id), WHOLE(key));
    const char *name = name_map_get(&ts->respellings, whose);
    if (name)
        return slice_of(name);
    size_t *count = loader_allocate(ts->loader, sizeof *count);
    size_t *earlier = count ? name_map_add(&ts->key_suffixes, whose, count) : NULL;
    count = earlier ? earlier : count;
    while (count && entity_find(entity, key) && !arena->out_of_memory)
        key = arena_format(arena, "%.*s#%zu", (int)held->property.key.size, key.data, ++*count + 1);
    name_map_put(&ts->respellings, whose, key.data);
    return key;
}

struct slice ts_key_of(struct arena *arena, const struct entry *entry) {
    return slice_starts_with(entry->key, ARES_APPEND)
               ? arena_format(arena, ARES_APPEND "%.*s", WHOLE(entry->value))
               : entry->key;
}

/* False if the entity has no room for more. */
static bool keep_as_text(struct ts *ts, struct entity *entity, const struct entry *entry) {
    if (entity->properties.count >= MAX_ENTITY_LINES) {
        REPORT_ERROR(ts->loader, "limit-exceeded", entity->place,
                     "%.*s has more than %d properties; further unknown keys are not kept",
                     BRIEF(entity->id), MAX_ENTITY_LINES);
        return false;
    }
    struct property property = entry_property(entry, value_text(entry->value));
    property.key = name_of_unknown(ts, entity, ts_key_of(&entity->arena, entry));
    ts_set(entity, NULL, property);
    return true;
}

static void reject_spelling(struct ts *ts, struct entity *entity, const struct field *field,
                            struct entry entry) {
    WARN(ts->loader, "key-case", entry.place,
         "keys are case-sensitive, so the game ignores %.*s; write %.*s", BRIEF(entry.key),
         WHOLE(field->key));
    struct slice why = arena_format(
        &entity->arena, "wrong letter case: the game reads only %.*s, and this line has %.*s",
        WHOLE(field->key), WHOLE(entry.key));
    entry.key = field->key;
    ts_rule(ts, entity, &entry, VERDICT(IGNORED, "key-case", why.data));
}

static void reject_length(struct ts *ts, struct entity *entity, const struct entry *entry) {
    REPORT_ERROR(ts->loader, "limit-exceeded", entry->place,
                 "the value of %.*s is longer than %d MiB, so it is not read", BRIEF(entry->key),
                 MAX_PROPERTY_BYTES / MEBIBYTE);
    entity_rule(entity, entry->key, NO_SLICE, entry->place,
                VERDICT(IGNORED, "limit-exceeded", "this value is too long for rtsql to read"));
}

static struct verdict why_not_written(const struct field *derived) {
    if (slice_is(derived->file, "art"))
        return VERDICT(IGNORED, "worked-out", "the game reads this key from the art file");
    return WORKED_OUT;
}

void ts_read_fields(struct ts *ts, struct entity *entity, struct ts_type *type) {
    VECTOR(struct given) given = {0};
    bool is_full = false;
    for (size_t i = 0; i < ts->entries.count; i++) {
        const struct entry *entry = &ts->entries.items[i];
        const struct field *field = kind_field(entity->kind, entry->key);
        if (entry->value.size > MAX_PROPERTY_BYTES) {
            reject_length(ts, entity, entry);
        } else if (!field) {
            if (!is_full && !ts_armor_of_key(ts, entity, entry->key))
                is_full = !keep_as_text(ts, entity, entry);
        } else if (field->type == DERIVED) {
            ts_rule(ts, entity, entry, why_not_written(field));
        } else if (field->is_pattern || slice_equal(field->key, entry->key)) {
            loader_check(ts->loader, VECTOR_PUSH(given, (struct given){field, entry}));
        } else {
            reject_spelling(ts, entity, field, *entry);
        }
    }
    for (size_t i = 0; i < ts->entries.beaten.count; i++) {
        struct beaten_entry beaten = ts->entries.beaten.items[i];
        if (!kind_field(entity->kind, beaten.entry.key))
            beaten.entry.key = name_of_unknown(ts, entity, beaten.entry.key);
        ts_rule(ts, entity, &beaten.entry, beaten.verdict);
    }
    /* In the engine's order, which decides the positions of the types that these keys create. */
    VECTOR_SORT(given, compare_given);
    for (size_t i = 0; i < given.count; i++)
        read_field(ts, entity, type, given.items[i].field, given.items[i].entry);
    memory_free(given.items);
}

void ts_take_section(struct ts *ts, struct layer *layer, struct section *section,
                     const struct entity *entity) {
    layer_claim(layer, section, entity->kind->name, entity->id);
    layer_entries(layer, section, &ts->entries);
}
