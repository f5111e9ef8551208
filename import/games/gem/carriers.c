/* Soldiers and vehicles: what rosters deliver, and the weapons that they carry. */
#include "base/file_name.h"
#include "games/gem/reading.h"

#define BREED_FOLDER "set/breed/"
#define VEHICLE_FOLDER "entity/-vehicle/"

struct gem_breed_row {
    struct value nationality, skin, incomplete;
};

struct gem_vehicle_row {
    struct value class, nation, mass, max_speed, fuel, props, incomplete;
};

struct gem_plate_row {
    struct value volume, face, mm, file, line;
};

static struct entity begin(struct gem *gem, const struct root *root, const char *kind,
                           struct slice id) {
    return (struct entity){.kind = dictionary_kind(gem->loader->dictionary, kind),
                           .id = id,
                           .place = place_at(root->path, document_root(root->document)[1].line)};
}

static const struct node *parent_of(const struct reading *reading, const struct node *block) {
    return &document_root(reading->root->document)[block->parent];
}

/* Makes a property that finds an item by its tags a link to that item. */
static const struct gem_item *link_item(struct reading *reading, struct slice key,
                                        struct slice query) {
    struct gem *gem = reading->gem;
    const struct gem_item *item = gem_find_item(gem, query);
    if (item)
        entity_link(reading->entity, key, item->id, FOUND);
    else if (query.size)
        entity_link(reading->entity, key, query,
                    gem->lacks_bases || gem->items.count == 0 ? UNKNOWABLE : MISSING);
    return item;
}

/* Each place of a vehicle is a mount. So is each weapon in a soldier's inventory, once. */
static void find_mounts(struct reading *reading, struct carrier *carrier, bool is_soldier) {
    struct gem *gem = reading->gem;
    const struct entity *entity = reading->entity;
    VECTOR(struct mount) mounts = {0};
    for (size_t i = 0; i < entity->properties.count; i++) {
        const struct held_property *held = &entity->properties.items[i];
        const struct node *block = gem_block_of(reading, held);
        if (!block || !held->field || !held->field->target.data)
            continue;
        struct slice query = sdl_first_value(block);
        const struct gem_item *item = link_item(reading, held->property.key, query);
        if (!slice_is(block->name, is_soldier ? "item" : "weapon") ||
            (is_soldier && !(item && item->is_weapon)))
            continue;
        struct slice slot =
            is_soldier ? item->id : gem_keep(gem, sdl_first_value(parent_of(reading, block)));
        loader_check(gem->loader, VECTOR_PUSH(mounts, (struct mount){slot, gem_keep(gem, query),
                                                                     item, held->property.place}));
    }
    carrier->mounts = loader_allocate(gem->loader, mounts.count * sizeof *mounts.items);
    carrier->mount_count = carrier->mounts ? mounts.count : 0;
    if (carrier->mount_count)
        memcpy(carrier->mounts, mounts.items, mounts.count * sizeof *mounts.items);
    memory_free(mounts.items);
}

static void finish(struct reading *reading, struct name_map *index, struct value speed) {
    struct gem *gem = reading->gem;
    struct carrier *carrier = loader_allocate(gem->loader, sizeof *carrier);
    loader_name(gem->loader, reading->entity);
    if (carrier) {
        *carrier = (struct carrier){.id = reading->entity->id,
                                    .speed = speed,
                                    .is_incomplete = reading->root->is_incomplete};
        find_mounts(reading, carrier, index == &gem->breeds);
        name_map_add(index, carrier->id, carrier);
    }
    gem_end_reading(reading);
    loader_emit(gem->loader, reading->entity);
}

struct slice gem_breed_id(struct slice path) {
    return slice_after(slice_head(path, path.size - strlen(".set")), strlen(BREED_FOLDER));
}

void gem_read_breed(struct gem *gem, struct root *root) {
    struct entity breed = begin(gem, root, "breed", gem_breed_id(root->path));
    struct reading reading = {.gem = gem, .root = root, .entity = &breed};
    gem_read_root(&reading);
    ENTITY_ROW(&breed, gem_breed, .nationality = entity_value(&breed, "nationality"),
               .skin = entity_value(&breed, "skin"),
               .incomplete = value_integer(root->is_incomplete));
    finish(&reading, &gem->breeds, NULL_VALUE);
}

/* {volume NAME {thickness mm {FACE mm}}} */
static void add_plates(struct reading *reading) {
    struct entity *vehicle = reading->entity;
    for (size_t i = 0; i < vehicle->properties.count; i++) {
        const struct held_property *held = &vehicle->properties.items[i];
        const struct node *block = gem_block_of(reading, held);
        if (!block || !held->field || !slice_starts_with(held->field->key, "volume="))
            continue;
        bool is_face = !slice_is(block->name, "thickness");
        const struct node *volume = parent_of(reading, is_face ? parent_of(reading, block) : block);
        if (parent_of(reading, volume)->parent == 0)
            ENTITY_ROW(vehicle, gem_plate, .volume = value_text(sdl_first_value(volume)),
                       .face = is_face ? value_text(block->name) : value_string("base"),
                       .mm = sdl_read_number(held->property.written),
                       DEFINED_AT(held->property.place));
    }
}

/* The "[nation/]class" of entity/-vehicle/[nation/]class/[x/]name/name.def, where x holds wrecks.
 */
static struct slice nation_and_class(struct slice path) {
    struct slice above = file_folder(file_folder(slice_after(path, strlen(VEHICLE_FOLDER))));
    for (struct slice folder = above; folder.size; folder = file_folder(folder))
        if (slice_is(file_name(folder), "x"))
            above = file_folder(folder);
    return above;
}

static void add_vehicle_rows(struct reading *reading) {
    struct slice above = nation_and_class(reading->root->path);
    struct slice nation = file_top_folder(above);
    struct slice class = nation.size ? slice_after(above, nation.size + 1) : above;
    struct entity *vehicle = reading->entity;
    ENTITY_ROW(vehicle, gem_vehicle, .class = class.size ? value_text(class) : NULL_VALUE,
               .nation = nation.size ? value_text(nation) : NULL_VALUE,
               .mass = entity_value(vehicle, "mass"),
               .max_speed = entity_value(vehicle, VEHICLE_SPEED),
               .fuel = entity_value(vehicle, "chassis/fuelBag/volume"),
               .props = entity_value(vehicle, "props"),
               .incomplete = value_integer(reading->root->is_incomplete));
    add_plates(reading);
}

void gem_read_vehicle(struct gem *gem, struct root *root) {
    struct entity vehicle = begin(gem, root, "vehicle", file_stem(root->path));
    if (name_map_get(&gem->vehicles, vehicle.id)) {
        WARN(gem->loader, "entity-repeated", vehicle.place,
             "another file is also the entity %.*s, so the game ignores this one",
             BRIEF(vehicle.id));
        gem_rule_on_root(gem, root,
                         VERDICT(IGNORED, "entity-repeated",
                                 "another file is also this entity, so the game ignores this one"));
        return;
    }
    struct reading reading = {.gem = gem, .root = root, .entity = &vehicle};
    gem_read_root(&reading);
    add_vehicle_rows(&reading);
    finish(&reading, &gem->vehicles, entity_value(&vehicle, VEHICLE_SPEED));
}
