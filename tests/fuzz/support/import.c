/* Sources may be refused, but once something in them loads, bad data yields only diagnostics. */
#include "../fuzz.h"
#include "importer.h"
#include "store/database.h"

static void import_and_check(struct importer *importer, const struct import_request *request) {
    struct error error = {0};
    sqlite3 *db = NULL;
    bool imported = database_open(NULL, READ_WRITE_CREATE, &db, &error) &&
                    importer_run(importer, request, db, &error);
    int64_t dangling = 0;
    bool ok = imported ? database_run(db, "SELECT count(*) FROM pragma_foreign_key_check",
                                      NO_PARAMETERS, &dangling, &error)
                       : slice_starts_with(slice_of(error.message), "nothing loads");
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    REQUIRE(ok && dangling == 0);
    REQUIRE(sqlite3_close(db) == SQLITE_OK);
}

void fuzz_import(const char *games, struct slice bundle) {
    struct import_request request = {.install = scratch_install(games, bundle), .name = "input"};
    struct importer importer = {0};
    struct error error = {0};
    if (importer_open(&importer, &request, &error))
        import_and_check(&importer, &request);
    importer_close(&importer);
    scratch_clear();
}
