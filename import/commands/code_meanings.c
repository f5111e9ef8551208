#include "commands/code_meanings.h"

#include "store/statements.h"

/* Drops the backticks of code, and of a link keeps the words. */
static void add_plain(struct buffer *out, struct slice markdown) {
    bool in_code = false;
    for (size_t i = 0; i < markdown.size; i++) {
        struct slice rest = slice_after(markdown, i);
        if (rest.data[0] == '`')
            in_code = !in_code;
        else if (!in_code && slice_starts_with(rest, "](") && slice_find(rest, ')'))
            i += (size_t)(slice_find(rest, ')') - rest.data);
        else if (in_code || rest.data[0] != '[')
            buffer_add_byte(out, rest.data[0]);
    }
}

struct slice code_list(void) {
    return slice_of(database_script("docs/diagnostics.md"));
}

/* A row reads: | `code` | severity | meaning | */
static bool next_row(struct slice *rest, struct slice *code, struct slice *meaning) {
    for (struct slice row, cell; slice_split(rest, '\n', &row);) {
        if (!slice_starts_with(row, "| `"))
            continue;
        row = slice_trim(slice_after(row, strlen("| `")));
        if (slice_split(&row, '`', code) && slice_split(&row, '|', &cell) &&
            slice_split(&row, '|', &cell) && row.size) {
            *meaning = slice_trim(slice_head(row, row.size - strlen("|")));
            return true;
        }
    }
    return false;
}

bool next_code(struct slice *rest, struct slice *code) {
    struct slice meaning;
    return next_row(rest, code, &meaning);
}

bool add_meaning(struct buffer *out, struct slice code) {
    for (struct slice rest = code_list(), listed, meaning; next_row(&rest, &listed, &meaning);) {
        if (slice_equal(listed, code)) {
            add_plain(out, meaning);
            return true;
        }
    }
    return false;
}
