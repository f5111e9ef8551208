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

/* ---- The ini_ functions ---- */

/* It has a repeated heading, respelt names, a lone CR, both encodings and a fault. */
#define INI_DOC "CAST('[a]\nk=1\nn=\xE9\n[b]\nm=2\r5%\nu=\xC3\xA9\n[a]\nk=3\nK=y\n[\xE9\n' AS BLOB)"

TEST(ini_functions_survive) {
    check("SELECT ini_value(d, 'a/n'), ini_value(d, 'b/u'), ini_int(d, '*/k'), ini_real(d, 'b/m'),"
          " ini_bool(d, 'a', 'K') FROM (SELECT " INI_DOC " AS d)",
          "é|é|3|0.25|1|");
    check("SELECT ini_json(" INI_DOC ")", "\"b\":{\"m\":\"25%\"");
    check("SELECT * FROM ini_tree(" INI_DOC ")", "|a/K|2|9|1|");
    check("SELECT * FROM ini_value(" INI_DOC ", '*/m')", "b/m|25%|5|");
    check("SELECT * FROM ini_errors(" INI_DOC ")", "'[é'");
}

/* ---- The sdl_ functions ---- */

/* It has macros with both kinds of argument, a capture, a sum, repeats, a condition and faults. */
#define SDL_DOC                                                                                    \
    "CAST('(define \"in\" {w %wx})(define \"a\" {cart %w {k (* 2 %w)} (\"in\" wx(1))})"            \
    "(define \"b\" {n %0  \"\xE9\"})(\"a\" w(3))(\"a\" w(4))(\"b\" args x)(\"gone\")"              \
    "{pace 1 {if wet 2.5}}{open' AS BLOB)"

TEST(sdl_functions_survive) {
    check("SELECT sdl_value(d, 'cart/w'), sdl_int(d, 'cart=3/k'), sdl_real(d, 'pace'),"
          " sdl_bool(d, 'open'), sdl_choose(d, 'pace', 'wet') FROM (SELECT " SDL_DOC " AS d)",
          "4x|6|1.0|1|2.5|");
    check("SELECT sdl_json(" SDL_DOC ")", "\"k\":\"8\"");
    check("SELECT * FROM sdl_tree(" SDL_DOC ")", "|cart=4/k|2|");
    check("SELECT * FROM sdl_value(" SDL_DOC ", 'cart/k')", "cart=3/k|6|1|cart=4/k|8|1|");
    check("SELECT * FROM sdl_errors(" SDL_DOC ")", "undefined-macro");
}

/* ---- The functions that open files ---- */

/* An archive with one stored file, a.txt, which holds "hay". */
#define ARCHIVE                                                                                    \
    SLICE("HAPI\0\0\1\0\x34\0\0\0\0\0\0\0\x14\0\0\0" /* header */                                  \
          "\1\0\0\0\x1C\0\0\0"                       /* root folder */                             \
          "\x2E\0\0\0\x25\0\0\0\0"                   /* its entry */                               \
          "\x34\0\0\0\3\0\0\0\0"                     /* file record */                             \
          "a.txt\0hayCopyright 2031 Cavedog Entertainment")

/* An encrypted MIX that holds local.mix, in which are rules.ini, b and a name list. */
#define MIX_ARCHIVE                                                                                \
    SLICE("\x00\x00\x02\x00"                                                 /* flags */           \
          "\xB5\x82\x71\xFD\x3F\x24\xB4\x63\x9E\x70\x1B\xE3\x63\x13\x2D\x76" /* key block */       \
          "\xFC\xB8\x6A\x2F\xA9\x59\xFD\x75\x9C\xC3\x2D\x74\x37\x6A\xA4\x03"                       \
          "\x7E\x4F\x80\x84\x13\xC4\xEB\x43\xA4\xC1\xD8\x0F\x93\x1F\xE7\xFA"                       \
          "\xDD\x8B\xB2\xC6\x2A\xDF\xBC\x52\x68\xFB\xF8\x8B\xA0\x3C\x17\xB1"                       \
          "\xC5\x83\x0F\xA2\xF1\x31\xAC\x45\x49\x2C\xD9\x67\x76\xBD\x4F\x12"                       \
          "\x0E\x5C\x7A\x3B\x4E\xA6\x9E\x34\x6D\x33\xF5\xAE\x2C\xA5\x9B\x73" /* index */           \
          "\xD6\xD0\x7A\x62\x66\xDD\x70\x97"                                                       \
          "\x03\x00\x40\x00\x00\x00\x6C\xA9\x25\xF0\x00\x00\x00\x00\x07\x00" /* inner index */     \
          "\x00\x00\x1F\x05\x6E\x36\x0A\x00\x00\x00\x36\x00\x00\x00\xA6\x28"                       \
          "\x06\x4B\x07\x00\x00\x00\x03\x00\x00\x00"                                               \
          "[a]\nk=1"                                                                               \
          "oat"                                                                                    \
          "----------------------------------------------------b\0")

static char scratch[] = "/tmp/rtsql-test-XXXXXX";

static void write_file(const char *path, struct slice content) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(content.data, 1, content.size, file);
    assert_int_equal(fclose(file), 0);
}

static int create_sources(void **state) {
    (void)state;
    if (!mkdtemp(scratch) || chdir(scratch) || mkdir("game", 0700) || mkdir("game/unitsX", 0700) ||
        mkdir("sun", 0700))
        return -1;
    write_file("game/base.hpi", ARCHIVE);
    write_file("game/broken.ufo", SLICE("?"));
    write_file("game/unitsX/mul\xC3\xA9.fbi", SLICE("[UNITINFO]{}"));
    write_file("kick.tdf", SLICE("[KICK]{ID=1;}"));
    write_file("sun/TibSun.mix", MIX_ARCHIVE);
    write_file("sun/opents.ini", SLICE("[Paths]\nSearchPaths=A\\B\n[Files]\nArt=c.ini"));
    write_file("sun/patch.mix", SLICE("?"));
    zip_t *zip = zip_open("mod.zip", ZIP_CREATE, NULL);
    zip_file_add(zip, "Mod/mod.ufo", zip_source_buffer(zip, ARCHIVE.data, ARCHIVE.size, 0), 0);
    return zip_close(zip) || symlink("base.hpi", "game/link.bin");
}

static int remove_sources(void **state) {
    (void)state;
    return remove("game/base.hpi") || remove("game/broken.ufo") || remove("game/link.bin") ||
           remove("game/unitsX/mul\xC3\xA9.fbi") || remove("game/unitsX") || remove("game") ||
           remove("sun/TibSun.mix") || remove("sun/opents.ini") || remove("sun/patch.mix") ||
           remove("sun") || remove("kick.tdf") || remove("mod.zip") || remove(scratch);
}

TEST(game_files_survives) {
    check("SELECT * FROM game_files('game')", "a.txt|base.hpi|3|hay|");
    check("SELECT * FROM game_files('[\"game\", \"mod.zip\", \"kick.tdf\"]', '*.t[dx]*')",
          "weapons/kick.tdf|kick.tdf|13|[KICK]{ID=1;}|a.txt|mod.ufo|3|hay|");
    check("SELECT * FROM game_files('sun', 'b')", "b|local.mix|3|oat|");
    check("SELECT * FROM game_files('sun')", "rules.ini|local.mix|7|[a]\nk=1|");
}

/* A game with a package that depends on another, a deletion, a supplement and presets. */
static void write_gem_source(void) {
    static const char *const files[][2] = {
        {"packages/a/.info", "{id 1}{dependency 2}{delete_global \"set/old/\"}"},
        {"packages/a/scene/set/stuff/fork+.item", "(mod wet {rust \"\xE9\"})(include \"gone\")"},
        {"packages/b/.info", "{id 2}"},
        {"packages/b/scene/set/stuff/.presets", "(define \"tines\" {tines (+ %0 1)})"},
        {"packages/b/scene/set/stuff/fork.item", "(\"tines\" args 2)(include \"../x.inc\" m(5))"},
        {"packages/b/global/set/x.inc", "{mass %m}"},
    };
    zip_t *zip = zip_open("gem.zip", ZIP_CREATE, NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        zip_file_add(zip, files[i][0], zip_source_buffer(zip, files[i][1], strlen(files[i][1]), 0),
                     0);
    assert_int_equal(zip_close(zip), 0);
}

TEST(sdl_assemble_survives) {
    write_gem_source();
    check("SELECT sdl_assemble('gem.zip', 'set/stuff/fork.item', 'mp, wet')",
          "{tines 3}\n{mass 5}\n{rust ");
    assert_int_equal(remove("gem.zip"), 0);
}

static void write_zip(const char *path, const char *name, const char *text) {
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0);
    assert_int_equal(zip_close(zip), 0);
}

/* A zip that holds a pak, and a patch that renames one of its files and deletes the other. */
TEST(patched_paks_survive) {
    write_zip("inner.pak", "set/rake.set", "{rake}");
    write_zip("inner.pak", "set/hoe.set", "{hoe}");
    write_zip("1.pat", "1.patch",
              "{patch {remap \"set/rake.set\" \"set/fork.set\"} {delete \"set/hoe.set\"}}");
    zip_t *zip = zip_open("paks.zip", ZIP_CREATE, NULL);
    zip_file_add(zip, "resource/inner.pak", zip_source_file(zip, "inner.pak", 0, 0), 0);
    zip_file_add(zip, "1.pat", zip_source_file(zip, "1.pat", 0, 0), 0);
    assert_int_equal(zip_close(zip), 0);
    check("SELECT * FROM game_files('paks.zip', '*.set')", "set/fork.set|inner.pak|6|{rake}|");
    check("SELECT sdl_assemble('paks.zip', 'set/fork.set')", "{rake}");
    assert_int_equal(remove("inner.pak") || remove("1.pat") || remove("paks.zip"), 0);
}

int main(void) {
    install_allocator();
    const struct CMUnitTest out_of_memory[] = {
        cmocka_unit_test(scalars_survive),       cmocka_unit_test(tables_survive),
        cmocka_unit_test(ini_functions_survive), cmocka_unit_test(sdl_functions_survive),
        cmocka_unit_test(game_files_survives),   cmocka_unit_test(sdl_assemble_survives),
        cmocka_unit_test(patched_paks_survive),
    };
    return cmocka_run_group_tests(out_of_memory, create_sources, remove_sources);
}
