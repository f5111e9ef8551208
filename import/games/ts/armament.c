/* A unit's weapons, and the figures that they give it. */
#include "games/ts/ts.h"
#include "model/firepower.h"

#define ELITE "Elite"

/* A slot that the unit fires from. */
struct mounted {
    struct slice slot;
    const struct ts_type *weapon;
    struct shot shot;
    struct slice why_uncounted; /* absent if it counts toward the unit's dps */
};

struct armament {
    VECTOR(struct mounted) mounted;
    struct firepower firepower;
    struct dps_inputs inputs;
};

static void add_inputs(struct ts *ts, struct entity *unit, struct slice slot,
                       const struct ts_type *weapon, struct armament *armament) {
    struct arena *arena = &unit->arena;
    struct firepower *firepower = &armament->firepower;
    const struct inputs **lists[] = {&armament->inputs.nominal, &armament->inputs.by_armor,
                                     &firepower->range_inputs};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = inputs_add(arena, *lists[i], unit->kind->name, SAME_ENTITY, slot);
    if (!weapon)
        return;
    ts_add_dps_inputs(ts, arena, weapon, weapon->name, &armament->inputs);
    armament->inputs.nominal = ts_add_role_inputs(ts, arena, weapon, armament->inputs.nominal);
    armament->inputs.by_armor = ts_add_role_inputs(ts, arena, weapon, armament->inputs.by_armor);
    firepower->range_inputs =
        inputs_add(arena, firepower->range_inputs, SLICE("weapon"), weapon->name, SLICE("Range"));
}

/* A unit fires one weapon at a time, so its best counts and not their sum. */
static void mount(struct ts *ts, struct entity *unit, struct slice slot,
                  const struct ts_type *weapon, struct armament *armament) {
    bool is_elite = slice_starts_with(slot, ELITE);
    if (!is_elite)
        add_inputs(ts, unit, slot, weapon, armament);
    if (!weapon)
        return;
    struct mounted mounted = {slot, weapon, ts_shot_of(ts, weapon),
                              is_elite ? SLICE("not counted: it is for elite units")
                                       : ts_why_uncounted(ts, &unit->arena, weapon)};
    if (!is_elite)
        firepower_add(&armament->firepower,
                      mounted.why_uncounted.data ? NULL_VALUE : shot_dps(&mounted.shot),
                      entity_value(&weapon->entity, "Range"), false);
    loader_check(ts->loader, VECTOR_PUSH(armament->mounted, mounted));
}

/* Those that count come first, and Weapon2 before Weapon10. */
static int compare_mounted(const void *left, const void *right) {
    const struct mounted *a = left;
    const struct mounted *b = right;
    if (!a->why_uncounted.data != !b->why_uncounted.data)
        return a->why_uncounted.data ? 1 : -1;
    if (a->slot.size != b->slot.size)
        return a->slot.size < b->slot.size ? -1 : 1;
    return slice_compare_nocase(a->slot, b->slot);
}

static void add_working(struct ts *ts, struct entity *unit, const struct armament *armament,
                        size_t counted) {
    struct arena *arena = &unit->arena;
    struct slice figures = SLICE("");
    for (size_t i = 0; i < armament->mounted.count; i++) {
        const struct mounted *mounted = &armament->mounted.items[i];
        ts_add_working(ts, unit, i, mounted->slot, mounted->weapon, mounted->why_uncounted);
        if (counted > 1 && i < counted)
            figures = arena_format(arena, "%s%s%s", figures.data, i ? ", " : "",
                                   ts_rounded(arena, shot_dps(&mounted->shot)).data);
    }
    if (counted > 1)
        ENTITY_ROW(unit, working, .key = value_string("dps"),
                   .position = value_integer((int64_t)armament->mounted.count),
                   .heading = value_string("It fires one weapon at a time, so the best counts"),
                   .sum =
                       value_text(arena_format(arena, "max(%s) = %s", figures.data,
                                               ts_rounded(arena, armament->firepower.dps).data)));
}

static void record_figures(struct ts *ts, struct entity *unit, struct armament *armament) {
    size_t counted = 0;
    VECTOR_SORT(armament->mounted, compare_mounted);
    while (counted < armament->mounted.count &&
           !armament->mounted.items[counted].why_uncounted.data)
        counted++;
    armament->firepower.dps_inputs = armament->inputs.nominal;
    firepower_record(&armament->firepower, unit);
    for (size_t armor = 0; counted && armor < ts->rated_armors; armor++) {
        struct firepower against = {0};
        for (size_t i = 0; i < counted; i++)
            firepower_add(&against, shot_dps_against(&armament->mounted.items[i].shot, armor),
                          NULL_VALUE, false);
        ts_set_dps_against(ts, unit, armor, against.dps, armament->inputs.by_armor);
    }
    add_working(ts, unit, armament, counted);
}

/* Whether it is worse in damage per second or in range, and makes up for that with neither of
 * them, against any armour. The nominal figure says little about the other roles, or about a blast
 * with no direct damage. */
static bool is_weaker(const struct ts *ts, const struct mounted *elite,
                      const struct mounted *usual) {
    double dps = value_as_real(shot_dps(&elite->shot));
    double usual_dps = value_as_real(shot_dps(&usual->shot));
    double range = entity_number(&elite->weapon->entity, "Range");
    double usual_range = entity_number(&usual->weapon->entity, "Range");
    if (dps <= 0 || dps > usual_dps || range > usual_range ||
        (dps == usual_dps && range == usual_range) ||
        strcmp(ts_weapon_role(ts, elite->weapon), "ordinary") != 0 ||
        strcmp(ts_weapon_role(ts, usual->weapon), "ordinary") != 0)
        return false;
    for (size_t armor = 0; armor < ts->rated_armors; armor++)
        if (value_as_real(shot_dps_against(&elite->shot, armor)) >
            value_as_real(shot_dps_against(&usual->shot, armor)))
            return false;
    return true;
}

static void check_elite(struct ts *ts, const struct entity *unit, const struct armament *armament,
                        const struct mounted *elite) {
    struct slice slot = slice_after(elite->slot, strlen(ELITE));
    for (size_t i = 0; i < armament->mounted.count; i++) {
        const struct mounted *usual = &armament->mounted.items[i];
        if (slice_equal(usual->slot, slot.size ? slot : SLICE("Primary")) &&
            is_weaker(ts, elite, usual))
            WARN(ts->loader, "elite-weaker", entity_get(unit, elite->slot.data).place,
                 "the %s of %s, %.*s, is weaker than its %s, %.*s: %.4g DPS at range %g, against "
                 "%.4g at %g",
                 elite->slot.data, arena_copy(&ts->loader->arena, unit->id).data,
                 WHOLE(elite->weapon->name), usual->slot.data, WHOLE(usual->weapon->name),
                 value_as_real(shot_dps(&elite->shot)),
                 entity_number(&elite->weapon->entity, "Range"),
                 value_as_real(shot_dps(&usual->shot)),
                 entity_number(&usual->weapon->entity, "Range"));
    }
}

void ts_arm_unit(struct ts *ts, struct entity *unit) {
    struct armament armament = {0};
    bool has_turrets = entity_number(unit, "TurretCount") > 0;
    for (size_t i = 0; i < unit->kind->fields.count; i++) {
        const struct field *field = unit->kind->fields.items[i];
        /* Taking the second weapon away is a cause too. */
        if (!slice_equal(field->target, SLICE("weapon")) ||
            (!entity_find(unit, field->key) && !slice_equal(field->key, SLICE("Secondary"))))
            continue;
        bool is_mounted = slice_starts_with(field->type_name, "turret")
                              ? has_turrets && field->width <= entity_number(unit, "WeaponCount")
                              : slice_is(field->type_name, "slot") && !has_turrets;
        if (!is_mounted && !slice_is(field->type_name, "weapon"))
            continue;
        struct property name = entity_get(unit, field->key.data);
        const struct ts_type *weapon = ts_follow(ts, WEAPON, name.value);
        if (weapon)
            ENTITY_ROW(unit, unit_weapon, .slot = value_text(field->key), .weapon = name.value,
                       .written = value_text(name.written),
                       .is_fired = value_integer(!slice_is(field->key, "DeathWeapon")),
                       DEFINED_AT(name.place));
        if (is_mounted)
            mount(ts, unit, field->key, weapon, &armament);
        else if (weapon && slice_ends_with(field->key, "OccupyWeapon"))
            loader_check(ts->loader,
                         VECTOR_PUSH(armament.mounted,
                                     (struct mounted){field->key, weapon, ts_shot_of(ts, weapon),
                                                      SLICE("not counted: it is fired from a "
                                                            "building")}));
    }
    record_figures(ts, unit, &armament);
    for (size_t i = 0; i < armament.mounted.count; i++)
        if (slice_starts_with(armament.mounted.items[i].slot, ELITE))
            check_elite(ts, unit, &armament, &armament.mounted.items[i]);
    memory_free(armament.mounted.items);
}
