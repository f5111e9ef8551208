#include "output/outline.h"

#include "output/text.h"

enum { LEVELS = 4 };

static const struct decoration {
    const char *before, *after;
} plain[LEVELS] = {{"\n", "\n"}, {"  ", "\n"}, {"    ", "\n"}, {"      ", "\n"}},
  marked_up[LEVELS] = {{"\n## ", "\n\n"}, {"- **", "**\n"}, {"  - ", "\n"}, {"    - ", "\n"}};

static void add_line(struct buffer *out, int level, struct slice text, bool as_markdown) {
    struct decoration decoration = as_markdown ? marked_up[level] : plain[level];
    buffer_add_slice(out, slice_of(decoration.before));
    if (as_markdown) {
        /* At the start of an item these would begin a heading or another list. */
        buffer_add(out, "\\", text.size && slice_find(SLICE("#+-"), text.data[0]));
        add_markdown(out, text);
    } else {
        add_visible(out, text, "");
    }
    buffer_add_slice(out, slice_of(decoration.after));
}

bool print_outline(struct output *output, sqlite3_stmt *statement, bool as_markdown,
                   struct error *error) {
    struct buffer out = {0};
    struct buffer above[LEVELS] = {0};
    bool ok = true;
    while (database_next_row(statement, &ok, error)) {
        bool differs = false;
        for (int level = 0; level < LEVELS; level++) {
            struct slice text = slice_of((const char *)sqlite3_column_text(statement, level));
            differs |= !slice_equal(text, buffer_slice(&above[level]));
            if (!differs)
                continue;
            above[level].size = 0;
            buffer_add_slice(&above[level], text);
            if (text.data)
                add_line(&out, level, text, as_markdown);
        }
        ok = output_write(output, &out, error);
    }
    for (int level = 0; level < LEVELS; level++)
        buffer_free(&above[level]);
    buffer_free(&out);
    return ok;
}
