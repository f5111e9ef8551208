/* Links a unit to its weapons, and adds up what they do. */
#include "games/ta/ta.h"
#include "model/firepower.h"

static const struct mount {
    const char *key; /* in Kingdoms, the name of a section */
    bool at_death;
} mounts[] = {
    {"Weapon1", false},  {"Weapon2", false},       {"Weapon3", false},
    {"ExplodeAs", true}, {"SelfDestructAs", true},
};

/* A slot that the unit's file fills, or tries to. */
struct armed {
    const char *slot;
    struct ta_weapon *weapon; /* NULL if its name finds none */
};

const char *ta_embedded_slot(const struct ta *ta, struct slice name) {
    for (size_t i = 0; ta->kingdoms && i < COUNT_OF(mounts); i++)
        if (slice_is(name, mounts[i].key))
            return mounts[i].key;
    return NULL;
}

static struct armed add_row(struct entity *unit, const struct mount *mount,
                            struct ta_weapon *weapon, struct slice written, struct place place) {
    ENTITY_ROW(unit, unit_weapon, .slot = value_string(mount->key),
               .weapon = weapon ? value_text(weapon->entity.id) : NULL_VALUE,
               .written = value_text(written), .is_fired = value_integer(!mount->at_death),
               DEFINED_AT(place));
    return (struct armed){mount->key, weapon};
}

static void leave_empty(struct ta *ta, struct entity *unit, const char *key,
                        const struct ta_weapon *in_slot_zero) {
    struct property name = entity_get(unit, key);
    struct verdict verdict = VERDICT(OVERRIDDEN, "unknown-weapon",
                                     "no weapon in the table has this name, so the slot is empty");
    if (in_slot_zero)
        verdict =
            ta_report(ta,
                      entity_number(&in_slot_zero->entity, "DAMAGE/default") > 0 ? SEVERITY_WARNING
                                                                                 : SEVERITY_NOTE,
                      OVERRIDDEN, "weapon-slot-zero", name.place,
                      "%.*s has ID 0, which means no weapon, so the game leaves %s of %.*s empty",
                      BRIEF(name.value.text), key, BRIEF(unit->id));
    ta_overrule(unit, key, value_string(""), verdict);
    const struct inputs *id =
        inputs_add(&unit->arena, NULL, SLICE("weapon"), name.value.text, SLICE("ID"));
    entity_depends(unit, key,
                   inputs_add(&unit->arena, id, SLICE("weapon"), name.value.text, EXISTENCE));
}

static struct armed link_named_weapon(struct ta *ta, struct entity *unit,
                                      const struct mount *mount) {
    struct property name = entity_get(unit, mount->key);
    if (name.value.text.size == 0)
        return (struct armed){0};
    struct ta_weapon *weapon = name_map_get(&ta->weapon_by_name, name.value.text);
    if (!weapon || weapon->slot == 0) {
        leave_empty(ta, unit, mount->key, weapon);
        return add_row(unit, mount, NULL, name.written, name.place);
    }
    entity_override(unit, mount->key, value_text(weapon->entity.id), FROM_FILE);
    return add_row(unit, mount, weapon, name.written, name.place);
}

static struct armed link_embedded_weapon(struct ta *ta, struct ta_unit *unit,
                                         const struct mount *mount) {
    const struct node *section = ta_top_section(ta, unit->document, mount->key);
    if (!section)
        return (struct armed){0};
    struct slice id =
        arena_format(&ta->loader->arena, "%.*s/%s", WHOLE(unit->entity.id), mount->key);
    FOR_EACH_SECTION (other, document_root(unit->document))
        if (other != section && slice_is(other->name, mount->key))
            ta_rule_section(ta, "weapon", id, unit->document, other, SECTION_REPEATED);
    return add_row(&unit->entity, mount, ta_add_weapon(ta, id, unit->document, section, -1),
                   section->name, document_place(unit->document, section));
}

static double usual_dps(const struct ta_weapon *weapon) {
    return ta_weapon_dps(weapon, entity_number(&weapon->entity, "DAMAGE/default"));
}

static void add_to_firepower(struct firepower *firepower, struct arena *arena,
                             const struct ta_weapon *weapon) {
    const struct entity *entity = &weapon->entity;
    bool counts = ta_weapon_counts_for_dps(weapon);
    firepower_add(firepower, counts ? value_real(usual_dps(weapon)) : NULL_VALUE,
                  entity_value(entity, "range"), true);

    firepower->dps_inputs =
        inputs_add_keys(arena, firepower->dps_inputs, SLICE("weapon"), entity->id,
                        counts ? DPS_KEYS " " ROLE_KEYS : ROLE_KEYS);
    firepower->range_inputs =
        inputs_add(arena, firepower->range_inputs, SLICE("weapon"), entity->id, SLICE("range"));
}

static void add_working(struct entity *unit, struct armed armed, size_t position,
                        struct value remark) {
    struct working_row row = ta_weapon_working(armed.weapon, &unit->arena);
    row.position = value_integer((int64_t)position);
    row.slot = value_string(armed.slot);
    row.remark = remark;
    entity_pack_row(&unit->rows, SLICE("working"), &row, sizeof row);
}

/* The weapons that count, then those that do not, then the total. */
static void show_working(struct entity *unit, const struct armed *fired, size_t count) {
    struct arena *arena = &unit->arena;
    struct slice terms = SLICE("");
    size_t counted = 0;
    for (size_t i = 0; i < count; i++) {
        const struct ta_weapon *weapon = fired[i].weapon;
        if (!weapon) {
            add_working(
                unit, fired[i], count + i,
                value_string("not counted: the slot is empty, as its name finds no weapon"));
        } else if (!ta_weapon_counts_for_dps(weapon)) {
            add_working(unit, fired[i], count + i,
                        value_text(arena_format(arena, "not counted: its role is %s",
                                                ta_weapon_role_when_fired(weapon))));
        } else {
            add_working(unit, fired[i], i, NULL_VALUE);
            terms = arena_format(arena, "%s%s%s", terms.data, counted++ ? " + " : "",
                                 ta_dps_text(arena, usual_dps(weapon)).data);
        }
    }
    if (counted > 1)
        ENTITY_ROW(
            unit, working, .key = value_string("dps"),
            .position = value_integer(2 * (int64_t)count),
            .heading = value_string("The weapons fire together, so they add up"),
            .sum = value_text(arena_format(arena, "%s = %s", terms.data,
                                           ta_dps_text(arena, entity_number(unit, "dps")).data)));
}

void ta_arm_unit(struct ta *ta, struct ta_unit *unit) {
    const struct inputs *slots = entity_own_keys(&unit->entity, "Weapon1 Weapon2 Weapon3");
    struct firepower firepower = {.dps_inputs = slots, .range_inputs = slots};
    struct armed fired[COUNT_OF(mounts)];
    size_t count = 0;
    for (const struct mount *mount = mounts; mount < mounts + COUNT_OF(mounts); mount++) {
        struct armed armed = ta->kingdoms ? link_embedded_weapon(ta, unit, mount)
                                          : link_named_weapon(ta, &unit->entity, mount);
        if (armed.slot && !mount->at_death)
            fired[count++] = armed;
        if (armed.weapon && mount->at_death) {
            armed.weapon->is_death_blast = true;
        } else if (armed.weapon) {
            armed.weapon->is_fired = true;
            add_to_firepower(&firepower, &unit->entity.arena, armed.weapon);
        }
    }
    firepower_record(&firepower, &unit->entity);
    show_working(&unit->entity, fired, count);
}
