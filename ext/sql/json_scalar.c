/* A document as nested JSON objects. Members are named as in paths, and dead keys are left out. */
#include "formats/path.h"
#include "sql/family.h"
#include "sql/functions.h"

struct json {
    struct buffer text, name;
    sqlite3_stmt *quote; /* SQLite does the escaping */
    int status;
};

static bool needs_escaping(struct slice text) {
    bool found = false;
    for (size_t i = 0; i < text.size; i++)
        found |= (unsigned char)text.data[i] < ' ' || text.data[i] == '"' || text.data[i] == '\\';
    return found;
}

static void add_string(struct json *json, struct slice text) {
    if (text.data && !needs_escaping(text)) {
        buffer_add_byte(&json->text, '"');
        buffer_add_slice(&json->text, text);
        buffer_add_byte(&json->text, '"');
        return;
    }
    if (json->status != SQLITE_OK)
        return;
    sqlite3_bind_text(json->quote, 1, text.data, (int)text.size, SQLITE_STATIC);
    if (sqlite3_step(json->quote) == SQLITE_ROW) {
        const char *quoted = (const char *)sqlite3_column_text(json->quote, 0);
        json->text.out_of_memory |= quoted == NULL;
        buffer_add_slice(&json->text, slice_of(quoted));
    }
    json->status = sqlite3_reset(json->quote);
}

static void add_member_name(struct json *json, const struct document *document,
                            const struct node *node) {
    struct node named = *node;
    /* Keys and sections have separate name spaces, but an object has only one. */
    const struct node *parent = &document->nodes.items[node->parent];
    if (node->kind == NODE_SECTION && node->repeat == 0 && !document->format->has_blocks &&
        document_find(document, parent, NODE_KEY, node->name))
        named.repeat = 1;
    json->name.size = 0;
    path_add_step(&json->name, document, &named);
    add_string(json, buffer_slice(&json->name));
    buffer_add_byte(&json->text, ':');
}

static void add_document(struct json *json, const struct document *document) {
    const struct node *nodes = document->nodes.items;
    uint32_t open = 0;
    bool is_first = true;
    buffer_add_byte(&json->text, '{');
    for (uint32_t i = 1; i < document->nodes.count; i += nodes[i].live ? 1 : nodes[i].span) {
        if (!nodes[i].live)
            continue;
        for (; open != nodes[i].parent; open = nodes[open].parent, is_first = false)
            buffer_add_byte(&json->text, '}');
        if (!is_first)
            buffer_add_byte(&json->text, ',');
        add_member_name(json, document, &nodes[i]);
        is_first = nodes[i].kind == NODE_SECTION;
        if (is_first) {
            buffer_add_byte(&json->text, '{');
            open = i;
            /* No member can be called "=", as that is escaped in a name. */
            if (nodes[i].value.data) {
                buffer_add_slice(&json->text, SLICE("\"=\":"));
                add_string(json, nodes[i].value);
                is_first = false;
            }
        } else {
            add_string(json, nodes[i].value);
        }
    }
    for (; open != 0; open = nodes[open].parent)
        buffer_add_byte(&json->text, '}');
    buffer_add_byte(&json->text, '}');
}

static void result_json(sqlite3_context *context, const struct document *document) {
    struct json json = {0};
    sqlite3 *db = sqlite3_context_db_handle(context);
    json.status = sqlite3_prepare_v2(db, "SELECT json_quote(?1)", -1, &json.quote, NULL);
    add_document(&json, document);

    if (json.text.out_of_memory || json.name.out_of_memory || json.status == SQLITE_NOMEM) {
        sqlite3_result_error_nomem(context);
    } else if (json.status != SQLITE_OK) {
        sqlite3_result_error(context, sqlite3_errmsg(db), -1);
    } else {
        result_text(context, buffer_slice(&json.text));
        sqlite3_result_subtype(context, 'J');
    }
    sqlite3_finalize(json.quote);
    buffer_free(&json.text);
    buffer_free(&json.name);
}

void json_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL)
        return;
    struct error error = {0};
    struct cached_document *cached =
        family_document(sqlite3_user_data(context), arguments[0], &error);
    if (cached && (document_assign_steps(&cached->document) || fail_out_of_memory(&error)))
        result_json(context, &cached->document);
    else
        result_error(context, &error);
    family_end_call(context);
}
