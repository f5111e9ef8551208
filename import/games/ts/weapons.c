/* What weapons, warheads and projectiles come to once every layer is read. */
#include "games/ts/ts.h"

struct ts_warhead_row {
    struct value spread, prone_damage, wall, emp;
};

struct ts_projectile_row {
    struct value hits_ground, hits_air, arcing, rot, airburst_weapon;
};

struct ts_weapon_row {
    struct value warhead, projectile, rof, expected_dps;
};

static const struct ts_type *warhead_of(const struct ts *ts, const struct entity *weapon) {
    return ts_follow(ts, WARHEAD, entity_value(weapon, "Warhead"));
}

static const struct ts_type *projectile_of(const struct ts *ts, const struct entity *weapon) {
    return ts_follow(ts, PROJECTILE, entity_value(weapon, "Projectile"));
}

static bool has_flag(const struct ts_type *type, const char *key) {
    return type && entity_number(&type->entity, key) != 0;
}

static const char *role_of(const struct ts *ts, const struct ts_type *weapon) {
    const struct ts_type *warhead = warhead_of(ts, &weapon->entity);
    const struct ts_type *projectile = projectile_of(ts, &weapon->entity);
    if (!warhead)
        return "none";
    if (entity_number(&weapon->entity, "Damage") < 0)
        return "healing";
    if (has_flag(warhead, "EMEffect"))
        return "emp";
    if (has_flag(warhead, "Webby"))
        return "web";
    if (has_flag(weapon, "AmbientDamage") || has_flag(weapon, "IsSonic") ||
        has_flag(weapon, "UseFireParticles"))
        return "ambient";
    if (has_flag(projectile, "Airburst") || has_flag(projectile, "Splits"))
        return "airburst";
    return has_flag(projectile, "Dropping") ? "bomb" : "ordinary";
}

/* The other roles have their effect elsewhere than in Damage. */
bool ts_weapon_counts_for_dps(const struct ts *ts, const struct ts_type *weapon) {
    return entity_number(&weapon->entity, "ROF") > 0 &&
           entity_number(&weapon->entity, "Damage") > 0 &&
           slice_is_one_of(slice_of(role_of(ts, weapon)), "ordinary bomb");
}

static struct value per_second(const struct entity *weapon, double damage, double frames) {
    return frames > 0
               ? value_real(FRAMES_PER_SECOND * damage * entity_number(weapon, "Burst") / frames)
               : NULL_VALUE;
}

/* The reload, its average jitter, and the gaps within the burst. */
static double expected_frames(const struct entity *weapon) {
    static const char *const delays[] = {"BurstDelay0", "BurstDelay1", "BurstDelay2",
                                         "BurstDelay3"};
    const double usual_gap = 4;
    double gaps = entity_number(weapon, "Burst") - 1;
    double frames = entity_number(weapon, "ROF") + 1 + gaps * usual_gap;
    for (size_t i = 0; i < COUNT_OF(delays) && (double)i < gaps; i++)
        if (entity_number(weapon, delays[i]) != -1)
            frames += entity_number(weapon, delays[i]) - usual_gap;
    return frames;
}

static double direct_hit(const struct ts *ts, double damage, const struct ts_type *warhead,
                         size_t armor) {
    if (!warhead || damage <= 0 || armor >= warhead->verses_count)
        return warhead ? damage : 0;
    /* A percentage is not exact in binary, and must not cost a whole point. */
    const double slack = 1e-9;
    double most = entity_number(&ts->globals[COMBAT_DAMAGE], "MaxDamage");
    double product = damage * value_as_real(warhead->verses[armor].value) + slack;
    double hit = product > 0 ? (double)(int64_t)(product < most ? product : most) : 0;
    if (ts->dialect->has_minimum_damage) {
        double least = entity_number(&ts->globals[COMBAT_DAMAGE], "MinDamage");
        hit = hit < 1 ? 1 : hit;
        hit = hit < least ? least : hit;
    }
    return hit < most ? hit : most;
}

struct value ts_weapon_dps_against(const struct ts *ts, const struct ts_type *type, size_t armor) {
    const struct entity *weapon = &type->entity;
    double hit = direct_hit(ts, entity_number(weapon, "Damage"), warhead_of(ts, weapon), armor);
    return per_second(weapon, hit, entity_number(weapon, "ROF"));
}

void ts_add_dps_inputs(const struct ts *ts, struct arena *arena, const struct ts_type *weapon,
                       struct slice id, struct dps_inputs *inputs) {
    const struct ts_type *warhead = warhead_of(ts, &weapon->entity);
    inputs->nominal =
        inputs_add_keys(arena, inputs->nominal, SLICE("weapon"), id, "Damage Burst ROF");
    inputs->by_armor =
        inputs_add_keys(arena, inputs->by_armor, SLICE("weapon"), id, "Damage Burst ROF Warhead");
    inputs->by_armor = inputs_add_keys(arena, inputs->by_armor, SLICE("global"),
                                       ts->globals[COMBAT_DAMAGE].id, "MinDamage MaxDamage");
    if (warhead)
        inputs->by_armor = inputs_add(arena, inputs->by_armor, SLICE("warhead"), warhead->entity.id,
                                      SLICE("Verses/"));
}

const struct inputs *ts_add_role_inputs(const struct ts *ts, struct arena *arena,
                                        const struct ts_type *type, const struct inputs *inputs) {
    const struct entity *weapon = &type->entity;
    const struct ts_type *warhead = warhead_of(ts, weapon);
    const struct ts_type *projectile = projectile_of(ts, weapon);
    if (warhead)
        inputs =
            inputs_add_keys(arena, inputs, SLICE("warhead"), warhead->entity.id, "EMEffect Webby");
    if (projectile)
        inputs = inputs_add_keys(arena, inputs, SLICE("projectile"), projectile->entity.id,
                                 "Airburst Splits");
    return inputs_add_keys(arena, inputs, SLICE("weapon"), weapon->id,
                           "AmbientDamage IsSonic UseFireParticles");
}

void ts_set_dps_against(const struct ts *ts, struct entity *entity, size_t armor, struct value dps,
                        const struct inputs *inputs) {
    if (dps.type != VALUE_NULL)
        entity_set(entity, (struct property){.key = arena_join_path(&entity->arena, SLICE("dps"),
                                                                    ts->armors.items[armor]->name),
                                             .value = dps,
                                             .provenance = FROM_ENGINE,
                                             .inputs = inputs});
}

static void finish_weapon(struct ts *ts, struct ts_type *type) {
    struct entity *weapon = &type->entity;
    struct property damage = entity_get(weapon, "Damage");
    double reload = entity_number(weapon, "ROF");
    struct value dps = per_second(weapon, value_as_real(damage.value), reload);
    struct dps_inputs inputs = {0};
    ts_add_dps_inputs(ts, &weapon->arena, type, SAME_ENTITY, &inputs);
    if (dps.type != VALUE_NULL)
        entity_derive(weapon, "dps", dps, inputs.nominal);

    ENTITY_INSTALL_ROW(weapon, weapon_slot, value_integer((int64_t)type->position));
    ENTITY_ROW(weapon, weapon, .name = entity_value(weapon, "Name"), .damage = damage.value,
               .burst = entity_value(weapon, "Burst"),
               .reload_s = value_real(reload / FRAMES_PER_SECOND),
               .range = entity_value(weapon, "Range"), .dps = dps,
               .role = value_string(role_of(ts, type)));
    ENTITY_ROW(weapon, ts_weapon, .warhead = entity_value(weapon, "Warhead"),
               .projectile = entity_value(weapon, "Projectile"), .rof = entity_value(weapon, "ROF"),
               .expected_dps =
                   per_second(weapon, value_as_real(damage.value), expected_frames(weapon)));

    const struct ts_type *warhead = warhead_of(ts, weapon);
    for (size_t i = 0; i < ts->armors.count; i++) {
        double hit = direct_hit(ts, value_as_real(damage.value), warhead, i);
        ENTITY_ROW(weapon, damage, .target = value_text(ts->armors.items[i]->name),
                   .damage = value_number(hit), .dps = per_second(weapon, hit, reload),
                   DEFINED_AT(damage.place));
        ts_set_dps_against(ts, weapon, i, per_second(weapon, hit, reload), inputs.by_armor);
    }
}

void ts_finish_weapons(struct ts *ts) {
    for (size_t i = 0; i < ts->registries[WARHEAD].types.count; i++) {
        struct ts_type *type = ts->registries[WARHEAD].types.items[i];
        struct entity *warhead = &type->entity;
        struct value spread = entity_value(warhead, "Spread");
        ts_finish_verses(ts, type);
        ENTITY_ROW(warhead, ts_warhead,
                   .spread =
                       spread.type != VALUE_NULL ? spread : entity_value(warhead, "CellSpread"),
                   .prone_damage = entity_value(warhead, "ProneDamage"),
                   .wall = entity_value(warhead, "Wall"), .emp = entity_value(warhead, "EMEffect"));
    }
    for (size_t i = 0; i < ts->registries[PROJECTILE].types.count; i++) {
        struct entity *projectile = &ts->registries[PROJECTILE].types.items[i]->entity;
        ENTITY_ROW(projectile, ts_projectile, .hits_ground = entity_value(projectile, "AG"),
                   .hits_air = entity_value(projectile, "AA"),
                   .arcing = entity_value(projectile, "Arcing"),
                   .rot = entity_value(projectile, "ROT"),
                   .airburst_weapon = entity_value(projectile, "AirburstWeapon"));
    }
    for (size_t i = 0; i < ts->registries[WEAPON].types.count; i++)
        finish_weapon(ts, ts->registries[WEAPON].types.items[i]);
}
