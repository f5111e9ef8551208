/* What a block's values do: the last line of a key wins, and tags accumulate. */
#include "base/hash.h"
#include "base/limits.h"
#include "formats/path.h"
#include "games/gem/reading.h"
#include "games/gem/repeats.h"
#include "model/written.h"

#define PARENT_VALUE                                                                               \
    VERDICT(OVERRIDDEN, "parent-value",                                                            \
            "a parent item's value, which the item that copies it replaces")
#define ADDS_WORDS VERDICT(WON, "adds", "its words are added to those of the other lines")

const char *const gem_field_types[] = {"number", "range", "figure",  "text", "flag",
                                       "tags",   "table", "derived", NULL};

/* For one definition. Each block that adds tags copies those before it. */
enum { MOST_SPENT = 64 * MEBIBYTE, MOST_TAG_BYTES = 16384 };

static const struct sdl_origin *origin_of(const struct root *root, const struct node *block) {
    return &root->origins[block - document_root(root->document)];
}

struct place gem_place(const struct root *root, const struct node *block) {
    struct sdl_origin origin = *origin_of(root, block);
    for (; origin.expansion->macro; origin.expansion = origin.expansion->caller)
        origin.line = origin.expansion->call_line;
    return (struct place){origin.expansion->file, origin.line, origin.values};
}

static bool is_same_place(struct place a, struct place b) {
    return a.line == b.line && a.value.start == b.value.start && a.file.data == b.file.data;
}

static struct place place_of(const struct reading *reading, struct line line) {
    struct place place = gem_place(reading->root, line.block);
    return line.is_table ? place_at(place.file, place.line) : place;
}

struct property gem_property(struct reading *reading, const struct node *block, struct slice key) {
    struct slice written = block->value.data ? block->value : SLICE("");
    return (struct property){
        key,
        value_text(written),
        written,
        FROM_FILE,
        gem_place(reading->root, block),
        gem_macros_of(reading->gem, origin_of(reading->root, block)->expansion)};
}

/* False, after a report, once the definition has reached a limit. */
static bool has_room(struct reading *reading, struct line *line) {
    struct loader *loader = reading->gem->loader;
    const struct entity *entity = reading->entity;
    bool is_too_long = line->written.size > MAX_PROPERTY_BYTES;
    /* What does not load is no fault. */
    bool reports = !reading->verdict && line->block->live;
    if (is_too_long && reports)
        REPORT_ERROR(loader, "limit-exceeded", place_of(reading, *line),
                     "the value of %.*s is longer than %d MiB, so it is not read",
                     BRIEF(line->block->name), MAX_PROPERTY_BYTES / MEBIBYTE);
    line->written.size = is_too_long ? 0 : line->written.size;
    reading->spent += line->key.size + line->written.size;
    if (!reading->is_full && entity->properties.count + entity->rulings.count < MAX_ENTITY_LINES &&
        reading->spent <= MOST_SPENT)
        return true;
    if (!reading->is_full && (!reading->verdict || entity->properties.count))
        REPORT_ERROR(loader, "limit-exceeded", place_of(reading, *line),
                     "%.*s has more than %d properties and lines that lose, or %d MiB of them; the "
                     "rest are not read",
                     BRIEF(entity->id), MAX_ENTITY_LINES, MOST_SPENT / MEBIBYTE);
    reading->is_full = true;
    return false;
}

void gem_rule_on_line(struct reading *reading, struct line line, struct verdict verdict) {
    if (reading->skips_includes && !slice_equal(place_of(reading, line).file, reading->root->path))
        return;
    if (!line.block->live)
        verdict = DISABLED;
    /* An unloaded file's verdict also says which copy of the file it is. */
    if (reading->verdict && (line.block->live || reading->verdict->copy))
        verdict = *reading->verdict;
    if (has_room(reading, &line))
        entity_rule(reading->entity, line.key, line.written, place_of(reading, line), verdict);
}

/* ---- Setting and dropping ---- */

static void set(struct reading *reading, const struct held_property *earlier,
                const struct field *field, struct property property, const struct node *block) {
    struct entity *entity = reading->entity;
    size_t position =
        earlier ? (size_t)(earlier - entity->properties.items) : entity->properties.count;
    entity_set_field(entity, field, property);
    while (reading->blocks.count <= position)
        if (!loader_check(reading->gem->loader, VECTOR_PUSH(reading->blocks, NULL)))
            return;
    reading->blocks.items[position] = block;
}

/* One call of a macro may set a key twice. The call then wins, so the line that loses is the one in
 * the macro's body. */
static void rule_on_earlier(struct reading *reading, const struct held_property *earlier,
                            struct place later, struct verdict verdict) {
    struct place place = earlier->property.place;
    const struct node *block = gem_block_of(reading, earlier);
    if (block && is_same_place(place, later)) {
        const struct sdl_origin *origin = origin_of(reading->root, block);
        place = (struct place){origin->expansion->file, origin->line, origin->values};
    }
    if (earlier->property.written.data)
        entity_rule(reading->entity, earlier->property.key, earlier->property.written, place,
                    verdict);
}

static struct verdict replaced(const struct held_property *earlier) {
    return earlier->property.provenance == INHERITED ? PARENT_VALUE : SET_AGAIN;
}

/* It stays, as a default, until the reading ends. */
static void drop(struct reading *reading, const struct held_property *held,
                 struct verdict verdict) {
    rule_on_earlier(reading, held, NOWHERE, verdict);
    set(reading, held, NULL, (struct property){.key = held->property.key, .provenance = BY_DEFAULT},
        NULL);
    reading->has_dropped = true;
}

void gem_drop_properties(struct reading *reading, struct slice start, struct verdict verdict) {
    const struct entity *entity = reading->entity;
    reading->spent += entity->properties.count;
    for (size_t i = 0; i < entity->properties.count; i++) {
        const struct held_property *held = &entity->properties.items[i];
        if (slice_equal_nocase(slice_head(held->property.key, start.size), start))
            drop(reading, held, verdict);
    }
}

/* The last of a name has the plain key, as in any path. The one before it moves to a key with its
 * first value or, failing that, its number. */
static void move_aside(struct reading *reading, const struct held_property *earlier) {
    struct arena *arena = &reading->entity->arena;
    struct property property = earlier->property;
    const struct node *block = gem_block_of(reading, earlier);
    size_t number = gem_count(reading, arena_join_path(arena, SLICE("\n"), property.key));
    if (block && gem_has_identity(block)) {
        struct buffer *key = &reading->gem->scratch;
        key->size = 0;
        buffer_add_slice(key, property.key);
        buffer_add_byte(key, '=');
        path_add_name(key, sdl_first_value(block));
        property.key = arena_copy(arena, buffer_slice(key));
        number = gem_count(reading, property.key);
    }
    while (entity_find(reading->entity, property.key) && !arena->out_of_memory) {
        struct slice numbered = arena_format(arena, "%.*s#%zu", WHOLE(property.key), number++);
        if (!entity_find(reading->entity, numbered))
            property.key = numbered;
    }
    reading->spent += property.key.size;
    set(reading, NULL, NULL, property, block);
}

static void replace(struct reading *reading, const struct field *field, struct property property,
                    const struct node *block) {
    const struct held_property *earlier = entity_find(reading->entity, property.key);
    bool may_both_count =
        earlier && !field && earlier->property.written.size &&
        (reading->keeps_repeats ||
         (reading->is_case_sensitive && !slice_equal(earlier->property.key, property.key)));
    if (may_both_count) {
        move_aside(reading, earlier);
        earlier = entity_find(reading->entity, property.key);
    } else if (earlier) {
        rule_on_earlier(reading, earlier, property.place, replaced(earlier));
    }
    set(reading, earlier, field, property, block);
}

/* ---- Values ---- */

static bool words_fit(struct reading *reading, struct line line) {
    const struct held_property *earlier = entity_find(reading->entity, line.key);
    size_t size = earlier ? earlier->property.value.text.size : 0;
    if (size + line.written.size <= MOST_TAG_BYTES)
        return true;
    REPORT_ERROR(reading->gem->loader, "limit-exceeded", place_of(reading, line),
                 "the tags come to more than %d bytes, so these are not read", MOST_TAG_BYTES);
    line.written = slice_first_characters(line.written, MOST_TAG_BYTES);
    gem_rule_on_line(reading, line,
                     VERDICT(IGNORED, "limit-exceeded", "rtsql reads no more tags than these"));
    return false;
}

static void add_words(struct reading *reading, struct line line, struct property property) {
    struct entity *entity = reading->entity;
    const struct held_property *earlier = entity_find(entity, line.key);
    struct slice tags = earlier ? earlier->property.value.text : NO_SLICE;
    struct slice words = line.words.data ? line.words : line.written;
    property.value = value_text(gem_merge_tags(reading->gem, &entity->arena, tags, words));
    reading->spent += property.value.text.size;
    if (earlier)
        rule_on_earlier(reading, earlier, property.place, ADDS_WORDS);
    size_t *before = gem_clears_tags(words) ? arena_allocate(&entity->arena, sizeof *before) : NULL;
    if (before) {
        *before = entity->rulings.count;
        name_map_put(&reading->cleared, line.key, before);
    }
    set(reading, earlier, line.field, property, line.block);
}

static void report_not_a_number(struct reading *reading, struct property property) {
    struct slice written = property.written;
    /* The assembler has reported an unfilled placeholder or a failed sum. */
    if (written.size && !slice_find(written, '%') && !slice_contains(written, "nan"))
        WARN(reading->gem->loader, "not-a-number", property.place,
             "%.*s needs a number such as 0.5 or 12, and the game cannot read '%.*s'",
             WHOLE(property.key), BRIEF(written));
}

static void set_part(struct reading *reading, struct line line, struct property property,
                     struct slice part, struct value value) {
    property.key = arena_join_path(&reading->entity->arena, line.key, part);
    property.value = value;
    replace(reading, kind_field(reading->entity->kind, property.key), property, line.block);
}

/* {range automatic maximum} is two numbers. Any values after those that are read are KEY/more. */
static void read_number(struct reading *reading, struct line line, struct property property) {
    struct entity *entity = reading->entity;
    property.value = sdl_read_number(line.written);
    if (property.value.type == VALUE_NULL)
        report_not_a_number(reading, property);
    struct sdl_values values = sdl_values_of(line.written.size ? line.block : NULL);
    struct slice value;
    sdl_next_value(&values, &value);
    if (line.field->type == RANGE && sdl_next_value(&values, &value)) {
        set_part(reading, line, property, SLICE("automatic"), property.value);
        property.value = sdl_read_number(value);
    }
    const struct held_property *earlier = entity_find(entity, line.key);
    const struct held_property *stale =
        earlier && slice_find(earlier->property.written, ' ')
            ? entity_find(entity, arena_join_path(&entity->arena, line.key, SLICE("more")))
            : NULL;
    if (stale)
        drop(reading, stale, replaced(stale));
    if (earlier)
        rule_on_earlier(reading, earlier, property.place, replaced(earlier));
    set(reading, earlier, line.field, property, line.block);
    if (values.rest.size)
        set_part(reading, line, property, SLICE("more"), value_text(slice_trim(values.rest)));
}

void gem_read_line(struct reading *reading, struct line line) {
    int type = line.field ? line.field->type : TEXT;
    bool is_number = type == NUMBER || type == RANGE;
    if (reading->verdict || !line.block->live || (type == DERIVED && !line.adds)) {
        gem_rule_on_line(reading, line, WORKED_OUT);
        return;
    }
    if (is_number && line.written.size == 0) {
        gem_rule_on_line(reading, line,
                         VERDICT(IGNORED, "no-value", "this key has no value, so it sets nothing"));
        return;
    }
    bool adds = line.adds || type == TAGS;
    if ((adds && !words_fit(reading, line)) || !has_room(reading, &line))
        return;
    struct property property = gem_property(reading, line.block, line.key);
    property.value = value_text(property.written = line.written);
    if (line.is_table || line.written.size == 0)
        property.place.value = (struct span){0};
    if (type == FLAG)
        property.value = sdl_read_boolean(line.written);
    if (type == FIGURE && !slice_find(line.written, ' ') &&
        sdl_read_number(line.written).type != VALUE_NULL)
        property.value = sdl_read_number(line.written);

    if (adds)
        add_words(reading, line, property);
    else if (is_number)
        read_number(reading, line, property);
    else
        replace(reading, line.field, property, line.block);
}

/* ---- The end ---- */

static void remove_dropped(struct entity *entity) {
    struct held_property *held = entity->properties.items;
    size_t count = entity->properties.count;
    memory_free(entity->index);
    entity->index = NULL;
    entity->index_size = entity->properties.count = 0;
    for (size_t i = 0; i < count; i++)
        if (held[i].property.provenance != BY_DEFAULT) {
            struct held_property kept = held[i];
            entity_set_field(entity, kept.field, kept.property);
            held[entity->properties.count - 1].links = kept.links;
        }
}

/* A file that is included twice has its lines read twice. Their last reading stands. */
static void drop_repeated_rulings(struct reading *reading) {
    struct entity *entity = reading->entity;
    struct ruling *rulings = entity->rulings.items;
    size_t count = entity->rulings.count;
    uint64_t *hashes = arena_allocate(&entity->arena, count * sizeof *hashes);
    struct name_map seen = {.exact = true};
    size_t first = count;
    for (size_t i = count; hashes && i-- > 0;) {
        struct place place = rulings[i].place;
        const struct held_property *held =
            rulings[i].key.data ? entity_find(entity, rulings[i].key) : NULL;
        hashes[i] =
            hash_name(rulings[i].key, true,
                      hash_name(place.file, false, (uint64_t)place.line << 32 | place.value.start));
        if (!(held && is_same_place(held->property.place, place)) &&
            !name_map_add(&seen, (struct slice){(const char *)&hashes[i], sizeof *hashes}, entity))
            rulings[--first] = rulings[i];
    }
    entity->rulings.count = count - first;
    memmove(rulings, rulings + first, entity->rulings.count * sizeof *rulings);
    loader_free_map(reading->gem->loader, &seen);
}

void gem_end_reading(struct reading *reading) {
    struct entity *entity = reading->entity;
    for (size_t i = 0; reading->cleared.count && i < entity->rulings.count; i++) {
        struct ruling *ruling = &entity->rulings.items[i];
        const size_t *before = name_map_get(&reading->cleared, ruling->key);
        if (before && i < *before && ruling->verdict.outcome == WON)
            ruling->verdict = VERDICT(OVERRIDDEN, "cleared",
                                      "a later line starts with clear, which removes all the tags");
    }
    if (reading->has_dropped)
        remove_dropped(entity);
    if (entity->rulings.count)
        drop_repeated_rulings(reading);
    memory_free((void *)reading->blocks.items);
    loader_free_map(reading->gem->loader, &reading->tally.counts);
    loader_free_map(reading->gem->loader, &reading->cleared);
}
