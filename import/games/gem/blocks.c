/* The key of each block: its path from the definition, by the rules of repeats.c. */
#include "formats/path.h"
#include "games/gem/reading.h"
#include "games/gem/repeats.h"

#include <stdio.h>

enum { MOST_REMEMBERED = 20000, LONGEST_REMEMBERED = 256, MOST_RESERVED = 1000, DERIVED_KEYS = 4 };

/* What a path has turned out to be in one kind. Most paths come again in the next entity. */
struct known_path {
    const struct kind *kind;
    struct slice key;
    const struct field *field;
    struct known_path *in_other_kind;
};

/* What a pattern spells out takes the spelling of the dictionary. */
static struct slice spell(struct arena *arena, struct slice path, const struct field *field) {
    if (field && !field->is_pattern)
        return field->key;
    struct slice key = arena_copy(arena, path);
    if (field && key.size == path.size) {
        memcpy((char *)key.data, field->key.data, field->head);
        memcpy((char *)key.data + key.size - field->tail,
               field->key.data + field->key.size - field->tail, field->tail);
    }
    return key;
}

/* The line of a block, under the path in hand. */
static struct line line_here(struct reading *reading, const struct node *block) {
    struct gem *gem = reading->gem;
    const struct kind *kind = reading->entity->kind;
    struct slice path = buffer_slice(&gem->path);
    struct line line = {.block = block, .written = block->value.data ? block->value : SLICE("")};
    bool is_worth_it = kind->fields.count && path.size <= LONGEST_REMEMBERED;
    gem->known_paths.exact = true;
    struct known_path *first = is_worth_it ? name_map_get(&gem->known_paths, path) : NULL;
    struct known_path *known = first;
    while (known && known->kind != kind)
        known = known->in_other_kind;
    if (!known && is_worth_it && gem->known_paths.count < MOST_REMEMBERED &&
        (known = loader_allocate(gem->loader, sizeof *known))) {
        const struct field *field = kind_field(kind, path);
        *known = (struct known_path){kind, spell(&gem->loader->arena, path, field), field, first};
        name_map_put(&gem->known_paths, gem_keep(gem, path), known);
    }
    line.field = known ? known->field : kind_field(kind, path);
    line.key = known ? known->key : spell(&reading->entity->arena, path, line.field);
    return line;
}

static size_t count_so_far(const struct reading *reading, struct slice key) {
    const size_t *count = name_map_get(&reading->tally.counts, key);
    for (const struct tally *tally = reading->inherited; !count && tally; tally = tally->inherited)
        count = name_map_get(&tally->counts, key);
    return count ? *count : 0;
}

size_t gem_count(struct reading *reading, struct slice key) {
    size_t *count = name_map_get(&reading->tally.counts, key);
    if (!count && (count = arena_allocate(&reading->entity->arena, sizeof *count))) {
        *count = reading->inherited ? count_so_far(reading, key) : 0;
        name_map_put(&reading->tally.counts, arena_copy(&reading->entity->arena, key), count);
        reading->spent += key.size;
    }
    return count ? ++*count : 1;
}

static void add_identity(struct buffer *path, struct slice identity) {
    buffer_add_byte(path, '=');
    path_add_name(path, identity);
}

/* Few keys come again, so the first of each is not counted until one does: it is a property. */
static size_t next_number(struct reading *reading, const struct node *block, struct slice key) {
    if (count_so_far(reading, key) == 0 && !reading->verdict) {
        if (entity_find(reading->entity, key))
            gem_count(reading, key);
        else if (block->span == 1 && !reading->is_item)
            return 1;
    }
    return gem_count(reading, key);
}

/* A disabled block goes by the name of the first, and moves none of the others. */
static void add_number(struct reading *reading, const struct node *block) {
    struct buffer *path = &reading->gem->path;
    size_t number = block->live ? next_number(reading, block, buffer_slice(path)) : 1;
    char suffix[24];
    if (number > 1)
        buffer_add(path, suffix, (size_t)snprintf(suffix, sizeof suffix, "#%zu", number));
}

/* {damage [add] KIND ...}: the key `damage` lists the kinds. */
static void begin_layer(struct reading *reading, const struct node *block) {
    struct buffer *path = &reading->gem->path;
    struct sdl_values values = sdl_values_of(block);
    struct slice kind = SLICE("");
    bool adds =
        sdl_next_value(&values, &kind) && slice_is(kind, "add") && sdl_next_value(&values, &kind);
    struct line kinds = line_here(reading, block);
    kinds.adds = true;
    kinds.words = kind;
    gem_read_line(reading, kinds);
    add_identity(path, kind);
    if (adds || count_so_far(reading, buffer_slice(path)) == 0) {
        add_number(reading, block);
    } else if (block->live) {
        buffer_add_byte(path, '/');
        gem_drop_properties(reading, buffer_slice(path),
                            VERDICT(OVERRIDDEN, "effect-replaced",
                                    "a later damage block of this kind, without add, replaces the "
                                    "whole effect"));
        path->size -= !path->out_of_memory;
    }
}

/* As "20 173, 100 151". */
static struct slice table_text(struct reading *reading, const struct node *table) {
    struct buffer *out = &reading->gem->scratch;
    out->size = 0;
    FOR_EACH_CHILD (row, table) {
        if (row->live != table->live)
            continue;
        buffer_add(out, ", ", out->size ? 2 : 0);
        buffer_add_slice(out, row->name);
        buffer_add_byte(out, ' ');
        buffer_add_slice(out, row->value);
    }
    return arena_copy(&reading->entity->arena, buffer_slice(out));
}

/* With the block's name on the path. Ammunition and layers are matters of items. */
static enum repeat repeat_of(struct reading *reading, const struct node *block,
                             struct slice parent) {
    enum repeat repeat = gem_repeat_of(parent, block->name);
    if ((repeat == BY_AMMUNITION || repeat == IS_LAYER) && !reading->is_item)
        repeat = UNLISTED;
    if (repeat == ADDS && reading->keeps_repeats)
        repeat = UNLISTED;
    if (repeat != UNLISTED)
        return repeat;
    repeat = gem_usual_repeat(block, reading->keeps_repeats);
    return repeat != REPLACES && line_here(reading, block).field ? REPLACES : repeat;
}

/* Completes the block's step. False if that says all that its values do. */
static bool finish_step(struct reading *reading, const struct node *block, enum repeat repeat) {
    struct buffer *path = &reading->gem->path;
    bool is_named = repeat == BY_IDENTITY || repeat == BY_AMMUNITION ||
                    (repeat == IS_ANOTHER && gem_has_identity(block));
    if (is_named)
        add_identity(path, repeat == BY_AMMUNITION
                               ? gem_sort_tags(reading->gem, sdl_first_value(block))
                               : sdl_first_value(block));
    if (repeat == IS_ANOTHER)
        add_number(reading, block);
    if (repeat == IS_LAYER)
        begin_layer(reading, block);
    return repeat != IS_LAYER &&
           (block->span == 1 || (is_named ? block->has_several_values : block->value.size > 0));
}

static void read_children(struct reading *reading, const struct node *parent, struct slice name);

static bool is_miscased(struct reading *reading, const struct node *block) {
    struct line line = line_here(reading, block);
    if (!line.field || slice_equal(line.key, block->name) || !block->live)
        return false;
    WARN(reading->gem->loader, "key-case", gem_place(reading->root, block),
         "keys in a roster are case-sensitive, so the game does not take %.*s; write %.*s",
         BRIEF(block->name), WHOLE(line.key));
    reading->miscased = VERDICT(IGNORED, "key-case", "");
    reading->miscased.why =
        arena_format(&reading->entity->arena,
                     "wrong letter case: the game reads only %.*s, and this line has %.*s",
                     WHOLE(line.key), WHOLE(block->name));
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than a document's sections may nest */
static void read_block(struct reading *reading, const struct node *block, struct slice parent) {
    const struct verdict *verdict = reading->verdict;
    path_add_name(&reading->gem->path, block->name);
    if (reading->is_case_sensitive && !parent.size && !verdict && is_miscased(reading, block))
        reading->verdict = &reading->miscased;
    enum repeat repeat = repeat_of(reading, block, parent);
    bool has_values = finish_step(reading, block, repeat);

    struct line line = line_here(reading, block);
    bool is_table = line.field ? line.field->type == TABLE : gem_is_table(block);
    line.adds = repeat == ADDS;
    if (has_values && !(is_table && line.field))
        gem_read_line(reading, line);
    if (is_table) {
        /* Where a table has values of its own, they have its key. */
        if (has_values && !line.field)
            line.key = arena_join_path(&reading->entity->arena, line.key, SLICE("rows"));
        line.written = table_text(reading, block);
        line.is_table = true;
        gem_read_line(reading, line);
    } else if (block->span > 1) {
        buffer_add_byte(&reading->gem->path, '/');
        read_children(reading, block, block->name.size ? block->name : SLICE("{"));
    }
    reading->verdict = verdict;
}

static void read_children(struct reading *reading, const struct node *parent, struct slice name) {
    struct buffer *path = &reading->gem->path;
    size_t size = path->size;
    FOR_EACH_CHILD (block, parent) {
        if (reading->is_full || path->out_of_memory)
            return;
        read_block(reading, block, name);
        path->size = size;
    }
}
/* NOLINTEND(misc-no-recursion) */

static void begin_path(struct reading *reading) {
    reading->gem->path.size = 0;
    buffer_add_slice(&reading->gem->path, reading->prefix);
}

void gem_read_children(struct reading *reading, const struct node *outer) {
    size_t expected = outer->span < MOST_RESERVED ? outer->span : MOST_RESERVED;
    if (!reading->verdict)
        loader_check(reading->gem->loader,
                     VECTOR_RESERVE(reading->entity->properties, expected + DERIVED_KEYS) &&
                         VECTOR_RESERVE(reading->blocks, expected));
    begin_path(reading);
    read_children(reading, outer, NO_SLICE);
}

static struct line outer_line(struct reading *reading, const struct node *outer, struct slice key) {
    begin_path(reading);
    path_add_name(&reading->gem->path, key);
    return line_here(reading, outer);
}

void gem_read_outer(struct reading *reading, const struct node *outer) {
    if (outer->value.size)
        gem_read_line(reading, outer_line(reading, outer, SLICE("outer_block")));
    gem_read_children(reading, outer);
}

void gem_read_root(struct reading *reading) {
    bool is_first = true;
    FOR_EACH_CHILD (outer, document_root(reading->root->document)) {
        if (!is_first && outer->span == 1 && outer->value.size) {
            gem_rule_on_line(reading, outer_line(reading, outer, outer->name),
                             VERDICT(IGNORED, "outside-block",
                                     "this key is outside the block that makes the definition"));
        } else if (reading->is_item && slice_is(outer->name, "from")) {
            if (!is_first || !outer->live || reading->verdict)
                gem_rule_on_line(reading, outer_line(reading, outer, outer->name),
                                 VERDICT(IGNORED, "not-first",
                                         "only an item's first block says what it copies"));
            gem_read_children(reading, outer);
        } else {
            gem_read_outer(reading, outer);
        }
        is_first &= !outer->live;
    }
}

void gem_rule_on_outer(struct reading *reading, const struct node *outer, struct verdict verdict) {
    const struct verdict *usual = reading->verdict;
    reading->verdict = &verdict;
    gem_rule_on_heading(reading->entity, gem_place(reading->root, outer), verdict);
    gem_read_outer(reading, outer);
    reading->verdict = usual;
}
