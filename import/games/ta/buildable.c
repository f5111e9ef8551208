/* Which units the menus lead to from a commander, and how soon. */
#include "games/ta/ta.h"
#include "model/build_tree.h"
#include "sources/ta_folders.h"

static void credit_builder(struct ta_unit *product, const struct entity *builder) {
    struct arena *arena = &product->entity.arena;
    struct slice id = arena_copy(arena, builder->id);
    struct slice keys[] = {SLICE("buildable"),
                           arena_join_path(arena, SLICE("menu"), product->entity.id)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        product->buildable_inputs =
            inputs_add(arena, product->buildable_inputs, builder->kind->name, id, keys[i]);
}

static void mark_buildable(struct ta *ta) {
    VECTOR(struct ta_unit *) pending = {0};
    for (size_t i = 0; i < ta->commanders.count; i++)
        loader_check(ta->loader, VECTOR_PUSH(pending, ta->commanders.items[i]));
    while (pending.count) {
        struct ta_unit *unit = pending.items[--pending.count];
        for (size_t i = 0; !unit->buildable && i < unit->menu.count; i++) {
            credit_builder(unit->menu.items[i].product, &unit->entity);
            loader_check(ta->loader, VECTOR_PUSH(pending, unit->menu.items[i].product));
        }
        unit->buildable = true;
    }
    memory_free(pending.items);
}

static void emit_build_tree(struct ta *ta) {
    struct build_tree tree = {.loader = ta->loader};
    for (size_t i = 0; i < ta->commanders.count; i++)
        build_tree_start(&tree, ta->commanders.items[i]->entity.id);
    for (size_t i = 0; i < ta->units.count; i++) {
        const struct ta_unit *builder = ta->units.items[i];
        for (size_t j = 0; builder->buildable && j < builder->menu.count; j++) {
            build_tree_add_way(&tree, builder->menu.items[j].product->entity.id);
            build_tree_add_need(&tree);
            build_tree_add_provider(&tree, builder->entity.id);
        }
    }
    build_tree_emit(&tree);
}

/* The paths of the first source that has any text. */
static void list_base_files(const struct install *install, struct name_map *paths) {
    const struct game_file *files = install->files.items;
    const struct source *base = NULL;
    for (size_t i = 0; i < install->files.count; i++)
        if (ta_is_text_file(files[i].path) && (!base || files[i].source < base))
            base = files[i].source;
    for (size_t i = 0; i < install->files.count; i++)
        if (files[i].source == base && slice_ends_with(files[i].path, ".fbi"))
            name_map_put(paths, files[i].path, base);
}

/* The stock game has such units for its missions, so only one that a mod adds is a warning. */
static void report_unbuildable(struct ta *ta) {
    struct name_map base_files = {0};
    list_base_files(ta->loader->install, &base_files);
    for (size_t i = 0; i < ta->units.count; i++) {
        const struct ta_unit *unit = ta->units.items[i];
        if (!unit->buildable)
            diagnose(&ta->loader->diagnostics,
                     name_map_get(&base_files, unit->file->path) ? SEVERITY_NOTE : SEVERITY_WARNING,
                     "unit-unbuildable", unit->entity.place,
                     "nothing can build %.*s: no chain of menus leads to it from a commander",
                     BRIEF(unit->entity.id));
    }
    loader_free_map(ta->loader, &base_files);
}

/* Without sides, as in a mod imported alone, the units flagged as commanders stand in. */
void ta_find_buildable(struct ta *ta) {
    bool has_sides = ta->commanders.count > 0;
    for (size_t i = 0; !has_sides && i < ta->units.count; i++)
        if (entity_number(&ta->units.items[i]->entity, "Commander") != 0)
            loader_check(ta->loader, VECTOR_PUSH(ta->commanders, ta->units.items[i]));
    if (ta->commanders.count == 0)
        return;
    mark_buildable(ta);
    emit_build_tree(ta);
    report_unbuildable(ta);
}
