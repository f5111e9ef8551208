/* The tree that every format is parsed into: one flat array of nodes, in document order. */
#ifndef RTSQL_FORMATS_DOCUMENT_H
#define RTSQL_FORMATS_DOCUMENT_H

#include "base/diagnostics.h"
#include "base/text.h"
#include "formats/format.h"

enum node_kind { NODE_SECTION, NODE_KEY };

/* A node's descendants follow it directly. Node 0 is the nameless root section. */
struct node {
    struct slice name, value; /* UTF-8; a section may have no value */
    uint32_t parent;          /* an index into the document's nodes */
    uint32_t span;            /* this node and all its descendants */
    uint32_t line;
    unsigned repeat : 27;     /* its place among namesakes, from 1; 0 for the one found by name */
    unsigned by_identity : 1; /* its step has its first value, as in volume=hull */
    unsigned has_several_values : 1; /* so they keep their quotes */
    unsigned kind : 1;
    unsigned live : 1;    /* 0 if overwritten or disabled */
    unsigned indexed : 1; /* its children are in the document's index */
};

struct undecoded_value {
    uint32_t node;
    struct slice bytes;
};

/* How the values of the nodes lead back to the bytes of the file. */
struct text_origin {
    struct slice parsed;      /* what they point into: the text, or the parser's copy of it */
    uint32_t skipped;         /* the bytes before the text */
    VECTOR(uint32_t) dropped; /* for each byte that the copy lacks, where it would be */
    VECTOR(struct undecoded_value) undecoded; /* in the order of the nodes */
};

/* A line with no value, in a format whose game skips such a line. Its names are not decoded. */
struct empty_key {
    struct slice heading, name, value;
    uint32_t line;
};

struct document {
    const struct format *format;
    struct slice file; /* named in diagnostics; may be absent */
    struct slice text; /* what was parsed */
    struct text_origin origin;
    VECTOR(struct node) nodes;
    VECTOR(struct empty_key) empty_keys;
    uint32_t *index; /* hash table of the nodes found by name */
    size_t index_size;
    struct arena arena;
    struct diagnostics diagnostics;
    void *context;
    /* The game's default code page, and the first line with a name or value that it decoded. NULL
     * and 0 if all of them are ASCII or UTF-8, or if the caller chose the encoding. */
    const char *code_page;
    uint32_t code_page_line;
    bool is_plain;  /* its text is all ASCII, with no control characters */
    bool has_steps; /* each node's `repeat` and `by_identity` are set */
    bool damaged;   /* the game would fail on it; the nodes are what came before the fault */
};

struct document_source {
    const struct format *format;
    struct slice bytes, file; /* both must outlive the document */
    const char *encoding;     /* NULL for the format's own */
    void *context;            /* for the format's parser; mostly NULL */
};

/* Faults in the text become diagnostics; the only failure is running out of memory. Call
 * document_free either way. */
bool document_read(struct document *document, struct document_source source,
                   struct decoder *decoder);
void document_free(struct document *document);

/* The memory that it owns, which its source's bytes are no part of. */
size_t document_size(const struct document *document);

/* Needed before a node's path is written. SDL puts it off, as looking a value up does without it.
 * False when memory runs out. */
bool document_assign_steps(struct document *document);

/* The child that the engine finds by this name, or NULL. `parent` may be NULL too. */
const struct node *document_find(const struct document *document, const struct node *parent,
                                 enum node_kind kind, struct slice name);

static inline const struct node *document_root(const struct document *document) {
    return document->nodes.items;
}

/* Unknown for a value that is not one run of the document's own bytes. */
struct span document_span(const struct document *document, const struct node *node);

/* The same for bytes of the parsed text. */
struct span document_span_of(const struct document *document, struct slice value);

static inline struct place document_place(const struct document *document,
                                          const struct node *node) {
    return (struct place){document->file, node->line, document_span(document, node)};
}

static inline bool format_names_match(const struct format *format, struct slice a, struct slice b) {
    return format->folds_case ? slice_equal_nocase(a, b) : slice_equal(a, b);
}

/* Loops over the children of `parent`, which may be NULL. FOR_EACH_KEY skips dead keys. */
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const struct node *(child) = node_first_child(parent), *child##_end = node_after(parent); \
         (child) != child##_end; (child) += (child)->span)
#define FOR_EACH_SECTION(child, parent)                                                            \
    FOR_EACH_CHILD (child, parent)                                                                 \
        if ((child)->kind == NODE_SECTION)
#define FOR_EACH_KEY(child, parent)                                                                \
    FOR_EACH_CHILD (child, parent)                                                                 \
        if ((child)->kind == NODE_KEY && (child)->live)

static inline const struct node *node_first_child(const struct node *parent) {
    return parent ? parent + 1 : NULL;
}

static inline const struct node *node_after(const struct node *parent) {
    return parent ? parent + parent->span : NULL;
}

#endif
