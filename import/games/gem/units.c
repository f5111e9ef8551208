/* What each entry of a roster comes to: its members, price, speed and range. */
#include "formats/number.h"
#include "games/gem/content.h"
#include "games/gem/rosters.h"
#include "model/firepower.h"

struct gem_unit_row {
    struct value written_cost, cp, cw, score, button, tags, incomplete;
};

struct gem_member_row {
    struct value position, member, kind, count, crew_of;
};

/* What the members of one unit add up to. A sum is NULL once any part of it is unknown. */
struct totals {
    struct value soldiers_cost, cp, speed;
    const struct inputs *cost_inputs, *speed_inputs;
    struct firepower firepower;
    struct name_map seen;
    size_t soldiers, vehicles; /* crews aside */
    bool is_incomplete, has_lost_speed;
};

static void add_to_sum(struct value *sum, struct value each, struct value count) {
    bool is_known = sum->type != VALUE_NULL && each.type != VALUE_NULL && count.type != VALUE_NULL;
    *sum = is_known ? value_number(value_as_real(*sum) + value_as_real(each) * value_as_real(count))
                    : NULL_VALUE;
}

static void add_weapons(struct entity *unit, const struct carrier *carrier, bool is_crew,
                        struct totals *totals) {
    /* Of two lines for one weapon, the last is the one that is listed. */
    for (size_t i = carrier->mount_count; i-- > 0;) {
        const struct mount *mount = &carrier->mounts[i];
        const struct gem_item *weapon =
            mount->weapon && mount->weapon->is_weapon ? mount->weapon : NULL;
        struct slice slot = arena_join_path(&unit->arena, carrier->id, mount->slot);
        if (mount->query.size == 0 || name_map_add(&totals->seen, slot, mount))
            continue;
        ENTITY_ROW(unit, unit_weapon, .slot = value_text(slot),
                   .weapon = weapon ? value_text(weapon->id) : NULL_VALUE,
                   .written = value_text(mount->query), DEFINED_AT(mount->place));
        totals->is_incomplete |= weapon && weapon->is_incomplete;
        if (!weapon || is_crew)
            continue;
        firepower_add(&totals->firepower, NULL_VALUE, weapon->range, false);
        totals->firepower.range_inputs =
            inputs_add(&unit->arena, totals->firepower.range_inputs, SLICE("weapon"), weapon->id,
                       slice_of(weapon->range_key));
    }
}

/* Entities often come apart from the rules, so the lack of one shows nothing. */
static void link_member(struct gem *gem, struct entity *unit, struct slice name,
                        const struct carrier *carrier, bool is_soldier) {
    enum resolution resolution = UNKNOWABLE;
    if (carrier || (!is_soldier && name_map_get(&gem->entity_names, name)))
        resolution = FOUND;
    else if (is_soldier && gem->breeds.count && !gem->lacks_bases)
        resolution = MISSING;
    entity_link(unit, SLICE("content"), carrier ? carrier->id : name, resolution);
}

static void add_member(struct roster *roster, const struct entry *entry, struct entity *unit,
                       struct content_member member, struct totals *totals) {
    struct gem *gem = roster->gem;
    const struct entry *listed = name_map_get(&roster->by_id, member.name);
    const struct carrier *breed = name_map_get(&gem->breeds, member.name);
    bool is_soldier = breed || slice_find(member.name, '/') || (listed && listed->is_breed);
    const struct carrier *carrier = is_soldier ? breed : name_map_get(&gem->vehicles, member.name);
    bool is_crew = member.crew_of.type != VALUE_NULL;
    bool is_new = !name_map_add(&totals->seen,
                                arena_join_path(&unit->arena, SLICE("\r"), member.name), entry);
    ENTITY_ROW(unit, gem_member, .position = value_integer((int64_t)member.position),
               .member = value_text(member.name),
               .kind = value_string(is_soldier ? "breed" : "entity"), .count = member.count,
               .crew_of = member.crew_of);
    if (is_new)
        link_member(gem, unit, member.name, carrier, is_soldier);

    *(is_soldier ? &totals->soldiers : &totals->vehicles) +=
        is_crew ? 0 : (size_t)number_keep_bits(value_as_real(member.count), 16, false);
    bool is_incomplete = carrier ? carrier->is_incomplete
                                 : is_soldier || !name_map_get(&gem->entity_names, member.name);
    totals->is_incomplete |= is_incomplete;
    /* A whole vehicle with no speed, such as a towed gun, slows nothing. */
    totals->has_lost_speed |=
        is_incomplete && !is_soldier && (!carrier || carrier->speed.type == VALUE_NULL);
    add_to_sum(&totals->cp, listed ? listed->cp : NULL_VALUE, member.count);
    if (is_soldier && listed != entry) {
        add_to_sum(&totals->soldiers_cost, listed ? listed->cost : NULL_VALUE, member.count);
        if (is_new && listed && listed->entity_id.data && entity_has(unit, "squad_cost_factor"))
            totals->cost_inputs =
                inputs_add(&unit->arena, totals->cost_inputs, SLICE("unit"),
                           slice_after(listed->entity_id, roster->name.size), SLICE("cost"));
    }
    if (!carrier || !is_new)
        return;
    add_weapons(unit, carrier, is_crew, totals);
    if (carrier->speed.type == VALUE_NULL)
        return;
    totals->speed_inputs = inputs_add(&unit->arena, totals->speed_inputs, SLICE("vehicle"),
                                      carrier->id, SLICE(VEHICLE_SPEED));
    if (totals->speed.type == VALUE_NULL ||
        value_as_real(carrier->speed) < value_as_real(totals->speed))
        totals->speed = carrier->speed;
}

/* In Gates of Hell the soldiers' prices are added, and the sum is rounded. */
static struct value price_of(struct entity *unit, const struct totals *totals) {
    struct value price = entity_value(unit, "cost");
    if (!entity_has(unit, "squad_cost_factor"))
        return price;
    if (entity_number(unit, "squad_cost_factor") != 0)
        add_to_sum(&price, totals->soldiers_cost, entity_value(unit, "squad_cost_factor"));
    double step = entity_number(unit, "round_multiple");
    if (price.type != VALUE_NULL && step > 0 && value_as_real(price) >= 0)
        price = value_number(
            (double)number_keep_bits(value_as_real(price) / step + 0.5, 32, false) * step);
    entity_derive(unit, "price", price,
                  inputs_add_keys(&unit->arena, totals->cost_inputs, unit->kind->name, SAME_ENTITY,
                                  "cost squad_cost_factor round_multiple content"));
    return price;
}

static const char *kind_of(const struct totals *totals, bool is_own_content) {
    if (totals->vehicles == 1 && totals->soldiers == 0)
        return "vehicle";
    return is_own_content && totals->soldiers == 1 ? "soldier" : "squad";
}

static bool is_set(const struct entity *unit, const char *flag) {
    return entity_number(unit, flag) != 0;
}

void gem_emit_unit(struct roster *roster, const struct entry *entry, struct entity *unit) {
    struct gem *gem = roster->gem;
    /* Its link to the entry's own ID needs a property. */
    entity_default(unit, "content", value_string("*"));
    bool is_own_content = slice_trim(entity_get(unit, "content").written).size == 0;
    struct totals totals = {.soldiers_cost = value_integer(0), .cp = value_integer(0)};
    struct content content = {.rest = entity_text(unit, "content"), .id = entry->id};
    for (struct content_member member; content_next(&content, &member);)
        add_member(roster, entry, unit, member, &totals);
    loader_free_map(gem->loader, &totals.seen);
    firepower_record(&totals.firepower, unit);
    if (totals.has_lost_speed)
        totals.speed = NULL_VALUE;
    if (totals.speed.type != VALUE_NULL)
        entity_derive(unit, "speed", totals.speed, totals.speed_inputs);

    struct unit_sides sides = gem_add_sides(gem, unit, entry->id);
    /* A soldier without a menu is only there to be a member of squads. */
    bool for_sale = !sides.is_in_no_army && !is_set(unit, "not_for_sale") &&
                    !is_set(unit, "not_for_player_sale") &&
                    !(is_set(unit, "breed") && !entity_has(unit, "button"));
    entity_override(unit, "buildable", value_integer(for_sale), FROM_ENGINE);
    if (sides.is_in_no_army && entity_has(unit, "button"))
        NOTE(gem->loader, "unit-unbuildable", unit->place,
             "nobody can buy %.*s: none of its tags names an army", BRIEF(unit->id));
    struct value price = price_of(unit, &totals);
    bool is_incomplete = roster->is_fragment || roster->root->is_incomplete || totals.is_incomplete;

    ENTITY_INSTALL_ROW(unit, unit_listing, value_text(slice_after(unit->id, roster->name.size + 1)),
                       value_text(roster->name));
    ENTITY_ROW(
        unit, unit, .kind = value_string(kind_of(&totals, is_own_content)), .side = sides.only,
        .default_roster = value_integer(slice_is(roster->name, "common")), .cost = price,
        .build_time =
            entity_value(unit, entity_has(unit, "charge/interval") ? "charge/interval" : "charge"),
        .speed = totals.speed, .range = entity_value(unit, "range"),
        .buildable = value_integer(for_sale));
    ENTITY_ROW(unit, gem_unit, .written_cost = entity_value(unit, "cost"),
               .cp = entity_has(unit, "cp") ? entity_value(unit, "cp") : totals.cp,
               .cw = entity_value(unit, "cw"), .score = entity_value(unit, "score"),
               .button = entity_value(unit, "button"), .tags = entity_value(unit, "tags"),
               .incomplete = value_integer(is_incomplete));
    loader_emit(gem->loader, unit);
}
