/* Rosters: the entries that say what players can buy. */
#include "games/gem/rosters.h"

#include "base/file_name.h"
#include "games/gem/reading.h"

enum { MOST_ENTRIES = 200000 };

/* One of the rosters that have entries from some file. */
struct roster_use {
    struct slice name;
    const struct roster_use *earlier;
};

/* Entries refer to later ones, so these few keys are looked up before any is read in full. */
static void look_ahead(struct entry *entry, const struct node *block) {
    FOR_EACH_BLOCK (key, block) {
        bool has_values = key->span == 1 || key->value.size;
        if (slice_equal(key->name, SLICE("cost")) && key->value.size)
            entry->cost = sdl_read_number(key->value);
        else if (slice_equal(key->name, SLICE("cp")) && key->value.size)
            entry->cp = sdl_read_number(key->value);
        else if (slice_equal(key->name, SLICE("breed")) && has_values)
            entry->is_breed = value_as_real(sdl_read_boolean(key->value)) != 0;
        else if (slice_equal(key->name, SLICE("remove")) && has_values)
            entry->is_removed = value_as_real(sdl_read_boolean(key->value)) != 0;
    }
}

static void add_block(struct roster *roster, const struct node *node, bool is_outside) {
    struct entry *entry = name_map_get(&roster->by_id, node->name);
    struct entry_block *block = arena_allocate(&roster->arena, sizeof *block);
    if (!entry) {
        entry = arena_allocate(&roster->arena, sizeof *entry);
        if (!entry || !loader_check(roster->gem->loader, VECTOR_PUSH(roster->entries, entry)))
            return;
        entry->id = node->name;
        name_map_put(&roster->by_id, entry->id, entry);
    }
    if (!block)
        return;
    *block = (struct entry_block){node, is_outside, NULL};
    *(entry->last ? &entry->last->next : &entry->first) = block;
    entry->last = block;
    if (node->live && !is_outside) {
        entry->heading = entry->heading ? entry->heading : node;
        look_ahead(entry, node);
    }
}

/* A missing macro can leave an entry with nothing but its ID. */
static bool looks_like_entry(const struct root *root, const struct node *block) {
    return block->kind == NODE_SECTION || (root->is_incomplete && block->value.size == 0);
}

/* Entries are the blocks inside {units}, which may nest. A file without one is a fragment of a
 * roster that is not here. Returns the block at which there are too many, if there is one. */
static const struct node *find_entries(struct roster *roster) {
    const struct node *top = document_root(roster->root->document);
    roster->is_fragment = true;
    FOR_EACH_BLOCK (block, top)
        roster->is_fragment &= !slice_is(block->name, "units");
    for (const struct node *block = top + 1; block < node_after(top);) {
        bool is_wrapper = slice_is(block->name, "units");
        bool is_inside =
            block->parent != 0 || (roster->is_fragment && looks_like_entry(roster->root, block));
        if (!is_wrapper && block->name.size) {
            if (roster->entries.count == MOST_ENTRIES)
                return block;
            add_block(roster, block, !is_inside);
        }
        block += is_wrapper ? 1 : block->span;
    }
    return NULL;
}

static void read_block(struct reading *reading, const struct entry *entry,
                       const struct entry_block *block) {
    if (reading->verdict)
        gem_rule_on_outer(reading, block->node, *reading->verdict);
    else if (!block->node->live)
        gem_rule_on_outer(reading, block->node,
                          VERDICT(IGNORED, "disabled", "this block is disabled with ##"));
    else if (block->is_outside)
        gem_rule_on_outer(
            reading, block->node,
            VERDICT(IGNORED, "outside-block", "this block is outside the roster's {units}"));
    else if (entry->is_removed)
        gem_rule_on_outer(
            reading, block->node,
            VERDICT(IGNORED, "removed", "a {remove} in one of its blocks removes the entry"));
    else
        gem_read_outer(reading, block->node);
}

/* `verdict` is on all of it, and may be NULL. */
static void read_entry(struct roster *roster, const struct entry *entry,
                       const struct verdict *verdict) {
    struct gem *gem = roster->gem;
    struct entity unit = {.kind = dictionary_kind(gem->loader->dictionary, "unit"),
                          .id = entry->entity_id,
                          .is_named = true,
                          .has_twins = true};
    if (!unit.id.data)
        unit.id = arena_join_path(&unit.arena, roster->name, entry->id);
    struct reading reading = {.gem = gem,
                              .root = roster->root,
                              .entity = &unit,
                              .verdict = verdict,
                              .is_case_sensitive = true};
    for (const struct entry_block *block = entry->first; block && !reading.is_full;
         block = block->next)
        read_block(&reading, entry, block);
    gem_end_reading(&reading);
    if (!entry->entity_id.data) {
        loader_emit_rulings(gem->loader, &unit);
        return;
    }
    struct place place = gem_place(roster->root, entry->heading);
    unit.place = place_at(place.file, place.line);
    gem_emit_unit(roster, entry, &unit);
}

static void note_use(struct roster *roster, struct slice file) {
    struct gem *gem = roster->gem;
    const struct roster_use *latest = name_map_get(&gem->rosters_by_file, file);
    struct roster_use *use = latest && latest->name.data == roster->name.data
                                 ? NULL
                                 : loader_allocate(gem->loader, sizeof *use);
    if (use) {
        *use = (struct roster_use){roster->name, latest};
        name_map_put(&gem->rosters_by_file, file, use);
    }
}

static void free_roster(struct roster *roster) {
    loader_check(roster->gem->loader, !roster->arena.out_of_memory);
    memory_free((void *)roster->entries.items);
    loader_free_map(roster->gem->loader, &roster->by_id);
    arena_free(&roster->arena);
}

void gem_read_roster(struct gem *gem, struct root *root) {
    struct slice below = slice_after(root->path, strlen(ROSTER_FOLDER));
    struct roster roster = {
        .gem = gem, .root = root, .name = file_stem(below), .by_id.exact = true};
    /* Fragments in several folders often share a name, and then the later ones keep their folder.
     */
    if (name_map_add(&gem->roster_names, roster.name, gem))
        roster.name = arena_format(&gem->loader->arena, "%.*s.%.*s",
                                   WHOLE(file_name(file_folder(below))), WHOLE(roster.name));
    const struct node *surplus = find_entries(&roster);
    if (surplus)
        REPORT_ERROR(gem->loader, "limit-exceeded", gem_place(root, surplus),
                     "this roster has more than %d units; the rest are not read", MOST_ENTRIES);

    note_use(&roster, root->path);
    for (size_t i = 0; i < roster.entries.count; i++) {
        struct entry *entry = roster.entries.items[i];
        for (const struct entry_block *block = entry->first; block; block = block->next)
            note_use(&roster, gem_place(root, block->node).file);
        if (!entry->heading || entry->is_removed)
            continue;
        struct entity named = {.kind = dictionary_kind(gem->loader->dictionary, "unit"),
                               .id = arena_join_path(&gem->loader->arena, roster.name, entry->id)};
        loader_name(gem->loader, &named);
        entry->entity_id = named.id;
    }
    for (size_t i = 0; i < roster.entries.count; i++)
        read_entry(&roster, roster.entries.items[i], NULL);
    free_roster(&roster);
}

/* Its entries would have gone into each roster that has the copy which does load. */
void gem_rule_on_roster(struct gem *gem, const struct root *root, struct slice path,
                        struct verdict verdict) {
    const struct roster_use own = {file_stem(path), NULL};
    const struct roster_use *uses = name_map_get(&gem->rosters_by_file, path);
    struct roster roster = {.gem = gem, .root = root, .by_id.exact = true};
    find_entries(&roster);
    for (const struct roster_use *use = uses ? uses : &own; use; use = use->earlier) {
        roster.name = use->name;
        for (size_t i = 0; i < roster.entries.count; i++)
            read_entry(&roster, roster.entries.items[i], &verdict);
    }
    free_roster(&roster);
}
