/* A large document is parsed once for its statement, and is not kept after it. */
#include "base/limits.h"
#include "sql/rtsql.h"
#include "unit.h"

#include <stdio.h>

enum { LARGE = 20 * MEBIBYTE, SMALL = 2 * MEBIBYTE };

static sqlite3_mem_methods real;
static int document_size, copies;

/* A document's bytes are copied once for each time that it is parsed. */
static void *counting_malloc(int size) {
    copies += size >= document_size;
    return real.xMalloc(size);
}

/* Runs a query whose parameter is a document, and counts the copies made of that. */
static int run(sqlite3 *db, const char *query, int size) {
    static char text[LARGE + 1];
    snprintf(text, sizeof text, "%-*s", size, "{k=1;}");
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_prepare_v2(db, query, -1, &statement, NULL), SQLITE_OK);
    sqlite3_bind_blob(statement, 1, text, size, SQLITE_STATIC);
    document_size = size;
    copies = 0;
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    while (sqlite3_step(statement) == SQLITE_ROW)
        continue;
    assert_int_equal(sqlite3_reset(statement), SQLITE_OK);
    assert_in_range(sqlite3_memory_used(), 0, MAX_CACHED_BYTES);
    sqlite3_finalize(statement);
    return copies;
}

static sqlite3 *open_database(void) {
    sqlite3 *db;
    assert_int_equal(sqlite3_open(":memory:", &db), SQLITE_OK);
    assert_int_equal(sqlite3_rtsql_init(db, NULL, NULL), SQLITE_OK);
    return db;
}

#define THREE_ROWS " FROM (VALUES ('a'), ('b'), ('c'))"

TEST(a_large_document_lasts_as_long_as_its_statement) {
    static const char *const queries[] = {
        "SELECT tdf_value(?1, 'a'), tdf_int(?1, 'b'), tdf_real(?1, 'c'), tdf_bool(?1, 'd', 'e')",
        "SELECT sdl_choose(?1, column1)" THREE_ROWS,
        "SELECT ini_json(?1), ini_value(?1, column1)" THREE_ROWS,
        "SELECT count(*)" THREE_ROWS " LEFT JOIN tdf_value(?1, column1)",
        "SELECT (SELECT count(*) FROM sdl_value(?1, column1)), sdl_value(?1, column1)" THREE_ROWS,
        "SELECT (SELECT count(*) FROM tdf_tree(?1) WHERE name = column1)" THREE_ROWS,
    };
    sqlite3 *db = open_database();
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        assert_int_equal(run(db, queries[i], LARGE), 1);
    assert_int_equal(sqlite3_close(db), SQLITE_OK);
}

TEST(a_small_one_serves_the_next_statement_too) {
    sqlite3 *db = open_database();
    assert_int_not_equal(run(db, "SELECT tdf_value(?1, 'a')", SMALL), 0);
    assert_int_equal(run(db, "SELECT tdf_value(?1, 'b')", SMALL), 0);
    assert_int_equal(sqlite3_close(db), SQLITE_OK);
}

int main(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
    sqlite3_mem_methods counting = real;
    counting.xMalloc = counting_malloc;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &counting);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 1);
    const struct CMUnitTest document_cache[] = {
        cmocka_unit_test(a_large_document_lasts_as_long_as_its_statement),
        cmocka_unit_test(a_small_one_serves_the_next_statement_too),
    };
    return cmocka_run_group_tests(document_cache, NULL, NULL);
}
