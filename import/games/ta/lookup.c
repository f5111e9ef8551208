/* Finding sections and keys as the game does: by name, or by trying numbered names in turn. */
#include "formats/number.h"
#include "games/ta/ta.h"

#include <stdio.h>

const struct node *ta_section(struct ta *ta, const struct document *document,
                              const struct node *parent, struct slice name) {
    const struct node *found = document_find(document, parent, NODE_SECTION, name);
    FOR_EACH_SECTION (section, found ? parent : NULL)
        if (section->repeat && slice_equal_nocase(section->name, name))
            WARN(ta->loader, "section-repeated", document_place(document, section),
                 "the game reads only the first [%.*s], on line %u", BRIEF(name), found->line);
    return found;
}

const struct node *ta_top_section(struct ta *ta, const struct document *document,
                                  const char *name) {
    return document ? ta_section(ta, document, document_root(document), slice_of(name)) : NULL;
}

const struct node *ta_key(const struct document *document, const struct node *section,
                          const char *name) {
    return document_find(document, section, NODE_KEY, slice_of(name));
}

struct slice ta_text(const struct document *document, const struct node *section, const char *name,
                     struct slice absent) {
    const struct node *key = ta_key(document, section, name);
    return key && key->value.size ? key->value : absent;
}

const struct node *ta_numbered(const struct document *document, const struct node *parent,
                               enum node_kind kind, const char *prefix, size_t number) {
    char name[64];
    snprintf(name, sizeof name, "%s%zu", prefix, number);
    return document_find(document, parent, kind, slice_of(name));
}

bool ta_probe_finds(const struct node *node, const char *prefix, size_t first, size_t end) {
    const size_t most_digits = 9;
    struct slice digits = slice_after(node->name, strlen(prefix));
    if (node->repeat || !slice_starts_with(node->name, prefix) || digits.size == 0 ||
        digits.size > most_digits || !is_digit(digits.data[0]) ||
        (digits.data[0] == '0' && digits.size > 1))
        return false;
    int32_t number;
    return number_scan_integer(digits, &number) == digits.size && (size_t)number >= first &&
           (size_t)number < end;
}
