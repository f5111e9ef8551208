/* What weapons, warheads and projectiles come to once every layer is read. */
#include "games/ts/ts.h"

/* The frames between the shots of a burst, on average, and how many of them a key can set. */
enum { USUAL_GAP = 4, BURST_DELAYS = 4 };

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

const char *ts_weapon_role(const struct ts *ts, const struct ts_type *weapon) {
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
static bool kills_directly(const char *role) {
    return slice_is_one_of(slice_of(role), "ordinary bomb");
}

struct slice ts_why_uncounted(const struct ts *ts, struct arena *arena,
                              const struct ts_type *weapon) {
    const char *role = ts_weapon_role(ts, weapon);
    if (!warhead_of(ts, &weapon->entity))
        return SLICE("not counted: it has no warhead, as when its section is missing");
    if (!kills_directly(role))
        return arena_format(arena, "not counted: its role is %s", role);
    if (entity_number(&weapon->entity, "ROF") <= 0)
        return SLICE("not counted: its ROF is not above 0");
    if (entity_number(&weapon->entity, "Damage") <= 0)
        return SLICE("not counted: it does no damage");
    return NO_SLICE;
}

/* ---- The formula ---- */

struct shot ts_shot_of(const struct ts *ts, const struct ts_type *type) {
    const struct entity *weapon = &type->entity;
    const struct entity *limits = &ts->globals[COMBAT_DAMAGE];
    const struct ts_type *warhead = warhead_of(ts, weapon);
    double least = entity_number(limits, "MinDamage");
    return (struct shot){.damage = entity_number(weapon, "Damage"),
                         .burst = entity_number(weapon, "Burst"),
                         .reload = entity_number(weapon, "ROF"),
                         .factors = warhead ? warhead->factors : NULL,
                         .least = ts->dialect->has_minimum_damage ? (least > 1 ? least : 1) : 0,
                         .most = entity_number(limits, "MaxDamage")};
}

static struct value per_second(const struct shot *shot, double damage, double frames) {
    return frames > 0 ? value_real(FRAMES_PER_SECOND * damage * shot->burst / frames) : NULL_VALUE;
}

static double direct_hit(const struct shot *shot, size_t armor) {
    if (!shot->factors || shot->damage <= 0)
        return shot->factors ? shot->damage : 0;
    /* A percentage is not exact in binary, and must not cost a whole point. */
    const double slack = 1e-9;
    double product = shot->damage * shot->factors[armor] + slack;
    double hit = product > 0 ? (double)(int64_t)(product < shot->most ? product : shot->most) : 0;
    hit = hit < shot->least ? shot->least : hit;
    return hit < shot->most ? hit : shot->most;
}

struct value shot_dps(const struct shot *shot) {
    return per_second(shot, shot->damage, shot->reload);
}

struct value shot_dps_against(const struct shot *shot, size_t armor) {
    return per_second(shot, direct_hit(shot, armor), shot->reload);
}

struct slice ts_rounded(struct arena *arena, struct value figure) {
    /* Halves go up, and not to the even digit. */
    const double nudge = 1 + 1e-12;
    struct slice text = arena_format(arena, "%.2f", value_as_real(figure) * nudge);
    while (slice_ends_with(text, "0"))
        text.size--;
    return arena_copy(arena, slice_head(text, text.size - slice_ends_with(text, ".")));
}

void ts_add_working(const struct ts *ts, struct entity *entity, size_t position, struct slice slot,
                    const struct ts_type *weapon, struct slice remark) {
    struct shot shot = ts_shot_of(ts, weapon);
    struct value dps = shot_dps(&shot);
    struct slice sum = NO_SLICE;
    if (dps.type != VALUE_NULL)
        sum = arena_format(&entity->arena, "%lld × %lld × %d / %lld = %s", (long long)shot.damage,
                           (long long)shot.burst, FRAMES_PER_SECOND, (long long)shot.reload,
                           ts_rounded(&entity->arena, dps).data);
    else if (!remark.data)
        remark = SLICE("there is no dps, as ROF is not above 0");
    ENTITY_ROW(entity, working, .key = value_string("dps"),
               .position = value_integer((int64_t)position),
               .heading = value_string("Formula: Damage × Burst × 15 frames a second / ROF"),
               .slot = value_text(slot), .subject = value_text(weapon->name),
               .sum = value_text(sum), .remark = value_text(remark));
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
        entity_derive(entity, ts->armors.items[armor]->dps_key.data, dps, inputs);
}

/* ---- Rows ---- */

/* Records the gaps within a burst that are not the usual one. Gives the frames from one burst to
 * the next: the reload, its average jitter, and all the gaps. */
static double add_burst_delays(struct entity *weapon, const struct shot *shot) {
    static const char *const keys[BURST_DELAYS] = {"BurstDelay0", "BurstDelay1", "BurstDelay2",
                                                   "BurstDelay3"};
    double gaps = shot->burst - 1;
    double frames = shot->reload + 1 + gaps * USUAL_GAP;
    for (int i = 0; i < BURST_DELAYS && i < gaps; i++) {
        double delay = entity_number(weapon, keys[i]);
        if (delay == -1)
            continue;
        frames += delay - USUAL_GAP;
        ENTITY_ROW(weapon, burst_delay, value_integer(i),
                   value_real((delay - USUAL_GAP) / FRAMES_PER_SECOND));
    }
    return frames;
}

/* A unit's class as a target is its kind. */
static struct value target_classes(const struct ts *ts, const struct ts_type *weapon) {
    const struct ts_type *projectile = projectile_of(ts, &weapon->entity);
    bool hits_ground = !projectile || has_flag(projectile, "AG");
    bool hits_air = !projectile || has_flag(projectile, "AA");
    if (!kills_directly(ts_weapon_role(ts, weapon)))
        return NULL_VALUE;
    if (has_flag(projectile, "AV"))
        return hits_ground ? value_string(" vehicle ") : NULL_VALUE;
    if (hits_ground)
        return value_string(hits_air ? " aircraft building infantry vehicle "
                                     : " building infantry vehicle ");
    return hits_air ? value_string(" aircraft ") : NULL_VALUE;
}

void ts_finish_weapon(struct ts *ts, struct ts_type *type) {
    const double shortest_cycle = 0.5;
    struct entity *weapon = &type->entity;
    struct property damage = entity_get(weapon, "Damage");
    struct shot shot = ts_shot_of(ts, type);
    struct value dps = shot_dps(&shot);
    struct dps_inputs inputs = {0};
    ts_add_dps_inputs(ts, &weapon->arena, type, SAME_ENTITY, &inputs);
    if (dps.type != VALUE_NULL)
        entity_derive(weapon, "dps", dps, inputs.nominal);
    ts_add_working(ts, weapon, 0, NO_SLICE, type, NO_SLICE);

    double cycle = add_burst_delays(weapon, &shot);
    ENTITY_INSTALL_ROW(weapon, weapon_slot, value_integer((int64_t)type->position));
    ENTITY_ROW(
        weapon, weapon, .name = entity_value(weapon, "Name"), .damage = damage.value,
        .burst = entity_value(weapon, "Burst"),
        .reload_s = value_real(shot.reload / FRAMES_PER_SECOND),
        .range = entity_value(weapon, "Range"), .dps = dps,
        .role = value_string(ts_weapon_role(ts, type)), .target_classes = target_classes(ts, type),
        .cycle_s = value_real((cycle > 0 ? cycle : shortest_cycle) / FRAMES_PER_SECOND),
        .gap_s = value_real((double)USUAL_GAP / FRAMES_PER_SECOND), .is_single = value_integer(0));
    ENTITY_ROW(weapon, ts_weapon, .warhead = entity_value(weapon, "Warhead"),
               .projectile = entity_value(weapon, "Projectile"), .rof = entity_value(weapon, "ROF"),
               .expected_dps = per_second(&shot, shot.damage, cycle));
    for (size_t i = 0; i < ts->rated_armors; i++) {
        struct value against = shot_dps_against(&shot, i);
        ENTITY_ROW(weapon, damage, .target = value_text(ts->armors.items[i]->name),
                   .damage = value_number(direct_hit(&shot, i)), .dps = against,
                   DEFINED_AT(damage.place));
        ts_set_dps_against(ts, weapon, i, against, inputs.by_armor);
    }
}

void ts_finish_warhead(struct ts *ts, struct ts_type *type) {
    struct entity *warhead = &type->entity;
    struct value spread = ts_known_value(warhead, "Spread");
    ts_finish_verses(ts, type);
    ENTITY_ROW(warhead, ts_warhead,
               .spread = spread.type != VALUE_NULL ? spread : entity_value(warhead, "CellSpread"),
               .prone_damage = entity_value(warhead, "ProneDamage"),
               .wall = entity_value(warhead, "Wall"), .emp = entity_value(warhead, "EMEffect"));
}

void ts_finish_projectile(struct ts_type *type) {
    struct entity *projectile = &type->entity;
    ENTITY_ROW(projectile, ts_projectile, .hits_ground = entity_value(projectile, "AG"),
               .hits_air = entity_value(projectile, "AA"),
               .arcing = entity_value(projectile, "Arcing"), .rot = entity_value(projectile, "ROT"),
               .airburst_weapon = entity_value(projectile, "AirburstWeapon"));
}
