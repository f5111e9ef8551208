/* From a section's entries to an entity's fields. A key that is absent, or that the engine cannot
 * read, leaves the value as it was. */
#include "base/limits.h"
#include "formats/ini.h"
#include "formats/number.h"
#include "games/ts/ts.h"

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
static bool read_number(struct ts *ts, const struct field *field, const struct entry *entry,
                        struct value *value) {
    bool is_whole = field->type == INTEGER || field->type == SPEED;
    struct ini_number number =
        is_whole ? ini_scan_integer(entry->value)
                 : (field->type == BOOLEAN ? ini_scan_boolean : ini_scan_real)(entry->value);
    if (!number.valid || number.used < entry->value.size)
        report_misread(ts, entry, number, is_whole);
    if (!number.valid || ((field->type == CELLS || field->type == SPEED) && number.value == -1) ||
        (number.value == 0 && slice_is(field->key, "RechargeTime")))
        return false;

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

static struct slice read_armor(struct ts *ts, const struct entry *entry) {
    const struct ts_armor *armor = name_map_get(&ts->armor_by_name, entry->value);
    if (!armor)
        WARN(ts->loader, "unknown-armor", entry->place,
             "the game knows no armour %.*s, and uses none", BRIEF(entry->value));
    return armor ? armor->name : SLICE("none");
}

static struct value read_reference(struct ts *ts, const struct entry *entry, enum ts_kind kind) {
    const struct ts_type *type = ts_obtain(ts, kind, entry->value, REFERENCED, entry->place);
    return type ? value_text(type->entity.id) : NULL_VALUE;
}

/* A unit with turrets has numbered weapons in place of the usual four. */
static bool is_slot_in_use(struct ts *ts, const struct entity *unit, const struct field *field,
                           const struct entry *entry) {
    bool has_turrets = entity_number(unit, "TurretCount") > 0;
    if (field->type == SLOT ? !has_turrets
                            : has_turrets && field->width <= entity_number(unit, "WeaponCount"))
        return true;
    NOTE(ts->loader, "slot-not-read", entry->place,
         "with TurretCount=%g and WeaponCount=%g the game does not read %.*s",
         entity_number(unit, "TurretCount"), entity_number(unit, "WeaponCount"), BRIEF(entry->key));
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
        if (!read_number(ts, field, entry, &value))
            return;
        break;
    case TEXT:
    case LIST:
        value = value_text(read_text(ts, field, entry));
        break;
    case ARMOR:
        value = value_text(read_armor(ts, entry));
        break;
    case SLOT:
    case TURRET:
        if (!is_slot_in_use(ts, entity, field, entry))
            return;
        value = read_reference(ts, entry, WEAPON);
        break;
    case OWNERS:
        value = value_text(ts_read_owners(ts, entry));
        break;
    case PREREQUISITES:
    case PROVIDERS:
        value = value_text(ts_read_buildings(ts, entry, field->type == PREREQUISITES));
        break;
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
    entity_set_field(entity, field, entry_property(entry, value));
}

struct given {
    const struct field *field;
    const struct entry *entry;
};

static int compare_given(const void *left, const void *right) {
    int64_t a = ((const struct given *)left)->field->id;
    int64_t b = ((const struct given *)right)->field->id;
    return (a > b) - (a < b);
}

void ts_read_fields(struct ts *ts, struct entity *entity, struct ts_type *type) {
    VECTOR(struct given) given = {0};
    for (size_t i = 0; i < ts->entries.count; i++) {
        const struct entry *entry = &ts->entries.items[i];
        const struct field *field = kind_field(entity->kind, entry->key);
        if (!field || field->type == DERIVED)
            continue;
        if (slice_equal(field->key, entry->key))
            loader_check(ts->loader, VECTOR_PUSH(given, (struct given){field, entry}));
        else
            WARN(ts->loader, "key-case", entry->place,
                 "keys are case-sensitive, so the game ignores %.*s; write %.*s", BRIEF(entry->key),
                 WHOLE(field->key));
    }
    /* In the engine's order, which decides the positions of the types that these keys create. */
    VECTOR_SORT(given, compare_given);
    for (size_t i = 0; i < given.count; i++)
        read_field(ts, entity, type, given.items[i].field, given.items[i].entry);
    memory_free(given.items);
}
