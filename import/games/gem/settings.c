/* From blocks to values. Reading goes from top to bottom: the last value of a key wins, blocks of
 * one name merge, and tags accumulate. */
#include "base/limits.h"
#include "games/gem/gem.h"

enum field_type { NUMBER, TEXT, FLAG, TAGS, TABLE, DERIVED };

const char *const gem_field_types[] = {"number", "text", "flag", "tags", "table", "derived", NULL};

enum { LONGEST_SEARCHED = 24, MOST_SETTINGS = 200000 };

/* Each block that adds tags copies those before it. */
enum { MOST_TAG_BYTES = 16384 };

struct place gem_place(const struct root *root, const struct node *block) {
    if (!root->origins)
        return document_place(root->document, block);
    struct sdl_origin origin = root->origins[block - document_root(root->document)];
    for (; origin.expansion->macro; origin.expansion = origin.expansion->caller)
        origin.line = origin.expansion->call_line;
    return place_at(origin.expansion->file, origin.line);
}

struct setting gem_setting(struct gem *gem, const struct root *root, const struct node *block,
                           struct slice key, bool as_number) {
    bool is_too_long = block->value.size > MAX_PROPERTY_BYTES;
    if (is_too_long)
        REPORT_ERROR(gem->loader, "limit-exceeded", gem_place(root, block),
                     "the value of %.*s is longer than %d MiB, so it is not read",
                     BRIEF(block->name), MAX_PROPERTY_BYTES / MEBIBYTE);
    struct slice written =
        gem_keep(gem, block->value.data && !is_too_long ? block->value : SLICE(""));
    const struct sdl_origin *origin =
        root->origins ? &root->origins[block - document_root(root->document)] : NULL;
    return (struct setting){.property = {key,
                                         as_number ? sdl_read_number(written) : value_text(written),
                                         written, FROM_FILE, gem_place(root, block),
                                         origin ? gem_macros_of(gem, origin->expansion) : NULL}};
}

/* The length of the list if the key is not in it. */
static size_t position_of(const struct settings *settings, struct slice key) {
    if (settings->positions.count) {
        const size_t *position = name_map_get(&settings->positions, key);
        return position ? *position : settings->list.count;
    }
    size_t i = 0;
    while (i < settings->list.count &&
           !slice_equal_nocase(settings->list.items[i].property.key, key))
        i++;
    return i;
}

const struct setting *settings_find(const struct settings *settings, struct slice key) {
    size_t position = position_of(settings, key);
    return position < settings->list.count ? &settings->list.items[position] : NULL;
}

struct value settings_value(const struct settings *settings, const char *key) {
    const struct setting *setting = settings_find(settings, slice_of(key));
    return setting ? setting->property.value : NULL_VALUE;
}

void settings_put(struct gem *gem, struct settings *settings, struct setting setting) {
    size_t earlier = position_of(settings, setting.property.key);
    if (earlier < settings->list.count) {
        settings->list.items[earlier] = setting;
        return;
    }
    if (settings->list.count == MOST_SETTINGS) {
        if (!settings->is_full)
            REPORT_ERROR(gem->loader, "limit-exceeded", setting.property.place,
                         "this definition has more than %d properties; the rest are not read",
                         MOST_SETTINGS);
        settings->is_full = true;
        return;
    }
    if (!loader_check(gem->loader, VECTOR_PUSH(settings->list, setting)))
        return;
    for (size_t i = settings->positions.count;
         settings->list.count > LONGEST_SEARCHED && i < settings->list.count; i++) {
        size_t *position = loader_allocate(gem->loader, sizeof *position);
        if (!position)
            return;
        *position = i;
        name_map_put(&settings->positions, settings->list.items[i].property.key, position);
    }
}

void settings_free(struct gem *gem, struct settings *settings) {
    memory_free(settings->list.items);
    loader_free_map(gem->loader, &settings->positions);
    *settings = (struct settings){0};
}

static struct slice without_quotes(struct slice word) {
    word = slice_after(word, word.size && word.data[0] == '"');
    return slice_head(word, word.size - slice_ends_with(word, "\""));
}

bool gem_tags_fit(struct gem *gem, struct slice earlier, struct slice written, struct place place) {
    bool fit = earlier.size + written.size <= MOST_TAG_BYTES;
    if (!fit)
        REPORT_ERROR(gem->loader, "limit-exceeded", place,
                     "the tags come to more than %d bytes, so these are not read", MOST_TAG_BYTES);
    return fit;
}

struct slice gem_merge_tags(struct gem *gem, struct slice earlier, struct slice written) {
    VECTOR(struct slice) tags = {0};
    struct name_map positions = {0};
    /* Never moved again, so that the map can point into it. */
    bool ok = VECTOR_RESERVE(tags, (earlier.size + written.size) / 2 + 2);
    struct slice word;
    struct slice first = written;
    bool clears = slice_next_word(&first, &word) && slice_is(without_quotes(word), "clear");
    struct slice lists[] = {clears ? NO_SLICE : earlier, clears ? first : written};
    for (size_t i = 0; ok && i < COUNT_OF(lists); i++) {
        while (slice_next_word(&lists[i], &word)) {
            word = without_quotes(word);
            bool removes = word.size > 1 && word.data[0] == '-';
            word = slice_after(word, removes);
            struct slice *known = name_map_add(&positions, word, &tags.items[tags.count]);
            *(known ? known : &tags.items[tags.count++]) = removes ? NO_SLICE : word;
        }
    }
    struct buffer *out = &gem->scratch;
    out->size = 0;
    for (size_t i = 0; i < tags.count; i++) {
        buffer_add(out, " ", out->size && tags.items[i].size);
        buffer_add_slice(out, tags.items[i]);
    }
    loader_check(gem->loader, ok);
    loader_free_map(gem->loader, &positions);
    memory_free(tags.items);
    return gem_keep(gem, buffer_slice(out));
}

/* As "20 173, 100 151". */
static struct slice table_text(struct gem *gem, const struct node *table) {
    struct buffer *out = &gem->scratch;
    out->size = 0;
    FOR_EACH_BLOCK (row, table) {
        buffer_add(out, ", ", out->size ? 2 : 0);
        buffer_add_slice(out, row->name);
        buffer_add_byte(out, ' ');
        buffer_add_slice(out, sdl_first_value(row));
    }
    return gem_keep(gem, buffer_slice(out));
}

static void report_not_a_number(struct gem *gem, const struct setting *setting) {
    struct slice written = setting->property.written;
    /* The assembler has reported an unfilled placeholder or a failed sum. */
    if (written.size && !slice_find(written, '%') && !slice_contains(written, "nan"))
        WARN(gem->loader, "not-a-number", setting->property.place,
             "%.*s needs a number such as 0.5 or 12, and the game cannot read '%.*s'",
             WHOLE(setting->property.key), BRIEF(written));
}

bool gem_read_field(struct gem *gem, const struct root *root, const struct node *block,
                    const struct kind *kind, struct slice prefix, struct settings *settings) {
    const struct field *field = kind_field(kind, block->name);
    struct slice key = field ? field->key : NO_SLICE;
    if (prefix.size) {
        /* The whole path may be a field, as charge/delay is; or a field may be set for one case
         * only. */
        gem->scratch.size = 0;
        buffer_add_slice(&gem->scratch, prefix);
        buffer_add_byte(&gem->scratch, '/');
        buffer_add_slice(&gem->scratch, block->name);
        field = slice_find(prefix, '=') ? field : kind_field(kind, buffer_slice(&gem->scratch));
        key = field && slice_find(prefix, '=') ? arena_join_path(&gem->loader->arena, prefix, key)
                                               : (field ? field->key : NO_SLICE);
    }
    if (!field || field->type == DERIVED || (field->type == NUMBER && !block->value.size))
        return false;

    struct setting setting = gem_setting(gem, root, block, key, field->type == NUMBER);
    struct property *property = &setting.property;
    if (field->type == NUMBER && property->value.type == VALUE_NULL) {
        report_not_a_number(gem, &setting);
    } else if (field->type == FLAG) {
        property->value = sdl_read_boolean(property->written);
    } else if (field->type == TABLE) {
        property->value = value_text(property->written = table_text(gem, block));
    } else if (field->type == TAGS) {
        const struct setting *earlier = settings_find(settings, key);
        struct slice tags = earlier ? earlier->property.value.text : NO_SLICE;
        if (!gem_tags_fit(gem, tags, property->written, property->place))
            return true;
        property->value = value_text(gem_merge_tags(gem, tags, property->written));
    }
    settings_put(gem, settings, setting);
    return true;
}

void gem_apply_settings(struct entity *entity, const struct settings *settings) {
    for (size_t i = 0; i < settings->list.count; i++)
        entity_set(entity, settings->list.items[i].property);
}
