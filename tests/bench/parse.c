/* Usage: parse PARSER DATABASE QUERY
 *
 * Prints the seconds that one parser takes over the documents that a query selects. They are all in
 * memory before the clock starts. */
#include "assemble/sdl.h"
#include "formats/document.h"

#include <ini.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct bench {
    sqlite3 *db;
    sqlite3_stmt *json_valid;
    struct decoder decoder;
    struct arena arena;
    VECTOR(struct slice) documents; /* each is followed by a NUL */
};

struct parser {
    const char *name;
    bool (*parse)(struct bench *bench, const struct format *format, struct slice text);
    const struct format *format;
};

static bool read_document(struct bench *bench, const struct format *format, struct slice text) {
    struct document document;
    struct document_source source = {.format = format, .bytes = text};
    bool is_read = document_read(&document, source, &bench->decoder);
    document_free(&document);
    return is_read;
}

static bool validate_json(struct bench *bench, const struct format *format, struct slice text) {
    (void)format;
    /* Told that the text ends in a NUL, SQLite need not copy it to add one. */
    sqlite3_bind_text(bench->json_valid, 1, text.data, -1, SQLITE_STATIC);
    bool is_valid =
        sqlite3_step(bench->json_valid) == SQLITE_ROW && sqlite3_column_int(bench->json_valid, 0);
    sqlite3_reset(bench->json_valid);
    return is_valid;
}

static int ignore_key(void *user, const char *section, const char *name, const char *value) {
    (void)user, (void)section, (void)name, (void)value;
    return 1;
}

static bool scan_with_inih(struct bench *bench, const struct format *format, struct slice text) {
    (void)bench, (void)format;
    /* A positive result is the first line that inih did not understand; it reads on past those. */
    return ini_parse_string(text.data, ignore_key, NULL) >= 0;
}

static const struct parser parsers[] = {
    {"tdf", read_document, &tdf_format}, {"ini", read_document, &ini_format},
    {"sdl", read_document, &sdl_format}, {"json_valid", validate_json, NULL},
    {"inih", scan_with_inih, NULL},
};

static const struct parser *find_parser(const char *name) {
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++)
        if (strcmp(parsers[i].name, name) == 0)
            return &parsers[i];
    return NULL;
}

static bool keep_document(struct bench *bench, sqlite3_stmt *row) {
    const char *bytes = sqlite3_column_blob(row, 0);
    struct slice text = {bytes ? bytes : "", (size_t)sqlite3_column_bytes(row, 0)};
    struct slice copy = arena_copy(&bench->arena, text);
    return !bench->arena.out_of_memory && VECTOR_PUSH(bench->documents, copy);
}

static bool load(struct bench *bench, const char *path, const char *query) {
    sqlite3_stmt *rows = NULL;
    if (sqlite3_open_v2(path, &bench->db, SQLITE_OPEN_READONLY, NULL) ||
        sqlite3_prepare_v2(bench->db, "SELECT json_valid(?1)", -1, &bench->json_valid, NULL) ||
        sqlite3_prepare_v2(bench->db, query, -1, &rows, NULL))
        return false;
    int status = sqlite3_step(rows);
    while (status == SQLITE_ROW && keep_document(bench, rows))
        status = sqlite3_step(rows);
    sqlite3_finalize(rows);
    return status == SQLITE_DONE && bench->documents.count > 0;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool parse_all(struct bench *bench, const struct parser *parser) {
    for (size_t i = 0; i < bench->documents.count; i++)
        if (!parser->parse(bench, parser->format, bench->documents.items[i]))
            return false;
    return true;
}

static bool print_time(struct bench *bench, const struct parser *parser) {
    if (!parse_all(bench, parser)) /* warms the caches and the allocator */
        return false;
    double start = now();
    return parse_all(bench, parser) && printf("%.9f\n", now() - start) > 0;
}

int main(int count, char **arguments) {
    const struct parser *parser = count == 4 ? find_parser(arguments[1]) : NULL;
    struct bench bench = {0};
    const char *fault = NULL;
    if (!parser)
        fault = "usage: parse PARSER DATABASE QUERY";
    else if (!load(&bench, arguments[2], arguments[3]))
        fault = "cannot load any documents with that query";
    else if (!print_time(&bench, parser))
        fault = "the parser failed on a document";
    if (fault)
        (void)fprintf(stderr, "%s\n", fault);

    sqlite3_finalize(bench.json_valid);
    sqlite3_close(bench.db);
    decoder_free(&bench.decoder);
    arena_free(&bench.arena);
    memory_free(bench.documents.items);
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
