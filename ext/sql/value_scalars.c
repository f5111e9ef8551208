/* The functions that read one value: f(doc, path) and f(doc, section, key). */
#include "formats/path.h"
#include "sql/family.h"
#include "sql/functions.h"

enum { DOC_ARGUMENT, PATH_ARGUMENT, KEY_ARGUMENT };

typedef const struct node *path_finder(const struct document *, const struct path *);

/* A constant path is parsed once for the whole statement. False when memory runs out. */
static bool find_by_path(sqlite3_context *context, sqlite3_value *argument,
                         const struct document *document, path_finder *find,
                         const struct node **found) {
    struct path *path = sqlite3_get_auxdata(context, PATH_ARGUMENT);
    if (path) {
        *found = find(document, path);
        return true;
    }
    struct slice text;
    if (!argument_text(argument, &text) || !(path = path_parse(text)))
        return false;
    *found = find(document, path);
    sqlite3_set_auxdata(context, PATH_ARGUMENT, path, memory_free); /* may free it at once */
    return true;
}

static bool find_in_blocks(const struct document *document, struct slice section, struct slice key,
                           const struct node **found) {
    struct buffer text = {0};
    bool ok = true;
    for (int as_path = 0; ok && !*found && as_path <= 1; as_path++) {
        text.size = 0;
        (as_path ? buffer_add_slice : path_add_name)(&text, section);
        buffer_add_byte(&text, '/');
        path_add_name(&text, key);
        struct path *path = text.out_of_memory ? NULL : path_parse(buffer_slice(&text));
        ok = path != NULL;
        *found = path ? path_value(document, path) : NULL;
        memory_free(path);
    }
    buffer_free(&text);
    return ok;
}

/* The section is a plain name or, failing that, a path. */
static bool find_by_names(sqlite3_context *context, sqlite3_value **arguments,
                          const struct document *document, const struct node **found) {
    struct slice section_name;
    struct slice key_name;
    if (!argument_text(arguments[PATH_ARGUMENT], &section_name) ||
        !argument_text(arguments[KEY_ARGUMENT], &key_name))
        return false;
    if (document->format->has_blocks)
        return find_in_blocks(document, section_name, key_name, found);
    const struct node *section =
        document_find(document, document_root(document), NODE_SECTION, section_name);
    if (!section &&
        !find_by_path(context, arguments[PATH_ARGUMENT], document, path_first_section, &section))
        return false;
    *found = document_find(document, section, NODE_KEY, key_name);
    return true;
}

static void read_value(sqlite3_context *context, int count, sqlite3_value **arguments,
                       struct value (*convert)(struct slice)) {
    if (any_argument_is_null(count, arguments))
        return;
    struct error error;
    error.out_of_memory = false;
    const struct cached_document *cached =
        family_document(sqlite3_user_data(context), arguments[DOC_ARGUMENT], &error);
    const struct node *key = NULL;
    if (!cached)
        result_error(context, &error);
    else if (!(count > KEY_ARGUMENT ? find_by_names(context, arguments, &cached->document, &key)
                                    : find_by_path(context, arguments[PATH_ARGUMENT],
                                                   &cached->document, path_value, &key)))
        sqlite3_result_error_nomem(context);
    else if (key)
        result_value(context, key->value.data ? convert(key->value) : convert(SLICE("")),
                     SQLITE_TRANSIENT);
    family_end_call(context);
}

static const struct format *format_of(sqlite3_context *context) {
    return ((const struct family *)sqlite3_user_data(context))->format;
}

void value_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    read_value(context, count, arguments, value_text);
}

void int_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    read_value(context, count, arguments, format_of(context)->read_integer);
}

void real_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    read_value(context, count, arguments, format_of(context)->read_real);
}

void bool_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    read_value(context, count, arguments, format_of(context)->read_boolean);
}
