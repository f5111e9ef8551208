/* Rosters: what players can buy, and what each purchase comes to. */
#include "base/file_name.h"
#include "formats/number.h"
#include "games/gem/content.h"
#include "games/gem/gem.h"
#include "model/firepower.h"

#define ROSTER_FOLDER "set/multiplayer/units/"

enum { MOST_ENTRIES = 200000 };

struct gem_unit_row {
    struct value written_cost, cp, cw, score, button, tags, incomplete;
};

struct gem_member_row {
    struct value position, member, kind, count, crew_of;
};

struct entry {
    struct slice id;
    struct slice entity_id; /* "roster/unit", made unique */
    struct place place;
    struct settings settings;
};

struct roster {
    struct gem *gem;
    const struct root *root;
    const struct kind *kind;
    struct slice name;
    VECTOR(struct entry *) entries;
    struct name_map by_id;
    bool is_fragment;
};

/* A repeated ID merges. */
static void read_entry(struct roster *roster, const struct node *block) {
    struct gem *gem = roster->gem;
    struct entry *entry = name_map_get(&roster->by_id, block->name);
    if (!entry) {
        entry = loader_allocate(gem->loader, sizeof *entry);
        if (!entry || !loader_check(gem->loader, VECTOR_PUSH(roster->entries, entry)))
            return;
        *entry = (struct entry){.id = block->name, .place = gem_place(roster->root, block)};
        name_map_put(&roster->by_id, entry->id, entry);
    }
    FOR_EACH_BLOCK (key, block) {
        const struct field *field = kind_field(roster->kind, key->name);
        if (field && !slice_equal(field->key, key->name)) {
            WARN(gem->loader, "key-case", gem_place(roster->root, key),
                 "keys in a roster are case-sensitive, so the game does not take %.*s; write %.*s",
                 BRIEF(key->name), WHOLE(field->key));
            continue;
        }
        gem_read_field(gem, roster->root, key, roster->kind, NO_SLICE, &entry->settings);
        FOR_EACH_BLOCK (part, slice_is(key->name, "charge") ? key : NULL)
            gem_read_field(gem, roster->root, part, roster->kind, SLICE("charge"),
                           &entry->settings);
    }
}

/* A missing macro can leave an entry with nothing but its ID. */
static bool looks_like_entry(const struct root *root, const struct node *block) {
    return block->kind == NODE_SECTION || (root->is_incomplete && block->value.size == 0);
}

/* Entries are the blocks inside {units}, which may nest. A file without one is a fragment of a
 * roster that is not here. */
static void read_entries(struct roster *roster) {
    const struct node *top = document_root(roster->root->document);
    roster->is_fragment = true;
    FOR_EACH_BLOCK (block, top)
        roster->is_fragment &= !slice_is(block->name, "units");
    for (const struct node *block = top + 1; block < node_after(top);) {
        bool is_wrapper = block->live && slice_is(block->name, "units");
        bool is_inside =
            block->parent != 0 || (roster->is_fragment && looks_like_entry(roster->root, block));
        bool is_entry = block->live && !is_wrapper && is_inside && block->name.size;
        if (is_entry && roster->entries.count == MOST_ENTRIES) {
            REPORT_ERROR(roster->gem->loader, "limit-exceeded", gem_place(roster->root, block),
                         "this roster has more than %d units; the rest are not read", MOST_ENTRIES);
            return;
        }
        if (is_entry)
            read_entry(roster, block);
        block += is_wrapper ? 1 : block->span;
    }
}

static bool is_set(const struct entry *entry, const char *flag) {
    return value_as_real(settings_value(&entry->settings, flag)) != 0;
}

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
    for (const struct mount *mount = carrier->mounts;
         mount < carrier->mounts + carrier->mount_count; mount++) {
        const struct gem_item *weapon =
            mount->weapon && mount->weapon->is_weapon ? mount->weapon : NULL;
        struct slice slot = arena_join_path(&unit->arena, carrier->id, mount->slot);
        if (mount->query.size == 0 || name_map_add(&totals->seen, slot, mount))
            continue;
        ENTITY_ROW(unit, unit_weapon, .slot = value_text(slot),
                   .weapon = weapon ? value_text(weapon->entity.id) : NULL_VALUE,
                   .written = value_text(mount->query), DEFINED_AT(mount->place));
        totals->is_incomplete |= weapon && weapon->is_incomplete;
        if (!weapon || is_crew)
            continue;
        const char *key = gem_range_key(weapon);
        firepower_add(&totals->firepower, NULL_VALUE, settings_value(&weapon->effective, key),
                      false);
        totals->firepower.range_inputs =
            inputs_add(&unit->arena, totals->firepower.range_inputs, SLICE("weapon"),
                       weapon->entity.id, slice_of(key));
    }
}

static void add_member(struct roster *roster, const struct entry *entry, struct entity *unit,
                       struct content_member member, struct totals *totals) {
    struct gem *gem = roster->gem;
    const struct entry *listed = name_map_get(&roster->by_id, member.name);
    const struct carrier *breed = name_map_get(&gem->breeds, member.name);
    bool is_soldier = breed || slice_find(member.name, '/') || (listed && is_set(listed, "breed"));
    const struct carrier *carrier = is_soldier ? breed : name_map_get(&gem->vehicles, member.name);
    bool is_crew = member.crew_of.type != VALUE_NULL;
    bool is_new = !name_map_add(&totals->seen,
                                arena_join_path(&unit->arena, SLICE("\r"), member.name), entry);
    ENTITY_ROW(unit, gem_member, .position = value_integer((int64_t)member.position),
               .member = value_text(member.name),
               .kind = value_string(is_soldier ? "breed" : "entity"), .count = member.count,
               .crew_of = member.crew_of);

    *(is_soldier ? &totals->soldiers : &totals->vehicles) +=
        is_crew ? 0 : (size_t)number_keep_bits(value_as_real(member.count), 16, false);
    bool is_incomplete = carrier ? carrier->is_incomplete
                                 : is_soldier || !name_map_get(&gem->entity_names, member.name);
    totals->is_incomplete |= is_incomplete;
    /* A whole vehicle with no speed, such as a towed gun, slows nothing. */
    totals->has_lost_speed |=
        is_incomplete && !is_soldier && (!carrier || carrier->speed.type == VALUE_NULL);
    add_to_sum(&totals->cp, listed ? settings_value(&listed->settings, "cp") : NULL_VALUE,
               member.count);
    if (is_soldier && listed != entry) {
        add_to_sum(&totals->soldiers_cost,
                   listed ? settings_value(&listed->settings, "cost") : NULL_VALUE, member.count);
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

static void emit_unit(struct roster *roster, const struct entry *entry) {
    struct gem *gem = roster->gem;
    struct entity unit = {.kind = roster->kind,
                          .id = entry->entity_id,
                          .place = entry->place,
                          .is_named = true,
                          .has_twins = true};
    gem_apply_settings(&unit, &entry->settings);

    struct totals totals = {.soldiers_cost = value_integer(0), .cp = value_integer(0)};
    struct content content = {.rest = entity_text(&unit, "content"), .id = entry->id};
    bool is_own_content = slice_trim(content.rest).size == 0;
    for (struct content_member member; content_next(&content, &member);)
        add_member(roster, entry, &unit, member, &totals);
    loader_free_map(gem->loader, &totals.seen);
    firepower_record(&totals.firepower, &unit);
    if (totals.has_lost_speed)
        totals.speed = NULL_VALUE;
    if (totals.speed.type != VALUE_NULL)
        entity_derive(&unit, "speed", totals.speed, totals.speed_inputs);

    struct unit_sides sides = gem_add_sides(gem, &unit, entry->id);
    /* A soldier without a menu is only there to be a member of squads. */
    bool for_sale = !sides.is_in_no_army && !is_set(entry, "not_for_sale") &&
                    !is_set(entry, "not_for_player_sale") &&
                    !(is_set(entry, "breed") && !entity_has(&unit, "button"));
    entity_override(&unit, "buildable", value_integer(for_sale), FROM_ENGINE);
    struct value price = price_of(&unit, &totals);
    bool is_incomplete = roster->is_fragment || roster->root->is_incomplete || totals.is_incomplete;

    ENTITY_INSTALL_ROW(&unit, unit_listing, value_text(slice_after(unit.id, roster->name.size + 1)),
                       value_text(roster->name));
    ENTITY_ROW(&unit, unit, .kind = value_string(kind_of(&totals, is_own_content)),
               .side = sides.only,
               .default_roster = value_integer(slice_is(roster->name, "common")), .cost = price,
               .build_time = entity_value(
                   &unit, entity_has(&unit, "charge/interval") ? "charge/interval" : "charge"),
               .speed = totals.speed, .range = entity_value(&unit, "range"),
               .buildable = value_integer(for_sale));
    ENTITY_ROW(&unit, gem_unit, .written_cost = entity_value(&unit, "cost"),
               .cp = entity_has(&unit, "cp") ? entity_value(&unit, "cp") : totals.cp,
               .cw = entity_value(&unit, "cw"), .score = entity_value(&unit, "score"),
               .button = entity_value(&unit, "button"), .tags = entity_value(&unit, "tags"),
               .incomplete = value_integer(is_incomplete));
    loader_emit(gem->loader, &unit);
}

void gem_read_roster(struct gem *gem, const struct root *root) {
    struct slice below = slice_after(root->path, strlen(ROSTER_FOLDER));
    struct roster roster = {.gem = gem,
                            .root = root,
                            .kind = dictionary_kind(gem->loader->dictionary, "unit"),
                            .name = file_stem(below),
                            .by_id.exact = true};
    /* Fragments in several folders often share a name, and then the later ones keep their folder.
     */
    if (name_map_add(&gem->roster_names, roster.name, gem))
        roster.name = arena_format(&gem->loader->arena, "%.*s.%.*s",
                                   WHOLE(file_name(file_folder(below))), WHOLE(roster.name));
    read_entries(&roster);

    for (size_t i = 0; i < roster.entries.count; i++) {
        struct entry *entry = roster.entries.items[i];
        struct entity named = {.kind = roster.kind,
                               .id = arena_join_path(&gem->loader->arena, roster.name, entry->id)};
        if (is_set(entry, "remove"))
            continue;
        loader_name(gem->loader, &named);
        entry->entity_id = named.id;
    }
    for (size_t i = 0; i < roster.entries.count; i++)
        if (roster.entries.items[i]->entity_id.data)
            emit_unit(&roster, roster.entries.items[i]);

    for (size_t i = 0; i < roster.entries.count; i++)
        settings_free(gem, &roster.entries.items[i]->settings);
    memory_free((void *)roster.entries.items);
    loader_free_map(gem->loader, &roster.by_id);
}
