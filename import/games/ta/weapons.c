/* The weapon table, and each weapon's damage. */
#include "formats/tdf.h"
#include "games/ta/ta.h"

enum { WEAPON_SLOTS = 256 };

struct definition {
    const struct game_file *file;
    const struct document *document;
    const struct node *section;
};

static const struct node *damage_section(struct definition weapon) {
    return document_find(weapon.document, weapon.section, NODE_SECTION, SLICE("DAMAGE"));
}

static void rule_weapon(struct ta *ta, struct definition weapon, struct verdict verdict) {
    ta_rule_section(ta, "weapon", weapon.section->name, weapon.document, weapon.section, verdict);
}

static void report_replacement(struct ta *ta, struct definition loser, struct definition winner,
                               int slot) {
    bool lost_to_base = winner.file->source < loser.file->source;
    rule_weapon(
        ta, loser,
        ta_report(ta, SEVERITY_WARNING, OVERRIDDEN, "weapon-replaced",
                  document_place(loser.document, loser.section),
                  "the game drops this %.*s: %.*s at %.*s:%u has ID %d too and is read later%s",
                  BRIEF(loser.section->name), BRIEF(winner.section->name), WHOLE(winner.file->path),
                  winner.section->line, slot,
                  lost_to_base
                      ? ". A mod is listed before its base, so pick a free ID or replace that file"
                      : ""));
    FOR_EACH_KEY (key, damage_section(loser)) {
        if (slice_is(key->name, "default") ||
            document_find(winner.document, damage_section(winner), NODE_KEY, key->name))
            continue;
        WARN(ta->loader, "damage-lingers", document_place(winner.document, winner.section),
             "in the game %.*s may keep the per-unit damage of the %.*s that it replaces, such as "
             "%.*s=%.*s; the views show only its own",
             BRIEF(winner.section->name), BRIEF(loser.section->name), BRIEF(key->name),
             BRIEF(key->value));
        break;
    }
}

static void claim_slot(struct ta *ta, struct definition *table, struct definition weapon) {
    const struct node *id = ta_key(weapon.document, weapon.section, "ID");
    if (!id) {
        rule_weapon(
            ta, weapon,
            DISMISS(ta, "weapon-without-id", document_place(weapon.document, weapon.section),
                    "%.*s has no ID, so the game never finds it", BRIEF(weapon.section->name)));
        return;
    }
    int32_t slot = tdf_integer(id->value);
    if (slot < 0 || slot >= WEAPON_SLOTS) {
        rule_weapon(
            ta, weapon,
            ta_report(ta, SEVERITY_ERROR, IGNORED, "weapon-id-range",
                      document_place(weapon.document, id),
                      "ID %d is outside 0 to 255: the game writes %.*s over other memory and never "
                      "finds it",
                      slot, BRIEF(weapon.section->name)));
        return;
    }
    if (table[slot].section)
        report_replacement(ta, table[slot], weapon, slot);
    table[slot] = weapon;
}

struct ta_weapon *ta_add_weapon(struct ta *ta, struct slice id, const struct document *document,
                                const struct node *section, int slot) {
    struct ta_weapon *weapon = loader_allocate(ta->loader, sizeof *weapon);
    if (!weapon || !loader_check(ta->loader, VECTOR_PUSH(ta->weapons, weapon)))
        return NULL;
    *weapon = (struct ta_weapon){.entity = ta_entity(ta, "weapon", id, document, section),
                                 .document = document,
                                 .section = section,
                                 .slot = slot};
    const struct node *damage = ta_section(ta, document, section, SLICE("DAMAGE"));
    FOR_EACH_CHILD (child, section) {
        if (child != damage && child->kind == NODE_SECTION && slice_is(child->name, "DAMAGE"))
            ta_rule_repeat(&weapon->entity, document, child, SLICE(""));
        else if (child == damage)
            ta_read_section(ta, &weapon->entity, document, child, SLICE("DAMAGE/"));
        else
            ta_read_child(ta, &weapon->entity, document, child, SLICE(""));
    }
    return weapon;
}

void ta_load_weapons(struct ta *ta) {
    struct definition table[WEAPON_SLOTS] = {0};
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_WEAPONS, file));) {
        const struct document *document = ta_open(ta, file);
        FOR_EACH_SECTION (section, document ? document_root(document) : NULL)
            claim_slot(ta, table, (struct definition){file, document, section});
    }

    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        const struct node *section = table[slot].section;
        struct ta_weapon *weapon =
            section ? ta_add_weapon(ta, section->name, table[slot].document, section, slot) : NULL;
        const struct ta_weapon *lower =
            weapon ? name_map_add(&ta->weapon_by_name, section->name, weapon) : NULL;
        if (lower)
            rule_weapon(
                ta, table[slot],
                DISMISS(
                    ta, "weapon-name-repeated", weapon->entity.place,
                    "%.*s also has the lower ID %d, so the game never gives units this one, ID %d",
                    BRIEF(section->name), lower->slot, slot));
    }
}

static double shots_per_burst(const struct ta_weapon *weapon) {
    double burst = entity_number(&weapon->entity, "burst");
    return burst < 1 || entity_number(&weapon->entity, "dropped") != 0 ? 1 : burst;
}

/* The seconds stand for whole ticks; rounding gets them back exactly. */
static int ticks_per_burst(const struct ta_weapon *weapon) {
    int ticks = (int)(entity_number(&weapon->entity, "reloadtime") * TICKS_PER_SECOND + 0.5);
    return ticks > 1 ? ticks : 1;
}

double ta_weapon_dps(const struct ta_weapon *weapon, double damage) {
    return damage * shots_per_burst(weapon) * TICKS_PER_SECOND / ticks_per_burst(weapon);
}

struct slice ta_dps_text(struct arena *arena, double dps) {
    return arena_format(arena, "%.12g", (double)(int64_t)(dps * 100 + 0.5) / 100);
}

struct working_row ta_weapon_working(const struct ta_weapon *weapon, struct arena *arena) {
    struct working_row row = {
        .key = value_string("dps"),
        .position = value_integer(0),
        .heading =
            value_string("Formula: damage × burst × 30 ticks a second / reload in whole ticks")};
    if (!weapon)
        return row;
    double damage = entity_number(&weapon->entity, "DAMAGE/default");
    row.subject = value_text(weapon->entity.id);
    row.sum = value_text(arena_format(
        arena, "%.12g × %.12g × %d / %d = %s", damage, shots_per_burst(weapon), TICKS_PER_SECOND,
        ticks_per_burst(weapon), ta_dps_text(arena, ta_weapon_dps(weapon, damage)).data));
    return row;
}

const char *ta_weapon_role_when_fired(const struct ta_weapon *weapon) {
    /* Bombs have commandfire too, yet bombers drop them unasked. */
    static const char *const roles[][2] = {{"interceptor", "interceptor"},
                                           {"paralyzer", "paralyzer"},
                                           {"stockpile", "stockpile"},
                                           {"dropped", "bomb"},
                                           {"commandfire", "commandfire"}};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (entity_number(&weapon->entity, roles[i][0]) != 0)
            return roles[i][1];
    return "ordinary";
}

bool ta_weapon_counts_for_dps(const struct ta_weapon *weapon) {
    return slice_is_one_of(slice_of(ta_weapon_role_when_fired(weapon)), "ordinary bomb");
}

static const char *role_of(const struct ta_weapon *weapon) {
    if (weapon->slot == 0)
        return "none";
    if (weapon->is_death_blast && !weapon->is_fired)
        return "death";
    return entity_number(&weapon->entity, "meteor") != 0 ? "meteor"
                                                         : ta_weapon_role_when_fired(weapon);
}

static void add_damage_row(struct ta_weapon *weapon, struct slice target, double damage,
                           struct place place) {
    ENTITY_ROW(&weapon->entity, damage, .target = value_text(target),
               .damage = value_number(damage), .dps = value_real(ta_weapon_dps(weapon, damage)),
               DEFINED_AT(place));
}

/* A key is a unit's name and its full damage; in Kingdoms, a damage category and a factor. */
static void add_override_rows(struct ta *ta, struct ta_weapon *weapon) {
    const struct document *document = weapon->document;
    double usual = entity_number(&weapon->entity, "DAMAGE/default");
    FOR_EACH_KEY (key, damage_section((struct definition){NULL, document, weapon->section}))
        if (!slice_is(key->name, "default"))
            add_damage_row(weapon, key->name,
                           ta->kingdoms ? tdf_real(key->value) * usual : tdf_integer(key->value),
                           document_place(document, key));
}

static struct value target_classes(const struct ta_weapon *weapon, struct slice role) {
    if (!slice_is_one_of(role, "ordinary bomb commandfire stockpile meteor"))
        return NULL_VALUE;
    return value_string(entity_number(&weapon->entity, "toairweapon") != 0 ? " air "
                                                                           : " air ground ");
}

static void emit_weapon(struct ta *ta, struct ta_weapon *weapon) {
    struct entity *entity = &weapon->entity;
    loader_name(ta->loader, entity);
    struct property damage = entity_get(entity, "DAMAGE/default");
    struct value dps = value_real(ta_weapon_dps(weapon, value_as_real(damage.value)));
    entity_derive(entity, "dps", dps, entity_own_keys(entity, DPS_KEYS));
    struct working_row working = ta_weapon_working(weapon, &entity->arena);
    entity_pack_row(&entity->rows, SLICE("working"), &working, sizeof working);

    struct slice role = slice_of(role_of(weapon));
    ENTITY_ROW(entity, weapon, .name = entity_value(entity, "name"), .damage = damage.value,
               .burst = value_number(shots_per_burst(weapon)),
               .reload_s = entity_value(entity, "reloadtime"),
               .range = entity_value(entity, "range"), .dps = dps, .role = value_text(role),
               .target_classes = target_classes(weapon, role),
               .cycle_s = value_real((double)ticks_per_burst(weapon) / TICKS_PER_SECOND),
               .gap_s = entity_value(entity, "burstrate"),
               .is_single = value_integer(slice_is(role, "stockpile")));
    if (weapon->slot >= 0)
        ENTITY_INSTALL_ROW(entity, weapon_slot, value_integer(weapon->slot));

    add_damage_row(weapon, SLICE("default"), value_as_real(damage.value), damage.place);
    add_override_rows(ta, weapon);
    loader_emit(ta->loader, entity);
}

void ta_emit_weapons(struct ta *ta) {
    for (size_t i = 0; i < ta->weapons.count; i++)
        emit_weapon(ta, ta->weapons.items[i]);
}
