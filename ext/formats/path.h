/* The path language: names joined by '/'. `*` is any one name, `name#2` the second of a name,
 * `name=x` an SDL block whose first value is x, and
 * `\` takes the next character literally. */
#ifndef RTSQL_FORMATS_PATH_H
#define RTSQL_FORMATS_PATH_H

#include "formats/document.h"

struct path_step {
    struct slice name;
    const char *equals; /* the first unescaped one in the name, or NULL */
    uint32_t repeat;    /* 0 asks for the one that the engine finds by name */
    bool any;
};

struct path {
    size_t count;
    struct path_step steps[];
};

/* Any text is a valid path. NULL when memory runs out; release it with memory_free. */
struct path *path_parse(struct slice text);

/* The first key, or block, that the path matches, or with `previous` the next one. */
const struct node *path_next_key(const struct document *document, const struct path *path,
                                 const struct node *previous);

/* The match whose value the engine would use: the first or, among blocks, the last. */
const struct node *path_value(const struct document *document, const struct path *path);

/* The first section that the path matches. */
const struct node *path_first_section(const struct document *document, const struct path *path);

/* Whether a node's step is simply its name. */
bool path_step_is_plain(const struct node *node);

/* Appends the step that leads from a node's parent to it, or its whole path. */
void path_add_step(struct buffer *out, const struct document *document, const struct node *node);
void path_add_whole(struct buffer *out, const struct document *document, const struct node *node);

/* Appends `name` as a step that matches nothing else. */
void path_add_name(struct buffer *out, struct slice name);

#endif
