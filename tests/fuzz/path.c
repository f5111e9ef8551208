/* The path language. The input is a line with a path, then a document, read in every format. */
#include "formats/path.h"
#include "assemble/sdl.h"
#include "formats/sdl_values.h"
#include "fuzz.h"

static void check_matches(const struct document *document, struct slice text) {
    struct path *path = path_parse(text);
    REQUIRE(path);
    const struct node *previous = NULL;
    for (const struct node *next; (next = path_next_key(document, path, previous)); previous = next)
        REQUIRE(!previous || next > previous);
    const struct node *chosen = path_value(document, path);
    REQUIRE(!chosen == !previous);
    if (document->format->has_blocks)
        sdl_choose(chosen ? chosen : document_root(document), &text, 1);
    path_first_section(document, path);
    memory_free(path);
}

/* The path that is printed for a live key leads back to it. */
static void check_round_trip(const struct document *document, const struct node *key) {
    struct buffer text = {0};
    path_add_whole(&text, document, key);
    struct path *path = path_parse(buffer_slice(&text));
    REQUIRE(path);
    const struct node *found = path_next_key(document, path, NULL);
    while (found && found != key)
        found = path_next_key(document, path, found);
    if (found != key)
        fprintf(stderr, "%s path: %.*s\n", document->format->name, WHOLE(buffer_slice(&text)));
    REQUIRE(found == key);
    memory_free(path);
    buffer_free(&text);
}

void fuzz(struct slice input) {
    enum { MOST_ROUND_TRIPS = 200 }; /* each may search the whole document */
    const struct format *formats[] = {&tdf_format, &ini_format, &sdl_format};
    struct slice text;
    if (!slice_split(&input, '\n', &text) || !input.data)
        return;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct document document;
        read_checked(&document, (struct document_source){.format = formats[i], .bytes = input});
        check_matches(&document, text);
        for (size_t j = 1; j < document.nodes.count && j <= MOST_ROUND_TRIPS; j++)
            if (document.nodes.items[j].kind == NODE_KEY && document.nodes.items[j].live)
                check_round_trip(&document, &document.nodes.items[j]);
        document_free(&document);
    }
}
