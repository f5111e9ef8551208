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

static void add_row(struct entity *unit, const char *slot, const struct ta_weapon *weapon,
                    struct slice written, struct place place) {
    ENTITY_ROW(unit, unit_weapon, .slot = value_string(slot),
               .weapon = weapon ? value_text(weapon->entity.id) : NULL_VALUE,
               .written = value_text(written), DEFINED_AT(place));
}

static struct ta_weapon *link_named_weapon(struct ta *ta, struct entity *unit, const char *key) {
    struct property name = entity_get(unit, key);
    if (name.value.text.size == 0)
        return NULL;
    struct ta_weapon *weapon = name_map_get(&ta->weapon_by_name, name.value.text);
    if (!weapon)
        WARN(ta->loader, "unknown-weapon", name.place,
             "no weapon in the table is called %.*s, so the game leaves %s of %.*s empty",
             BRIEF(name.value.text), key, BRIEF(unit->id));
    else if (weapon->slot == 0)
        diagnose(&ta->loader->diagnostics,
                 entity_number(&weapon->entity, "DAMAGE/default") > 0 ? SEVERITY_WARNING
                                                                      : SEVERITY_NOTE,
                 "weapon-slot-zero", name.place,
                 "%.*s has ID 0, which means no weapon, so the game leaves %s of %.*s empty",
                 BRIEF(name.value.text), key, BRIEF(unit->id));
    weapon = weapon && weapon->slot > 0 ? weapon : NULL;

    add_row(unit, key, weapon, name.written, name.place);
    entity_override(unit, key, value_text(weapon ? weapon->entity.id : SLICE("")),
                    weapon ? FROM_FILE : FROM_ENGINE);
    if (!weapon) {
        const struct inputs *id =
            inputs_add(&unit->arena, NULL, SLICE("weapon"), name.value.text, SLICE("ID"));
        entity_depends(unit, key,
                       inputs_add(&unit->arena, id, SLICE("weapon"), name.value.text, EXISTENCE));
    }
    return weapon;
}

static struct ta_weapon *link_embedded_weapon(struct ta *ta, struct ta_unit *unit,
                                              const char *key) {
    const struct node *section = ta_top_section(ta, unit->document, key);
    if (!section)
        return NULL;
    struct slice id = arena_format(&ta->loader->arena, "%.*s/%s", WHOLE(unit->entity.id), key);
    struct ta_weapon *weapon = ta_add_weapon(ta, id, unit->document, section, -1);
    add_row(&unit->entity, key, weapon, section->name, document_place(unit->document, section));
    return weapon;
}

static void add_to_firepower(struct firepower *firepower, struct arena *arena,
                             const struct ta_weapon *weapon) {
    const struct entity *entity = &weapon->entity;
    bool counts = ta_weapon_counts_for_dps(weapon);
    double dps = ta_weapon_dps(weapon, entity_number(entity, "DAMAGE/default"));
    firepower_add(firepower, counts ? value_real(dps) : NULL_VALUE, entity_value(entity, "range"),
                  true);

    firepower->dps_inputs =
        inputs_add_keys(arena, firepower->dps_inputs, SLICE("weapon"), entity->id,
                        counts ? DPS_KEYS " " ROLE_KEYS : ROLE_KEYS);
    firepower->range_inputs =
        inputs_add(arena, firepower->range_inputs, SLICE("weapon"), entity->id, SLICE("range"));
}

void ta_arm_unit(struct ta *ta, struct ta_unit *unit) {
    const struct inputs *slots = entity_own_keys(&unit->entity, "Weapon1 Weapon2 Weapon3");
    struct firepower firepower = {.dps_inputs = slots, .range_inputs = slots};
    for (const struct mount *mount = mounts; mount < mounts + COUNT_OF(mounts); mount++) {
        struct ta_weapon *weapon = ta->kingdoms ? link_embedded_weapon(ta, unit, mount->key)
                                                : link_named_weapon(ta, &unit->entity, mount->key);
        if (!weapon)
            continue;
        if (mount->at_death) {
            weapon->is_death_blast = true;
            continue;
        }
        weapon->is_fired = true;
        add_to_firepower(&firepower, &unit->entity.arena, weapon);
    }
    firepower_record(&firepower, &unit->entity);
}
