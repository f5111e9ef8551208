/* Weapons, ammunition and other items: each file under set/stuff/ is one, and most copy another. */
#include "base/file_name.h"
#include "formats/path.h"
#include "games/gem/gem.h"

#define EFFECT_PREFIX "damage="
#define AMMO_PREFIX "parameters="
#define TABLE_KEY "projectileDamageTable"

enum { LONGEST_CHAIN = 64 };

struct gem_item_row {
    struct value type, base, is_pattern, calibre, penetration, incomplete;
};

struct gem_penetration_point_row {
    struct value ammo, position, distance, mm, file, line;
};

struct reading {
    struct gem *gem;
    const struct root *root;
    const struct kind *kind;
    struct gem_item *item;
};

static struct slice step_with_identity(struct gem *gem, const char *name, struct slice identity) {
    gem->scratch.size = 0;
    buffer_add_slice(&gem->scratch, slice_of(name));
    path_add_name(&gem->scratch, identity);
    return gem_keep(gem, buffer_slice(&gem->scratch));
}

/* {range automatic maximum} */
static void split_range(struct reading *reading, const struct node *block, struct slice prefix) {
    struct gem *gem = reading->gem;
    struct sdl_values values = sdl_values_of(block);
    struct slice automatic;
    struct slice maximum;
    if (!sdl_next_value(&values, &automatic) || !sdl_next_value(&values, &maximum))
        return;
    struct setting setting =
        gem_setting(gem, reading->root, block,
                    arena_join_path(&gem->loader->arena, prefix, SLICE("range/automatic")), true);
    settings_put(gem, &reading->item->own, setting);
    setting.property.key = file_folder(setting.property.key);
    setting.property.value = sdl_read_number(maximum);
    settings_put(gem, &reading->item->own, setting);
}

static void read_key(struct reading *reading, const struct node *block, struct slice prefix) {
    if (gem_read_field(reading->gem, reading->root, block, reading->kind, prefix,
                       &reading->item->own) &&
        slice_is(block->name, "range"))
        split_range(reading, block, prefix);
}

static void drop_effects(struct settings *settings) {
    for (size_t i = 0; i < settings->list.count; i++)
        if (slice_starts_with(settings->list.items[i].property.key, EFFECT_PREFIX))
            settings->list.items[i].is_dropped = true;
}

/* {damage kind} replaces the effects so far, inherited ones too; {damage add kind} adds one. */
static void read_effect(struct reading *reading, const struct node *block) {
    struct gem *gem = reading->gem;
    struct gem_item *item = reading->item;
    struct sdl_values values = sdl_values_of(block);
    struct slice kind = SLICE("");
    bool adds =
        sdl_next_value(&values, &kind) && slice_is(kind, "add") && sdl_next_value(&values, &kind);
    if (!adds) {
        item->replaces_effects = true;
        drop_effects(&item->own);
    }
    struct setting effects = gem_setting(gem, reading->root, block, SLICE("damage"), false);
    struct slice earlier = adds ? settings_value(&item->own, "damage").text : NO_SLICE;
    if (!gem_tags_fit(gem, earlier, kind, effects.property.place))
        return;
    effects.property.value = value_text(gem_merge_tags(gem, earlier, kind));
    settings_put(gem, &item->own, effects);

    struct slice prefix = step_with_identity(gem, EFFECT_PREFIX, kind);
    FOR_EACH_KEY (key, block) {
        struct slice path =
            arena_join_path(&gem->loader->arena, prefix, step_with_identity(gem, "", key->name));
        bool is_number = !key->has_several_values && sdl_read_number(key->value).type != VALUE_NULL;
        settings_put(gem, &item->own, gem_setting(gem, reading->root, key, path, is_number));
    }
}

static void read_block(struct reading *reading, const struct node *block) {
    if (slice_is(block->name, "damage")) {
        read_effect(reading, block);
    } else if (slice_is(block->name, "parameters")) {
        struct slice ammo = gem_sort_tags(reading->gem, sdl_first_value(block));
        struct slice prefix = step_with_identity(reading->gem, AMMO_PREFIX, ammo);
        FOR_EACH_BLOCK (key, block)
            read_key(reading, key, prefix);
    } else if (slice_is(block->name, "tag")) {
        /* Applied only once the base's tags are known, as they may remove some. */
        struct gem_item *item = reading->item;
        if (!gem_tags_fit(reading->gem, item->written_tags, block->value,
                          gem_place(reading->root, block)))
            return;
        item->written_tags = arena_format(&reading->gem->loader->arena, "%.*s;%.*s",
                                          WHOLE(item->written_tags), WHOLE(block->value));
        read_key(reading, block, NO_SLICE);
    } else {
        read_key(reading, block, NO_SLICE);
    }
}

void gem_read_item(struct gem *gem, const struct root *root) {
    struct loader *loader = gem->loader;
    struct gem_item *item = loader_allocate(loader, sizeof *item);
    if (!item || !loader_check(loader, VECTOR_PUSH(gem->items, item)))
        return;
    item->path = root->path;
    item->is_incomplete = root->is_incomplete;
    item->written_tags = SLICE("");
    item->entity.id = file_name(root->path);
    item->entity.place = place_at(root->path, 1);
    item->name_tags = gem_keep(gem, item->entity.id);
    for (char *c = (char *)item->name_tags.data; *c; c++)
        *c = (char)(*c == '.' ? ' ' : *c);
    gem_index_tags(gem, &gem->items_by_name_tag, item->name_tags, item);

    struct reading reading = {gem, root, dictionary_kind(loader->dictionary, "weapon"), item};
    FOR_EACH_BLOCK (outer, document_root(root->document)) {
        if (!item->type.data && !item->from.property.key.data) {
            item->entity.place = gem_place(root, outer);
            if (slice_is(outer->name, "from"))
                item->from = gem_setting(gem, root, outer, SLICE("from"), false);
            else
                item->type = gem_keep(gem, outer->name);
        }
        FOR_EACH_BLOCK (block, outer)
            read_block(&reading, block);
    }
}

static void find_base(struct gem *gem, struct gem_item *item) {
    struct property from = item->from.property;
    bool is_clear = true;
    item->base = gem_query_tags(gem, &gem->items_by_name_tag, from.written, item, &is_clear);
    item->is_incomplete |= !item->base;
    if (!item->base)
        sdl_report(&gem->files.library, SEVERITY_WARNING, "base-missing", from.written, from.place,
                   "no item's file name has the tags \"%.*s\", which stops the game; if this is a "
                   "mod, give the base game as the first source",
                   BRIEF(from.written));
    else if (!is_clear)
        sdl_report(
            &gem->files.library, SEVERITY_WARNING, "base-ambiguous", from.written, from.place,
            "several items have the tags \"%.*s\"; rtsql takes %.*s, and the game may take another",
            BRIEF(from.written), WHOLE(item->base->path));
}

static void accumulate(struct gem *gem, struct gem_item *item, const char *key,
                       struct slice inherited, struct slice lists) {
    const struct setting *own = settings_find(&item->own, slice_of(key));
    if (!own)
        return;
    struct setting merged = *own;
    for (struct slice list; slice_split(&lists, ';', &list);)
        inherited = gem_merge_tags(gem, inherited, list);
    merged.property.value = value_text(inherited);
    settings_put(gem, &item->effective, merged);
}

/* Its base, if any, is resolved already. */
static void inherit(struct gem *gem, struct gem_item *item) {
    const struct gem_item *base = item->base;
    for (size_t i = 0; base && i < base->effective.list.count; i++) {
        struct setting setting = base->effective.list.items[i];
        struct property *property = &setting.property;

        if (property->provenance != INHERITED)
            property->inputs = inputs_add(&gem->loader->arena, property->inputs,
                                          base->entity.kind->name, base->entity.id, property->key);
        property->provenance = INHERITED;
        if (!setting.is_dropped &&
            !(item->replaces_effects && slice_starts_with(setting.property.key, EFFECT_PREFIX)))
            settings_put(gem, &item->effective, setting);
    }
    struct slice tags = settings_value(&item->effective, "tag").text;
    struct slice effects =
        item->replaces_effects ? NO_SLICE : settings_value(&item->effective, "damage").text;
    for (size_t i = 0; i < item->own.list.count; i++)
        if (!item->own.list.items[i].is_dropped)
            settings_put(gem, &item->effective, item->own.list.items[i]);
    accumulate(gem, item, "tag", tags, item->written_tags);
    accumulate(gem, item, "damage", effects, settings_value(&item->own, "damage").text);

    if (base) {
        item->type = base->type;
        item->links = base->links + 1;
        item->is_incomplete |= base->is_incomplete;
    }
    /* Without its base, an item's own keys must tell what it is. */
    item->is_weapon = item->type.data ? slice_starts_with(item->type, "weapon")
                                      : settings_find(&item->effective, SLICE("rechargeTime")) ||
                                            settings_find(&item->effective, SLICE("filling"));
    item->entity.kind =
        dictionary_kind(gem->loader->dictionary, item->is_weapon ? "weapon" : "item");
    loader_name(gem->loader, &item->entity);
    item->all_tags =
        gem_merge_tags(gem, item->name_tags, settings_value(&item->effective, "tag").text);
    gem_index_tags(gem, &gem->items_by_tag, item->all_tags, item);
    item->state = RESOLVED;
}

static void cut_chain(struct gem *gem, struct gem_item *item, const char *code, const char *fault) {
    REPORT_ERROR(gem->loader, code, item->from.property.place,
                 "the chain of items that this one comes from %s, so it inherits nothing", fault);
    item->base = NULL;
    item->is_incomplete = true;
}

/* Links are counted from the first base, so the order of the files does not move the limit. */
static void resolve(struct gem *gem, struct gem_item *item) {
    struct gem_item *next = NULL;
    for (; item && item->state == UNRESOLVED; item = item->base) {
        item->waiting = next;
        next = item;
        item->state = RESOLVING;
        if (item->from.property.key.data)
            find_base(gem, item);
        if (item->base && item->base->state == RESOLVING)
            cut_chain(gem, item, "cycle", "leads back to it");
    }
    for (; next; next = next->waiting) {
        if (next->base && next->base->links == LONGEST_CHAIN)
            cut_chain(gem, next, "limit-exceeded", "is longer than 64");
        inherit(gem, next);
    }
}

void gem_resolve_items(struct gem *gem) {
    for (size_t i = 0; i < gem->items.count; i++)
        resolve(gem, gem->items.items[i]);
}

/* A table replaces the plain figure of the same ammunition, which holds at any distance. */
static void add_penetration(struct gem *gem, struct gem_item *item,
                            const struct property *property) {
    struct slice prefix = file_folder(property->key);
    struct value ammo = prefix.size ? value_text(slice_after(prefix, strlen(AMMO_PREFIX)))
                                    : value_string("default");
    if (slice_is(prefix, AMMO_PREFIX "default"))
        ammo = value_text(prefix);
    if (slice_is(file_name(property->key), "projectileDamage") &&
        !settings_find(&item->effective,
                       arena_join_path(&gem->loader->arena, prefix, SLICE(TABLE_KEY))))
        ENTITY_ROW(&item->entity, gem_penetration_point, .ammo = ammo, .position = value_integer(0),
                   .distance = value_integer(0), .mm = property->value,
                   DEFINED_AT(property->place));

    int64_t position = 0;
    struct slice rows = slice_is(file_name(property->key), TABLE_KEY) && property->written.size
                            ? property->written
                            : NO_SLICE;
    for (struct slice row, distance;
         slice_split(&rows, ',', &row) && slice_next_word(&row, &distance);)
        ENTITY_ROW(&item->entity, gem_penetration_point, .ammo = ammo,
                   .position = value_integer(position++), .distance = sdl_read_number(distance),
                   .mm = sdl_read_number(slice_trim(row)), DEFINED_AT(property->place));
}

/* Mortars have only a maxRange. */
const char *gem_range_key(const struct gem_item *weapon) {
    return settings_find(&weapon->effective, SLICE("range")) ? "range" : "maxRange";
}

static void finish_item(struct gem *gem, struct gem_item *item) {
    struct entity *entity = &item->entity;
    bool is_pattern = slice_ends_with(item->path, ".pattern");
    gem_apply_settings(entity, &item->effective);
    if (item->type.data)
        entity_override(entity, "type", value_text(item->type), item->base ? INHERITED : FROM_FILE);
    if (item->from.property.key.data) {
        item->from.property.value = item->base ? value_text(item->base->entity.id) : NULL_VALUE;
        entity_set(entity, item->from.property);
    }
    ENTITY_ROW(entity, gem_item, .type = value_text(item->type),
               .base = entity_value(entity, "from"), .is_pattern = value_integer(is_pattern),
               .calibre = entity_value(entity, "calibre"),
               .penetration = entity_value(entity, "projectileDamage"),
               .incomplete = value_integer(item->is_incomplete));
    if (!item->is_weapon)
        return;
    ENTITY_ROW(entity, weapon, .damage = entity_value(entity, "healthDamage"),
               .reload_s = entity_value(entity, "rechargeTime"),
               .range = entity_value(entity, gem_range_key(item)),
               .role = value_string(is_pattern ? "pattern" : "ordinary"));
    for (size_t i = 0; i < item->effective.list.count; i++) {
        const struct property *property = &item->effective.list.items[i].property;
        if (!slice_starts_with(property->key, EFFECT_PREFIX))
            add_penetration(gem, item, property);
    }
}

/* All are finished before any is emitted, since emitting one forgets its ID. */
void gem_emit_items(struct gem *gem) {
    for (size_t i = 0; i < gem->items.count; i++)
        finish_item(gem, gem->items.items[i]);
    for (size_t i = 0; i < gem->items.count; i++) {
        struct gem_item *item = gem->items.items[i];
        loader_emit(gem->loader, &item->entity);
        settings_free(gem, &item->own);
        settings_free(gem, &item->effective);
    }
}
