/* Fails each allocation of a query in turn. The query must then give an error or its usual rows,
 * and leak nothing. */
#include "base/slice.h"
#include "sql/rtsql.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

/* ---- An allocator that fails on request ---- */

static sqlite3_mem_methods real;
static struct failure {
    long at, seen; /* allocations are counted from 1 */
    bool lasts;
} failure;

static bool fails_now(void) {
    failure.seen++;
    return failure.at && (failure.lasts ? failure.seen >= failure.at : failure.seen == failure.at);
}

static void *failing_malloc(int size) {
    return fails_now() ? NULL : real.xMalloc(size);
}

static void *failing_realloc(void *memory, int size) {
    return fails_now() ? NULL : real.xRealloc(memory, size);
}

static void install_allocator(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
    sqlite3_mem_methods failing = real;
    failing.xMalloc = failing_malloc;
    failing.xRealloc = failing_realloc;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
    sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 1);
}

/* ---- Running a query ---- */

struct outcome {
    int status;
    bool failure_was_reached;
    char rows[8192];
};

static int add_row(void *context, int count, char **values, char **names) {
    (void)names;
    struct outcome *outcome = context;
    for (int i = 0; i < count; i++) {
        size_t used = strlen(outcome->rows);
        snprintf(outcome->rows + used, sizeof outcome->rows - used, "%s|",
                 values[i] ? values[i] : "NULL");
    }
    return 0;
}

static struct outcome run(const char *query, struct failure planned) {
    struct outcome outcome = {0};
    sqlite3 *db;
    assert_int_equal(sqlite3_open(":memory:", &db), SQLITE_OK);
    failure = planned;
    outcome.status = sqlite3_rtsql_init(db, NULL, NULL);
    if (outcome.status == SQLITE_OK)
        outcome.status = sqlite3_exec(db, query, add_row, &outcome, NULL);
    outcome.failure_was_reached = failure.seen >= failure.at;
    failure.at = 0;
    assert_int_equal(sqlite3_close(db), SQLITE_OK);
    assert_int_equal(sqlite3_memory_used(), 0);
    return outcome;
}

static void check(const char *query, const char *expected_part) {
    struct outcome usual = run(query, (struct failure){0});
    assert_int_equal(usual.status, SQLITE_OK);
    assert_non_null(strstr(usual.rows, expected_part));
    for (int lasts = 0; lasts <= 1; lasts++) {
        long errors = 0;
        struct outcome outcome = {.failure_was_reached = true};
        for (long at = 1; outcome.failure_was_reached; at++) {
            outcome = run(query, (struct failure){.at = at, .lasts = lasts});
            if (outcome.status == SQLITE_OK)
                assert_string_equal(outcome.rows, usual.rows);
            else
                errors++;
        }
        assert_true(errors > 0);
    }
}

/* ---- The tdf_ functions ---- */

/* It has a comment, repeats, text to decode and a fault, as each of those allocates. */
#define DOC "CAST('/**/[a]{k=1;k=3;n=\xE9;[b]{m/s=2.5;}}[a]{k=5;}[' AS BLOB)"

TEST(scalars_survive) {
    check("SELECT tdf_value(d, 'a/n'), tdf_int(d, '*/k'), tdf_real(d, 'a/b', 'm/s'),"
          " tdf_bool(d, 'a', 'k') FROM (SELECT " DOC " AS d)",
          "é|3|2.5|1|");
    check("SELECT tdf_json(" DOC ")", "\"a#2\":{\"k\":\"5\"}");
}

TEST(tables_survive) {
    check("SELECT * FROM tdf_tree(" DOC ")", "a/b/m\\/s|3|");
    check("SELECT depth FROM tdf_tree(" DOC ")", "1|2|2|2|2|3|1|2|");
    check("SELECT * FROM tdf_value(" DOC ", '*/k')", "a#2/k|5|");
    check("SELECT * FROM tdf_errors(" DOC ")", "syntax-error");
}

/* ---- game_files ---- */

/* An archive with one stored file, a.txt, which holds "hay". */
#define ARCHIVE                                                                                    \
    SLICE("HAPI\0\0\1\0\x34\0\0\0\0\0\0\0\x14\0\0\0" /* header */                                  \
          "\1\0\0\0\x1C\0\0\0"                       /* root folder */                             \
          "\x2E\0\0\0\x25\0\0\0\0"                   /* its entry */                               \
          "\x34\0\0\0\3\0\0\0\0"                     /* file record */                             \
          "a.txt\0hayCopyright 2031 Cavedog Entertainment")

static char scratch[] = "/tmp/rtsql-test-XXXXXX";

static void write_file(const char *path, struct slice content) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(content.data, 1, content.size, file);
    assert_int_equal(fclose(file), 0);
}

static int create_sources(void **state) {
    (void)state;
    if (!mkdtemp(scratch) || chdir(scratch) || mkdir("game", 0700) || mkdir("game/unitsX", 0700))
        return -1;
    write_file("game/base.hpi", ARCHIVE);
    write_file("game/broken.ufo", SLICE("?"));
    write_file("game/unitsX/mul\xC3\xA9.fbi", SLICE("[UNITINFO]{}"));
    write_file("kick.tdf", SLICE("[KICK]{ID=1;}"));
    zip_t *zip = zip_open("mod.zip", ZIP_CREATE, NULL);
    zip_file_add(zip, "Mod/mod.ufo", zip_source_buffer(zip, ARCHIVE.data, ARCHIVE.size, 0), 0);
    return zip_close(zip) || symlink("base.hpi", "game/link.bin");
}

static int remove_sources(void **state) {
    (void)state;
    return remove("game/base.hpi") || remove("game/broken.ufo") || remove("game/link.bin") ||
           remove("game/unitsX/mul\xC3\xA9.fbi") || remove("game/unitsX") || remove("game") ||
           remove("kick.tdf") || remove("mod.zip") || remove(scratch);
}

TEST(game_files_survives) {
    check("SELECT * FROM game_files('game')", "a.txt|base.hpi|3|hay|");
    check("SELECT * FROM game_files('[\"game\", \"mod.zip\", \"kick.tdf\"]', '*.t[dx]*')",
          "weapons/kick.tdf|kick.tdf|13|[KICK]{ID=1;}|a.txt|mod.ufo|3|hay|");
}

int main(void) {
    install_allocator();
    const struct CMUnitTest out_of_memory[] = {
        cmocka_unit_test(scalars_survive),
        cmocka_unit_test(tables_survive),
        cmocka_unit_test_setup_teardown(game_files_survives, create_sources, remove_sources),
    };
    return cmocka_run_group_tests(out_of_memory, NULL, NULL);
}
