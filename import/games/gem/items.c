/* Weapons, ammunition and other items: each file under set/stuff/ is one, and most copy another. */
#include "base/file_name.h"
#include "games/gem/reading.h"

#define AMMO_PREFIX "parameters="
#define TABLE_KEY "projectileDamageTable"

/* Items wait, assembled, until all their bases are known. Past this they are assembled again. */
enum { MOST_KEPT_BYTES = 64 * MEBIBYTE, LONGEST_CHAIN = 64 };

struct gem_item_row {
    struct value type, base, is_pattern, calibre, penetration, incomplete;
};

struct gem_penetration_point_row {
    struct value ammo, position, distance, mm, file, line;
};

/* The first enabled block says what an item is, or what it copies. NULL if there is none. */
static const struct node *head_of(const struct root *root) {
    FOR_EACH_BLOCK (outer, document_root(root->document))
        return outer;
    return NULL;
}

static const struct kind *kind_of(struct gem *gem, bool is_weapon) {
    return dictionary_kind(gem->loader->dictionary, is_weapon ? "weapon" : "item");
}

void gem_read_item(struct gem *gem, struct root *root) {
    struct loader *loader = gem->loader;
    struct gem_item *item = loader_allocate(loader, sizeof *item);
    if (!item || !loader_check(loader, VECTOR_PUSH(gem->items, item)))
        return;
    const struct node *head = head_of(root);
    struct place place = head ? gem_place(root, head) : place_at(root->path, 1);
    item->path = root->path;
    item->is_incomplete = root->is_incomplete;
    item->entity.id = file_name(root->path);
    item->entity.place = place_at(place.file, place.line);
    if (head && slice_is(head->name, "from"))
        item->from = gem_keep(
            gem, slice_head(head->value.data ? head->value : SLICE(""), MAX_PROPERTY_BYTES));
    else if (head)
        item->type = gem_keep(gem, head->name);
    item->name_tags = gem_keep(gem, item->entity.id);
    for (char *c = (char *)item->name_tags.data; *c; c++)
        *c = (char)(*c == '.' ? ' ' : *c);
    gem_index_tags(gem, &gem->items_by_name_tag, item->name_tags, item);
    name_map_put(&gem->item_by_path, item->path, item);

    item->root.file = root->file;
    if (gem->kept_bytes <= MOST_KEPT_BYTES) {
        gem->kept_bytes += document_size(root->document);
        item->root = *root;
        *root = (struct root){0};
    }
}

struct entity gem_item_stand_in(struct gem *gem, const struct root *root, struct slice path) {
    const struct gem_item *winner = name_map_get(&gem->item_by_path, path);
    if (winner && winner->kind)
        return (struct entity){.kind = winner->kind, .id = winner->id};
    const struct node *head = head_of(root);
    bool is_clear;
    const struct gem_item *base =
        head && slice_is(head->name, "from")
            ? gem_query_tags(gem, &gem->items_by_name_tag, head->value, NULL, &is_clear)
            : NULL;
    return (struct entity){
        .kind =
            kind_of(gem, base ? base->is_weapon : head && slice_starts_with(head->name, "weapon")),
        .id = file_name(path)};
}

/* ---- Rows ---- */

/* A table replaces the plain figure of the same ammunition, which holds at any distance. */
static void add_penetration(struct entity *weapon, const struct property *property) {
    struct slice prefix = file_folder(property->key);
    struct value ammo = prefix.size ? value_text(slice_after(prefix, strlen(AMMO_PREFIX)))
                                    : value_string("default");
    if (slice_is(prefix, AMMO_PREFIX "default"))
        ammo = value_text(prefix);
    if (slice_is(file_name(property->key), "projectileDamage") &&
        !entity_find(weapon, arena_join_path(&weapon->arena, prefix, SLICE(TABLE_KEY))))
        ENTITY_ROW(weapon, gem_penetration_point, .ammo = ammo, .position = value_integer(0),
                   .distance = value_integer(0), .mm = property->value,
                   DEFINED_AT(property->place));

    int64_t position = 0;
    struct slice rows = slice_is(file_name(property->key), TABLE_KEY) && property->written.size
                            ? property->written
                            : NO_SLICE;
    for (struct slice row, distance;
         slice_split(&rows, ',', &row) && slice_next_word(&row, &distance);)
        ENTITY_ROW(weapon, gem_penetration_point, .ammo = ammo,
                   .position = value_integer(position++), .distance = sdl_read_number(distance),
                   .mm = sdl_read_number(slice_trim(row)), DEFINED_AT(property->place));
}

static void add_rows(struct gem_item *item) {
    struct entity *entity = &item->entity;
    bool is_pattern = slice_ends_with(item->path, ".pattern");
    ENTITY_ROW(entity, gem_item, .type = value_text(item->type),
               .base = item->base ? value_text(item->base->id) : NULL_VALUE,
               .is_pattern = value_integer(is_pattern), .calibre = entity_value(entity, "calibre"),
               .penetration = entity_value(entity, "projectileDamage"),
               .incomplete = value_integer(item->is_incomplete));
    if (!item->is_weapon)
        return;
    ENTITY_ROW(entity, weapon, .damage = entity_value(entity, "healthDamage"),
               .reload_s = entity_value(entity, "rechargeTime"), .range = item->range,
               .role = value_string(is_pattern ? "pattern" : "ordinary"));
    for (size_t i = 0; i < entity->properties.count; i++) {
        const struct held_property *held = &entity->properties.items[i];
        if (held->field && (held->field->type == NUMBER || held->field->type == TABLE))
            add_penetration(entity, &held->property);
    }
}

static void emit(struct gem *gem, struct gem_item *item) {
    add_rows(item);
    loader_emit(gem->loader, &item->entity);
    loader_free_map(gem->loader, &item->tally.counts);
    gem_free_root(gem, &item->root);
}

/* ---- Copying ---- */

static void find_base(struct gem *gem, struct gem_item *item) {
    bool is_clear = true;
    item->base = gem_query_tags(gem, &gem->items_by_name_tag, item->from, item, &is_clear);
    item->is_incomplete |= !item->base;
    gem->lacks_bases |= !item->base;
    if (item->base)
        item->base->is_base = true;
    if (item->base && !is_clear)
        WARN(
            gem->loader, "base-ambiguous", item->entity.place,
            "several items have the tags \"%.*s\"; rtsql takes %.*s, and the game may take another",
            BRIEF(item->from), WHOLE(item->base->path));
}

/* Neighbours that came through the same macros get the same list of inputs. */
static void inherit(struct entity *entity, const struct gem_item *base) {
    const struct inputs *macros = NULL;
    const struct inputs *inputs = NULL;
    for (size_t i = 0; i < base->entity.properties.count; i++) {
        const struct held_property *held = &base->entity.properties.items[i];
        struct property property = held->property;
        if (slice_is(property.key, "from"))
            continue;
        if (property.provenance != INHERITED) {
            if (!inputs || property.inputs != macros)
                inputs = inputs_add(&entity->arena, macros = property.inputs, base->kind->name,
                                    base->id, SAME_KEY);
            property.inputs = inputs;
        }
        property.provenance = INHERITED;
        entity_set_field(entity, held->field, property);
    }
    for (size_t i = 0; i < base->entity.rulings.count; i++) {
        const struct ruling *ruling = &base->entity.rulings.items[i];
        if (!slice_is(ruling->key, "from"))
            entity_rule(entity, ruling->key, ruling->written, ruling->place, ruling->verdict);
    }
}

static void add_from(struct reading *reading, struct gem_item *item) {
    struct property from = gem_property(reading, head_of(&item->root), SLICE("from"));
    from.written = item->from;
    from.value = value_text(item->base ? item->base->id : item->from);
    entity_set(&item->entity, from);
    enum resolution resolution = item->is_cut ? UNKNOWABLE : MISSING;
    entity_link(&item->entity, from.key, from.value.text, item->base ? FOUND : resolution);
}

/* Its base, if any, is read already. Weapons and other items have the same keys. */
static void read_item(struct gem *gem, struct gem_item *item) {
    struct entity *entity = &item->entity;
    const struct gem_item *base = item->base;
    entity->kind = kind_of(gem, true);
    if (base) {
        item->type = base->type;
        item->links = base->links + 1;
        item->is_incomplete |= base->is_incomplete;
        inherit(entity, base);
    } else if (item->type.data) {
        entity_override(entity, "type", value_text(item->type), FROM_FILE);
    }
    struct reading reading = {.gem = gem,
                              .root = &item->root,
                              .entity = entity,
                              .inherited = base ? &base->tally : NULL,
                              .is_item = true};
    bool is_at_hand = item->root.document ||
                      gem_assemble(gem, &gem->files.library, item->root.file, true, &item->root);
    if (is_at_hand)
        gem_read_root(&reading);
    item->tally = (struct tally){reading.tally.counts, reading.inherited};
    reading.tally.counts = (struct name_map){0};
    gem_end_reading(&reading);

    /* Without its base, an item's own keys must tell what it is. */
    item->is_weapon = item->type.data
                          ? slice_starts_with(item->type, "weapon")
                          : entity_has(entity, "rechargeTime") || entity_has(entity, "filling");
    entity->kind = item->kind = kind_of(gem, item->is_weapon);
    loader_name(gem->loader, entity);
    item->id = entity->id;
    if (item->from.data && is_at_hand && head_of(&item->root))
        add_from(&reading, item);
    /* Mortars have only a maxRange. */
    item->range_key = entity_has(entity, "range") ? "range" : "maxRange";
    item->range = entity_value(entity, item->range_key);
    item->all_tags =
        gem_merge_tags(gem, &gem->loader->arena, item->name_tags, entity_text(entity, "tag"));
    gem_index_tags(gem, &gem->items_by_tag, item->all_tags, item);
    item->state = RESOLVED;
}

static void cut_chain(struct gem *gem, struct gem_item *item, const char *code, const char *fault) {
    REPORT_ERROR(gem->loader, code, item->entity.place,
                 "the chain of items that %.*s comes from %s, so it inherits nothing",
                 BRIEF(item->entity.id), fault);
    item->is_cut = item->is_incomplete = true;
    item->base = NULL;
}

/* Links are counted from the first base, so the order of the files does not move the limit. Returns
 * `bases` with those that it has read in front. */
static struct gem_item *resolve(struct gem *gem, struct gem_item *item, struct gem_item *bases) {
    struct gem_item *next = NULL;
    for (; item && item->state == UNRESOLVED; item = item->base) {
        item->waiting = next;
        next = item;
        item->state = RESOLVING;
        if (item->base && item->base->state == RESOLVING)
            cut_chain(gem, item, "cycle", "leads back to it");
    }
    while ((item = next)) {
        next = item->waiting;
        if (item->base && item->base->links == LONGEST_CHAIN)
            cut_chain(gem, item, "limit-exceeded", "is longer than 64");
        read_item(gem, item);
        if (item->is_base) {
            item->waiting = bases;
            bases = item;
        } else {
            emit(gem, item);
        }
    }
    return bases;
}

/* A copy borrows from its base, which is therefore emitted after it. */
void gem_emit_items(struct gem *gem) {
    for (size_t i = 0; i < gem->items.count; i++)
        if (gem->items.items[i]->from.data)
            find_base(gem, gem->items.items[i]);
    struct gem_item *bases = NULL;
    for (size_t i = 0; i < gem->items.count; i++)
        bases = resolve(gem, gem->items.items[i], bases);
    for (; bases; bases = bases->waiting)
        emit(gem, bases);
}
