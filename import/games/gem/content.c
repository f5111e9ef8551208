#include "games/gem/content.h"

#include "formats/sdl_values.h"

static bool is_gap(char c) {
    return is_blank(c) || c == '"';
}

/* A name may have parentheses of its own, as in "tank(late)", so only one that follows a gap opens
 * a crew, and only one that the name did not open ends it. */
static size_t word_size(struct slice text) {
    size_t depth = 0;
    size_t size = 0;
    for (; size < text.size && !is_gap(text.data[size]); size++) {
        if (text.data[size] == '(' &&
            (size + 1 == text.size || is_gap(text.data[size + 1]) || text.data[0] == '*'))
            break;
        depth += text.data[size] == '(';
        if (text.data[size] == ')' && depth-- == 0)
            break;
    }
    return size;
}

bool content_next(struct content *content, struct content_member *member) {
    struct slice *rest = &content->rest;
    for (; rest->size && (is_gap(rest->data[0]) || rest->data[0] == '(' || rest->data[0] == ')');
         *rest = slice_after(*rest, 1))
        if (!is_gap(rest->data[0]))
            content->in_crew = rest->data[0] == '(';
    if (rest->size == 0 && content->next_position > 0)
        return false;
    struct slice count = rest->size ? slice_head(*rest, word_size(*rest)) : SLICE("*");
    *rest = slice_after(*rest, count.size);

    struct slice name;
    slice_split(&count, ':', &name);
    *member =
        (struct content_member){.name = slice_is(name, "*") ? content->id : name,
                                .count = count.data ? sdl_read_number(count) : value_integer(1),
                                .position = content->next_position++,
                                .crew_of = content->in_crew ? content->vehicle : NULL_VALUE};
    if (!content->in_crew)
        content->vehicle = value_integer((int64_t)member->position);
    return true;
}
