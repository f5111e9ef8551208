/* Items are found by tags, not by paths. */
#include "games/gem/gem.h"

struct posting {
    struct gem_item *item;
    struct posting *next;
    size_t count; /* of this and those after it */
};

void gem_index_tags(struct gem *gem, struct name_map *index, struct slice tags,
                    struct gem_item *item) {
    for (struct slice tag; slice_next_word(&tags, &tag);) {
        struct posting *next = name_map_get(index, tag);
        struct posting *posting =
            next && next->item == item ? NULL : loader_allocate(gem->loader, sizeof *posting);
        if (!posting)
            continue;
        *posting = (struct posting){item, next, next ? next->count + 1 : 1};
        name_map_put(index, tag, posting);
    }
}

static struct slice without_quotes(struct slice word) {
    word = slice_after(word, word.size && word.data[0] == '"');
    return slice_head(word, word.size - slice_ends_with(word, "\""));
}

bool gem_clears_tags(struct slice written) {
    struct slice word;
    return slice_next_word(&written, &word) && slice_is(without_quotes(word), "clear");
}

/* The earlier place of a word among the tags, or NULL. A short list needs no map. */
static struct slice *find_tag(struct slice *tags, size_t count, struct name_map *positions,
                              struct slice word) {
    if (positions)
        return name_map_add(positions, word, &tags[count]);
    for (size_t i = 0; i < count; i++)
        if (slice_equal_nocase(tags[i], word))
            return &tags[i];
    return NULL;
}

struct slice gem_merge_tags(struct gem *gem, struct arena *arena, struct slice earlier,
                            struct slice written) {
    VECTOR(struct slice) tags = {0};
    struct name_map positions = {0};
    /* Never moved again, so that the map can point into it. */
    bool ok = VECTOR_RESERVE(tags, (earlier.size + written.size) / 2 + 2);
    /* A tag that is removed and added again keeps its place, which only the map remembers. */
    const size_t short_list = 160;
    bool needs_map = earlier.size + written.size > short_list || slice_find(written, '-');
    struct slice word;
    struct slice first = written;
    bool clears = gem_clears_tags(written) && slice_next_word(&first, &word);
    struct slice lists[] = {clears ? NO_SLICE : earlier, clears ? first : written};
    for (size_t i = 0; ok && i < COUNT_OF(lists); i++) {
        while (slice_next_word(&lists[i], &word)) {
            word = without_quotes(word);
            bool removes = word.size > 1 && word.data[0] == '-';
            word = slice_after(word, removes);
            struct slice *known =
                find_tag(tags.items, tags.count, needs_map ? &positions : NULL, word);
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
    return arena_copy(arena, buffer_slice(out));
}

static int compare_tags(const void *a, const void *b) {
    return slice_compare_nocase(*(const struct slice *)a, *(const struct slice *)b);
}

struct slice gem_sort_tags(struct gem *gem, struct slice tags) {
    VECTOR(struct slice) words = {0};
    for (struct slice word; slice_next_word(&tags, &word);)
        loader_check(gem->loader, VECTOR_PUSH(words, word));
    VECTOR_SORT(words, compare_tags);
    struct buffer *out = &gem->scratch;
    out->size = 0;
    for (size_t i = 0; i < words.count; i++) {
        if (i > 0 && slice_equal_nocase(words.items[i], words.items[i - 1]))
            continue;
        buffer_add(out, " ", i > 0);
        buffer_add_slice(out, words.items[i]);
    }
    memory_free(words.items);
    return buffer_slice(out);
}

/* How many tags there are, or 0 if some word of the query is not among them. */
static size_t count_if_all_present(struct slice tags, struct slice query) {
    struct slice tag;
    for (struct slice word; slice_next_word(&query, &word);) {
        struct slice rest = tags;
        while (slice_next_word(&rest, &tag) && !slice_equal_nocase(tag, word))
            continue;
        if (tag.size == 0)
            return 0;
    }
    size_t count = 0;
    while (slice_next_word(&tags, &tag))
        count++;
    return count;
}

struct gem_item *gem_query_tags(const struct gem *gem, const struct name_map *index,
                                struct slice query, const struct gem_item *excluded,
                                bool *is_clear) {
    const struct posting *rarest = NULL;
    size_t words = 0;
    for (struct slice rest = query, word; slice_next_word(&rest, &word); words++) {
        const struct posting *posting = name_map_get(index, word);
        if (!posting)
            return NULL;
        rarest = !rarest || posting->count < rarest->count ? posting : rarest;
    }
    struct gem_item *best = NULL;
    size_t best_count = 0;
    size_t fitting = 0;
    for (; rarest; rarest = rarest->next) {
        struct gem_item *item = rarest->item;
        size_t count =
            item == excluded
                ? 0
                : count_if_all_present(
                      index == &gem->items_by_tag ? item->all_tags : item->name_tags, query);
        fitting += count > 0;
        if (count && (!best || count < best_count ||
                      (count == best_count && slice_compare_nocase(item->path, best->path) < 0))) {
            best = item;
            best_count = count;
        }
    }
    *is_clear = fitting == 1 || best_count == words;
    return best;
}

const struct gem_item *gem_find_item(struct gem *gem, struct slice query) {
    const void *known = name_map_get(&gem->item_by_query, query);
    if (!known) {
        bool is_clear;
        known = gem_query_tags(gem, &gem->items_by_name_tag, query, NULL, &is_clear);
        known = known ? known : gem_query_tags(gem, &gem->items_by_tag, query, NULL, &is_clear);
        known = known ? known : gem; /* stands for "none" */
        name_map_put(&gem->item_by_query, gem_keep(gem, query), known);
    }
    return known == gem ? NULL : known;
}
