/* The table functions over one document: its tree, the matches of a path, and its faults. */
#include "formats/path.h"
#include "sql/family.h"
#include "sql/functions.h"

struct document_cursor {
    struct table_cursor base;
    struct cached_document *cached;
    const struct node *node;
    struct path *pattern;
    struct buffer path;
    /* For the tree: the sections whose steps `path` holds, and where each step ends. */
    VECTOR(struct open_section {
        uint32_t node;
        size_t path_size;
    })
    open;
};

static bool start(struct table_cursor *base, struct error *error) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    cursor->cached = family_document(base->context, base->arguments[0], error);
    if (!cursor->cached)
        return false;
    cursor->cached->references++;
    base->arguments[0] = cursor->cached->argument;
    return true;
}

static bool start_with_paths(struct table_cursor *base, struct error *error) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    return start(base, error) &&
           (document_assign_steps(&cursor->cached->document) || fail_out_of_memory(error));
}

static void finish(struct table_cursor *base) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    cached_document_release(cursor->cached);
    memory_free(cursor->pattern);
    memory_free(cursor->open.items);
    buffer_free(&cursor->path);
}

static void result_path(struct document_cursor *cursor, sqlite3_context *context) {
    if (cursor->path.out_of_memory)
        sqlite3_result_error_nomem(context);
    else
        result_text(context, buffer_slice(&cursor->path));
}

/* ---- FROM tdf_tree(doc) ---- */

/* Leaves the path of the node's parent, with its closing slash, in the buffer. */
static void next_tree_node(struct table_cursor *base) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    const struct node *nodes = cursor->cached->document.nodes.items;
    const struct node *previous = cursor->node++;
    base->done = cursor->node == node_after(nodes);
    if (base->done || cursor->node->parent == previous->parent)
        return;
    uint32_t parent = cursor->node->parent;
    if (&nodes[parent] == previous) {
        size_t count = cursor->open.count;
        cursor->path.size = count ? cursor->open.items[count - 1].path_size : 0;
        path_add_step(&cursor->path, &cursor->cached->document, previous);
        buffer_add_byte(&cursor->path, '/');
        if (!VECTOR_PUSH(cursor->open, (struct open_section){parent, cursor->path.size}))
            cursor->path.out_of_memory = true;
    }
    while (cursor->open.count && cursor->open.items[cursor->open.count - 1].node != parent)
        cursor->open.count--;
}

static bool start_tree(struct table_cursor *base, struct error *error) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    if (!start_with_paths(base, error))
        return false;
    cursor->node = document_root(&cursor->cached->document);
    next_tree_node(base);
    return true;
}

static void tree_column(struct table_cursor *base, sqlite3_context *context, int column) {
    enum { ID, PARENT, KIND, NAME, VALUE, PATH, DEPTH, LINE, LIVE };
    struct document_cursor *cursor = (struct document_cursor *)base;
    const struct node *node = cursor->node;
    size_t open = cursor->open.count;
    switch (column) {
    case ID:
        sqlite3_result_int64(context, base->row + 1);
        break;
    case PARENT:
        if (node->parent)
            sqlite3_result_int64(context, node->parent);
        break;
    case KIND:
        sqlite3_result_text(context, node->kind == NODE_KEY ? "key" : "section", -1, SQLITE_STATIC);
        break;
    case NAME:
        result_text(context, node->name);
        break;
    case VALUE:
        result_text(context, node->value);
        break;
    case PATH:
        cursor->path.size = open ? cursor->open.items[open - 1].path_size : 0;
        path_add_step(&cursor->path, &cursor->cached->document, node);
        result_path(cursor, context);
        break;
    case DEPTH:
        if (cursor->path.out_of_memory)
            sqlite3_result_error_nomem(context);
        else
            sqlite3_result_int64(context, (sqlite3_int64)open + 1);
        break;
    case LINE:
        sqlite3_result_int64(context, node->line);
        break;
    default:
        sqlite3_result_int(context, node->live);
    }
}

const struct table_function tree_table = {
    .schema = "CREATE TABLE x(id INTEGER, parent INTEGER, kind TEXT, name TEXT COLLATE NOCASE,"
              " value TEXT, path TEXT COLLATE NOCASE, depth INTEGER, line INTEGER, live INTEGER,"
              " doc HIDDEN)",
    .usage = "doc",
    .columns = 9,
    .required_arguments = 1,
    .keeps_first_argument = true,
    .cursor_size = sizeof(struct document_cursor),
    .start = start_tree,
    .next = next_tree_node,
    .column = tree_column,
    .finish = finish,
    .on_open = family_begin_use,
    .on_close = family_end_use,
};

/* ---- FROM tdf_value(doc, path) ---- */

static void next_match(struct table_cursor *base) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    cursor->node = path_next_key(&cursor->cached->document, cursor->pattern, cursor->node);
    base->done = cursor->node == NULL;
}

static bool start_matches(struct table_cursor *base, struct error *error) {
    struct document_cursor *cursor = (struct document_cursor *)base;
    struct slice text;
    if (!start_with_paths(base, error))
        return false;
    if (!argument_text(base->arguments[1], &text) || !(cursor->pattern = path_parse(text)))
        return fail_out_of_memory(error);
    next_match(base);
    return true;
}

static void match_column(struct table_cursor *base, sqlite3_context *context, int column) {
    enum { PATH, VALUE, LINE };
    struct document_cursor *cursor = (struct document_cursor *)base;
    if (column == PATH) {
        cursor->path.size = 0;
        path_add_whole(&cursor->path, &cursor->cached->document, cursor->node);
        result_path(cursor, context);
    } else if (column == VALUE) {
        result_text(context, cursor->node->value);
    } else {
        sqlite3_result_int64(context, cursor->node->line);
    }
}

const struct table_function value_table = {
    .schema = "CREATE TABLE x(path TEXT COLLATE NOCASE, value TEXT, line INTEGER,"
              " doc HIDDEN, pattern HIDDEN)",
    .usage = "doc, path",
    .columns = 3,
    .required_arguments = 2,
    .keeps_first_argument = true,
    .cursor_size = sizeof(struct document_cursor),
    .start = start_matches,
    .next = next_match,
    .column = match_column,
    .finish = finish,
    .on_open = family_begin_use,
    .on_close = family_end_use,
};

/* ---- FROM tdf_errors(doc) ---- */

static const struct diagnostics *diagnostics_of(const struct table_cursor *base) {
    return &((const struct document_cursor *)base)->cached->document.diagnostics;
}

static void next_fault(struct table_cursor *base) {
    base->done = (size_t)base->row >= diagnostics_of(base)->list.count;
}

static bool start_faults(struct table_cursor *base, struct error *error) {
    if (!start(base, error))
        return false;
    next_fault(base);
    return true;
}

static void fault_column(struct table_cursor *base, sqlite3_context *context, int column) {
    const struct diagnostic *fault = &diagnostics_of(base)->list.items[base->row];
    struct value columns[] = {value_string(severity_name(fault->severity)),
                              value_string(fault->code), value_integer(fault->place.line),
                              value_text(fault->message)};
    result_value(context, columns[column], SQLITE_TRANSIENT);
}

const struct table_function errors_table = {
    .schema = "CREATE TABLE x(severity TEXT, code TEXT, line INTEGER, message TEXT, doc HIDDEN)",
    .usage = "doc",
    .columns = 4,
    .required_arguments = 1,
    .keeps_first_argument = true,
    .cursor_size = sizeof(struct document_cursor),
    .start = start_faults,
    .next = next_fault,
    .column = fault_column,
    .finish = finish,
    .on_open = family_begin_use,
    .on_close = family_end_use,
};
