/* What holds for a document of any format, whatever its bytes. */
#include "../fuzz.h"
#include "sql/rtsql.h"

static void check_text(struct decoder *decoder, struct arena *arena, struct slice text) {
    REQUIRE(slice_is_ascii(text) || text_is_utf8(decoder, arena, text));
}

void read_checked(struct document *document, struct document_source source) {
    static struct decoder decoder;
    REQUIRE(document_read(document, source, &decoder) && document_assign_steps(document));
    const struct node *nodes = document->nodes.items;
    REQUIRE(nodes[0].span == document->nodes.count);
    for (uint32_t i = 0; i < document->nodes.count; i++) {
        REQUIRE(nodes[i].span >= 1 && i + nodes[i].span <= document->nodes.count);
        FOR_EACH_CHILD (child, &nodes[i])
            REQUIRE(child->parent == i && nodes[i].kind == NODE_SECTION);
        check_text(&decoder, &document->arena, nodes[i].name);
        check_text(&decoder, &document->arena, nodes[i].value);
    }
    for (size_t i = 0; i < document->diagnostics.list.count; i++)
        check_text(&decoder, &document->arena, document->diagnostics.list.items[i].message);
}

/* A program fuzzes one format, so one statement serves all its inputs. */
static sqlite3_stmt *statement_for(const char *name) {
    static sqlite3_stmt *statement;
    if (statement)
        return statement;
    char *sql =
        sqlite3_mprintf("SELECT json_valid(%s_json(?1)),"
                        " (SELECT max(kind || name || ifnull(value, '') || path) FROM %s_tree(?1)),"
                        " (SELECT max(code || message) FROM %s_errors(?1)),"
                        " (SELECT max(path || value) FROM %s_value(?1, '*/*'))",
                        name, name, name, name);
    sqlite3 *db;
    REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK);
    REQUIRE(sqlite3_rtsqlnofs_init(db, NULL, NULL) == SQLITE_OK);
    REQUIRE(sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK);
    sqlite3_free(sql);
    return statement;
}

void fuzz_format(const struct format *format, struct slice input) {
    struct document document;
    read_checked(&document, (struct document_source){.format = format, .bytes = input});
    for (size_t i = 0; i < document.nodes.count; i++) {
        struct slice value = document.nodes.items[i].value;
        if (!value.data)
            continue;
        format->read_integer(value);
        format->read_real(value);
        format->read_boolean(value);
        format->read_number(value);
    }
    document_free(&document);

    sqlite3_stmt *statement = statement_for(format->name);
    sqlite3_bind_blob(statement, 1, input.data, (int)input.size, SQLITE_STATIC);
    REQUIRE(sqlite3_step(statement) == SQLITE_ROW);
    bool json_is_valid = sqlite3_column_int(statement, 0);
    REQUIRE(json_is_valid);
    sqlite3_reset(statement);
}
