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
    return gem_keep(gem, buffer_slice(out));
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
