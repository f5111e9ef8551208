#include "formats/path.h"

#include "base/limits.h"
#include "base/scan.h"
#include "formats/sdl_values.h"

/* The "#12" that ends `name`, or nothing. */
static struct slice repeat_suffix(struct slice name) {
    const size_t most_digits = 9;
    size_t start = name.size;
    while (start > 0 && is_digit(name.data[start - 1]))
        start--;
    size_t digits = name.size - start;
    if (digits == 0 || digits > most_digits || start == 0 || name.data[start - 1] != '#' ||
        name.data[start] == '0')
        return NO_SLICE;
    return slice_after(name, start - 1);
}

/* Reads one step off `*rest`, writing its unescaped name at `name`. */
static struct path_step parse_step(struct slice *rest, char *name) {
    size_t size = 0;
    size_t escaped_size = 0; /* up to the last escaped character */
    const char *equals = NULL;
    size_t i = 0;
    for (; i < rest->size && rest->data[i] != '/'; i++) {
        if (rest->data[i] == '\\' && i + 1 < rest->size) {
            i++;
            escaped_size = size + 1;
        } else if (rest->data[i] == '=' && !equals) {
            equals = name + size;
        }
        name[size++] = rest->data[i];
    }
    *rest = i < rest->size ? slice_after(*rest, i + 1) : NO_SLICE;

    struct path_step step = {.name = {name, size}, .equals = equals};
    struct slice unescaped = slice_after(step.name, escaped_size);
    struct slice suffix = repeat_suffix(unescaped);
    for (i = 1; i < suffix.size; i++)
        step.repeat = step.repeat * 10 + (uint32_t)(suffix.data[i] - '0');
    step.name.size -= suffix.size;
    step.any = size == 1 && slice_is(unescaped, "*");
    return step;
}

struct path *path_parse(struct slice text) {
    size_t most_steps = 1;
    for (size_t i = 0; i < text.size; i++)
        most_steps += text.data[i] == '/';
    struct path *path =
        memory_allocate(sizeof *path + most_steps * sizeof *path->steps + text.size);
    if (!path)
        return NULL;
    char *names = (char *)&path->steps[most_steps];
    path->count = 0;
    do {
        path->steps[path->count] = parse_step(&text, names);
        names += path->steps[path->count++].name.size;
    } while (text.data);
    return path;
}

static bool is_named(const struct node *block, const struct path_step *step) {
    if (!step->equals)
        return step->any || slice_equal_nocase(block->name, step->name);
    struct slice name = slice_between(step->name.data, step->equals);
    return (slice_is(name, "*") || slice_equal_nocase(block->name, name)) &&
           slice_equal_nocase(sdl_first_value(block), slice_after(step->name, name.size + 1));
}

/* Blocks of one name merge, so a plain step leads into all of them that are enabled. */
static const struct node *match_block(const struct node *parent, const struct path_step *step,
                                      const struct node *previous) {
    uint32_t seen = 0;
    const struct node *child = previous ? previous + previous->span : parent + 1;
    for (; child < parent + parent->span && !(previous && step->repeat); child += child->span)
        if (is_named(child, step) && (step->repeat ? ++seen == step->repeat : child->live))
            return child;
    return NULL;
}

/* The child of `parent` that matches `step`; with `previous`, the next such child. */
static const struct node *match_step(const struct document *document, const struct node *parent,
                                     const struct path_step *step, enum node_kind kind,
                                     const struct node *previous) {
    if (document->format->has_blocks)
        return match_block(parent, step, previous);
    if (previous && !step->any)
        return NULL;
    if (!step->any && step->repeat == 0)
        return document_find(document, parent, kind, step->name);

    uint32_t seen = 0;
    const struct node *child = previous ? previous + previous->span : parent + 1;
    for (; child < parent + parent->span; child += child->span) {
        if (child->kind != kind)
            continue;
        if (step->any ? child->live
                      : slice_equal_nocase(child->name, step->name) && ++seen == step->repeat)
            return child;
    }
    return NULL;
}

/* A depth-first search that needs no stack: each node knows its parent. */
static const struct node *match(const struct document *document, const struct path *path,
                                enum node_kind last_kind, const struct node *previous) {
    const struct node *nodes = document->nodes.items;
    const struct node *parent = previous ? &nodes[previous->parent] : nodes;
    size_t depth = previous ? path->count - 1 : 0;
    for (;;) {
        bool is_last = depth == path->count - 1;
        const struct node *found = match_step(document, parent, &path->steps[depth],
                                              is_last ? last_kind : NODE_SECTION, previous);
        if (found && is_last)
            return found;
        if (!found && depth == 0)
            return NULL;
        previous = found ? NULL : parent;
        parent = found ? found : &nodes[parent->parent];
        depth = found ? depth + 1 : depth - 1;
    }
}

const struct node *path_next_key(const struct document *document, const struct path *path,
                                 const struct node *previous) {
    return match(document, path, NODE_KEY, previous);
}

const struct node *path_value(const struct document *document, const struct path *path) {
    const struct node *found = path_next_key(document, path, NULL);
    for (const struct node *next = found; next && document->format->has_blocks;
         next = path_next_key(document, path, found))
        found = next;
    return found;
}

const struct node *path_first_section(const struct document *document, const struct path *path) {
    return match(document, path, NODE_SECTION, NULL);
}

/* Whether a name with this character may need an escape. */
static inline bool is_special(char c) {
    static const bool special[256] = {
        ['/'] = true, ['\\'] = true, ['#'] = true, ['='] = true, ['*'] = true};
    return special[(unsigned char)c];
}

bool path_step_is_plain(const struct node *node) {
    bool has_special = false;
    for (size_t i = 0; i < node->name.size; i++)
        has_special |= is_special(node->name.data[i]);
    return node->repeat == 0 && !node->by_identity && !has_special;
}

void path_add_name(struct buffer *out, struct slice name) {
    char *copy = buffer_extend(out, name.size);
    bool has_special = false;
    for (size_t i = 0; copy && i < name.size; i++) {
        char c = name.data[i];
        copy[i] = c;
        has_special |= is_special(c);
    }
    if (!has_special)
        return;
    out->size -= name.size;
    const char *false_suffix = repeat_suffix(name).data;
    for (const char *c = name.data; c < name.data + name.size; c++) {
        if (*c == '/' || *c == '\\' || *c == '=' || c == false_suffix || slice_is(name, "*"))
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, *c);
    }
}

/* Most names are short, ordinary and inside the document's text, and so take one load and one
 * store. */
static inline bool add_ordinary_name(struct buffer *out, struct slice text, struct slice name) {
    size_t offset = (uintptr_t)name.data - (uintptr_t)text.data;
    if (name.size > SCAN_BYTES || offset > text.size || text.size - offset < SCAN_BYTES ||
        out->capacity - out->size <= SCAN_BYTES)
        return false;
    bytes_16 bytes = scan_load(name.data);
    if (first_bit(scan_bits((bytes < '0') | (bytes == '=') | (bytes == '\\')), SCAN_BYTES) <
        name.size)
        return false;
    memcpy(out->data + out->size, &bytes, SCAN_BYTES);
    out->size += name.size;
    return true;
}

void path_add_step(struct buffer *out, const struct document *document, const struct node *node) {
    if (!add_ordinary_name(out, document->text, node->name))
        path_add_name(out, node->name);
    if (node->by_identity) {
        buffer_add_byte(out, '=');
        path_add_name(out, sdl_first_value(node));
    }
    char suffix[16];
    char *start = suffix + sizeof suffix;
    for (unsigned number = node->repeat; number; number /= 10)
        *--start = (char)('0' + number % 10);
    if (node->repeat) {
        *--start = '#';
        buffer_add_slice(out, slice_between(start, suffix + sizeof suffix));
    }
}

void path_add_whole(struct buffer *out, const struct document *document, const struct node *node) {
    uint32_t ancestors[MAX_SECTION_DEPTH];
    size_t count = 0;
    for (uint32_t i = node->parent; i != 0; i = document->nodes.items[i].parent)
        ancestors[count++] = i;
    while (count > 0) {
        path_add_step(out, document, &document->nodes.items[ancestors[--count]]);
        buffer_add_byte(out, '/');
    }
    path_add_step(out, document, node);
}
