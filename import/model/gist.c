#include "model/gist.h"

#include "base/hash.h"
#include "formats/number.h"

static int compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint64_t hash_set(struct slice text, unsigned traits, struct arena *arena) {
    VECTOR(uint64_t) items = {0};
    struct slice item;
    while (traits & FIELD_LIST ? slice_split(&text, ',', &item) : slice_next_word(&text, &item)) {
        char *folded = (char *)arena_copy(arena, item).data;
        for (char *c = folded; *c; c++)
            *c = to_upper(*c);
        arena->out_of_memory |=
            item.size && !VECTOR_PUSH(items, hash_name(slice_of(folded), false, 0));
    }
    VECTOR_SORT(items, compare_hashes);
    uint64_t sum = 0;
    for (size_t i = 0; i < items.count; i++)
        sum += i == 0 || items.items[i] != items.items[i - 1] ? items.items[i] : 0;
    memory_free(items.items);
    return sum;
}

static struct value whole_number(struct slice text, const struct format *format) {
    double number;
    size_t used = is_letter(text.data[0]) ? 0 : number_scan_real(text, "", &number);
    return used && (used == text.size || slice_is(slice_after(text, used), "%"))
               ? format->read_number(text)
               : NULL_VALUE;
}

struct value gist_of(const struct held_property *held, const struct format *format,
                     struct arena *arena) {
    struct value value = held->property.value;
    if (value.type != VALUE_TEXT || value.text.size == 0)
        return NULL_VALUE;
    if (!held->field)
        return whole_number(value.text, format);
    unsigned traits = held->field->traits;
    if (!(traits & (FIELD_SET | FIELD_EXACT)))
        return NULL_VALUE;
    uint64_t hash =
        traits & FIELD_SET ? hash_set(value.text, traits, arena) : hash_name(value.text, false, 0);
    return value_blob(arena_copy(arena, (struct slice){(const char *)&hash, sizeof hash}));
}
