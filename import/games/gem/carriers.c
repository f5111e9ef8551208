/* Soldiers and vehicles: what rosters deliver, and the weapons that they carry. */
#include "base/file_name.h"
#include "formats/path.h"
#include "games/gem/gem.h"

#define BREED_FOLDER "set/breed/"
#define VEHICLE_FOLDER "entity/-vehicle/"
#define WEAPON_PREFIX "weaponry/place="
#define ARMOR_PREFIX "volume="

struct gem_breed_row {
    struct value nationality, skin, incomplete;
};

struct gem_vehicle_row {
    struct value class, nation, mass, max_speed, fuel, props, incomplete;
};

struct gem_plate_row {
    struct value volume, face, mm, file, line;
};

struct reading {
    struct gem *gem;
    const struct root *root;
    struct entity entity;
    struct settings settings;
    struct settings mounts; /* by slot; the value is the query */
    struct settings plates; /* by volume and face, with a line feed between */
};

static struct reading begin(struct gem *gem, const struct root *root, const char *kind,
                            struct slice id) {
    const struct node *top = document_root(root->document);
    return (struct reading){
        .gem = gem,
        .root = root,
        .entity = {.kind = dictionary_kind(gem->loader->dictionary, kind),
                   .id = id,
                   .place = place_at(root->path, top->span > 1 ? top[1].line : 1)}};
}

static void read_field(struct reading *reading, const struct node *block, struct slice prefix) {
    gem_read_field(reading->gem, reading->root, block, reading->entity.kind, prefix,
                   &reading->settings);
}

/* Records a block's values under the path "before" + identity + "after". */
static struct setting read_named(struct reading *reading, const struct node *block,
                                 const char *before, struct slice identity, struct slice after,
                                 bool as_number) {
    struct buffer *key = &reading->gem->scratch;
    key->size = 0;
    buffer_add_slice(key, slice_of(before));
    path_add_name(key, identity);
    buffer_add_slice(key, after);
    struct setting setting = gem_setting(reading->gem, reading->root, block,
                                         gem_keep(reading->gem, buffer_slice(key)), as_number);
    settings_put(reading->gem, &reading->settings, setting);
    return setting;
}

static void add_mount(struct reading *reading, struct setting setting, struct slice slot,
                      const struct node *block) {
    setting.property.key = gem_keep(reading->gem, slot);
    setting.property.value = value_text(gem_keep(reading->gem, sdl_first_value(block)));
    settings_put(reading->gem, &reading->mounts, setting);
}

static void finish(struct reading *reading, struct name_map *index, struct value speed) {
    struct gem *gem = reading->gem;
    struct carrier *carrier = loader_allocate(gem->loader, sizeof *carrier);
    struct mount *mounts =
        loader_allocate(gem->loader, reading->mounts.list.count * sizeof *mounts);
    loader_name(gem->loader, &reading->entity);
    if (carrier && mounts) {
        *carrier = (struct carrier){reading->entity.id, mounts, reading->mounts.list.count, speed,
                                    reading->root->is_incomplete};
        for (size_t i = 0; i < carrier->mount_count; i++) {
            struct property mount = reading->mounts.list.items[i].property;
            mounts[i] = (struct mount){mount.key, mount.value.text,
                                       gem_find_item(gem, mount.value.text), mount.place};
            if (!mounts[i].weapon && mount.value.text.size)
                sdl_report(
                    &gem->files.library, SEVERITY_WARNING, "unknown-weapon", mount.value.text,
                    mount.place,
                    "no item has the tags \"%.*s\", so the game leaves this place without a weapon",
                    BRIEF(mount.value.text));
        }
        name_map_add(index, carrier->id, carrier);
    }
    gem_apply_settings(&reading->entity, &reading->settings);
    loader_emit(gem->loader, &reading->entity);
    settings_free(gem, &reading->settings);
    settings_free(gem, &reading->mounts);
    settings_free(gem, &reading->plates);
}

static void read_inventory(struct reading *reading, const struct node *inventory) {
    FOR_EACH_BLOCK (entry, inventory) {
        if (!slice_is(entry->name, "item"))
            continue;
        struct slice query = sdl_first_value(entry);
        struct setting setting =
            read_named(reading, entry, "inventory/item=", query, NO_SLICE, false);
        const struct gem_item *item = gem_find_item(reading->gem, query);
        if (item && item->is_weapon)
            add_mount(reading, setting, item->entity.id, entry);
    }
}

void gem_read_breed(struct gem *gem, const struct root *root) {
    struct slice id =
        slice_after(slice_head(root->path, root->path.size - strlen(".set")), strlen(BREED_FOLDER));
    struct reading reading = begin(gem, root, "breed", id);
    FOR_EACH_BLOCK (outer, document_root(root->document)) {
        FOR_EACH_BLOCK (block, outer) {
            read_field(&reading, block, NO_SLICE);
            if (slice_is(block->name, "inventory"))
                read_inventory(&reading, block);
            FOR_EACH_BLOCK (perk, slice_is(block->name, "perks") ? block : NULL)
                read_named(&reading, perk, "perks/", perk->name, NO_SLICE,
                           sdl_read_number(perk->value).type != VALUE_NULL);
        }
    }
    ENTITY_ROW(&reading.entity, gem_breed,
               .nationality = settings_value(&reading.settings, "nationality"),
               .skin = settings_value(&reading.settings, "skin"),
               .incomplete = value_integer(root->is_incomplete));
    finish(&reading, &gem->breeds, NULL_VALUE);
}

static void read_plate(struct reading *reading, const struct node *block, struct slice volume,
                       struct slice face) {
    struct arena *arena = &reading->gem->loader->arena;
    if (!block->value.size)
        return;
    struct setting setting = read_named(
        reading, block, ARMOR_PREFIX, volume,
        arena_format(arena, "/thickness%s%.*s", face.size ? "/" : "", WHOLE(face)), true);
    setting.property.key = arena_format(arena, "%.*s\n%.*s", WHOLE(volume), WHOLE(face));
    settings_put(reading->gem, &reading->plates, setting);
}

static void read_vehicle_part(struct reading *reading, const struct node *block,
                              const struct node *part) {
    if (slice_is(block->name, "chassis")) {
        FOR_EACH_BLOCK (key, slice_is_one_of(part->name, "locomotion fuelBag") ? part : NULL)
            read_field(reading, key,
                       slice_is(part->name, "locomotion") ? SLICE("chassis/locomotion")
                                                          : SLICE("chassis/fuelBag"));
    } else if (slice_is(block->name, "volume") && slice_is(part->name, "thickness")) {
        read_plate(reading, part, sdl_first_value(block), SLICE(""));
        FOR_EACH_BLOCK (face, part)
            if (slice_is_one_of(face->name, "front rear left right top bottom"))
                read_plate(reading, face, sdl_first_value(block), face->name);
    } else if (slice_is(block->name, "weaponry") && slice_is(part->name, "place")) {
        FOR_EACH_BLOCK (key, part)
            if (slice_is(key->name, "weapon"))
                add_mount(reading,
                          read_named(reading, key, WEAPON_PREFIX, sdl_first_value(part),
                                     SLICE("/weapon"), false),
                          sdl_first_value(part), key);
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
    const struct settings *settings = &reading->settings;
    ENTITY_ROW(&reading->entity, gem_vehicle, .class = class.size ? value_text(class) : NULL_VALUE,
               .nation = nation.size ? value_text(nation) : NULL_VALUE,
               .mass = settings_value(settings, "mass"),
               .max_speed = settings_value(settings, VEHICLE_SPEED),
               .fuel = settings_value(settings, "chassis/fuelBag/volume"),
               .props = settings_value(settings, "props"),
               .incomplete = value_integer(reading->root->is_incomplete));
    for (size_t i = 0; i < reading->plates.list.count; i++) {
        struct property plate = reading->plates.list.items[i].property;
        struct slice volume;
        slice_split(&plate.key, '\n', &volume);
        ENTITY_ROW(&reading->entity, gem_plate, .volume = value_text(volume),
                   .face = plate.key.size ? value_text(plate.key) : value_string("base"),
                   .mm = plate.value, DEFINED_AT(plate.place));
    }
}

void gem_read_vehicle(struct gem *gem, const struct root *root) {
    struct reading reading = begin(gem, root, "vehicle", file_stem(root->path));
    if (name_map_get(&gem->vehicles, reading.entity.id)) {
        WARN(gem->loader, "entity-repeated", reading.entity.place,
             "another file is also the entity %.*s, so the game ignores this one",
             BRIEF(reading.entity.id));
        return;
    }
    FOR_EACH_BLOCK (outer, document_root(root->document)) {
        FOR_EACH_BLOCK (block, outer) {
            read_field(&reading, block, NO_SLICE);
            FOR_EACH_BLOCK (part, block)
                read_vehicle_part(&reading, block, part);
        }
    }
    add_vehicle_rows(&reading);
    finish(&reading, &gem->vehicles, settings_value(&reading.settings, VEHICLE_SPEED));
}
